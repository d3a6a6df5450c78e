import numpy as np
from graphs import Graph

g = Graph()
for rows, depth, columns in [
    (1, 64, 1000),
    (7, 3, 5),
    (50, 130, 97),
    (300, 17, 48),
    (9, 5000, 70),
    (13, 4099, 33),
]:
    product = g.op("MatMul", g.input(rows, depth), g.weight(depth, columns))
    g.expect(f"{rows}x{depth}x{columns}", g.op("Relu", g.op("Add", product, g.weight(columns))))
g.expect("dynamic rows", g.op("MatMul", g.input("3", "29", 40), g.weight(40, 50)))
g.expect("one dynamic row", g.op("MatMul", g.input("1", 3000), g.weight(3000, 50)))
g.expect("a last stream that is short", g.op("MatMul", g.input("1", 20), g.weight(20, 2471)))
g.expect("two rows left", g.op("MatMul", g.input("26", 40), g.weight(40, 96)))
g.expect("all dynamic", g.op("MatMul", g.input("2", 3, "19", "21"), g.input("2", 1, "21", "67")))
g.expect("no depth", g.op("MatMul", g.input(4, "0"), g.input("0", 20)))
g.expect("no rows", g.op("MatMul", g.input("0", 8), g.weight(8, 20)))
g.expect("weights on the left", g.op("MatMul", g.weight(40, 30), g.input(30, 21)))
g.expect("matrix by vector", g.op("MatMul", g.input(33, 70), g.input(70)))
g.expect("vector by matrix", g.op("MatMul", g.input(70), g.input(70, 33)))
g.expect("both transposed", g.op("Gemm", g.input(37, 20), g.input(45, 37), g.weight(45), transA=1, transB=1))
g.expect("transposed result", g.op("Transpose", g.op("MatMul", g.input(2, 20, 9), g.weight(9, 35))))
for dtype in [np.float64, np.float16, np.int32, np.int64]:
    g.expect(dtype.__name__, g.op("MatMul", g.input(11, 23, dtype=dtype), g.weight(23, 37, dtype=dtype)))

# The weights stay small, since ONNX Runtime saturates pairs of products on some CPUs.
for left, depth in [(np.uint8, 64), (np.uint8, 30), (np.uint8, 8192), (np.int8, 64)]:
    weights = g.constant(g.sample((depth, 50), np.int8) // 2)
    zeros = g.input(dtype=left), g.constant(np.int8(3))
    g.expect(
        f"bytes {left} {depth}", g.op("MatMulInteger", g.input("21", depth, dtype=left), weights, *zeros)
    )
unsigned = [g.input(*shape, dtype=np.uint8) for shape in [(2, 9, 32), (2, 32, 19), (), ()]]
g.expect("unsigned bytes", g.op("MatMulInteger", *unsigned))
g.check()
