"""Checks one property of placement on seeded random graphs, in the current folder."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

SIDE = 6
# Each keeps values near [-1, 1], so that DLFloat16's error stays small.
ARITIES = {"Tanh": 1, "Sigmoid": 1, "Sin": 1, "Transpose": 1, "Softmax": 1, "Max": 2, "Sub": 2, "Mul": 2}
ARITIES["MatMul"] = 2
NAME_PIECES = ["a", ".", "_", "\\", "(", "[", "*", "|", '"', "\n", " ", "é", "😀", "Tanh_0"]
HEURISTICS = ["QualifyingOps", "FasterOps", "FasterOpsWSU", "MuchFasterOpsWSU", "MinCut"]


def matrix(name):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [SIDE, SIDE])


def random_nodes(rng, values, count, prefix):
    """Names repeat and may be empty. Outside a branch, some nodes are an If that reads outer values."""
    values, nodes = list(values), []
    for index in range(count):
        name, output = "".join(rng.choices(NAME_PIECES, k=rng.randrange(3))), f"{prefix}{index}"
        if prefix == "v" and rng.random() < 0.08:
            arms = {
                arm: random_branch(rng, values, f"{output}{arm}") for arm in ("then_branch", "else_branch")
            }
            nodes.append(helper.make_node("If", ["flag"], [output], name, **arms))
        else:
            op = rng.choice(list(ARITIES))
            inputs = [rng.choice(values[-5:]), rng.choice([*values, "w"])][: ARITIES[op]]
            nodes.append(helper.make_node(op, inputs, [output], name))
        values.append(output)
    return nodes


def random_branch(rng, values, prefix):
    return helper.make_graph(random_nodes(rng, values, 2, prefix), prefix, [], [matrix(f"{prefix}1")])


def write_model(rng, count):
    nodes = random_nodes(rng, ["x"], count, "v")
    read = {name for node in nodes for name in node.input}
    outputs = [matrix(node.output[0]) for node in nodes if node.output[0] not in read]
    inputs = [matrix("x"), helper.make_tensor_value_info("flag", TensorProto.BOOL, [])]
    graph = helper.make_graph(nodes, "random", inputs, outputs, [numpy_helper.from_array(sample(rng), "w")])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), "m.onnx")


def sample(rng):
    return np.array([rng.uniform(-0.4, 0.4) for _ in range(SIDE * SIDE)], np.float32).reshape(SIDE, SIDE)


def stickler(command, *flags):
    finished = subprocess.run(["stickler", command, "m.onnx", *flags], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def explain(*flags):
    return json.loads(stickler("explain", "--json", *flags))


def decisions(explanation):
    return [(node["name"], node["device"], node["quantized"]) for node in explanation["nodes"]]


def write_config(rules):
    config = {"compile_options": ["--maccel=NNPA"], "nnpa_ops_config": rules}
    Path("c.json").write_text(json.dumps(config))


def check_saving(rng):
    """Loading a saved config repeats it without the flags that shaped it, and one edit moves one node."""
    write_model(rng, 30)
    rewrites = [
        {"device": "cpu"},
        {"device": "nnpa"},
        {"device": ""},
        {"quantize": True},
        {"quantize": False},
    ]
    matches = [{"node_type": f"onnx.{op}"} for op in rng.sample(list(ARITIES), 4)]
    write_config([{"pattern": {"match": match, "rewrite": rng.choice(rewrites)}} for match in matches])
    flags = [f"--nnpa-placement-heuristic={rng.choice(HEURISTICS)}", "--nnpa-quant-dynamic"]
    first = explain("--config-file=c.json", "--save-config-file=saved.json", *flags)
    second = explain("--config-file=saved.json", "--save-config-file=again.json", "--strict-config")
    assert decisions(first) == decisions(second)
    assert [node["rule"] for node in second["nodes"]] == list(range(len(first["nodes"])))
    assert Path("saved.json").read_bytes() == Path("again.json").read_bytes()

    movable = [i for i, node in enumerate(first["nodes"]) if node["estimated_seconds"]["nnpa"] is not None]
    edited, rules = rng.choice(movable), json.loads(Path("saved.json").read_text())["nnpa_ops_config"]
    rewrite = rules[edited]["pattern"]["rewrite"]
    rewrite["device"] = {"cpu": "nnpa", "nnpa": "cpu"}[rewrite["device"]]
    write_config(rules)
    moved = explain("--config-file=c.json", "--against=saved.json")["nodes"]
    assert [node["name"] for node in moved] == [first["nodes"][edited]["name"]]


def check_results(rng):
    """With a random device for each node, the partitions give the results of ONNX's own evaluator."""
    write_model(rng, 24)
    explain("--save-config-file=saved.json")
    rules = json.loads(Path("saved.json").read_text())["nnpa_ops_config"]
    for rule in rules:
        rule["pattern"]["rewrite"] = {"device": rng.choice(["cpu", "nnpa", "nnpa"])}
    write_config(rules)
    partitions = explain("--config-file=c.json")["partitions"]
    assert {partition["device"] for partition in partitions} == {"cpu", "nnpa"}

    inputs = {"x": sample(rng), "flag": np.array(rng.random() < 0.5)}
    for name, value in inputs.items():
        np.save(name, value)
    stickler("run", "--config-file=c.json", "--input=x.npy", "--input=flag.npy", "--output-dir=.")
    reference = ReferenceEvaluator("m.onnx")
    for index, expected in enumerate(reference.run(None, inputs)):
        np.testing.assert_allclose(np.load(f"output_{index}.npy"), expected, rtol=0.02, atol=0.01)


check, seeds = {"saving": (check_saving, 12), "results": (check_results, 6)}[sys.argv[1]]
for seed in range(seeds):
    print("seed", seed)
    check(random.Random(seed))
