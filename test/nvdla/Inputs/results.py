"""Each chain, evaluated from its JSON, gives what ONNX Runtime has at the tensors that the index names."""

import numpy as np
import onnxruntime
from evaluate import evaluate
from networks import Network, every_attribute, residual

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


def branches():
    index = check(residual())
    assert len(index["chains"]) == 6
    assert [node["op"] for node in index["left_out"]] == ["onnx.Add"] * 2


def attributes():
    index = check(every_attribute())
    assert len(index["chains"]) == 6 and index["left_out"] == []


lenet()
branches()
attributes()
