"""Each chain, evaluated from its JSON, gives what ONNX Runtime has at the tensors that the index names."""

import numpy as np
import onnxruntime
from evaluate import evaluate
from networks import Network

COMPILABLE_KEYS = {"id", "source", "dest", "weights", "weight_shape", "bias", "bias_shape"}


def check(net):
    index = net.sidecar("compilable")
    shapes = {
        given.name: [dim.dim_value for dim in given.type.tensor_type.shape.dim] for given in net.graph.input
    }
    values = {name: net.random.standard_normal(shape).astype(np.float32) for name, shape in shapes.items()}
    model = net.model()
    names = [node.output[0] for node in model.graph.node]
    model.graph.ClearField("output")
    for name in names:
        model.graph.output.add(name=name)
    results = onnxruntime.InferenceSession(model.SerializeToString()).run(names, values)
    values |= dict(zip(names, results, strict=True))
    for chain in index["chains"]:
        given, wanted = (values[chain[end]["name"]] for end in ("input", "output"))
        assert [list(given.shape), list(wanted.shape)] == [chain["input"]["shape"], chain["output"]["shape"]]
        np.testing.assert_allclose(evaluate(chain["layers"], given), wanted, rtol=1e-4, atol=1e-5)
    return index


def layer_names(index):
    return [" ".join(list(chain["layers"])[1:]) for chain in index["chains"]]


def normalize(net, x, channels):
    variance = net.constant(net.random.uniform(0.1, 2, channels).astype(np.float32))
    return net.add("BatchNormalization", x, *(net.weight(channels) for _ in range(3)), variance, epsilon=0.01)


def lenet():
    net = Network("lenet")
    x = net.input(1, 1, 28, 28)
    for inputs, outputs in [(1, 6), (6, 16)]:
        x = net.add("Conv", x, net.weight(outputs, inputs, 5, 5), net.weight(outputs))
        x = net.add("MaxPool", x, kernel_shape=[2, 2], strides=[2, 2])
    x = net.add("Gemm", net.add("Flatten", x), net.weight(50, 256), net.weight(50), transB=1)
    net.output(net.add("Gemm", net.add("Relu", x), net.weight(10, 50), net.weight(10), transB=1))
    index = check(net)
    # As TVM's exporter names them.
    assert layer_names(index) == [
        "conv2d_0 bias_add_0 max_pool2d_0 conv2d_1 bias_add_1 max_pool2d_1 batch_flatten_1 dense_1 "
        "bias_add_2 relu_2 dense_2 bias_add_3"
    ]
    layers = index["chains"][0]["layers"].items()
    bare = {name: {key: layer[key] for key in layer.keys() - COMPILABLE_KEYS} for name, layer in layers}
    assert net.sidecar("described")["chains"][0]["layers"] == bare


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
    index = check(net)
    assert len(index["chains"]) == 6
    assert [node["op"] for node in index["left_out"]] == ["onnx.Add"] * 2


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
    index = check(net)
    assert len(index["chains"]) == 6 and index["left_out"] == []


lenet()
residual()
every_attribute()
