"""Random small graphs, each compared with ONNX Runtime at -O0 and at -O3."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..harness import Case
from ..peer import case_against_peer
from . import arithmetic, layers, movement
from .graph import ATOL, RTOL, Graph

RECIPES = [*arithmetic.RECIPES, *layers.RECIPES, *movement.RECIPES]
MOST_STEPS = 8


def cases(is_selected: Callable[[int, str], bool], seeds: range) -> Iterator[Case]:
    for seed in seeds:
        names = {level: f"graph_{seed}{level}" for level in ["-O0", "-O3"]}
        levels = [level for level, name in names.items() if is_selected(seed, name)]
        if levels:
            case = case_against_peer("", *grow(seed).finish(), RTOL, ATOL)
            yield from (replace(case, name=names[level], flags=[level]) for level in levels)


def grow(seed: int) -> Graph:
    """Odd seeds have dynamic shapes."""
    graph = Graph(seed, is_dynamic=seed % 2 == 1)
    graph.grow(RECIPES, graph.random.randint(2, MOST_STEPS))
    return graph
