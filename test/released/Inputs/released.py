"""Checks a release's files against today's compiler. usage: released.py CHECK FOLDER [ARGUMENT...]"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import stickler
from conformance.peer import evaluate
from nvdla.Inputs.evaluate import evaluate as evaluate_sidecar

# The scores are at most 1. The config puts one product in int8, and others in DLFloat16.
CPU_TOLERANCE, NNPA_TOLERANCE = 1e-6, 1e-2

check, release, *arguments = sys.argv[1:]
release = Path(release)
model = onnx.load(release / "model.onnx")
random = np.random.default_rng(0)
feed = {
    "image": random.standard_normal((3, 2, 4, 4), np.float32),
    "prior": random.standard_normal((1, 5), np.float32),
}
[[scores]] = evaluate(model, [feed])


def run(*words):
    subprocess.run(list(map(str, words)), check=True)


def load(path):
    return json.loads(Path(path).read_text())


def require_scores(session, tolerance):
    np.testing.assert_allclose(session.run(None, feed)[0], scores, rtol=0, atol=tolerance)


def require_within(old, new, path=""):
    """JSON may gain keys, and sentences and estimates may improve. All else that a program read stays."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{path}/{key} is gone"
            if key == "reason" or "seconds" in key:
                assert type(new[key]) is type(value), f"{path}/{key}"
            else:
                require_within(value, new[key], f"{path}/{key}")
    elif isinstance(old, list):
        for position, pair in enumerate(zip(old, new, strict=True)):
            require_within(*pair, f"{path}/{position}")
    else:
        assert old == new, f"{path} was {old!r}, and is {new!r}"


def decisions(report):
    return [(node["name"], node["device"], node["quantized"]) for node in report["nodes"]]


def configs():
    explained = load(release / "explain.json") | {"model": str(release / "model.onnx")}
    explained["config"] = str(release / "config.json")
    flags = ["--strict-config", "--save-config-file=saved.json"]
    require_within(explained, stickler.explain(explained["model"], config=explained["config"], flags=flags))
    require_within(load(release / "saved.json"), load("saved.json"))
    saved = {"config": release / "saved.json", "flags": ["--strict-config"]}
    assert decisions(stickler.explain(model, **saved)) == decisions(explained)
    require_scores(stickler.InferenceSession(model, **saved), NNPA_TOLERANCE)


def sidecars():
    for form in ["described", "compilable"]:
        flags = ["--shapeInformation=0:1x2x4x4,1:1x5", f"--emit-nvdla-json={form}", "--EmitONNXIR"]
        run("stickler", release / "model.onnx", *flags, "-o", "model")
        for old in (release / form).iterdir():
            require_within(load(old), load(old.name), old.name)
    chains = [load(release / "compilable" / name) for name in ["model.nvdla.json", "model.nvdla.1.json"]]
    hidden = evaluate_sidecar(chains[0], feed["image"][:1]) + feed["prior"]
    found = evaluate_sidecar(chains[1], hidden.reshape(1, 5, 1, 1))
    np.testing.assert_allclose(found, scores[:1], rtol=0, atol=CPU_TOLERANCE)


def onnx_ir():
    """From the placement on, the IR's own attributes must be enough."""
    paths = sorted(release.glob("ir/0[0-7]-*.mlir"))
    assert len(paths) == 8
    for path in paths:
        is_placed = 'device = "nnpa"' in path.read_text()
        options = {"flags": ["--maccel=NNPA"]} if is_placed else {"config": release / "config.json"}
        found = decisions(stickler.explain(path, **options))
        assert sorted(found) == sorted(decisions(load(release / "explain.json"))), (path, found)
        require_scores(stickler.InferenceSession(path, **options), NNPA_TOLERANCE)


def libraries():
    """Each argument is a library, which is for the CPU alone if its name says so."""
    for name, array in feed.items():
        np.save(name, array)
    for path in map(Path, arguments):
        tolerance = CPU_TOLERANCE if "cpu" in path.name else NNPA_TOLERANCE
        require_scores(stickler.InferenceSession(path.resolve()), tolerance)
        run("stickler", "run", path, "--input", "image.npy", "--input", "prior.npy")
        np.testing.assert_allclose(np.load("output_0.npy"), scores, rtol=0, atol=tolerance)


{function.__name__: function for function in [configs, sidecars, onnx_ir, libraries]}[check]()
