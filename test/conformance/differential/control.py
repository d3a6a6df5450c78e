"""Recipes for If, Loop and Scan, whose bodies capture values and weights, and have weights of their own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ..harness import Array
from . import accelerated
from .graph import Rejected, Value, largest, names_read, require
from .placed import PlacedGraph

DEEPEST_NESTING = 2
MOST_STEPS = 4
LEAST_REMAINDER = 1e-3


class Body:
    """The nodes that were added to a graph inside `_body`."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[Value] = []

    def graph(self, inputs: Sequence[Value], outputs: Sequence[Value]) -> onnx.GraphProto:
        def declare(value: Value) -> onnx.ValueInfoProto:
            element = helper.np_dtype_to_tensor_dtype(value.dtype)
            return helper.make_tensor_value_info(
                value.name, element, [a if a == b else None for a, b in value.shape]
            )

        weights = [numpy_helper.from_array(value.runs[0], value.name) for value in self.weights]
        return helper.make_graph(
            self.nodes, "body", list(map(declare, inputs)), list(map(declare, outputs)), weights
        )


@contextmanager
def _body(g: PlacedGraph, inputs: Sequence[Value] = ()) -> Iterator[Body]:
    """Takes the nodes that are added meanwhile out of the graph again, with half of their weights."""
    require(g.depth < DEEPEST_NESTING)
    body, nodes, results, constants = Body(), len(g.nodes), len(g.results), len(g.constants)
    g.results += inputs
    g.depth += 1
    try:
        yield body
        body.nodes = g.nodes[nodes:]
        used = names_read(body.nodes)
        body.weights = [value for value in g.constants[constants:] if value.name in used and g.chance(0.5)]
    finally:
        g.depth -= 1
        del g.nodes[nodes:], g.results[results:]


def _argument(g: PlacedGraph, runs: Sequence[Array], like: Value | None = None) -> Value:
    return Value(g.new_name(), list(runs), list(runs), like is None or like.is_exact)


def _dense(g: PlacedGraph, x: Value) -> Value:
    """Its weights are scaled so that a loop does not magnify errors."""
    width = x.fixed(-1)
    weights = g.fresh([width, width], x.dtype, -4, 4)
    weights.runs[:] = [run / 2 ** (width.bit_length() // 2) for run in weights.runs]
    return g.add("Tanh", [g.add("MatMul", [x, weights], "rounded")], "rounded")


def _blend(g: PlacedGraph, x: Value) -> Value:
    alike = [other for other in g.results if other.shape == x.shape and other.dtype == x.dtype]
    other = g.random.choice([*alike, g.fresh(x.shape[-1:], x.dtype)])
    return g.add(g.random.choice(["Add", "Sub", "Max"]), [x, other], "rounded")


def _activate(g: PlacedGraph, x: Value) -> Value:
    return g.add(g.random.choice(["Relu", "Sigmoid", "Softmax", "Neg"]), [x], "rounded")


def _transform(g: PlacedGraph, x: Value) -> Value:
    """A few nodes that keep the shape of `x`."""
    for _ in range(g.random.randint(1, 2)):
        x = g.random.choice([_dense] * 4 + [_blend, _activate] * 2 + [_choose, _loop])(g, x)
    return x


def _floats(g: PlacedGraph, ranks: range) -> Value:
    x = g.pick(ranks, "f")
    require(x.dtype == np.float32 and all(run.size for run in x.runs))
    return x


def _choose(g: PlacedGraph, x: Value) -> Value:
    """An If, each of whose branches is taken in one of the runs."""
    branches, results = [], []
    for _ in range(2):
        with _body(g) as body:
            if g.depth == 1 and g.chance(0.3):
                g.grow(accelerated.RECIPES, 1)
            results.append(_transform(g, x))
        branches.append(body.graph([], results[-1:]))
    taken = g.random.sample([0, 1], 2)
    condition = g.leaf([np.array(branch == 0) for branch in taken], is_constant=False)
    runs = [results[branch].runs[run] for run, branch in enumerate(taken)]
    shaken = [results[branch].shaken[run] for run, branch in enumerate(taken)]
    chosen = Value(g.new_name(), runs, shaken, is_exact=False)
    g.nodes.append(
        helper.make_node(
            "If", [condition.name], [chosen.name], then_branch=branches[0], else_branch=branches[1]
        )
    )
    g.name_latest({})
    g.results.append(chosen)
    return chosen


@contextmanager
def _repeated(g: PlacedGraph, inputs: Sequence[Value]) -> Iterator[Body]:
    could_quantize, g.may_quantize = g.may_quantize, False
    try:
        with _body(g, inputs) as body:
            yield body
    finally:
        g.may_quantize = could_quantize


def _add_repeating(g: PlacedGraph, op: str, inputs: Sequence[Value], steps: int, **attributes: Any) -> Value:
    """Adds a node that gives its last state and a stack, and returns the state."""
    g.repeats = steps * len(attributes["body"].node)
    try:
        last, stack = g.add_many(op, inputs, "rounded", 2, **attributes)
    finally:
        g.repeats = 1
    # Noise is not followed from step to step, so it would be too small for a state that cancels itself.
    if any(
        largest(end) < LEAST_REMAINDER * largest(all_steps)
        for end, all_steps in zip(last.runs, stack.runs, strict=True)
    ):
        del g.nodes[-1], g.results[-2:]
        raise Rejected
    return last


def _loop(g: PlacedGraph, x: Value) -> Value:
    step, goes_on = _argument(g, [np.array(0)] * 2), _argument(g, [np.array(True)] * 2)
    state = _argument(g, x.runs, x)
    with _repeated(g, [state]) as body:
        following = _transform(g, state)
        seen = g.add("Neg", [following], "exact")
        if g.chance(0.5):
            wish = g.add("Less", [step, g.parameter(g.random.randint(0, 2))], "exact")
        else:
            wish = g.add("Identity", [goes_on], "exact")
    counts = [np.array(g.random.randint(1, MOST_STEPS)) for _ in range(2)]
    inputs = [g.leaf(counts, g.chance(0.5)), g.parameter(True, np.bool_), x]
    subgraph = body.graph([step, goes_on, state], [wish, following, seen])
    return _add_repeating(g, "Loop", inputs, MOST_STEPS, body=subgraph)


def branch(g: PlacedGraph) -> None:
    _choose(g, _floats(g, range(1, 5)))


def loop(g: PlacedGraph) -> None:
    _loop(g, _floats(g, range(1, 4)))


def scan(g: PlacedGraph) -> None:
    x = _floats(g, range(1, 4))
    steps = (g.random.randint(1, MOST_STEPS), g.random.randint(1, MOST_STEPS))
    sequence = g.fresh([steps if g.is_dynamic else steps[0], *x.shape], x.dtype)
    state, piece = _argument(g, x.runs, x), _argument(g, [run[0] for run in sequence.runs])
    with _repeated(g, [state, piece]) as body:
        following = _transform(g, g.add("Add", [state, piece], "rounded"))
        seen = g.add("Relu", [following], "exact")
    directions = {f"scan_{end}_directions": [g.random.randint(0, 1)] for end in ["input", "output"]}
    subgraph = body.graph([state, piece], [following, seen])
    _add_repeating(g, "Scan", [x, sequence], MOST_STEPS, body=subgraph, num_scan_inputs=1, **directions)


RECIPES = [branch, branch, loop, scan]
