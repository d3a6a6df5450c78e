import sys

import numpy as np
import onnx
from graphs import TARGETS, Graph
from onnx import helper

g = Graph()
# Powers of two, so that requantizing is exact. The weights stay small, since ONNX Runtime saturates pairs
# of products on some CPUs.
source = [g.constant(np.float32(1 / 16)), g.constant(np.uint8(128))]
weight = [g.constant(np.float32(1 / 16)), g.constant(np.int8(0))]
result = [g.constant(np.float32(2)), g.constant(np.uint8(100))]
for columns in [17, 33, 49, 65, 97]:
    weights = g.constant(g.sample((64, columns), np.int8) // 4)
    rows = g.input(2000, 64, dtype=np.uint8)
    g.expect(f"product {columns}", g.op("QLinearMatMul", rows, *source, weights, *weight, *result))
    filters = g.constant(g.sample((columns, 8, 3, 3), np.int8) // 4)
    image = g.input(1, 8, 40, 40, dtype=np.uint8)
    g.expect(f"convolution {columns}", g.op("QLinearConv", image, *source, filters, *weight, *result))


def cast(value, dtype):
    return g.op("Cast", value, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


# Small whole numbers, whose products are exact in floats and fit every integer type.
WIDTHS = [np.int8, np.int16, np.int32, np.int64]
for position, wide in enumerate(WIDTHS):
    real = np.float64 if wide == np.int64 else np.float32
    for narrow in WIDTHS[:position]:
        weights = g.constant((g.random.integers(-1, 2, (64, 17))).astype(real))
        rows = g.op("Sign", g.input(2000, 64, dtype=real))
        g.expect(f"{wide} to {narrow}", cast(cast(g.op("MatMul", rows, weights), wide), narrow))
onnx.save(g.model(), sys.argv[1])
g.check(TARGETS[:1])
