"""Takes the first seed and the one after the last. Odd seeds have dynamic shapes."""

import sys

import stickler
from conformance.differential import RECIPES as ANY_RECIPES
from conformance.differential.accelerated import RECIPES
from conformance.differential.placed import PlacedGraph
from conformance.harness import Verdict, ignore_warnings, judge


def check(seed):
    """Gives how many nodes ran on NNPA."""
    g = PlacedGraph(seed, level=16 + seed // 2 % 2)
    g.grow(RECIPES * 20 + ANY_RECIPES, g.random.randint(3, 10))
    case = g.case(f"seed {seed}", [g.random.choice(["-O0", "-O0", "-O3"])])
    with ignore_warnings():
        nodes = stickler.explain(case.model, flags=case.flags, config=case.config)["nodes"]
    on_nnpa = [node["name"] for node in nodes if node["device"] == "nnpa"]
    assert all(g.rewrites[name].get("device") != "cpu" for name in on_nnpa), case.name
    verdict, detail = judge(case)
    assert verdict == Verdict.PASSED, f"{case.name}: {detail}, under {case.flags}"
    return len(on_nnpa)


seeds = range(*map(int, sys.argv[1:]))
on_nnpa = sum(map(check, seeds))
print(f"{len(seeds)} graphs, {on_nnpa} nodes on NNPA")
assert on_nnpa > len(seeds)
