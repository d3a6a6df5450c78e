"""Random graphs of 10 to 40 nodes, for the faults that small ones miss.

Their sizes leave tails in vectors and tiles, and are enough for threads. Each is compiled for one random
target, and run with a guard page after each buffer.
"""

import os
import platform
import re
import resource
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import onnx
from onnxruntime.capi.onnxruntime_pybind11_state import Fail

from . import differential
from .differential import accelerated, control, integers
from .differential.graph import ELEMENTS, Size
from .differential.placed import PlacedGraph
from .harness import Case

FEWEST_NODES, MOST_NODES = 10, 40
# More threads than most machines that run this have cores, so that shares end at odd places.
SETTINGS = {"STICKLER_GUARD_PAGES": "1", "STICKLER_NNPA_JUNK": "1", "OMP_NUM_THREADS": "3"}
CPUS = [[], ["--mcpu=x86-64-v3"]] if platform.machine() == "x86_64" else [[]]
# A node is run before its size is known, and a huge one must fail and not fill the machine.
MOST_BYTES = 4 << 30
LONG_SIZES = [127, 129, 257, 500, 1025, 2000]
RECIPES = [*differential.RECIPES, *integers.RECIPES * 3, *control.RECIPES * 3, *accelerated.RECIPES]


class LargeGraph(PlacedGraph):
    sizes = [1, 1, 2, 3, 3, 4, 5, 7, 8, 9, 15, 16, 17, 17, 25, 31, 32, 33, 47, 48, 49, 63, 64, 65, 96, 97]
    elements = [*ELEMENTS, np.int16, np.uint16, np.float16, np.uint8]
    most_elements = 150_000
    largest_value = 60_000
    latest_share = 0.5

    def size(self) -> Size:
        first, second = super().size()
        if self.chance(0.85):
            return first, second
        long = self.random.choice(LONG_SIZES)
        return long, long if first == second else second


def count_nodes(nodes: Iterable[onnx.NodeProto]) -> int:
    return sum(1 + sum(count_nodes(entry.g.node) for entry in node.attribute) for node in nodes)


def grow(seed: int) -> LargeGraph:
    """Odd seeds have dynamic shapes. Half of the graphs are for the CPU alone."""
    graph = LargeGraph(seed, level=[None, 16, None, 17][seed // 2 % 4])
    wanted = graph.random.randint(FEWEST_NODES, MOST_NODES)
    while count_nodes(graph.nodes) < wanted:
        nodes, results = len(graph.nodes), len(graph.results)
        graph.grow([*RECIPES, *accelerated.RECIPES * (3 if graph.level else 0)], 1)
        if count_nodes(graph.nodes) > MOST_NODES:
            del graph.nodes[nodes:], graph.results[results:]
    return graph


def draw(name: str, seed: int) -> Case:
    graph = grow(seed)
    try:
        return graph.case(name, [*graph.random.choice(CPUS), "-O0" if graph.chance(0.1) else "-O3"])
    except Fail as error:
        # ONNX infers a wrong size for a few nodes, such as some pools with ceil_mode. ONNX Runtime then
        # refuses a later node, although each ran by itself.
        if not re.search("ShapeInferenceError|Shape mismatch", str(error)):
            raise
        return draw(name, seed + 2**32)


def prepare_process() -> None:
    os.environ.update(SETTINGS)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def cases(is_selected: Callable[[int, str], bool], seeds: range) -> Iterator[Case]:
    prepare_process()
    names = {seed: f"large_{seed}" for seed in seeds}
    return (draw(name, seed) for seed, name in names.items() if is_selected(seed, name))
