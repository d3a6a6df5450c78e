"""The cases of int8.test."""

from functools import partial
from itertools import product

import numpy as np
import stickler
from cases import INT8_TOLERANCE, NEVER, Z17, Cases

M, K, N = 35, 131, 67
c = Cases()
for left, right in [((), ()), ((3,), ()), ((3,), (3,)), ((), (3,)), ((2, 3), (2, 3))]:
    c.case("MatMul", c.data(*left, M, K), c.normal(*right, K, N), quantize=True)
    c.case("MatMul", c.positive(*left, M, K), c.data(*right, K, N), quantize=True)
for bias in [c.normal(N), c.data(N), c.normal(M, N)]:
    c.result(
        c.node("Add", c.node("MatMul", c.data(M, K), c.weight(K, N), quantize=True), bias), INT8_TOLERANCE
    )
    c.case("Gemm", c.data(K, M), c.weight(N, K), bias, transA=1, transB=1, quantize=True)
c.case("MatMul", c.fed(np.zeros, M, K), c.normal(K, N), quantize=True)
c.case("MatMul", c.data(M, K), c.constant(np.zeros((K, N), "f")), quantize=True)
c.case("MatMul", c.data(M, K), c.fed(np.zeros, K, N), quantize=True)
c.case("MatMul", c.data(M, K), c.ones(K, N), quantize=True)


def integers(dtype, *shape, is_constant=False):
    def make(sizes):
        return c.random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, sizes, dtype, endpoint=True)

    return c.constant(make(shape)) if is_constant else c.fed(make, *shape, dtype=dtype)


def scalar(dtype, value):
    return c.constant(np.array(value, dtype))


for left, right in [(np.uint8, np.int8), (np.int8, np.int8), (np.uint8, np.uint8)]:
    c.case("MatMulInteger", integers(left, M, K), integers(right, K, N, is_constant=True), on=Z17)
    a, b = integers(left, 3, M, K), integers(right, 3, K, N)
    c.case("MatMulInteger", a, b, integers(left), integers(right), on=Z17)
for dtype, middle in [(np.uint8, 128), (np.int8, 0)]:
    a = [integers(dtype, 2, M, K), scalar("f", 0.02), scalar(dtype, middle + 5)]
    b = [integers(dtype, K, N, is_constant=True), scalar("f", 0.01), scalar(dtype, middle - 3)]
    # Some results saturate. Rounding may move the others by 1.
    c.case("QLinearMatMul", *a, *b, scalar("f", 0.2), scalar(dtype, middle + 9), on=Z17, tolerance=1 / 127)
per_column = integers(np.int8, N, is_constant=True)
c.case("MatMulInteger", integers(np.int8, M, K), integers(np.int8, K, N), "", per_column, on=NEVER)
# Codes that equal their zero point give exactly 0.
at_zero_point = c.fed(lambda shape: np.full(shape, 7), M, K, dtype=np.uint8)
c.case("MatMulInteger", at_zero_point, integers(np.int8, K, N, is_constant=True), scalar(np.uint8, 7), on=Z17)
all_equal = c.constant(np.full(N, 3, np.int8))
c.case("MatMulInteger", integers(np.int8, M, K), integers(np.int8, K, N), "", all_equal, on=Z17)
c.check(Z17)

# Codes near their zero points give small sums, which are exact however far those are from 0 in int8.
c = Cases()
for dtype, zeros, is_constant in product([np.uint8, np.int8], [(12, 0), (0, 100), (120, 3)], [False, True]):
    first, second = (partial(c.random.integers, zero, zero + 3) for zero in zeros)
    a = c.fed(first, M, K, dtype=dtype)
    b = c.constant(second((K, N), dtype)) if is_constant else c.fed(second, K, N, dtype=dtype)
    c.case("MatMulInteger", a, b, *(scalar(dtype, zero) for zero in zeros), on=Z17)
c.tolerances = [0] * len(c.tolerances)
c.check(Z17)


def dlfloat16(x):
    fraction, exponent = np.frexp(x)
    return np.ldexp(np.trunc(fraction * 1024 + np.copysign(0.5, fraction)), exponent - 10)


# Ten times closer to the formulas than to f32 shows that int8 is really used, and how.
for option in ["symActivation", "asymActivation"]:
    c = Cases()
    w = c.random.standard_normal((K, N)).astype("f")
    c.case("MatMul", c.data(M, K), c.constant(w))
    x = c.feed({})[0] + 0.5
    r_a, r_b = 255 / (x.max() - x.min()), dlfloat16(127 / abs(w).max())
    z_a = np.rint(-128 - x.min() * r_a)
    r_a, z_a = (dlfloat16(127 / abs(x).max()), 0) if option == "symActivation" else (dlfloat16(r_a), z_a)
    expected = (np.clip(np.rint(dlfloat16(x) * r_a + z_a), -128, 127) - z_a) @ np.rint(w * r_b) / (r_a * r_b)
    (found,) = stickler.InferenceSession(c.model(), **c.options(Z17, f"--nnpa-quant-dynamic={option}"))(x)
    assert 10 * np.linalg.norm(found - expected) < np.linalg.norm(found - x @ w), option
