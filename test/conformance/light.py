"""The networks that the onnx package holds in a light form, with one value for all weights."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from .harness import Case
from .peer import case_against_peer

FOLDER = Path(onnx.__file__).parent / "backend" / "test" / "data" / "light"


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    for number, path in enumerate(sorted(FOLDER.glob("light_*.onnx"))):
        for name, prepare in [(path.stem, None), (f"{path.stem}_random", _randomize)]:
            if is_selected(number, name):
                model, random = onnx.load(path), np.random.default_rng(number)
                if prepare:
                    prepare(model.graph, random)
                    model.ir_version = max(model.ir_version, onnx.IR_VERSION_2019_1_22)
                weights = {tensor.name for tensor in model.graph.initializer}
                image = next(value for value in model.graph.input if value.name not in weights)
                shape = [dim.dim_value for dim in image.type.tensor_type.shape.dim]
                feed = {image.name: random.random(shape, np.float32)}
                yield case_against_peer(
                    name, model, [feed], rtol=2e-3, atol=1e-7 if prepare is None else 1e-5
                )


def _randomize(graph: onnx.GraphProto, random: np.random.Generator) -> None:
    """Equal weights give every class the same score, which would hide most mistakes."""
    shapes = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "ConstantOfShape":
            shape = shapes[node.input[0]]
            values = random.random(shape, np.float32) - np.float32(0.5)
            # A list may be a variance, so it stays positive. Filters keep the size of their input.
            is_list = np.prod(shape[1:]) == 1
            values = values / 4 + 0.5 if is_list else values * np.float32(np.sqrt(12 / np.prod(shape[1:])))
            node.CopyFrom(
                helper.make_node("Constant", [], node.output, value=numpy_helper.from_array(values))
            )
