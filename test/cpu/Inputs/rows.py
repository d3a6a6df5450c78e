import numpy as np
from graphs import Graph

g = Graph()
for length in [5, 64, 333, "70"]:
    g.expect(f"softmax {length}", g.op("Softmax", g.input(3, "4", length)))
    scale = g.input(length)
    g.expect(f"layer norm {length}", g.op("LayerNormalization", g.input(6, length), scale, scale))
g.expect("softmax over the middle", g.op("Softmax", g.input(3, 20, 18), axis=1))
g.expect("log softmax", g.op("LogSoftmax", g.input(7, 45)))
g.expect("half softmax", g.op("Softmax", g.input(7, 45, dtype=np.float16)))
masked = g.op(
    "Add", g.input(2, 9, 40), g.constant(np.where(np.arange(40) % 3, 0, -np.inf).astype(np.float32))
)
g.expect("masked softmax", g.op("Softmax", masked))
for axes in [[0], [1], [2], [0, 2], [0, 1, 2]]:
    g.expect(f"max {axes}", g.op("ReduceMax", g.input(5, "37", 150), g.constant(axes)))
g.expect("long minimum", g.op("ReduceMin", g.input("3", 70001), keepdims=0))
for shape in [(33, 70), ("40", "19"), (2, 64, 48)]:
    g.expect(f"transpose {shape}", g.op("Transpose", g.input(*shape)))
g.expect(
    "transpose and add",
    g.op("Add", g.op("Transpose", g.input(3, 50, 20), perm=[0, 2, 1]), g.input(3, 20, 50)),
)
g.expect("maybe broadcast", g.op("Mul", g.input(3, "1"), g.input(3, "90")))
for shape, perm in [((2, 3, 9, "37"), [0, 2, 3, 1]), ((2, 9, 37, 3), [0, 3, 1, 2]), ((2, 32, 4), [0, 2, 1])]:
    for dtype in [np.float32, np.uint8, np.int64]:
        g.expect(f"colours {shape} {dtype}", g.op("Transpose", g.input(*shape, dtype=dtype), perm=perm))
g.expect("depth to space", g.op("DepthToSpace", g.input(1, 8, 5, 21), blocksize=2, mode="CRD"))
g.expect(
    "strided pool", g.op("MaxPool", g.input(1, 2, 9, 69), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
)
g.check()
