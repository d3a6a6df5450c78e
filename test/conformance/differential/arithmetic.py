"""Recipes for elementwise ops and reductions. Each adds a node, or raises `Rejected`."""

import math

import numpy as np
from onnx import helper

from .graph import Graph, require

SMOOTH = """Exp Log Sqrt Reciprocal Sigmoid Tanh Erf Sin Cos Atan Asinh Softplus Softsign Elu Selu Celu
    LeakyRelu HardSigmoid HardSwish Mish Gelu""".split()  # noqa: SIM905
MOST_FACTORS = 33


def unary(g: Graph) -> None:
    if g.chance(0.6):
        g.add(g.random.choice(SMOOTH), [g.pick(kinds="f")], "rounded")
    elif g.chance(0.6):
        g.add(g.random.choice(["Relu", "Abs", "Neg", "Not", "Identity", "BitwiseNot"]), [g.pick()], "exact")
    else:
        op = g.random.choice(["Floor", "Ceil", "Round", "Sign", "ThresholdedRelu", "Shrink"])
        g.add(op, [g.pick(exact=True)], "stepped")


def binary(g: Graph) -> None:
    x = g.pick()
    pair = g.random.sample([x, g.partner(x)], 2)
    if g.chance(0.5):
        g.add(
            g.random.choice(["Add", "Sub", "Mul"]),
            pair,
            "rounded" if g.chance(0.5) or _is_long(g) else "exact",
        )
    elif g.chance(0.5):
        g.add(g.random.choice(["Min", "Max", "And", "Or", "Xor", "BitwiseAnd", "BitwiseXor"]), pair, "exact")
    else:
        g.add(g.random.choice(["Less", "Greater", "Equal", "LessOrEqual", "GreaterOrEqual"]), pair, "stepped")


def _is_long(g: Graph) -> bool:
    """Whether a product could have more bits than f32 holds."""
    return sum(node.op_type == "Mul" for node in g.nodes) >= 2


def divide(g: Graph) -> None:
    x = g.pick(kinds="fiu")
    shape = g.partner(x).shape
    divisor = g.fresh(
        shape, x.dtype, *g.random.choice([(1, 16), (-16, -2)] if x.dtype.kind != "u" else [(1, 16)])
    )
    if g.chance(0.6):
        g.add("Div", [x, divisor], "rounded")
    else:
        g.add("Mod", [x, divisor], "stepped", fmod=int(x.dtype.kind == "f" or g.chance(0.5)))


def power(g: Graph) -> None:
    x = g.pick(kinds="fi")
    exponent = g.random.choice([1, 2, 3, 4] + [0.5, -1, 1.5] * (x.dtype.kind == "f"))
    g.add("Pow", [x, g.parameter(exponent, x.dtype)], "rounded")


def variadic(g: Graph) -> None:
    x = g.pick(kinds="f")
    others = [g.partner(x) for _ in range(g.random.randint(0, 3))]
    g.add(g.random.choice(["Sum", "Mean", "Max"]), [x, *others], "rounded")


def choose(g: Graph) -> None:
    x = g.pick()
    g.add("Where", [g.partner(x, np.bool_), *g.random.sample([x, g.partner(x)], 2)], "exact")


def clip(g: Graph) -> None:
    x = g.pick(kinds="fi")
    if g.opset < 11:
        g.add("Clip", [x], "exact", min=-1.0, max=0.5)
    else:
        g.add(
            "Clip", [x, *(g.parameter(end, x.dtype) if g.chance(0.7) else None for end in [-1, 1])], "exact"
        )


def cast(g: Graph) -> None:
    x, to = g.pick(exact=True), np.dtype(g.random.choice(g.elements[7:]))
    # A float outside an integer's range has no defined conversion.
    if x.dtype.kind == "f" and to.kind in "iu":
        limits = np.iinfo(to.name)
        require(
            all(
                limits.min <= float(run.min(initial=0)) and float(run.max(initial=0)) <= limits.max
                for run in x.runs
            )
        )
    g.add("Cast", [x], "stepped", to=helper.np_dtype_to_tensor_dtype(to))


def quantize(g: Graph) -> None:
    x = g.pick(kinds="f", exact=True)
    parameters = [g.parameter(2.0 ** g.random.randint(-6, 0), np.float32)]
    parameters.append(g.parameter(g.random.randint(0, 100), g.random.choice([np.int8, np.uint8])))
    g.add("DequantizeLinear", [g.add("QuantizeLinear", [x, *parameters], "stepped"), *parameters], "exact")


def reduce(g: Graph) -> None:
    kind = g.random.choice(["Sum", "Mean", "Max", "Min", "Prod", "L1", "L2", "LogSumExp", "SumSquare"])
    x = g.pick(kinds="fi" if kind in ("Sum", "Max", "Min") else "f")
    require(all(run.size for run in x.runs))
    op, keep = f"Reduce{kind}", int(g.chance(0.5))
    axes = None if g.chance(0.15) else g.axes(x.rank)
    # Whether a long product underflows on the way depends on its order.
    require(kind != "Prod" or math.prod(max(x.shape[axis]) for axis in axes or range(x.rank)) <= MOST_FACTORS)
    if axes is None:
        g.add(op, [x], "rounded", keepdims=keep)
    else:
        g.add_with_list(op, x, "axes", axes, 13 if kind == "Sum" else 18, "rounded", keepdims=keep)


def arg_extreme(g: Graph) -> None:
    x = g.pick(kinds="fi", exact=True)
    require(all(run.size for run in x.runs))
    last = {"select_last_index": 1} if g.chance(0.3) else {}
    op = g.random.choice(["ArgMax", "ArgMin"])
    g.add(op, [x], "stepped", axis=g.axis(x.rank), keepdims=int(g.chance(0.5)), **last)


def cumulate(g: Graph) -> None:
    x = g.pick(kinds="fi")
    axis = g.parameter(g.axis(x.rank))
    g.add("CumSum", [x, axis], "rounded", exclusive=int(g.chance(0.5)), reverse=int(g.chance(0.5)))


def top_k(g: Graph) -> None:
    x = g.pick(kinds="fi", exact=True)
    axis = g.axis(x.rank)
    require(min(x.shape[axis]) > 0)
    k = g.random.randint(1, min(x.shape[axis]))
    if g.opset < 10:
        g.add_many("TopK", [x], "stepped", 2, axis=axis, k=k)
    else:
        smallest = {"largest": 0} if g.chance(0.5) else {}
        g.add_many("TopK", [x, g.parameter([k])], "stepped", 2, axis=axis, **smallest)


def unique(g: Graph) -> None:
    x = g.pick(range(1, 4), exact=True)
    require(all(run.size for run in x.runs))
    along = {"axis": g.axis(x.rank)} if g.chance(0.5) else {}
    g.add_many("Unique", [x], "stepped", 4, sorted=int(g.chance(0.5)), **along)


RECIPES = [
    *[unary, binary, reduce] * 5,
    *[divide, power, variadic, choose, clip, cast, cast, quantize, arg_extreme, cumulate, top_k, unique],
]
