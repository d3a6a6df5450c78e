"""Versions, attributes and sizes that the node tests leave out, against ONNX Runtime."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

from .harness import Array, Case
from .peer import case_against_peer

# What the dims with these names are in each run.
SIZES = [{"N": 2, "L": 7}, {"N": 3, "L": 45}]


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    _, *entries = Path(__file__).with_name("variants.txt").read_text().split("\nopset ")
    for number, entry in enumerate(entries):
        opset, graph = entry.split(" ", 1)
        header = f'<ir_version: 10, opset_import: ["" : {opset}, "com.microsoft" : 1]>'
        model = onnx.parser.parse_model(header + graph)
        if is_selected(number, model.graph.name):
            random = np.random.default_rng(number)
            feeds = [
                {value.name: _draw(value, sizes, random) for value in model.graph.input} for sizes in SIZES
            ]
            yield case_against_peer(model.graph.name, model, feeds, rtol=1e-3, atol=1e-4)


def _draw(value: onnx.ValueInfoProto, sizes: dict[str, int], random: np.random.Generator) -> Array:
    tensor = value.type.tensor_type
    shape = [sizes[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
    dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
    if dtype.kind == "f":
        return np.asarray(random.normal(size=shape), dtype)
    return np.asarray(random.integers(0, 2 if dtype.kind == "b" else 100, shape), dtype)
