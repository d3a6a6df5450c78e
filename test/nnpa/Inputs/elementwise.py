"""The cases of elementwise.test."""

import numpy as np
from cases import NEVER, Z16, Z17, Cases

c = Cases()
SHAPE = (2, 3, 35, 70)

for op in ["Relu", "Tanh", "Sigmoid", "Exp"]:
    c.case(op, c.data(*SHAPE))
for shape in [(70,), (33, 65), (3, 33, 65)]:
    c.case("Log", c.positive(*shape))
c.case("Relu", c.data(1, 2, 1, 3, 5), on=NEVER)
c.case("Sqrt", c.positive(*SHAPE), on=Z17)
c.case("Gelu", c.data(*SHAPE), approximate="tanh", on=Z17)
c.case("Gelu", c.data(5), on=NEVER)
for alpha, level in [(0.0, Z17), (0.3, Z17), (1.0, Z17), (1.01, NEVER), (-0.1, NEVER)]:
    c.case("LeakyRelu", c.data(*SHAPE), alpha=alpha, on=level)

for op in ["Add", "Sub", "Mul", "Div", "Min", "Max"]:
    c.case(op, c.data(*SHAPE), c.positive(*SHAPE))
    for shape in [(), (70,), (3, 1, 1), (2, 1, 35, 1)]:
        constant = c.constant(c.random.uniform(0.5, 2, shape).astype("f"))
        c.case(op, c.data(*SHAPE), constant)
        c.case(op, constant, c.positive(*SHAPE))
c.case("Sum", c.data(*SHAPE), c.data(*SHAPE), c.data(*SHAPE))
c.case("Add", c.data(3, 70), c.data(70), on=NEVER)
c.case("Add", c.data(1, 70), c.normal(3, 70), on=NEVER)
for exponent, level in [(1, Z16), (2, Z16), (7, Z16), (64, Z16), (65, NEVER), (0, NEVER), (2.5, NEVER)]:
    base = c.fed(lambda shape: c.random.uniform(0.9, 1.1, shape), 35, 70)
    c.case("Pow", base, c.constant(np.float32(exponent)), on=level, tolerance=2e-3 * (exponent + 1))

# Other ops stand in for these between NNPA ops.
for op, attributes in [("Softplus", {}), ("LeakyRelu", {"alpha": 0.2})]:
    wide = c.node("Mul", c.data(*SHAPE), c.constant(np.float32(10)))
    c.case("Add", c.node(op, wide, **attributes), wide)
c.case("Softplus", c.data(5), on=NEVER)
# Eighths, which DLFloat16 holds exactly, and whose results are all below its step at 1.
far_below = c.fed(lambda sizes: c.random.integers(-96, -56, sizes) / 8, 3, 70)
c.case("Relu", c.node("Softplus", c.node("Min", far_below, far_below)))
c.case("Relu", c.node("Reciprocal", c.node("Sqrt", c.node("Relu", c.positive(*SHAPE)))))
c.case("Reciprocal", c.node("Sqrt", c.positive(*SHAPE), on=Z17), on=Z17)
c.case("Div", c.constant(np.float32(1)), c.node("Sqrt", c.positive(*SHAPE), on=Z17))
c.case("Reciprocal", c.positive(5), on=NEVER)

for shape in [(35, 70), (3, 35, 130), SHAPE, (2, 2, 3, 5, 7)]:
    c.case("Softmax", c.data(*shape))
c.case("LogSoftmax", c.data(*SHAPE))
c.case("Log", c.node("Softmax", c.data(*SHAPE)))
c.case("Softmax", c.data(3, 5, 7), axis=1, on=NEVER)
for op in ["ReduceMax", "ReduceMin"]:
    for shape, keepdims in [(SHAPE, 1), (SHAPE, 0), ((70,), 0)]:
        c.case(op, c.data(*shape), c.constant(np.int64([-1])), keepdims=keepdims, on=Z17)
    c.case(op, c.data(3, 5), c.constant(np.int64([0])), on=NEVER)

# Attention masks saturate, so they give no NaN.
for masked in [-np.inf, np.finfo("f").min]:
    mask = np.triu(np.full((35, 35), masked, "f"), 1)
    for given in [c.constant(mask), c.fed(lambda _, mask=mask: mask, 35, 35)]:
        c.case("Softmax", c.node("Add", c.data(35, 35), given))
        # They leave room for a second mask, and for scaling.
        padding = np.where(np.arange(35) < 30, 0, masked).astype("f")
        scores = c.node("Add", c.node("Add", c.data(35, 35), given), c.constant(padding))
        c.case("Softmax", scores)
        both = c.node("Add", given, c.fed(lambda shape, row=padding: np.broadcast_to(row, shape), 35, 35))
        small = c.fed(lambda shape: c.random.uniform(-0.02, 0.02, shape), 35, 35)
        c.case("Softmax", c.node("Mul", c.node("Add", small, both), c.constant(np.float32(50))))
future = c.fed(lambda shape: np.triu(np.ones(shape), 1), 35, 35)
mask = c.node("Mul", future, c.constant(np.finfo("f").min))
c.case("Softmax", c.node("Sum", c.data(35, 35), mask, mask))
# Other uses of such values keep the whole range.
far_below = c.fed(lambda shape: c.random.uniform(-8e9, -1e9, shape), 35, 35)
c.case("Max", far_below, c.constant(np.float32(-np.inf)))
c.case("Add", c.fed(lambda shape: np.full(shape, -8e9), 35, 35), c.data(35, 35))

c.check(Z16, Z17)
