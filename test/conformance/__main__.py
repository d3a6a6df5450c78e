"""The command line."""

import argparse
import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from . import node
from .harness import Case, Verdict, cache_folder, run_all

DETAIL_CHARACTERS = 1000
SUITES = "node light quantized optimized variants trained classical random large interleaved"
# The CPU can decide which side of the tolerance a close result falls on, and a few draws can agree by chance.
MAY_PASS = (Verdict.CLOSE, Verdict.DRAWN)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m conformance", description=sys.modules[__package__].__doc__
    )
    parser.add_argument("suite", choices=SUITES.split())
    parser.add_argument("-k", dest="pattern", default="", help="only cases whose name has this regex")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth case")
    parser.add_argument("--failed", action="store_true", help="only cases that failed when last run")
    parser.add_argument("--graphs", type=int, default=2000, help="how many seeded graphs")
    parser.add_argument("--seed", type=int, default=0, help="of the first such graph")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for the compiler, as --flags=-O0")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--save", type=Path, metavar="DIR", help="write each failed case's model and data")
    return parser.parse_args()


def load_cases(arguments: argparse.Namespace, failed_before: set[str]) -> Iterable[Case]:
    def is_selected(number: int, name: str) -> bool:
        is_wanted = name in failed_before or not arguments.failed
        return is_wanted and number % arguments.every == 0 and bool(re.search(arguments.pattern, name))

    seeds = range(arguments.seed, arguments.seed + arguments.graphs)
    # Imported late, since ONNX Runtime is slow to load and the node tests do without it.
    match arguments.suite:
        case "light":
            from . import light

            return light.cases(is_selected)
        case "quantized":
            from . import quantized

            return quantized.cases(is_selected)
        case "optimized":
            from . import optimized

            return optimized.cases(is_selected)
        case "variants":
            from . import variants

            return variants.cases(is_selected)
        case "trained":
            from . import trained

            return trained.cases(is_selected)
        case "classical":
            from . import classical

            return classical.cases(is_selected, seeds)
        case "random":
            from . import differential

            return differential.cases(is_selected, seeds)
        case "large":
            from . import large

            return large.cases(is_selected, seeds)
        case "interleaved":
            from . import interleaved

            return interleaved.cases(is_selected, seeds)
        case _:
            return node.cases(is_selected)


def main() -> int:
    arguments = parse_arguments()
    # Thousands of models that run once would push the user's own out.
    os.environ["STICKLER_CACHE"] = "off"
    record = cache_folder() / f"failed-{arguments.suite}.txt"
    failed = set(record.read_text().split()) if record.exists() else set()
    cases = load_cases(arguments, set(failed))
    exceptions, counts, failures = node.exceptions(), Counter[Verdict](), 0
    flagged = (replace(case, flags=[*case.flags, *arguments.flags]) for case in cases)
    for outcome in run_all(flagged, arguments.jobs):
        name = outcome.case.name
        counts[outcome.verdict] += 1
        expected = exceptions.get(name, Verdict.PASSED)
        if outcome.verdict == expected or (outcome.verdict == Verdict.PASSED and expected in MAY_PASS):
            failed.discard(name)
            continue
        failures += 1
        failed.add(name)
        detail = " ".join(outcome.detail.split())[:DETAIL_CHARACTERS] or "take it out of exceptions.txt"
        print(f"{name}: {outcome.verdict}: {detail}", flush=True)
        if arguments.save:
            outcome.case.save(arguments.save)
    record.write_text("\n".join(sorted(failed)))
    print(f"{counts.total()} cases:", ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict))
    return 1 if failures or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
