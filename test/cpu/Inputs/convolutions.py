import numpy as np
from graphs import TARGETS, Graph

g = Graph()


def conv(x, filters, depth, *kernel, **attributes):
    return g.op("Conv", x, g.weight(filters, depth, *kernel), g.weight(filters), **attributes)


same = {"pads": [1, 1, 1, 1]}
stem = g.op("Relu", conv(g.input("2", 3, 37, 41), 32, 3, 7, 7, strides=[2, 2], pads=[3, 3, 3, 3]))
pooled = g.op("MaxPool", stem, kernel_shape=[3, 3], strides=[2, 2], **same)
inner = g.op("Relu", conv(g.op("Relu", conv(pooled, 70, 32, 1, 1)), 72, 70, 3, 3, **same))
residual = g.op("Relu", g.op("Add", conv(inner, 32, 72, 1, 1), pooled))
g.expect("residual block", residual)
depthwise = conv(residual, 32, 1, 3, 3, group=32, **same)
g.expect("depthwise", g.op("GlobalAveragePool", conv(depthwise, 24, 32, 1, 1)))
g.expect("depthwise from an input", conv(g.input(1, 5, 9, 40), 10, 1, 5, 5, group=5, strides=[1, 2]))
g.expect("groups", conv(g.op("Concat", residual, pooled, axis=1), 48, 16, 3, 3, group=4, dilations=[2, 1]))
g.expect("deep", conv(conv(g.input(1, 8, 7, 7), 320, 8, 1, 1), 64, 320, 3, 3, **same))
g.expect("large image", conv(conv(g.input(1, 8, 30, 27), 64, 8, 1, 1), 80, 64, 3, 3, pads=[1, 0, 2, 1]))
g.expect("dynamic image", conv(conv(g.input(1, 4, "19", "14"), 64, 4, 1, 1), 64, 64, 3, 3, **same))
g.expect("one dimension", conv(g.input(2, 6, 50), 17, 6, 5))
g.expect("three dimensions", conv(g.input(1, 2, 5, 6, 7), 9, 2, 2, 3, 2))
g.expect("one filter", conv(g.input(1, 6, 12, 20), 1, 6, 3, 3))
g.expect("weights as input", g.op("Conv", g.input(1, 6, 8, 8), g.input(20, 6, 3, 3)))
g.expect("long filters as input", g.op("Conv", g.input(1, 1, 3000), g.input(2, 1, 500)))
for kernel, stride, pads, extra in [(4, 2, 1, 0), (3, 2, 1, 1), (2, 2, 0, 0), (5, 3, 4, 2), (3, 1, 0, 0)]:
    spread = {"strides": [stride] * 2, "pads": [pads, 0, 0, pads], "output_padding": [extra, 0]}
    weights = g.weight(32, 20, kernel, kernel)
    g.expect(f"transposed {kernel} {stride}", g.op("ConvTranspose", pooled, weights, g.weight(20), **spread))
planes = conv(g.input(1, 40, 17, 18), 48, 40, 3, 3, **same)
g.expect("planes in and out", g.op("Reshape", planes, g.constant([1, 8, -1])))

# Signed weights stay small, since ONNX Runtime saturates pairs of products on some CPUs.
for activations, weights, zero in [(np.uint8, np.int8, 0), (np.int8, np.int8, 0), (np.uint8, np.uint8, 77)]:
    operands = [
        g.constant(g.sample((40, 32, 3, 3), weights) // 2),
        g.constant(activations(9)),
        g.constant(weights(zero)),
    ]
    image = g.op("Transpose", g.input(2, 9, 11, 32, dtype=activations), perm=[0, 3, 1, 2])
    g.expect(f"{activations} by {weights}", g.op("ConvInteger", image, *operands, **same))
g.check(TARGETS[:2])
