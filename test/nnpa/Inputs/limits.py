"""The cases of limits.test."""

import numpy as np
import stickler
from cases import NEVER, Z16, Z17, Cases

MOST = 1 << 15

c = Cases()
for past, level in [(0, Z16), (1, Z17)]:
    c.case("Relu", c.data(MOST + past), on=level)
    c.case("Softmax", c.data(MOST + past, 3), on=level)
    c.case("MatMul", c.positive(2, MOST + past), c.positive(MOST + past, 3), on=level)
    c.case("MatMul", c.data(2, MOST + past, 67), c.normal(67, 70))
    c.case(
        "Add", c.node("MatMul", c.data(2, 3, 5), c.normal(5, MOST + past)), c.normal(MOST + past), on=level
    )
c.check(Z16, Z17)

c = Cases()
for past, level in [(0, Z17), (1, NEVER)]:
    c.case("Relu", c.data((1 << 21) + past), on=level)
    c.case("Relu", c.data((1 << 20) + past, 1), on=level)
    c.case("Relu", c.data(MOST + past, 1, 1), on=Z16 + past * NEVER)
    c.case("MatMul", c.data(MOST + past, 1, 1), c.data(1, 1), on=Z16 + past * NEVER)
    c.case("Relu", c.data(1024, 1024, 32 + past, 64), on=Z16 + past * NEVER)  # 4 GiB
c.case("Relu", c.data(0, 3), on=NEVER)
c.check_devices(Z16)
c.check_devices(Z17)

c = Cases()
x = c.data("batch", "rows", 67)
hidden = c.node("Add", c.node("MatMul", x, c.weight(67, 67)), c.normal(67))
c.case("Softmax", c.node("Tanh", c.node("Add", hidden, x)))
c.case("MatMul", c.positive(2, "depth"), c.positive("depth", 3))
c.case("MatMul", c.data(3, 5), c.data(5, "columns"))
# One of these batches may be 1.
c.case("MatMul", c.data("left", 3, 5), c.data("right", 5, 7))
c.case("Add", c.data("left", 5), c.normal(3, 5))
c.case("Add", c.data("left", 5), c.data("right", 5), on=NEVER)
image = c.positive("images", 3, 4, "width")
c.case("MaxPool", image, kernel_shape=[2, 2])
c.case("GlobalAveragePool", image)
c.case("Conv", image, c.weight(5, 3, 3, 3), pads=[1, 1, 1, 1])
c.case("Conv", image, c.weight(5, 3, 3, 3), pads=[1, 1, 1, 1], strides=[2, 2])
c.case("LSTM", c.data(2, "rows", 3), c.weight(1, 8, 3), c.weight(1, 8, 2), hidden_size=2)
SMALL = {"batch": 2, "rows": 35, "depth": 70, "columns": 70, "left": 3, "right": 3, "images": 2, "width": 35}
c.check(
    Z16,
    runs=[
        SMALL,
        {**SMALL, "batch": 0, "depth": 0, "columns": 0, "images": 0, "left": 1},
        {**SMALL, "rows": 0, "right": 1, "width": 1024},
        {**SMALL, "batch": 1, "rows": MOST, "depth": MOST, "columns": MOST, "width": 1025},
        {**SMALL, "rows": MOST + 1, "depth": MOST + 1, "columns": MOST + 1, "images": 1, "width": MOST + 1},
        {**SMALL, "batch": MOST + 1, "rows": 1},
    ],
)

c = Cases()
c.case("MatMul", c.data("rows", 3), c.normal(3, 2), quantize=True)
c.case("MatMul", c.node("Transpose", c.data(3, "rows")), c.node("Transpose", c.data(2, 3)))
c.case("MatMul", c.data(2, 3), c.node("Transpose", c.data("rows", 3)))
c.case("ReduceMax", c.data("rows", 3), c.constant(np.int64([1])))
c.check(Z17, runs=[{"rows": rows} for rows in (0, 35, (1 << 20) + 1)])

c = Cases()
c.case("MatMul", c.data(2, "left"), c.data("right", 3))
try:
    stickler.InferenceSession(c.model(), **c.options(Z17))(*c.feed({"left": 4, "right": 5}))
    raise AssertionError("matrices that disagree were multiplied")
except stickler.RunError as error:
    assert "'MatMul0': cannot multiply" in str(error), error
