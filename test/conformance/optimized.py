"""The ops that ONNX Runtime's optimizers and its model builder write, against ONNX Runtime."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .harness import Array, Case
from .peer import case_against_peer

HEADER = '<ir_version: 10, opset_import: ["" : 21, "com.microsoft" : 1]>'
NIBBLE_RANGES = {TensorProto.INT4: (-8, 8), TensorProto.UINT4: (0, 16)}
# Other integers are indices into tables of this many rows.
TABLE_ROWS = 32


@dataclass
class Call:
    """One call of a decoder."""

    new_tokens: int
    cache_rows: int
    lengths: list[int]
    """Of each sequence, with its new tokens."""

    def sizes(self) -> dict[str, int]:
        new, rows = self.new_tokens, self.cache_rows
        return {"B": len(self.lengths), "S": new, "P": rows, "L": rows + new, "T": max(self.lengths), "D": 16}


CALLS = [
    # A prompt with padding, a step after it, and several tokens at once.
    Call(new_tokens=7, cache_rows=0, lengths=[7, 5]),
    Call(new_tokens=1, cache_rows=7, lengths=[8, 6]),
    Call(new_tokens=3, cache_rows=18, lengths=[21]),
    # A cache that has room to spare.
    Call(new_tokens=1, cache_rows=9, lengths=[4, 6, 2]),
]


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    """Each graph gives two cases. In the one named `…_whole`, its nodes stay `onnx.Custom`."""
    _, *entries = Path(__file__).with_name("optimized.txt").read_text().split("\ngraph ")
    for number, entry in enumerate(entries):
        for suffix in ["", "_whole"]:
            name = entry.split()[0] + suffix
            if is_selected(number, name):
                case = _case(name, entry, np.random.default_rng(number))
                for node in case.model.graph.node if suffix else []:
                    # Import expands no node that names an overload.
                    node.overload = "whole"
                yield case


def _case(name: str, text: str, random: np.random.Generator) -> Case:
    model = onnx.parser.parse_model(HEADER + text.replace("ms.", "com.microsoft."))
    # Tensors of 4-bit types can only be initializers.
    for value in list(model.graph.input):
        tensor = value.type.tensor_type
        if tensor.elem_type in NIBBLE_RANGES:
            codes = random.integers(
                *NIBBLE_RANGES[tensor.elem_type], [dim.dim_value for dim in tensor.shape.dim]
            )
            dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
            model.graph.initializer.append(numpy_helper.from_array(codes.astype(dtype), value.name))
            model.graph.input.remove(value)
    feeds = [{value.name: _draw(value, call, random) for value in model.graph.input} for call in CALLS]
    tolerance = 1e-2 if "float16" in name else 1e-4
    return case_against_peer(name, model, feeds, rtol=tolerance, atol=tolerance)


def _draw(value: onnx.ValueInfoProto, call: Call, random: np.random.Generator) -> Array:
    tensor = value.type.tensor_type
    shape = [call.sizes()[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
    dtype, lengths = helper.tensor_dtype_to_np_dtype(tensor.elem_type), np.array(call.lengths)
    drawn: Array
    match value.name:
        case "last":
            drawn = lengths - 1
        case "total":
            drawn = lengths.max()
        case "ends":
            drawn = lengths
        case "positions":
            drawn = random.integers(0, TABLE_ROWS - call.new_tokens, shape)
        case "mask":
            drawn = random.integers(0, 2, shape)
            drawn[..., 0] = 1
        case "past_k" | "past_v":
            is_filled = np.arange(call.cache_rows) < (lengths - call.new_tokens)[:, None]
            drawn = random.normal(size=shape) * is_filled[:, None, :, None]
        case _ if dtype.kind == "f":
            drawn = random.normal(size=shape)
        case _:
            drawn = random.integers(0, 256 if dtype == np.uint8 else TABLE_ROWS, shape)
    return np.asarray(drawn, dtype)
