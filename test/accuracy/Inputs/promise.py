"""The cases of promise.test."""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from nvdla.Inputs.networks import Network

from accuracy import decisions, report, stickler

MIN_CUT = "--nnpa-placement-heuristic=MinCut"
SIMPLE = ["", MIN_CUT, "--nnpa-quant-dynamic", f"--nnpa-quant-dynamic {MIN_CUT}"]
BOUNDS = ["--min-cosine 0.9999", "--min-cosine 0.999", "--min-cosine 0.9", "--max-kl 1e-3", "--min-top1 0.95"]


def write_model(random, width):
    network = Network("model")

    def number(value):
        return network.constant(np.float32(value))

    def linear(x, outputs=width):
        weights = random.standard_normal((width, outputs), "f") * width**-0.5
        weights[0, 0] *= random.choice([1, 1, 300])
        x = network.add("MatMul", x, network.constant(weights.astype("f")))
        bias = random.standard_normal(outputs, "f") * np.float32(random.choice([0.1, 3]))
        return network.add("Add", x, network.constant(bias)) if random.random() < 0.7 else x

    def gelu(x):
        step = network.add("Add", network.add("Erf", network.add("Div", x, number(2**0.5))), number(1))
        return network.add("Mul", network.add("Mul", x, step), number(0.5))

    def overflow(x):
        for op in ["Mul", "Mul", "Div", "Div"]:
            x = network.add(op, x, number(1e6))
        return x

    def attend(x):
        scores = network.add("MatMul", linear(x), network.add("Transpose", x))
        return network.add("MatMul", network.add("Softmax", network.add("Div", scores, number(width))), x)

    steps = [
        lambda x: network.add("Relu", x),
        lambda x: network.add("Tanh", x),
        lambda x: network.add("Add", x, linear(x)),
        lambda x: network.add("LayerNormalization", x, network.constant(np.ones(width, "f"))),
        gelu,
        overflow,
        attend,
    ]
    x = network.input("rows", width)
    for layer in range(random.integers(2, 5)):
        first = len(network.graph.node)
        x = random.choice(steps)(linear(x))
        for position, node in enumerate(network.graph.node[first:]):
            node.name = f"/layers.{layer}/{node.op_type}_{position}"
    network.output(linear(x, 8))
    onnx.save(network.model(), "model.onnx")


def check(seed):
    random = np.random.default_rng(seed)
    width = int(random.choice([64, 384, 512]))
    write_model(random, width)
    Path(f"samples{seed}").mkdir()
    for number in range(6):
        rows = random.standard_normal((random.integers(8, 80), width), "f")
        np.save(f"samples{seed}/{number}.npy", rows * np.float32(random.choice([0.3, 1, 4])))
    model, bound = f"model.onnx --input samples{seed}", random.choice(BOUNDS)
    flags = "--maccel=NNPA --march=z17" + random.choice(["", "", " --nnpa-quant-scales=vector"])

    tuning = report(f"tune {model} {flags} {bound} --save-config-file tuned.json")
    first_build = next(trial for trial in tuning["trials"] if "ordinary build" in trial["reason"])
    assert first_build["meets_bound"], tuning["trials"]
    stickler(f"verify {model} --config-file tuned.json {bound}")

    explained = report(f"explain {model} --config-file tuned.json")
    assert explained["estimates"]["seconds"] == tuning["estimated_seconds"]
    assert np.isclose(explained["estimates"]["cpu_only_seconds"], tuning["cpu_only_seconds"], atol=0)
    for simple in SIMPLE:
        if report(f"explain {model} {flags} {simple}")["estimates"]["seconds"] < tuning["estimated_seconds"]:
            stickler(f"verify {model} {flags} {simple} {bound}", status=1)

    reasons = [rule["comment"] for rule in explained["rules"]]
    pinned = [node["name"] for node in explained["nodes"] if "rounding" in reasons[node["rule"]]]
    if pinned:
        errors = {node["name"]: node["error"] for node in report(f"verify {model} {flags}")["nodes"]}
        assert all(errors.get(name) != 0 for name in pinned), (pinned, errors)

    tuned = decisions("model.onnx --config-file tuned.json --save-config-file long.json")
    assert (
        decisions(
            "model.onnx --config-file long.json --save-config-file short.json --save-config-rules=fewest"
        )
        == tuned
    )
    assert decisions(f"model.onnx --config-file short.json {MIN_CUT}") == tuned
    counts = [
        len(json.loads(Path(f"{name}.json").read_text())["nnpa_ops_config"]) for name in ("short", "long")
    ]
    assert counts[0] < counts[1] == len(tuned), counts
    print(
        seed,
        bound,
        flags,
        f"{tuning['int8']} in int8, {len(pinned)} pinned, {len(reasons)} rules",
        flush=True,
    )
    return tuning["int8"], len(pinned)


outcomes = [check(seed) for seed in range(int(sys.argv[1]), int(sys.argv[2]))]
assert all(map(any, zip(*outcomes, strict=True))), "the seeds must lead to int8, and to a pin"
