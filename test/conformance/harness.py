"""Runs cases, each in a process of its own so that a crash is seen."""

import ctypes
import enum
import json
import mmap
import multiprocessing
import os
import subprocess
import tempfile
import traceback
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from signal import alarm
from typing import Any

import numpy as np
import onnx
import stickler
import stickler.backend
from numpy.typing import NDArray
from onnx.backend.test.runner import Runner

Array = NDArray[Any]

LONGEST_CASE_SECONDS = 600
PROT_NONE = 0
CONFIG_FILE = "omconfig.json"


@dataclass
class Case:
    name: str
    model: onnx.ModelProto
    runs: Sequence[tuple[Sequence[Array], Sequence[Array]]]
    """Inputs, and the outputs that they should give."""
    rtol: float
    atol: float
    flags: Sequence[str] = ()
    config: dict[str, Any] | None = None
    bounds: Sequence[Sequence[float]] | None = None
    """The error that each output of each run may have, in place of the tolerances."""
    passes: Sequence[str] = ()
    """If given, `stickler opt` runs these before the command line takes over. They may load CONFIG_FILE."""

    def save(self, folder: Path) -> None:
        """Writes the files that `stickler run` needs to repeat the case."""
        folder = folder / self.name
        folder.mkdir(parents=True, exist_ok=True)
        self.save_model(folder)
        for run, (inputs, outputs) in enumerate(self.runs):
            for kind, arrays in [("input", inputs), ("expected", outputs)]:
                for position, array in enumerate(arrays):
                    np.save(folder / f"run{run}_{kind}_{position}.npy", array)

    def save_model(self, folder: Path) -> None:
        onnx.save(self.model, folder / "model.onnx")
        config = {"compile_options": list(self.flags)} | (self.config or {})
        (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2))
        if self.passes:
            (folder / "pipeline.txt").write_text(self.pipeline())

    def pipeline(self) -> str:
        return f"builtin.module({','.join(self.passes)})"


class Verdict(enum.StrEnum):
    PASSED = "passed"
    REFUSED = "refused"
    CLOSE = "close"
    """Outside the case's tolerance, but within twice that."""
    DRAWN = "drawn"
    """The model draws at random, and gives the expected types and shapes but other numbers."""
    WRONG = "wrong"
    CRASHED = "crashed"


@dataclass
class Outcome:
    case: Case
    verdict: Verdict
    detail: str


def ignore_warnings() -> warnings.catch_warnings:
    """Some random rules cannot be met, on purpose."""
    return warnings.catch_warnings(action="ignore", category=stickler.SticklerWarning)


def _guarded(array: Array) -> Array:
    """A copy that ends at a page which may not be touched, if the runtime does the same with its buffers."""
    if os.environ.get("STICKLER_GUARD_PAGES") != "1" or array.dtype.hasobject:
        return array
    end = -(-array.nbytes // mmap.PAGESIZE) * mmap.PAGESIZE
    pages = np.frombuffer(mmap.mmap(-1, end + mmap.PAGESIZE), np.uint8)
    failed = ctypes.CDLL(None).mprotect(ctypes.c_void_p(pages.ctypes.data + end), mmap.PAGESIZE, PROT_NONE)
    assert not failed
    copy = pages[end - array.nbytes : end].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def _require_within(name: str, found: Array, wanted: Array, bound: float) -> None:
    assert (found.shape, found.dtype) == (wanted.shape, wanted.dtype), f"{name} is {found.dtype}{found.shape}"
    error = np.abs(found.astype(float) - wanted).max(initial=0)
    assert error <= bound, f"{name} is off by {error:.3g}, not {bound:.3g}"


def _prepare(case: Case) -> stickler.backend.BackendRep:
    if not case.passes:
        return stickler.backend.prepare(case.model, flags=case.flags, config=case.config)
    program = os.path.abspath(os.environ["STICKLER"]) if "STICKLER" in os.environ else "stickler"
    with tempfile.TemporaryDirectory() as folder:
        case.save_model(Path(folder))
        for words in [
            ["model.onnx", "--EmitONNXBasic"],
            ["opt", "model.onnx.mlir", f"--pass-pipeline={case.pipeline()}", "-o", "staged.mlir"],
        ]:
            outcome = subprocess.run([program, *words], cwd=folder, capture_output=True, text=True)
            if outcome.returncode != 0:
                raise stickler.CompileError(outcome.stderr[max(outcome.stderr.find("error:"), 0) :])
        session = stickler.InferenceSession(Path(folder, "staged.mlir"), flags=case.flags, config={})
    return stickler.backend.BackendRep(session)


def judge(case: Case) -> tuple[Verdict, str]:
    try:
        with ignore_warnings():
            compiled = _prepare(case)
            results = [
                (expected, compiled.run(list(map(_guarded, inputs)))) for inputs, expected in case.runs
            ]
    except stickler.SticklerError as error:
        # Every case is valid, so any other complaint is a fault of ours.
        is_refusal = "not supported" in str(error) and "bug in Stickler" not in str(error)
        return Verdict.REFUSED if is_refusal else Verdict.CRASHED, str(error)
    except Exception:
        return Verdict.CRASHED, traceback.format_exc()
    for slack, verdict in [(2, Verdict.WRONG), (1, Verdict.CLOSE)]:
        try:
            for run, (expected, found) in enumerate(results):
                if case.bounds is None:
                    Runner.assert_similar_outputs(expected, found, slack * case.rtol, slack * case.atol)
                    continue
                for output, wanted, got, bound in zip(
                    case.model.graph.output, expected, found, case.bounds[run], strict=True
                ):
                    _require_within(f"{output.name} in run {run}", got, wanted, slack * bound)
        except AssertionError as error:
            is_random = compiled.session.get_compilation_info().get("random", False)
            is_drawn = is_random and all(_types(expected) == _types(found) for expected, found in results)
            return Verdict.DRAWN if is_drawn else verdict, str(error)
    return Verdict.PASSED, ""


def _types(outputs: Iterable[Array]) -> list[object]:
    return [(output.dtype, output.shape) for output in outputs]


def _report(case: Case, parent: Connection) -> None:
    alarm(LONGEST_CASE_SECONDS)
    parent.send(judge(case))


def run_all(cases: Iterable[Case], jobs: int) -> Iterator[Outcome]:
    context = multiprocessing.get_context("fork")
    running: dict[Any, tuple[Case, BaseProcess]] = {}

    def finish_one() -> Outcome:
        pipe: Any = wait(list(running))[0]
        case, child = running.pop(pipe)
        try:
            return Outcome(case, *pipe.recv())
        except EOFError:
            child.join()
            return Outcome(case, Verdict.CRASHED, f"the process ended with status {child.exitcode}")
        finally:
            child.join()
            pipe.close()

    for case in cases:
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=_report, args=(case, sender))
        child.start()
        sender.close()
        running[receiver] = (case, child)
        if len(running) >= jobs:
            yield finish_one()
    while running:
        yield finish_one()


def cache_folder() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "stickler")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
