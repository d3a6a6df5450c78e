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


def normalize(net, x, channels):
    variance = net.constant(net.random.uniform(0.1, 2, channels).astype(np.float32))
    return net.add("BatchNormalization", x, *(net.weight(channels) for _ in range(3)), variance, epsilon=0.01)


def residual():
    net = Network("residual")

    def conv(x, inputs, outputs, size, stride=1):
        weight = net.weight(outputs, inputs, size, size)
        return normalize(net, net.add("Conv", x, weight, pads=[size // 2] * 4, strides=[stride] * 2), outputs)

    x = net.add("Relu", conv(net.input(2, 3, 32, 32), 3, 8, 7, 2))
    x = net.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for inputs, outputs, stride in [(8, 8, 1), (8, 16, 2)]:
        branch = conv(net.add("Relu", conv(x, inputs, outputs, 3, stride)), outputs, outputs, 3)
        x = net.add("Relu", net.add("Add", branch, x if stride == 1 else conv(x, inputs, outputs, 1, stride)))
    x = net.add("Flatten", net.add("GlobalAveragePool", x))
    net.output(net.add("Softmax", net.add("Gemm", x, net.weight(16, 10), net.weight(10))))
    return net


def every_attribute():
    net = Network("attributes")
    x = net.add("Conv", net.input(1, 2, 30, 41), net.weight(3, 2, 3, 2), pads=[0, 1, 2, 0], dilations=[2, 3])
    x = net.add("Mul", net.weight(3, 1, 1), net.add("Identity", x))
    x = net.add("Add", net.add("Add", x, net.weight(1, 3, 1, 1)), net.weight(1))
    x = net.add("Conv", net.add("Tanh", x), net.weight(4, 3, 2, 4), auto_pad="SAME_LOWER", strides=[1, 2])
    x = net.add("MaxPool", x, kernel_shape=[3, 2], strides=[2, 3], ceil_mode=1)
    x = net.add("AveragePool", x, kernel_shape=[2, 3], strides=[2, 1], pads=[1, 0, 0, 2], count_include_pad=1)
    x = net.add("Conv", net.add("Sigmoid", x), net.weight(2, 4, 1, 1), net.weight(2))
    x = net.add("Dropout", net.add("Reshape", x, net.constant(np.int64([1, -1]))))
    x = normalize(net, net.add("Gemm", x, net.weight(98, 5), net.weight(1, 5), alpha=0.5, beta=-2.0), 5)
    net.output(net.add("MatMul", x, net.weight(5, 3)))
    image = net.input(2, 3, 4, 5)
    net.output(net.add("GlobalMaxPool", image), net.add("ReduceMean", image, axes=[-1, 2]))
    # The Conv's result is an output too, so nothing may fold into it.
    seen = net.add("Conv", image, net.weight(2, 3, 1, 1))
    net.output(seen, net.add("Relu", seen))
    net.output(net.add("MatMul", net.add("Relu", net.input(3, 4)), net.weight(4, 2)))
    return net
