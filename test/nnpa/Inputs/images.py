"""The cases of images.test."""

import numpy as np
from cases import NEVER, Z16, Z17, Cases

c = Cases()


def image():
    return c.data(2, 67, 11, 35)


def conv(x, *weights, **options):
    c.case("Conv", x, c.weight(*weights), c.normal(weights[0]), **options)


conv(image(), 70, 67, 3, 2)
conv(image(), 70, 67, 3, 3, pads=[1, 1, 1, 1])
conv(image(), 70, 67, 4, 3, strides=[2, 3], auto_pad="SAME_UPPER")
conv(c.data(1, 3, 11, 35), 5, 3, 4, 2, auto_pad="SAME_LOWER")
conv(c.data(1, 3, 12, 34), 5, 3, 3, 3, strides=[2, 2], pads=[1, 1, 1, 1])
c.case("Conv", c.data(1, 3, 11, 35), c.data(5, 3, 2, 3), c.data(5))
c.case("Relu", c.node("Conv", image(), c.weight(5, 67, 1, 1)))
# Past these limits it becomes a matrix product.
for side in [64, 65]:
    conv(c.data(1, 2, 66, 5), 3, 2, side, 2)
for stride in [13, 14]:
    conv(c.data(2, 3, 30, 35), 5, 3, 3, 3, strides=[stride, 2])
conv(c.data(2, 3, 11, 35), 70, 3, 3, 2, dilations=[2, 3], pads=[1, 0, 2, 1])
conv(c.data(2, 67, 35), 5, 67, 1)
conv(c.data(2, 3, 4, 5, 6), 5, 3, 1, 1, 1)
conv(c.data(1, 3, 35), 5, 3, 3, on=NEVER)
conv(c.data(1, 4, 5, 5), 6, 2, 3, 3, group=2, on=NEVER)

for options in [
    {},
    {"strides": [2, 3], "pads": [1, 0, 3, 1], "output_padding": [1, 2]},
    {"strides": [2, 2], "auto_pad": "SAME_UPPER"},
    {"dilations": [2, 1]},
]:
    c.case("ConvTranspose", c.data(2, 3, 5, 7), c.weight(3, 5, 3, 2), c.normal(5), **options)

for op in ["MaxPool", "AveragePool"]:
    c.case(op, image(), kernel_shape=[3, 2], strides=[2, 1])
    c.case(op, image(), kernel_shape=[3, 3], pads=[1, 1, 1, 1])
    c.case(op, image(), kernel_shape=[2, 4], strides=[2, 3], auto_pad="SAME_UPPER")
    for limit, level in [(0, Z16), (1, NEVER)]:
        c.case(op, c.data(1, 2, 66, 3), kernel_shape=[64 + limit, 2], on=level, tolerance=2e-2)
        c.case(op, c.data(1, 2, 3, 66), kernel_shape=[2, 2], strides=[1, 30 + limit], on=level)
        c.case(op, c.data(1, 2, 3, 1024 + limit), kernel_shape=[2, 2], on=level)
    for options in [{"pads": [1, 1, 0, 0]}, {"dilations": [2, 1]}, {"ceil_mode": 1, "strides": [2, 2]}]:
        c.case(op, c.data(1, 2, 5, 5), kernel_shape=[2, 2], on=NEVER, **options)
c.case("AveragePool", c.data(1, 2, 5, 5), kernel_shape=[3, 3], pads=[1] * 4, count_include_pad=1, on=NEVER)
c.case("MaxPool", c.data(1, 2, 5, 5), kernel_shape=[2, 2], outputs=(True, True), on=NEVER)

c.case("GlobalAveragePool", image())
for side, level in [(1024, Z16), (1025, NEVER)]:
    c.case("GlobalAveragePool", c.positive(1, 2, side, 3), on=level)
for axes, keepdims, level in [([2, 3], 1, Z16), ([-1, -2], 0, Z16), ([1, 2], 1, NEVER)]:
    c.case("ReduceMean", image(), c.constant(np.int64(axes)), keepdims=keepdims, on=level)

variance = c.constant(c.random.uniform(0.5, 2, 67).astype("f"))
c.case("BatchNormalization", image(), c.normal(67), c.normal(67), c.normal(67), variance)
c.case("BatchNormalization", image(), c.data(67), c.data(67), c.data(67), c.positive(67))

# One layout serves a whole block, and a product after it needs another.
x = c.node("Sub", image(), c.normal(67, 1, 1))
block = c.node("Add", c.node("Conv", x, c.weight(67, 67, 3, 3), pads=[1, 1, 1, 1]), x)
c.case("MatMul", c.node("Mul", block, c.normal(35)), c.normal(35, 3))

c.check(Z16, Z17)
