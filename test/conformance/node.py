"""The node tests of the onnx package."""

import os
import pickle
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
from onnx import TensorProto, numpy_helper

from .harness import Case, Verdict, cache_folder


def exceptions() -> dict[str, Verdict]:
    """The cases that are not expected to pass."""
    lines = Path(__file__).with_name("exceptions.txt").read_text().splitlines()
    entries = (line.split() for line in lines if line and not line.startswith("#"))
    return {name: Verdict(verdict) for verdict, name in entries}


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    cache = cache_folder() / f"node-tests-{onnx.__version__}-{np.__version__}-{ml_dtypes.__version__}.pickle"
    if not cache.exists():
        partial = cache.with_suffix(f".{os.getpid()}")
        partial.write_bytes(pickle.dumps([(case.name, pickle.dumps(case)) for case in _generate()]))
        partial.replace(cache)
    for number, (name, case) in enumerate(pickle.loads(cache.read_bytes())):
        if is_selected(number, name):
            yield pickle.loads(case)


def _generate() -> Iterator[Case]:
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings(action="ignore"):
        tests = collect_testcases()
    for test in sorted(tests, key=lambda test: test.name):
        assert test.model is not None and test.data_sets is not None
        runs = [(list(map(_value, inputs)), list(map(_value, outputs))) for inputs, outputs in test.data_sets]
        yield Case(test.name, test.model, runs, test.rtol, test.atol)


def _value(given: Any) -> Any:
    """An array; or, as it is, the list of a sequence or the None of an empty optional."""
    if given is None or isinstance(given, list):
        return given
    return numpy_helper.to_array(given) if isinstance(given, TensorProto) else np.asarray(given)
