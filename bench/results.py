"""The benchmark's results, and their tables in Markdown."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from export_models import FIRST_GROUP, SECOND_GROUP
from measure import Cost, Peaks

MEGABYTE = 1e6
LARGEST_ERROR = 1e-3
SMALLEST_INT8_COSINE = 0.99
OURS = "stickler"


@dataclass
class Timing:
    error: float
    cosine: float
    times: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    def median(self) -> float:
        return statistics.median(self.times)


@dataclass
class ModelResult:
    name: str
    weight_bytes: int
    operations: int
    bytes_read: int
    """Of weights and inputs, each once."""
    compiles: dict[str, Cost] = field(default_factory=dict)
    timings: dict[int, dict[str, Timing]] = field(default_factory=dict)
    """By the number of threads, then by engine."""
    failures: dict[str, str] = field(default_factory=dict)

    def is_right(self, timing: Timing) -> bool:
        # Rounding to int8 magnifies differences in the last bit.
        if any(form in self.name for form in ["int8", "int4", "q4", "qdq"]):
            return timing.cosine >= SMALLEST_INT8_COSINE
        return timing.error <= LARGEST_ERROR

    def has_passed(self) -> bool:
        ours = [timings[OURS] for timings in self.timings.values() if OURS in timings]
        return OURS not in self.failures and all(map(self.is_right, ours))


def report(results: Sequence[ModelResult], peaks: Peaks) -> str:
    groups = {
        "The first group": [result for result in results if result.name in FIRST_GROUP],
        "The second group": [result for result in results if result.name in SECOND_GROUP],
        "Other models": [result for result in results if result.name not in FIRST_GROUP | SECOND_GROUP],
    }
    parts = [
        run_table(results, peaks),
        *(mean_line(*group) for group in groups.items()),
        compile_table(results),
    ]
    parts += [f"{one.name}, {engine}: {why}" for one in results for engine, why in one.failures.items()]
    return "\n\n".join(filter(None, parts))


def run_table(results: Sequence[ModelResult], peaks: Peaks) -> str:
    rows = [
        run_row(result, threads, engine, peaks)
        for result in results
        for threads, timings in result.timings.items()
        for engine in timings
    ]
    speeds = ["Median ms", "Least ms", "Our speed over it", "Of FMA peak", "Of bandwidth"]
    return table(["Model", "Threads", "Engine", *speeds, "Peak MB", "Error", "Cosine"], rows)


def run_row(result: ModelResult, threads: int, engine: str, peaks: Peaks) -> list[str]:
    timings = result.timings[threads]
    timing = timings[engine]
    nanoseconds = timing.median() * 1e9
    return [
        result.name,
        str(threads),
        engine,
        f"{timing.median() * 1e3:.3f}",
        f"{min(timing.times) * 1e3:.3f}",
        f"{timing.median() / timings[OURS].median():.2f}" if engine != OURS and OURS in timings else "",
        f"{result.operations / nanoseconds / (peaks.gflops_per_core * threads):.0%}",
        f"{result.bytes_read / nanoseconds / peaks.gigabytes_per_second[threads]:.0%}",
        f"{timing.peak_bytes / MEGABYTE:.0f}",
        f"{timing.error:.1e}" + ("" if result.is_right(timing) else " WRONG"),
        f"{timing.cosine:.5f}",
    ]


def speed_over_fastest_peer(timings: dict[str, Timing]) -> float:
    return (
        min(timing.median() for engine, timing in timings.items() if engine != OURS) / timings[OURS].median()
    )


def mean_line(title: str, results: Sequence[ModelResult]) -> str:
    cases = [timings for result in results for timings in result.timings.values()]
    ratios = [speed_over_fastest_peer(timings) for timings in cases if OURS in timings and len(timings) > 1]
    if not ratios:
        return ""
    mean = statistics.geometric_mean(ratios)
    return (
        f"{title}: our speed over the fastest peer's is {mean:.2f} (geometric mean), least {min(ratios):.2f}."
    )


def compile_table(results: Sequence[ModelResult]) -> str:
    rows = []
    for result in results:
        ours = result.compiles.get(OURS)
        for engine, cost in result.compiles.items():
            share = f"{ours.seconds / cost.seconds:.2f}" if ours and engine != OURS else ""
            sizes = [f"{size / MEGABYTE:.0f}" for size in (cost.peak_bytes, result.weight_bytes)]
            rows.append([result.name, engine, f"{cost.seconds:.1f}", share, *sizes])
    return table(["Model", "Compiler", "Seconds", "Our time over its", "Peak MB", "Weights MB"], rows)


def table(header: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
