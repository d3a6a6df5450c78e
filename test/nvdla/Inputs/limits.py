"""Both sides of each limit, and the reason given for each node that is left out."""

import numpy as np
from networks import Network
from onnx import TensorProto

net = Network("limits")
expected = {"nv_full": {}, "nv_large": {}, "nv_small": {}}


def expect(reason, *values, **exceptions):
    """A reason of None means that the node is in a chain."""
    net.output(*values)
    for hardware, reasons in expected.items():
        reasons |= {value.removesuffix(".out"): exceptions.get(hardware, reason) for value in values}


def conv(image=(1, 70, 70), kernel=(3, 3), filters=1, group=1, **attributes):
    weight = net.ones(filters, image[0] // group, *kernel)
    return net.add("Conv", net.input(1, *image), weight, group=group, **attributes)


def pool(op="MaxPool", kernel=(3, 3), **attributes):
    return net.add(op, net.input(1, 1, 20, 20), kernel_shape=kernel, **attributes)


def dense(*image):
    return net.add("MatMul", net.add("Flatten", net.input(1, *image)), net.ones(np.prod(image), 64))


def unary(op, *shape, **attributes):
    return net.add(op, net.input(*shape), **attributes)


def scaled(weight):
    return net.add("MatMul", net.input(1, 2), net.constant(np.float32([[1], [weight]])))


expect(None, unary("Relu", 1, 8192, 8192, 8192), unary("Relu", 40, 8192), conv(filters=8192))
expect("channel count is 8193", unary("Relu", 1, 8193), conv(filters=8193))
expect(
    "height is 8193", unary("Relu", 1, 1, 8193, 1), conv(image=(1, 8192, 3), kernel=(2, 1), pads=[1, 0, 1, 0])
)
expect("width is 8193", unary("Relu", 1, 1, 1, 8193))
expect("rank 3", unary("Relu", 1, 2, 3), conv(image=(1, 9), kernel=(3,)))
expect("fix it with --shapeInformation", unary("Relu", "batch", 2))
expect("the input is empty", unary("Relu", 0, 2))
expect("the input is f16", net.add("Relu", net.input(1, 2, element=TensorProto.FLOAT16)))
expect("NVDLA has no L", unary("LeakyRelu", 1, 2), unary("LogSoftmax", 1, 2))
expect("needs fp16", unary("Sigmoid", 1, 2), unary("Tanh", 1, 2), nv_full=None)
expect("only over the last axis", unary("Softmax", 2, 2, axis=0))
expect("takes Softmax at rank 2", unary("Softmax", 1, 2, 2, 2))

expect(None, conv(kernel=(32, 32), pads=[31, 31, 32, 32]), conv(strides=[8, 8]), conv(dilations=[32, 32]))
expect("kernel size is 33", conv(kernel=(1, 33)))
expect("stride is 9", conv(strides=[9, 1]), pool(strides=[1, 9]))
expect("dilation is 33", conv(dilations=[1, 33]))
expect("padding is 32", conv(kernel=(32, 32), pads=[0, 32, 0, 0]))
expect("padding is 4", conv(pads=[0, 0, 4, 0]))
expect("2 groups", conv(image=(2, 9, 9), filters=2, group=2))

# Where NVDLA's compiler is known to succeed or fail.
expect(None, dense(256, 6, 6), conv(image=(64, 224, 224)))
expect(None, conv(image=(512, 28, 28), filters=64), nv_small="banks of the convolution buffer")
expect("banks of the convolution buffer", dense(512, 7, 7), conv(image=(512, 8, 512)))
# Three rows of this fit the buffer in int8 only.
expect("banks of the convolution buffer", conv(image=(64, 64, 2048)), nv_large=None)

expect(None, pool(kernel=(8, 8), strides=[8, 8], pads=[7] * 4), unary("GlobalAveragePool", 1, 1, 8, 8))
expect("window size is 9", pool(kernel=(9, 1)), unary("GlobalMaxPool", 1, 1, 8, 9))
expect("padding is 3", pool(pads=[0, 0, 0, 3]))
expect("pools have none", pool(dilations=[2, 2]))
expect("always counts padding", pool("AveragePool", pads=[1] * 4))
expect("a window overhangs", pool("AveragePool", strides=[2, 2], ceil_mode=1, count_include_pad=1))
expect("only over axes 2 and 3", unary("ReduceMean", 1, 2, 2, 2, axes=[1]))

# The Flatten stays on the host, and the dense layer takes its result.
expect(None, dense(1, 33, 33))
expect("height before flattening is 33", dense(8, 33, 33))
expect("only on the way into a dense layer", unary("Flatten", 1, 2, 2, 2))
expect("reshapes only from", unary("Flatten", 1, 2, 2, 2, axis=2))
expect("cannot transpose A", net.add("Gemm", net.input(2, 2), net.ones(2, 2), transA=1))
expect("C has shape [2, 2]", net.add("Gemm", net.input(2, 2), net.ones(2, 2), net.ones(2, 2)))
expect("the weight is not a constant", net.add("MatMul", net.input(2, 2), unary("Relu", 2, 2)))
expect("its input is a constant", net.add("MatMul", net.ones(2, 2), net.input(2, 2)))

expect(None, scaled(-65504))
expect("fp16 ends at 65504", scaled(-65505), net.add("Mul", scaled(40000), net.constant(np.float32(2))))
expect("a weight is not finite", scaled(np.nan), scaled(np.inf))
expect("a bias is not finite", net.add("Add", scaled(1), net.constant(np.float32(np.inf))))
expect("one value for each channel", net.add("Add", conv(filters=68), net.ones(68)))
expect("changes the shape", net.add("Add", conv(), net.ones(1, 2, 1, 1)))
expect("neither input is a constant", net.add("Add", scaled(1), net.input(1, 1)))
expect("folds only into", net.add("Add", net.add("Relu", scaled(1)), net.ones(1)))
expect("computes nothing", unary("Identity", 1, 2))
expect("no Transpose", unary("Transpose", 1, 2, 3, 4))

for hardware, reasons in expected.items():
    index = net.sidecar("described", f"--nvdla-config={hardware}")
    found = {node["name"]: node["reason"] for node in index["left_out"]}
    found |= {name: None for chain in index["chains"] for name in chain["nodes"]}
    for name, reason in reasons.items():
        assert found[name] is None if reason is None else reason in (found[name] or ""), (
            hardware,
            name,
            found[name],
        )
