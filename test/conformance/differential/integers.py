"""Recipes for narrow integers and quantized ops. Scales are powers of two, so that results are exact."""

from typing import Any

import numpy as np
from onnx import helper

from .graph import Graph, Value, require
from .layers import random_window

BYTES = [np.uint8, np.int8]
INTEGERS = [*BYTES, np.uint16, np.int16, np.uint32, np.int32, np.int64]
# ONNX Runtime saturates pairs of larger products on some CPUs.
LARGEST_WEIGHT = 60


def _cast(g: Graph, x: Value, dtype: Any) -> Value:
    return g.add("Cast", [x], "stepped", to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


def _coding(g: Graph, dtype: Any, exponent: int) -> list[Value]:
    """A scale and a zero point."""
    middle = (np.iinfo(dtype).min + np.iinfo(dtype).max + 1) // 2
    zero = g.random.choice([0, middle, middle + g.random.randint(-20, 20)])
    return [g.parameter(2.0**exponent, np.float32), g.parameter(zero, dtype)]


def _bytes(g: Graph, ranks: range) -> Value:
    x = g.pick(ranks, exact=True)
    if x.dtype == np.float32:
        x = g.add("QuantizeLinear", [x, *_coding(g, g.random.choice(BYTES), -5)], "stepped")
    elif x.dtype not in BYTES:
        x = g.fresh(x.shape, np.uint8, 0, 255)
    require(all(run.size for run in x.runs))
    return x


def _weights(g: Graph, x: Value, shape: list[Any]) -> tuple[Value, list[Value]]:
    """With their scale and zero point."""
    dtype = np.int8 if x.dtype == np.int8 else g.random.choice(BYTES)
    zero = g.parameter(g.random.choice([0, 3]), dtype)
    return g.fresh(shape, dtype, -LARGEST_WEIGHT, LARGEST_WEIGHT), [g.parameter(1 / 16, np.float32), zero]


def _result_coding(g: Graph, x: Value, depth: int) -> list[Value]:
    """A step for which few of the sums saturate."""
    return _coding(g, x.dtype, depth.bit_length() // 2 + g.random.randint(-2, 0))


def narrow(g: Graph) -> None:
    """Integers wrap when they are narrowed. Floats get there through a type that holds them."""
    x = g.pick(exact=True)
    if x.dtype.kind == "f":
        x = _cast(g, x, g.random.choice([np.int32, np.int64]))
    _cast(g, x, g.random.choice(INTEGERS))


def whole_product(g: Graph) -> None:
    """A float product of whole numbers is exact, so its sums can be narrowed while they are in registers."""
    real, depth = g.random.choice([np.float32, np.float32, np.float64]), g.size()
    left, right = (
        _cast(g, g.fresh(shape, np.int8, -3, 3), real) for shape in ([g.size(), depth], [depth, g.size()])
    )
    sums = _cast(g, g.add("MatMul", [left, right], "exact"), g.random.choice([np.int32, np.int64]))
    _cast(g, sums, g.random.choice(INTEGERS))


def quantize(g: Graph) -> None:
    x = g.pick(kinds="f", exact=True)
    dtype = g.random.choice(BYTES + [np.int16, np.uint16] * (g.opset >= 21))
    g.add("QuantizeLinear", [x, *_coding(g, dtype, g.random.randint(-6, -2))], "stepped")


def dequantize(g: Graph) -> None:
    x = g.pick(kinds="iu", exact=True)
    g.add("DequantizeLinear", [x, *_coding(g, x.dtype, -6)[: 1 if x.dtype == np.int32 else 2]], "stepped")


def product(g: Graph) -> None:
    x = _bytes(g, range(2, 4))
    weights, coding = _weights(g, x, [*x.shape[: -2 if g.chance(0.2) else 0], x.shape[-1], g.size()])
    source = _coding(g, x.dtype, -4)
    if g.chance(0.7):
        result = _result_coding(g, x, max(x.shape[-1]))
        g.add("QLinearMatMul", [x, *source, weights, *coding, *result], "stepped")
    else:
        sums = g.add("MatMulInteger", [x, weights, source[1], coding[1]], "stepped")
        _cast(g, sums, g.random.choice([np.float32, *INTEGERS]))


def convolve(g: Graph) -> None:
    x = _bytes(g, range(3, 5))
    window, groups = random_window(g, x, True), g.random.choice([1, 1, 1, x.fixed(1)])
    filters = g.size()[0] if groups == 1 else groups
    weights, coding = _weights(g, x, [filters, x.fixed(1) // groups, *window["kernel_shape"]])
    result = _result_coding(g, x, weights.runs[0][0].size)
    bias = g.fresh([filters], np.int32, -500, 500) if g.chance(0.5) else None
    inputs = [x, *_coding(g, x.dtype, -4), weights, *coding, *result, bias]
    g.add("QLinearConv", inputs, "stepped", group=groups, **window)


def pool(g: Graph) -> None:
    x = _bytes(g, range(3, 5))
    g.add("MaxPool", [x], "exact", **random_window(g, x, False))


RECIPES = [*[narrow, product, convolve] * 2, whole_product, quantize, dequantize, dequantize, pool]
