"""Writes rules in the layout that onnx-mlir saves, and finds the nodes that they reach."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper, parser

NNPA = ["--maccel=NNPA", "--march=z17"]


def tensors(text):
    """`2x3 none 4:i8 scalar` is four tensors, of f32 unless another type follows the colon."""
    entries = {}
    for index, word in enumerate(text.split()):
        shape, _, element = word.partition(":")
        dims = [] if shape == "scalar" else shape.split("x")
        entry = {"dims": dict(enumerate(dims)), "rank": str(len(dims)), "type": element or "f32"}
        entries[index] = {} if word == "none" else entry
    return entries


def rule(op, name, types=None, device="cpu", **rewrite):
    """`types` is `inputs -> outputs`."""
    match = {"node_type": f"onnx.{op}", "onnx_node_name": name}
    if types:
        match["inputs"], match["outputs"] = map(tensors, types.split("->"))
    return {"pattern": {"match": match, "rewrite": {"device": device, **rewrite}}}


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Model:
    """Each line of `body` is a node in ONNX's text syntax, after its name and a colon if it has one."""

    def __init__(self, inputs, body, functions="", **constants):
        lines = [line.strip().rpartition(": ") for line in body.strip().splitlines()]
        text = "\n".join(node for _, _, node in lines)
        header = '<ir_version: 9, opset_import: ["": 17, "local": 1]>'
        model = parser.parse_model(f"{header} g ({inputs}) => (float y) {{ {text} }} {functions}")
        model.graph.output[0].ClearField("type")
        for node, (name, _, _) in zip(model.graph.node, lines, strict=True):
            node.name = name
        for name, value in constants.items():
            array = np.full(value, 0.25, np.float32) if isinstance(value, tuple) else np.asarray(value)
            array = array.astype(np.float32) if array.dtype == np.float64 else array
            model.graph.initializer.append(numpy_helper.from_array(array, name))
        onnx.save(model, "m.onnx")

    def explain(self, rules, model="m.onnx"):
        Path("c.json").write_text(json.dumps({"nnpa_ops_config": rules}, indent=2))
        return run("stickler", "explain", model, *NNPA, "--config-file=c.json", "--json")

    def check(self, rules, expected, *warnings, model="m.onnx"):
        """`expected` holds, for each rule, the names of the nodes that it takes."""
        result = self.explain(rules, model)
        assert result.returncode == 0, result.stderr
        nodes = json.loads(result.stdout)["nodes"]
        taken = [" ".join(n["name"] for n in nodes if n["rule"] == index) for index in range(len(rules))]
        assert taken == expected, (taken, result.stderr)
        assert all(warning in result.stderr for warning in warnings), result.stderr
        assert warnings or "warning" not in result.stderr, result.stderr

    def check_passes(self, rules, on_cpu):
        """Runs each pass that sets `device` on the printed IR, which has no locations."""
        Path("c.json").write_text(json.dumps({"nnpa_ops_config": rules}))
        assert run("stickler", "m.onnx", "--EmitONNXBasic").returncode == 0
        for step in ["apply-config{config-file=c.json}", "device-placement{load-config-file=c.json}"]:
            pipeline = f"-pass-pipeline=builtin.module(shape-inference,{step})"
            result = run(*sys.argv[1:], "m.onnx.mlir", pipeline)
            found = re.findall(r'device = "cpu".*onnx_node_name = "(.*?)"', result.stdout)
            assert " ".join(found) == on_cpu and "warning" not in result.stderr, (found, result.stderr)
