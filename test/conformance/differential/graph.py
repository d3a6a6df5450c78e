"""A graph that grows one node at a time. ONNX Runtime runs each new node, which decides if it is valid."""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ..harness import Array
from ..peer import evaluate

RTOL, ATOL = 1e-3, 2e-4
OPSETS = [7, 9, 10, 11, 12, 13, 17, 18, 19, 21, 23]
IR_VERSION = 10
# Small sizes find edge cases, and the larger ones straddle vector widths.
SIZES = [1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 16, 17, 33, 70]
MOST_ELEMENTS = 20_000
LARGEST_VALUE = 1000
ROUNDING_NOISE = 2e-6
ELEMENTS = [np.float32] * 8 + [np.float64, np.int32, np.int64, np.uint8, np.int8, np.bool_]

Size = tuple[int, int]
"""A dim's size in each of the graph's two runs."""
Accuracy = Literal["exact", "rounded", "stepped"]
"""Whether an op adds no error, adds rounding error, or jumps and so needs exact inputs."""


class Rejected(Exception):
    """The node is invalid, or its result cannot be compared."""


def require(condition: object) -> None:
    if not condition:
        raise Rejected


def largest(array: Array) -> float:
    """The greatest magnitude, or NaN if there is one."""
    return max(float(array.max(initial=0)), -float(array.min(initial=0)))


def names_read(nodes: Iterable[onnx.NodeProto]) -> set[str]:
    """The nodes' inputs, and what their subgraphs take from outside."""
    names: set[str] = set()
    for node in nodes:
        names.update(node.input, *(names_taken(entry.g) for entry in node.attribute if entry.HasField("g")))
    return names


def names_taken(subgraph: onnx.GraphProto) -> set[str]:
    own = {value.name for value in [*subgraph.input, *subgraph.initializer]}
    return names_read(subgraph.node) - own - {name for node in subgraph.node for name in node.output}


@dataclass
class Value:
    name: str
    runs: list[Array]
    shaken: list[Array]
    """The same with noise for each rounding so far, which shows how far right answers can differ."""
    is_exact: bool = True

    @property
    def shape(self) -> list[Size]:
        return list(zip(self.runs[0].shape, self.runs[1].shape, strict=True))

    @property
    def rank(self) -> int:
        return self.runs[0].ndim

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.runs[0].dtype

    def fixed(self, axis: int) -> int:
        first, second = self.shape[axis]
        require(first == second)
        return first


class Graph:
    sizes: Sequence[int] = SIZES
    elements: Sequence[Any] = ELEMENTS
    most_elements = MOST_ELEMENTS
    largest_value: float = LARGEST_VALUE
    latest_share = 0.7
    """How often a node takes the latest result that fits, and not an earlier one."""

    def __init__(self, seed: int, is_dynamic: bool) -> None:
        self.random, self.numbers = random.Random(seed), np.random.default_rng(seed)
        self.is_dynamic, self.opset = is_dynamic, self.random.choice(OPSETS)
        self.nodes: list[onnx.NodeProto] = []
        self.inputs: list[Value] = []
        self.constants: list[Value] = []
        self.results: list[Value] = []
        self.numbering = itertools.count()

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def size(self) -> Size:
        first = self.random.choice(self.sizes)
        if not (self.is_dynamic and self.chance(0.5)):
            return first, first
        return first, 0 if self.chance(0.04) else self.random.choice(self.sizes)

    def axis(self, rank: int) -> int:
        require(rank > 0)
        return self.random.randrange(-rank if self.opset >= 11 else 0, rank)

    def axes(self, rank: int) -> list[int]:
        require(rank > 0)
        chosen = self.random.sample(range(rank), self.random.randint(1, rank))
        return [axis - rank if self.opset >= 11 and self.chance(0.3) else axis for axis in chosen]

    def leaf(self, runs: list[Array], is_constant: bool) -> Value:
        name = f"{'c' if is_constant else 'x'}{len(self.inputs) + len(self.constants)}"
        runs = [runs[0], runs[0]] if is_constant else runs
        value = Value(name, runs, runs)
        (self.constants if is_constant else self.inputs).append(value)
        return value

    def parameter(self, content: Any, dtype: Any = np.int64) -> Value:
        """Axes, sizes or the like, which a dynamic graph may take at run time."""
        return self.leaf([np.array(content, dtype)] * 2, not (self.is_dynamic and self.chance(0.25)))

    def fresh(self, shape: Sequence[Size | int], dtype: Any, low: int = -16, high: int = 16) -> Value:
        """Integers from `low` to `high`. Floats are eighths of them, so short sums and products are exact."""
        sizes = [(size, size) if isinstance(size, int) else size for size in shape]
        shapes = [[size[run] for size in sizes] for run in range(2)]
        require(all(np.prod(shape) <= self.most_elements for shape in shapes))
        kind = np.dtype(dtype).kind
        low, high = (0, 1) if kind == "b" else (max(low, 0) if kind == "u" else low, high)
        drawn = [self.numbers.integers(low, high + 1, shape) for shape in shapes]
        runs = [np.asarray(numbers / 8 if kind == "f" else numbers, dtype) for numbers in drawn]
        return self.leaf(runs, shapes[0] == shapes[1] and self.chance(0.5 if self.nodes else 0.1))

    def pick(self, ranks: range = range(6), kinds: str = "fiub", exact: bool = False) -> Value:
        """A recent result that fits, or else a new input."""
        fitting = [
            value
            for value in self.results
            if value.rank in ranks and value.dtype.kind in kinds and (value.is_exact or not exact)
        ]
        if fitting and self.chance(0.9):
            return fitting[-1] if self.chance(self.latest_share) else self.random.choice(fitting)
        dtype = self.random.choice([element for element in self.elements if np.dtype(element).kind in kinds])
        return self.fresh([self.size() for _ in range(self.random.choice(ranks))], dtype)

    def partner(self, value: Value, dtype: Any = None) -> Value:
        """A tensor that broadcasts with `value`."""
        dtype = dtype or value.dtype
        alike = [other for other in self.results if other.shape == value.shape and other.dtype == dtype]
        if alike and self.chance(0.4):
            return self.random.choice(alike)
        shape: list[Size] = []
        for size in value.shape[self.random.randint(0, value.rank) if self.chance(0.4) else 0 :]:
            choices = [size, size, self.size() if size == (1, 1) else (1, 1)]
            shape.append(self.random.choice(choices + [(size[0], 1)] * self.is_dynamic))
        return self.fresh(shape, dtype)

    def new_name(self) -> str:
        return f"v{next(self.numbering)}"

    def grow(self, recipes: Sequence[Callable[[Any], object]], steps: int) -> None:
        while steps:
            with contextlib.suppress(Rejected):
                self.random.choice(recipes)(self)
                steps -= 1

    def add(self, op: str, inputs: Sequence[Value | None], accuracy: Accuracy, **attributes: Any) -> Value:
        return self.add_many(op, inputs, accuracy, 1, **attributes)[0]

    def add_many(
        self, op: str, inputs: Sequence[Value | None], accuracy: Accuracy, outputs: int, **attributes: Any
    ) -> list[Value]:
        given = {value.name: value for value in [*inputs, *self._captured(attributes)] if value}
        is_exact = all(value.is_exact for value in given.values())
        require(is_exact or accuracy != "stepped")
        names = [self.new_name() for _ in range(outputs)]
        node = helper.make_node(op, [value.name if value else "" for value in inputs], names, **attributes)
        feeds = [{name: value.runs[run] for name, value in given.items()} for run in range(2)]
        feeds += [{name: value.shaken[run] for name, value in given.items()} for run in range(2)]
        try:
            found = evaluate(self._model([node], list(given.values()), [], names), feeds)
        except Exception as error:
            raise Rejected from error

        results = []
        for position, name in enumerate(names):
            arrays = [outputs[position] for outputs in found]
            require(all(array.size <= self.most_elements for array in arrays))
            require(all(largest(array) <= self.largest_value for array in arrays))
            is_rounded = accuracy == "rounded" and arrays[0].dtype.kind == "f"
            shaken = [self._shake(array) if is_rounded else array for array in arrays[2:]]
            for array, other in zip(arrays[:2], shaken, strict=True):
                require(array.ndim == arrays[0].ndim)
                require(array.shape == other.shape and self._is_steady(array, other))
            require(arrays[0].size > 0 or self.chance(0.1))
            results.append(Value(name, arrays[:2], shaken, is_exact and not is_rounded))
        self.nodes.append(node)
        self.results += results
        return results

    def _captured(self, attributes: dict[str, Any]) -> list[Value]:
        """The values that a node's subgraphs take from around it."""
        subgraphs = [value for value in attributes.values() if isinstance(value, onnx.GraphProto)]
        names = {name for subgraph in subgraphs for name in names_taken(subgraph)}
        return [value for value in [*self.inputs, *self.constants, *self.results] if value.name in names]

    def _is_steady(self, array: Array, shaken: Array) -> bool:
        return np.allclose(shaken, array, RTOL / 4, ATOL / 4)

    def _shake(self, array: Array) -> Array:
        noise = self.numbers.normal(0, ROUNDING_NOISE / 4, array.shape)
        return np.asarray(array + noise * np.abs(array).max(initial=1), array.dtype)

    def finish(self) -> tuple[onnx.ModelProto, list[dict[str, Array]]]:
        """The model, and a feed for each run."""
        used = names_read(self.nodes)
        inputs = [value for value in self.inputs if value.name in used]
        constants = [value for value in self.constants if value.name in used]
        outputs = [value.name for value in self.results if value.name not in used or self.chance(0.15)]
        feeds = [{value.name: value.runs[run] for value in inputs} for run in range(2)]
        return self._model(self.nodes, inputs, constants, outputs), feeds

    def _model(
        self, nodes: list[onnx.NodeProto], inputs: list[Value], constants: list[Value], outputs: list[str]
    ) -> onnx.ModelProto:
        def declare(value: Value) -> onnx.ValueInfoProto:
            is_named = self.chance(0.7)
            dims = [a if a == b else f"n{a}_{b}" if is_named else None for a, b in value.shape]
            return helper.make_tensor_value_info(
                value.name, helper.np_dtype_to_tensor_dtype(value.dtype), dims
            )

        graph = helper.make_graph(
            nodes,
            "random",
            [declare(value) for value in inputs],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            [numpy_helper.from_array(value.runs[0], value.name) for value in constants],
        )
        return helper.make_model(
            graph, ir_version=IR_VERSION, opset_imports=[helper.make_opsetid("", self.opset)]
        )

    def add_with_list(
        self,
        op: str,
        value: Value,
        name: str,
        items: list[int],
        since: int,
        accuracy: Accuracy,
        **attributes: Any,
    ) -> Value:
        """For a list that is an attribute before the opset `since`, and then an input."""
        if self.opset >= since:
            return self.add(op, [value, self.parameter(items)], accuracy, **attributes)
        return self.add(op, [value], accuracy, **attributes, **{name: items})
