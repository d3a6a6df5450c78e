"""The cases of tune.test."""

import json
import signal
import subprocess
from pathlib import Path

import numpy as np

from accuracy import decisions, perceptron, report, rule, sample, stickler, write_config

Path("samples").mkdir()
for seed in range(5):
    np.save(f"samples/{seed}.npy", sample(seed))
outlier, overflow = perceptron("model", outlier_layer=1, overflow_layer=2)
TUNE = "tune model.onnx --input samples --save-config-file tuned.json"


def placement():
    return decisions("model.onnx --config-file tuned.json")


found = report(f"{TUNE} --min-cosine 0.999 --html page.html")
assert (found["samples"], found["held_back"]["samples"]) == (4, 1), found
assert found["estimated_seconds"] < found["cpu_only_seconds"]
placed = placement()
assert (placed[outlier], placed[overflow]) == ("nnpa", "cpu"), placed
assert list(placed.values()).count("int8") == 3, placed
stickler("verify model.onnx --input samples --config-file tuned.json --min-cosine 0.999")

config = json.loads(Path("tuned.json").read_text())
assert config["compile_options"] == ["--maccel=NNPA", "--march=z17", "--nnpa-quant-dynamic"]
assert all(entry["_comment"] for entry in config["nnpa_ops_config"])
closing = {"match": {"node_type": "onnx.*"}, "rewrite": {"quantize": False}}
assert config["nnpa_ops_config"][-1]["pattern"] == closing

write_config(
    "given.json", rule("MatMul0", device="cpu"), rule("MatMul4", quantize=False), rule("Tanh1", device="nnpa")
)
stickler(f"{TUNE} --min-cosine 0.5 --config-file given.json")
placed = placement()
assert [placed[name] for name in ["MatMul0", "MatMul4", "Tanh1", outlier]] == ["cpu", "nnpa", "nnpa", "int8"]

write_config("given.json", rule(outlier, quantize=True))
assert "cannot be met" in stickler(f"{TUNE} --min-cosine 0.9999 --config-file given.json", status=1).stderr
assert [name for name, way in placement().items() if way != "cpu"] == [outlier]

# Only the last sample, which is held back, has a row so large that int8 loses the others.
np.save("samples/4.npy", sample(4) * np.where(np.arange(64) == 0, 300, 1).astype("f")[:, None])
perceptron("plain")
found = report("tune plain.onnx --input samples --save-config-file tuned.json --min-cosine 0.999")
assert found["held_back"]["searched"] and found["held_back"]["meets_bound"], found["held_back"]
placed = decisions("plain.onnx --config-file tuned.json")
assert placed["MatMul0"] == "nnpa" and "int8" in placed.values(), placed

# Finer scales take that row in their stride, and the config carries the flag.
Path("my samples").symlink_to("samples")
for flag in ["--nnpa-quant-scales=vector", "--nnpa-quant-samples=my samples"]:
    command = "stickler tune plain.onnx --input samples --save-config-file tuned.json --min-cosine 0.995"
    subprocess.run([*command.split(), flag], check=True)
    assert decisions("plain.onnx --config-file tuned.json")["MatMul0"] == "int8"
    stickler("verify plain.onnx --input samples --config-file tuned.json --min-cosine 0.995")
np.save("samples/4.npy", sample(4))

Path("tuned.json").unlink()
signal.signal(signal.SIGINT, signal.default_int_handler)  # so that tune does not inherit it as ignored
with subprocess.Popen(
    ["stickler", *f"{TUNE} --min-cosine 0.999".split()], stderr=subprocess.PIPE, text=True
) as tuner:
    next(line for line in tuner.stderr if "checking the best" in line)
    tuner.send_signal(signal.SIGINT)
    assert "is the best so far" in tuner.stderr.read()
assert tuner.returncode == -signal.SIGINT
assert "int8" in placement().values()

stickler("tune model.onnx --input samples --min-cosine 0.9", status=2)
assert "needs a bound" in stickler(TUNE, status=2).stderr
