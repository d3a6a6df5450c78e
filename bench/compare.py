"""Times Stickler beside ONNX Runtime, OpenVINO and IREE, each in its own process and in turns.

It checks every output against ONNX Runtime with its optimisations off, and ends with status 1 if
one of Stickler's is wrong.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from engines import ENGINES, ROOT
from export_models import MODELS
from measure import Failure, Peaks, hardware, run_commands, script, status_bytes
from results import ModelResult, Timing, report

# Lets the threads of the engine that has just run stop spinning.
PAUSE_SECONDS = 0.15


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", default=list(MODELS), help="names of folders in --models-dir")
    parser.add_argument(
        "--models-dir",
        type=Path,
        default=ROOT / "build" / "models",
        help="holds NAME/model.onnx and NAME/input_0.npy, ...; a standard model is exported if it is missing",
    )
    parser.add_argument(
        "--engines", nargs="+", choices=list(ENGINES), default=["stickler", "onnxruntime", "openvino"]
    )
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=5, help="turns for each engine")
    parser.add_argument("--seconds", type=float, default=0.5, help="the length of a turn")
    parser.add_argument(
        "--stickler", default=str(ROOT / "target" / "release" / "stickler"), help="the compiler"
    )
    parser.add_argument("--flags", default="", help="Stickler's flags, as in --flags=--march=x86-64-v3")
    return parser.parse_args()


class Worker:
    """The process that holds one engine's model."""

    def __init__(self, stack: ExitStack, *arguments: object) -> None:
        # NumPy's own threads would compete with the engine's.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        command, pipe = script("worker.py", *arguments), subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True, bufsize=1)
        self.process = stack.enter_context(process)
        self.timing = Timing(**self.read())

    def read(self) -> Any:
        line = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise Failure(f"the run ended with status {self.process.wait()}")
        return json.loads(line)

    def take_turn(self, seconds: float) -> None:
        time.sleep(PAUSE_SECONDS)
        print(seconds, file=self.process.stdin)
        self.timing.times += self.read()
        self.timing.peak_bytes = status_bytes(self.process.pid, "VmHWM")


def measure_model(name: str, arguments: argparse.Namespace, work: Path) -> ModelResult:
    folder, reference = arguments.models_dir / name, work / "reference.npz"
    if name in MODELS and not (folder / "input_0.npy").exists():
        subprocess.run(script("export_models.py", arguments.models_dir, name), stdout=sys.stderr, check=True)
    subprocess.run(script("reference.py", folder, reference), check=True)
    weight_bytes = sum(path.stat().st_size for path in folder.glob("model.onnx*"))
    counts = np.load(reference)
    result = ModelResult(name, weight_bytes, int(counts["operations"]), int(counts["bytes_read"]))
    files = compile_model(folder / "model.onnx", arguments, work, result)
    for threads in arguments.threads:
        with ExitStack() as stack:
            workers = {}
            for engine, file in files.items():
                try:
                    workers[engine] = Worker(stack, engine, file, threads, folder, reference)
                except Failure as failure:
                    result.failures[engine] = str(failure)
            for _ in range(arguments.rounds):
                for worker in workers.values():
                    worker.take_turn(arguments.seconds)
            result.timings[threads] = {engine: worker.timing for engine, worker in workers.items()}
    return result


def compile_model(
    model: Path, arguments: argparse.Namespace, work: Path, result: ModelResult
) -> dict[str, Path]:
    """Returns the file that each engine loads."""
    stickler = [arguments.stickler, "compile", *shlex.split(arguments.flags)]
    files = {}
    for name in arguments.engines:
        engine = ENGINES[name]
        file = model if engine.suffix is None else work / f"{name}{engine.suffix}"
        try:
            if commands := engine.commands(model, file, stickler):
                result.compiles[name] = run_commands(commands)
            files[name] = file
        except Failure as failure:
            result.failures[name] = str(failure)
    return files


def main() -> None:
    arguments = parse_arguments()
    results, peaks = [], Peaks()
    for name in arguments.models:
        print(f"measuring {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix="stickler-bench-") as work:
            peaks.measure(Path(work), arguments.threads)
            results.append(measure_model(name, arguments, Path(work)))
    print(f"{hardware()}; the f32 FMA peak is {peaks.gflops_per_core:.0f} GFLOP/s for each core.")
    for threads, rate in peaks.gigabytes_per_second.items():
        print(f"With {threads} of them, memory is read at {rate:.1f} GB/s.")
    print(f"\n{report(results, peaks)}")
    sys.exit(0 if all(result.has_passed() for result in results) else 1)


if __name__ == "__main__":
    main()
