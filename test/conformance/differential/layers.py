"""Recipes for the layers of networks. Each adds a node, or raises `Rejected`."""

from typing import Any

import numpy as np

from .graph import Graph, Value, require


def _floats(g: Graph, ranks: range) -> Value:
    x = g.pick(ranks, "f")
    require(all(run.size for run in x.runs))
    return x


def matmul(g: Graph) -> None:
    x = g.pick(range(1, 5), "fi")
    require(all(run.size for run in x.runs))
    batch = [g.random.choice([size, size, (1, 1)]) for size in x.shape[:-2]] if g.chance(0.5) else []
    if x.rank > 1 and g.chance(0.25):
        g.add("MatMul", [g.fresh([*batch, g.size(), x.shape[-2]], x.dtype, -4, 4), x], "rounded")
    else:
        shape = [*batch, x.shape[-1], g.size()] if g.chance(0.9) else x.shape[-1:]
        g.add("MatMul", [x, g.fresh(shape, x.dtype, -4, 4)], "rounded")


def gemm(g: Graph) -> None:
    x, columns = _floats(g, range(2, 3)), g.size()
    flip_a, flip_b = g.random.randint(0, 1), g.random.randint(0, 1)
    rows, depth = x.shape[flip_a], x.shape[1 - flip_a]
    weights = g.fresh([columns, depth] if flip_b else [depth, columns], x.dtype, -4, 4)
    addend = g.fresh(g.random.choice([[], [columns], [rows, (1, 1)], [rows, columns]]), x.dtype)
    alpha, beta = g.random.choice([1.0, 1.0, 0.5]), g.random.choice([1.0, 1.0, -2.0])
    inputs = [x, weights, addend][: g.random.randint(2, 3)]
    g.add("Gemm", inputs, "rounded", transA=flip_a, transB=flip_b, alpha=alpha, beta=beta)


def einsum(g: Graph) -> None:
    x = _floats(g, range(1, 4))
    sizes = dict(zip("abc", x.shape, strict=False)) | {"d": g.size()}
    others = [
        g.random.sample(list(sizes), g.random.randint(1, len(sizes))) for _ in range(g.random.randint(0, 2))
    ]
    terms = ["abc"[: x.rank], *map("".join, others)]
    letters = sorted(set("".join(terms)))
    result = "".join(g.random.sample(letters, g.random.randint(0, len(letters))))
    inputs = [x, *(g.fresh([sizes[letter] for letter in term], x.dtype, -4, 4) for term in others)]
    require(min(sizes["d"]) > 0)
    g.add("Einsum", inputs, "rounded", equation=f"{','.join(terms)}->{result}")


def random_window(g: Graph, x: Value, can_dilate: bool) -> dict[str, Any]:
    """A window that fits the input before padding."""
    room = [min(size) for size in x.shape[2:]]
    kernel = [min(size, g.random.choice([1, 2, 3, 3, 5])) for size in room]
    window: dict[str, Any] = {
        "kernel_shape": kernel,
        "strides": [g.random.choice([1, 1, 2, 3]) for _ in room],
    }
    if g.chance(0.25):
        # ONNX Runtime pads by a negative amount where the stride is wider than the kernel.
        window["strides"] = list(map(min, window["strides"], kernel))
        return window | {"auto_pad": g.random.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])}
    if can_dilate and g.chance(0.3):
        window["dilations"] = [
            2 if 2 * taps - 1 <= size else 1 for taps, size in zip(kernel, room, strict=True)
        ]
    return window | {"pads": [g.random.randint(0, taps // 2) for taps in kernel * 2]}


def _groups(g: Graph, x: Value) -> int:
    return g.random.choice([1, *(groups for groups in [1, 2, 3, x.fixed(1)] if x.fixed(1) % groups == 0)])


def convolve(g: Graph) -> None:
    x = _floats(g, range(3, 6))
    window, groups = random_window(g, x, True), _groups(g, x)
    filters = g.random.choice([1, 1, 2, 3, 8, 20])
    bias = g.fresh([filters * groups], x.dtype) if g.chance(0.6) else None
    if g.chance(0.75):
        weights = g.fresh([filters * groups, x.fixed(1) // groups, *window["kernel_shape"]], x.dtype, -4, 4)
        g.add("Conv", [x, weights, bias], "rounded", group=groups, **window)
    else:
        weights = g.fresh([x.fixed(1), filters, *window["kernel_shape"]], x.dtype, -4, 4)
        window["output_padding"] = [
            g.random.randrange(stride) * ("pads" in window) for stride in window["strides"]
        ]
        g.add("ConvTranspose", [x, weights, bias], "rounded", group=groups, **window)


def integer_product(g: Graph) -> None:
    x = g.pick(range(2, 5), "u")
    require(all(run.size for run in x.runs))
    zeros = [g.parameter(g.random.randint(0, 8), np.uint8) for _ in range(2)]
    if x.rank == 4:
        window = random_window(g, x, True)
        weights = g.fresh([3, x.fixed(1), *window["kernel_shape"]], np.uint8, 0, 8)
        g.add("ConvInteger", [x, weights, *zeros], "exact", **window)
    else:
        g.add("MatMulInteger", [x, g.fresh([x.shape[-1], g.size()], np.uint8, 0, 8), *zeros], "exact")


def pool(g: Graph) -> None:
    x = _floats(g, range(3, 6))
    op = g.random.choice(["MaxPool", "MaxPool", "AveragePool", "AveragePool", "LpPool", "Global"])
    if op == "Global":
        g.add(g.random.choice(["GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool"]), [x], "rounded")
        return
    window = random_window(g, x, g.opset >= 19)
    if "pads" in window and g.opset >= 19 and g.chance(0.4):
        window["ceil_mode"] = 1
    if op == "AveragePool":
        window["count_include_pad"] = int(g.chance(0.5) and not {"ceil_mode", "dilations"} <= window.keys())
    if op == "MaxPool" and g.chance(0.3):
        g.add_many(op, [x], "stepped", 2, storage_order=int(g.chance(0.5)), **window)
    else:
        g.add(op, [x], "rounded", **window)


def softmax(g: Graph) -> None:
    x = _floats(g, range(1, 5))
    if g.chance(0.85):
        g.add(g.random.choice(["Softmax", "LogSoftmax"]), [x], "rounded", axis=g.axis(x.rank))
    else:
        g.add("Hardmax", [x], "stepped", axis=g.axis(x.rank))


def normalize(g: Graph) -> None:
    x = _floats(g, range(2, 5))
    axis, channels = g.axis(x.rank), x.shape[1:2]
    op = g.random.choice(["Layer", "Layer", "RMS", "Batch", "Batch", "Instance", "Lp", "LRN"])
    if op in ("Layer", "RMS"):
        require(g.opset >= 17)
        parameters = [g.fresh(x.shape[axis:], x.dtype) for _ in range(g.random.randint(1, 2))]
        g.add(f"{op}Normalization", [x, *parameters], "rounded", axis=axis, epsilon=0.01)
    elif op in ("Batch", "Instance"):
        parameters = [g.fresh(channels, x.dtype, 1, 16) for _ in range(4 if op == "Batch" else 2)]
        g.add(f"{op}Normalization", [x, *parameters], "rounded", epsilon=0.01)
    elif op == "Lp":
        g.add("LpNormalization", [x], "stepped", axis=axis, p=g.random.randint(1, 2)).is_exact = False
    else:
        g.add("LRN", [x], "rounded", size=g.random.choice([1, 3, 5]), alpha=0.5)


def resize(g: Graph) -> None:
    x, mode = _floats(g, range(4, 5)), g.random.choice(["nearest", "linear", "cubic"])
    factors = [1, 1, *(g.random.choice([0.5, 0.75, 1, 1.5, 2, 3]) for _ in range(2))]
    # ONNX Runtime copies a tensor whose size stays the same, whatever the scales.
    require(
        all(
            f == 1 or int(size * f) not in (0, size)
            for f, dim in zip(factors, x.shape, strict=True)
            for size in dim
        )
    )
    scales = g.parameter(factors, np.float32)
    if g.opset < 11:
        require(mode != "cubic")
        g.add("Resize" if g.opset == 10 else "Upsample", [x, scales], "rounded", mode=mode)
        return
    attributes = {
        "mode": mode,
        "nearest_mode": g.random.choice(["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]),
        "coordinate_transformation_mode": g.random.choice(
            ["half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel"]
        ),
    }
    nothing = g.leaf([np.zeros(0, np.float32)], True) if g.opset < 13 else None
    if g.chance(0.6):
        g.add("Resize", [x, nothing, scales], "rounded", **attributes)
    else:
        sizes = g.parameter([x.fixed(0), x.fixed(1), g.random.randint(1, 12), g.random.randint(1, 12)])
        g.add("Resize", [x, nothing, nothing, sizes], "rounded", **attributes)


def recur(g: Graph) -> None:
    x, (op, gates) = _floats(g, range(3, 4)), g.random.choice([("RNN", 1), ("GRU", 3), ("LSTM", 4)])
    direction, hidden = (
        g.random.choice(["forward", "reverse", "bidirectional"]),
        g.random.choice([1, 3, 8, 20]),
    )
    ways, (steps, batch, _) = 1 + (direction == "bidirectional"), x.shape
    weights = [g.fresh([ways, gates * hidden, depth], x.dtype, -2, 2) for depth in [x.fixed(2), hidden]]
    optional = [
        g.fresh([ways, 2 * gates * hidden], x.dtype, -4, 4),
        g.fresh([batch], np.int32, 1, min(steps)),
        *(g.fresh([ways, batch, hidden], x.dtype) for _ in range(1 + (op == "LSTM"))),
        *([g.fresh([ways, 3 * hidden], x.dtype, -4, 4)] if op == "LSTM" else []),
    ]
    attributes: dict[str, Any] = {"clip": 1.0} if g.chance(0.2) else {}
    if op != "RNN" and g.chance(0.4):
        attributes["linear_before_reset" if op == "GRU" else "input_forget"] = 1
    inputs = [x, *weights, *(value if g.chance(0.5) else None for value in optional)]
    g.add_many(
        op, inputs, "rounded", 2 + (op == "LSTM"), hidden_size=hidden, direction=direction, **attributes
    )


RECIPES = [
    *[matmul, convolve] * 5,
    *[gemm, pool, softmax, normalize] * 3,
    *[einsum, integer_product, resize, recur] * 2,
]
