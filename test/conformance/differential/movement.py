"""Recipes for ops that move elements. Each adds a node, or raises `Rejected`."""

import numpy as np

from .graph import Graph, Size, Value, require


def transpose(g: Graph) -> None:
    x = g.pick(range(1, 6))
    g.add("Transpose", [x], "exact", perm=g.random.sample(range(x.rank), x.rank))


def reshape(g: Graph) -> None:
    x = g.pick()
    kept = [0] * g.random.randint(0, x.rank)
    rest = [-1] + [g.random.choice([1, 2, 3, 4]) for _ in range(g.random.randint(0, 2))]
    require(all(run.size for run in x.runs))
    g.add("Reshape", [x, g.parameter(kept + g.random.sample(rest, len(rest)))], "exact")


def reshape_by_shape(g: Graph) -> None:
    """As exporters do it: the new shape is computed from the old."""
    x = g.pick(range(2, 6))
    require(all(run.size for run in x.runs))
    chosen = g.random.sample(range(x.rank), g.random.randint(1, x.rank - 1))
    sizes = g.add("Gather", [g.add("Shape", [x], "exact"), g.parameter(chosen)], "exact")
    g.add("Reshape", [x, g.add("Concat", [sizes, g.parameter([-1])], "exact", axis=0)], "exact")


def regroup(g: Graph) -> None:
    x = g.pick(range(1, 5))
    ones = [axis for axis in range(x.rank) if x.shape[axis] == (1, 1)]
    if ones and g.chance(0.6):
        g.add_with_list(
            "Squeeze", x, "axes", g.random.sample(ones, g.random.randint(1, len(ones))), 13, "exact"
        )
    elif g.chance(0.6):
        g.add_with_list("Unsqueeze", x, "axes", [g.axis(x.rank + 1)], 13, "exact")
    else:
        g.add("Flatten", [x], "exact", axis=g.axis(x.rank))


def _resized(shape: list[Size], axis: int, size: Size) -> list[Size]:
    return [size if n == axis % len(shape) else old for n, old in enumerate(shape)]


def concat(g: Graph) -> None:
    x = g.pick(range(1, 6))
    axis = g.axis(x.rank)
    parts = [
        g.fresh(_resized(x.shape, axis, g.size()), x.dtype) for _ in range(g.random.choice([0, 1, 2, 10]))
    ]
    parts += [x] * g.random.randint(1, 2)
    g.add("Concat", g.random.sample(parts, len(parts)), "exact", axis=axis)


def split(g: Graph) -> None:
    x = g.pick(range(1, 6))
    axis = g.axis(x.rank)
    if g.chance(0.4):
        g.add_many("Split", [x], "exact", 2, axis=axis, **({"num_outputs": 2} if g.opset >= 18 else {}))
        return
    first = g.random.randint(0, x.fixed(axis))
    lengths = [first, x.fixed(axis) - first]
    if g.opset >= 13:
        g.add_many("Split", [x, g.parameter(lengths)], "exact", 2, axis=axis)
    else:
        g.add_many("Split", [x], "exact", 2, axis=axis, split=lengths)


def slice_(g: Graph) -> None:
    x = g.pick(range(1, 6))
    axes = g.axes(x.rank)
    steps = [g.random.choice([1, 1, 1, 2, 3, -1, -2]) if g.opset >= 10 else 1 for _ in axes]
    low = [g.random.choice([0, 0, 1, 2, -2, -5, -100]) for _ in axes]
    high = [g.random.choice([2**63 - 1, 100, -1, 3, 5]) for _ in axes]
    starts = [a if step > 0 else b for a, b, step in zip(low, high, steps, strict=True)]
    ends = [b if step > 0 else a for a, b, step in zip(low, high, steps, strict=True)]
    if g.opset >= 10:
        g.add("Slice", [x, *map(g.parameter, [starts, ends, axes, steps])], "exact")
    else:
        g.add("Slice", [x], "exact", starts=starts, ends=ends, axes=axes)


def pad(g: Graph) -> None:
    x, mode = g.pick(range(1, 5), "fiu"), g.random.choice(["constant", "constant", "edge", "reflect", "wrap"])
    require(all(run.size for run in x.runs) and (mode != "wrap" or g.opset >= 19))
    room = [min(2, min(size) - 1) for size in x.shape] * 2
    pads = [
        g.random.randint(-(most > 1), 2) if mode == "constant" else g.random.randint(0, most) for most in room
    ]
    if g.opset >= 11:
        g.add(
            "Pad",
            [x, g.parameter(pads), g.parameter(1, x.dtype) if g.chance(0.5) else None],
            "exact",
            mode=mode,
        )
    else:
        g.add("Pad", [x], "exact", mode=mode, pads=pads, value=1.0)


def repeat(g: Graph) -> None:
    x = g.pick(range(1, 5))
    if g.chance(0.5):
        g.add("Tile", [x, g.parameter([g.random.randint(1, 3) for _ in x.shape])], "exact")
    else:
        g.add("Expand", [x, g.add("Shape", [g.partner(x)], "exact")], "exact")


def _indices(g: Graph, shape: list[Size], extent: Size) -> Value:
    require(min(extent) > 0)
    return g.fresh(shape, np.int64, -min(extent) if g.opset >= 11 else 0, min(extent) - 1)


def gather(g: Graph) -> None:
    x = g.pick(range(1, 5))
    axis, outer = g.axis(x.rank), [g.size() for _ in range(g.random.randint(0, 2))]
    if g.chance(0.6):
        g.add("Gather", [x, _indices(g, outer, x.shape[axis])], "exact", axis=axis)
    elif g.chance(0.5):
        chosen = _indices(g, _resized(x.shape, axis, g.size()), x.shape[axis])
        g.add("GatherElements", [x, chosen], "exact", axis=axis)
    else:
        length = g.random.randint(1, x.rank)
        g.add(
            "GatherND", [x, _indices(g, [*outer, (length, length)], min(x.shape[:length], key=min))], "exact"
        )


def scatter(g: Graph) -> None:
    """With a reduction, because the order of plain writes to one element is not defined."""
    x, reduction = g.pick(range(1, 5), "fi"), g.random.choice(["add", "max", "min"])
    require(g.opset >= 18 and all(run.size for run in x.runs))
    if g.chance(0.5):
        axis = g.axis(x.rank)
        chosen = _indices(g, _resized(x.shape, axis, g.size()), x.shape[axis])
        g.add(
            "ScatterElements",
            [x, chosen, g.fresh(chosen.shape, x.dtype)],
            "rounded",
            axis=axis,
            reduction=reduction,
        )
    else:
        count = g.size()
        inputs = [x, _indices(g, [count, (1, 1)], x.shape[0]), g.fresh([count, *x.shape[1:]], x.dtype)]
        g.add("ScatterND", inputs, "rounded", reduction=reduction)


def select(g: Graph) -> None:
    x = g.pick(range(1, 4), exact=True)
    if g.chance(0.5):
        g.add("NonZero", [x], "stepped")
    else:
        axis = g.axis(x.rank)
        g.add("Compress", [x, g.fresh([x.shape[axis]], np.bool_)], "exact", axis=axis)


def generate(g: Graph) -> None:
    x = g.pick(range(1, 4))
    if g.chance(0.4):
        g.add("Trilu", [x, g.parameter(g.random.randint(-2, 2))], "exact", upper=int(g.chance(0.5)))
    elif g.chance(0.5):
        length = g.add("Gather", [g.add("Shape", [x], "exact"), g.parameter(0)], "exact")
        g.add(
            "Range",
            [g.parameter(g.random.randint(-2, 1)), length, g.parameter(g.random.randint(1, 3))],
            "exact",
        )
    else:
        chosen = g.fresh(x.shape, np.int64, -5 if g.opset >= 11 else 0, 5)
        g.add(
            "OneHot", [chosen, g.parameter(4), g.parameter([-1, 2], np.float32)], "exact", axis=g.axis(x.rank)
        )


def blocks(g: Graph) -> None:
    x = g.pick(range(4, 5), "f")
    if g.chance(0.5):
        g.add("SpaceToDepth", [x], "exact", blocksize=2)
    else:
        g.add("DepthToSpace", [x], "exact", blocksize=2, **({"mode": "CRD"} if g.chance(0.5) else {}))


RECIPES = [
    *[transpose, reshape, regroup, concat, slice_, gather] * 2,
    *[reshape_by_shape, split, pad, repeat, scatter, select, generate, blocks, blocks],
]
