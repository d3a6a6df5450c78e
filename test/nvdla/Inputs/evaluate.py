"""Evaluates a compilable sidecar from its JSON alone, and fails on what NVDLA's compiler mishandles."""

import numpy as np


def numbers(layer, key):
    assert all(isinstance(item, str) for item in layer[key][0])
    return [int(item) for item in layer[key][0]]


def shape_of(layer):
    return tuple(layer["shape"][0][0])


def windows(x, layer, kernel, fill, dilation=(1, 1)):
    """N, C, output rows, output columns, kernel rows, kernel columns."""
    top, left, bottom, right = numbers(layer, "padding")
    strides = numbers(layer, "strides")
    if layer.get("ceil_mode") == [["1"]]:
        bottom, right = bottom + strides[0] - 1, right + strides[1] - 1
    x = np.pad(x, [(0, 0), (0, 0), (top, bottom), (left, right)], constant_values=fill)
    span = [(size - 1) * step + 1 for size, step in zip(kernel, dilation, strict=True)]
    views = np.lib.stride_tricks.sliding_window_view(x, span, (2, 3))
    return views[:, :, :: strides[0], :: strides[1], :: dilation[0], :: dilation[1]]


def apply(operator, layer, x):
    weights = np.reshape(layer["weights"], layer["weight_shape"]) if "weights" in layer else None
    match operator:
        case "conv2d":
            assert numbers(layer, "kernel_size") == layer["weight_shape"][2:]
            assert numbers(layer, "channels") == layer["weight_shape"][:1]
            patches = windows(x, layer, weights.shape[2:], 0, numbers(layer, "dilation"))
            return np.einsum("nchwij,ocij->nohw", patches, weights)
        case "dense":
            assert numbers(layer, "units") == layer["weight_shape"][:1]
            x = x.reshape(x.shape[:2]) if weights.ndim == 2 else x
            return np.tensordot(x, weights, [range(1, x.ndim)] * 2)
        case "bias_add":
            assert numbers(layer, "axis")[0] % x.ndim == 1 and layer["bias_shape"] == [x.shape[1]]
            return x + np.reshape(layer["bias"], [-1] + [1] * (x.ndim - 2))
        case "max_pool2d":
            return windows(x, layer, numbers(layer, "pool_size"), -np.inf).max((4, 5))
        case "avg_pool2d":
            return windows(x, layer, numbers(layer, "pool_size"), 0).mean((4, 5))
        case "batch_flatten":
            assert x.ndim == 4
            return x.reshape(len(x), -1)
        case "softmax":
            powers = np.exp(x.reshape(x.shape[:2]))
            return powers / powers.sum(1, keepdims=True)
    activations = {
        "relu": lambda: np.maximum(x, 0),
        "sigmoid": lambda: 1 / (1 + np.exp(-x)),
        "tanh": lambda: np.tanh(x),
    }
    return activations[operator]().reshape(shape_of(layer))


def check_order(operators):
    for before, operator, after in zip(operators, operators[1:], [*operators[2:], None], strict=False):
        assert operator != "bias_add" or before in ("conv2d", "dense")
        assert operator != "batch_flatten" or (before != "bias_add" and after == "dense")
        assert operator != "dense" or after == "bias_add"


def evaluate(layers, x, stored=lambda values: values):
    """`stored` rounds what the hardware keeps in memory."""
    by_id = {layer["id"]: (name.rsplit("_", 1)[0], layer) for name, layer in layers.items()}
    assert list(by_id) == [f"node_{n}" for n in range(len(layers))] and len(layers) > 1
    check_order([operator for operator, _ in by_id.values()])
    layer = layers["input"]
    assert len(shape_of(layer)) == 4 and layer["source"] == []
    x = stored(x.reshape(shape_of(layer)))
    while layer["dest"]:
        (following,), source = layer["dest"], layer["id"]
        operator, layer = by_id[following]
        x = apply(
            operator, layer | {key: stored(layer[key]) for key in layer.keys() & {"weights", "bias"}}, x
        )
        # A bias is added on the way from the accumulator to memory.
        x = x if layer["dest"] and by_id[layer["dest"][0]][0] == "bias_add" else stored(x)
        assert layer["source"] == [source] and x.shape == shape_of(layer)
    return x
