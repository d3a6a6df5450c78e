"""Runs cases, each in a process of its own so that a crash is seen."""

import enum
import multiprocessing
import os
import traceback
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


@dataclass
class Case:
    name: str
    model: onnx.ModelProto
    runs: Sequence[tuple[Sequence[Array], Sequence[Array]]]
    """Inputs, and the outputs that they should give."""
    rtol: float
    atol: float
    flags: Sequence[str] = ()

    def save(self, folder: Path) -> None:
        """Writes the files that `stickler run` needs to repeat the case."""
        folder = folder / self.name
        folder.mkdir(parents=True, exist_ok=True)
        onnx.save(self.model, folder / "model.onnx")
        for run, (inputs, outputs) in enumerate(self.runs):
            for kind, arrays in [("input", inputs), ("expected", outputs)]:
                for position, array in enumerate(arrays):
                    np.save(folder / f"run{run}_{kind}_{position}.npy", array)


class Verdict(enum.StrEnum):
    PASSED = "passed"
    REFUSED = "refused"
    CLOSE = "close"
    """Outside the case's tolerance, but within twice that."""
    WRONG = "wrong"
    CRASHED = "crashed"


@dataclass
class Outcome:
    case: Case
    verdict: Verdict
    detail: str


def judge(case: Case) -> tuple[Verdict, str]:
    try:
        compiled = stickler.backend.prepare(case.model, flags=case.flags)
        results = [(expected, compiled.run(list(inputs))) for inputs, expected in case.runs]
    except stickler.SticklerError as error:
        # Every case is valid, so any other complaint is a fault of ours.
        is_refusal = "not supported" in str(error) and "bug in Stickler" not in str(error)
        return Verdict.REFUSED if is_refusal else Verdict.CRASHED, str(error)
    except Exception:
        return Verdict.CRASHED, traceback.format_exc()
    for slack, verdict in [(2, Verdict.WRONG), (1, Verdict.CLOSE)]:
        try:
            for expected, found in results:
                Runner.assert_similar_outputs(expected, found, slack * case.rtol, slack * case.atol)
        except AssertionError as error:
            return verdict, str(error)
    return Verdict.PASSED, ""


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
