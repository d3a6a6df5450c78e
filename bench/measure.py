"""Measures commands and the machine."""

import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

SAMPLE_SECONDS = 0.05
LONGEST_COMPLAINT = 300


class Failure(Exception):
    """An engine could not compile or run a model."""


@dataclass
class Cost:
    seconds: float = 0.0
    peak_bytes: int = 0


def run_commands(commands: Sequence[Sequence[str]]) -> Cost:
    """Runs them one after another. Memory counts each command together with its children."""
    costs = [run_command(command) for command in commands]
    return Cost(sum(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))


def run_command(command: Sequence[str]) -> Cost:
    cost, ended = Cost(), threading.Event()

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            cost.peak_bytes = max(cost.peak_bytes, tree_bytes(process.pid))

    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(command, stdout=log, stderr=log)
        except OSError as error:
            raise Failure(str(error)) from None
        sampler = threading.Thread(target=sample, daemon=True)
        sampler.start()
        _, status, usage = os.wait4(process.pid, 0)
        cost.seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        ended.set()
        sampler.join()
        if process.returncode != 0:
            log.seek(0)
            complaint = log.readline(LONGEST_COMPLAINT).strip()
            raise Failure(f"{Path(command[0]).name} ended with {process.returncode}: {complaint}")
    return Cost(cost.seconds, max(cost.peak_bytes, usage.ru_maxrss * 1024))


def tree_bytes(pid: int) -> int:
    try:
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for path in lists for child in path.read_text().split()]
        return status_bytes(pid, "VmRSS") + sum(map(tree_bytes, children))
    except OSError:
        return 0


def status_bytes(pid: int, field: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) * 1024 for line in lines if line.startswith(f"{field}:"))


@dataclass
class Peaks:
    """The best that the machine has been seen to do."""

    gflops_per_core: float = 0.0
    gigabytes_per_second: dict[int, float] = field(default_factory=dict)
    """By the number of threads."""

    def measure(self, work: Path, thread_counts: Sequence[int]) -> None:
        self.gflops_per_core = max(self.gflops_per_core, run_c_program(work, "fma_peak"))
        for threads in thread_counts:
            rate = run_c_program(work, "memory_peak", str(threads))
            self.gigabytes_per_second[threads] = max(self.gigabytes_per_second.get(threads, 0.0), rate)


def run_c_program(work: Path, name: str, *arguments: str) -> float:
    source, program = Path(__file__).with_name(f"{name}.c"), work / name
    flags = ["-O2", "-march=native", "-ffp-contract=fast", "-pthread", "-Wall", "-Werror"]
    subprocess.run(["cc", *flags, source, "-o", program], check=True)
    return float(subprocess.check_output([program, *arguments]))


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.split(":", 1)[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def script(name: str, *arguments: object) -> list[str]:
    """The command for one of the benchmark's own scripts."""
    return [sys.executable, str(Path(__file__).with_name(name)), *map(str, arguments)]
