"""Builds ONNX models node by node, and asks for their sidecars."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


class Network:
    def __init__(self, name):
        self.name = name
        self.graph = helper.make_graph([], name, [], [])
        self.random = np.random.default_rng(0)

    def input(self, *shape, element=TensorProto.FLOAT):
        name = f"input{len(self.graph.input)}"
        self.graph.input.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def constant(self, array):
        name = f"constant{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def weight(self, *shape):
        spread = np.prod(shape[1:]) ** -0.5
        return self.constant((self.random.standard_normal(shape) * spread).astype(np.float32))

    def ones(self, *shape):
        """Takes no room in the file."""
        one = numpy_helper.from_array(np.float32([1]))
        return self.add("ConstantOfShape", self.constant(np.int64(shape)), value=one)

    def add(self, op, *inputs, **attributes):
        """The node of the output `x.out` is named `x`."""
        name = f"{op}{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(op, inputs, [f"{name}.out"], name, **attributes))
        return f"{name}.out"

    def output(self, *values):
        self.graph.output.extend(helper.make_empty_tensor_value_info(value) for value in values)

    def model(self):
        return helper.make_model(self.graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=10)

    def sidecar(self, form, *flags):
        """The index. Each chain's file is parsed into its `layers`."""
        onnx.save(self.model(), f"{self.name}.onnx")
        command = ["stickler", f"{self.name}.onnx", "--EmitONNXIR", f"--emit-nvdla-json={form}", *flags]
        subprocess.run(command, check=True)
        index = json.loads(Path(f"{self.name}.nvdla.index.json").read_text())
        for chain in index["chains"]:
            chain["layers"] = json.loads(Path(chain["file"]).read_text())
        return index
