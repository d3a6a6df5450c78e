import numpy as np
from graphs import TARGETS, Graph

g = Graph()
for widths in [(100, 60, 3, 52, 64), (16, 16), ("37", 1, "70")]:
    g.expect(f"Concat of {widths}", g.op("Concat", *(g.input(3, width) for width in widths), axis=1))
g.expect("Concat of bytes", g.op("Concat", *(g.input(2, n, dtype=np.int8) for n in [45, 83]), axis=1))
joined = g.op("Concat", g.input(2, 50), g.input(2, 77), axis=1)
bounds = [g.constant([number]) for number in [120, 2, 1]]
g.expect("a Concat backwards", g.op("Slice", joined, *bounds, g.constant([-1])))
g.expect("Softmax of a Concat", g.op("Softmax", g.op("Concat", g.input(2, 41), g.input(2, "90"), axis=1)))
g.expect("Pad", g.op("Pad", g.input(2, "99"), g.constant([1, 40, 0, 33]), g.constant(np.float32(2))))

for label, channels, shape, attributes in [
    ("single channels", 3, (3, 1, 31), {"group": 3, "pads": [15, 15]}),
    ("strides", 3, (3, 1, 5), {"group": 3, "pads": [9, 2], "strides": [3], "dilations": [4]}),
    ("one filter", 9, (1, 9, 7), {"pads": [3, 3]}),
    ("a few filters", 2, (3, 2, 11), {"pads": [5, 5]}),
]:
    g.expect(
        f"a signal with {label}", g.op("Conv", g.input(1, channels, "301"), g.weight(*shape), **attributes)
    )

for width, times in [(16, 2), ("13", 2), (5, 4), (7, 3)]:
    scales = g.constant(np.array([1, 1, 2, times], np.float32))
    enlarged = g.op("Resize", g.input(1, 2, 3, width), "", scales, mode="nearest")
    g.expect(f"{width} pixels {times} times", g.op("Relu", enlarged))
features = g.op("Conv", g.input(1, 8, 5, 6), g.weight(20, 8, 1, 1))
enlarged = g.op("Resize", features, "", g.constant(np.array([1, 1, 2, 2], np.float32)), mode="nearest")
joined = g.op("Concat", enlarged, g.input(1, 12, 10, 12), axis=1)
g.expect("a feature pyramid", g.op("Conv", joined, g.weight(16, 32, 1, 1)))

# Whole tensors are reduced in pieces, and these leave some over, or have less than one.
for shape in [(300, 700), ("70001",), ("9",), ("3", 5, "9001")]:
    x = g.op("Transpose", g.input(*shape))
    g.expect(f"the range of {shape}", g.op("Sub", g.op("ReduceMax", x), g.op("ReduceMin", x)))
    g.expect(f"the squares of {shape}", g.op("ReduceSumSquare", x))
g.check(TARGETS[:2])
