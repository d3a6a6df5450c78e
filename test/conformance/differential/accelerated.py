"""Recipes for the ops that NNPA takes, and for the pairs that it fuses."""

from . import arithmetic, layers, movement
from .graph import Graph, Value, require


def _floats(g: Graph, ranks: range = range(1, 5)) -> Value:
    return g.pick(ranks, "f")


def activation(g: Graph) -> None:
    op = g.random.choice(["Relu", "Relu", "Tanh", "Sigmoid", "Exp", "Softplus", "LeakyRelu", "Gelu"])
    g.add(op, [_floats(g)], "rounded", **({"approximate": "tanh"} if op == "Gelu" else {}))


def of_positive(g: Graph) -> None:
    x = g.add("Sigmoid", [_floats(g)], "rounded")
    for op in g.random.choice([["Log"], ["Sqrt"], ["Sqrt", "Reciprocal"]]):
        x = g.add(op, [x], "rounded")


def combine(g: Graph) -> None:
    x = _floats(g)
    other = g.partner(x) if g.chance(0.6) else g.fresh(x.shape, x.dtype)
    g.add(g.random.choice(["Add", "Sub", "Mul", "Min", "Max"]), g.random.sample([x, other], 2), "rounded")


def dense(g: Graph) -> None:
    x, columns = _floats(g, range(2, 5)), g.size()
    require(all(run.size for run in x.runs))
    batch = x.shape[:-2] if g.chance(0.4) else []
    if g.chance(0.3):
        swap = [*range(len(batch)), len(batch) + 1, len(batch)]
        weights = g.fresh([*batch, columns, x.shape[-1]], x.dtype, -4, 4)
        weights = g.add("Transpose", [weights], "exact", perm=swap)
    else:
        weights = g.fresh([*batch, x.shape[-1], columns], x.dtype, -4, 4)
    product = g.add("MatMul", [x, weights], "rounded")
    bias = g.fresh(g.random.choice([[columns], [*batch, 1, columns]]), x.dtype)
    g.add("Add", g.random.sample([product, bias], 2), "rounded")


def along_rows(g: Graph) -> None:
    x, op = _floats(g), g.random.choice(["Softmax", "LogSoftmax", "ReduceMax", "ReduceMin"])
    require(all(run.size for run in x.runs))
    if "Softmax" in op:
        g.add(op, [x], "rounded", axis=-1)
    else:
        g.add_with_list(op, x, "axes", [-1], 18, "rounded", keepdims=int(g.chance(0.5)))


def on_images(g: Graph) -> None:
    if not any(value.rank == 4 for value in g.results):
        g.add("Relu", [_floats(g, range(4, 5))], "exact")
    g.random.choice([layers.convolve, layers.convolve, layers.pool, layers.normalize])(g)


RECIPES = [
    *[activation, combine, dense, on_images] * 3,
    *[of_positive, along_rows, arithmetic.divide, arithmetic.power, arithmetic.variadic],
    *[layers.matmul, layers.gemm, layers.recur, movement.transpose, movement.reshape],
]
