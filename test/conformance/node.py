"""The node tests of the onnx package whose inputs and outputs are all tensors of ordinary numbers."""

import os
import pickle
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, numpy_helper

from .harness import Array, Case, Verdict, cache_folder

ELEMENTS = {
    TensorProto.DataType.Value(name)
    for name in ["FLOAT", "DOUBLE", "FLOAT16", "BFLOAT16", "BOOL"]
    + [f"{sign}INT{bits}" for sign in ["", "U"] for bits in [8, 16, 32, 64]]
}


def exceptions() -> dict[str, Verdict]:
    """The cases that are not expected to pass."""
    lines = Path(__file__).with_name("exceptions.txt").read_text().splitlines()
    entries = (line.split() for line in lines if line and not line.startswith("#"))
    return {name: Verdict(verdict) for verdict, name in entries}


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    cache = cache_folder() / f"node-tests-{onnx.__version__}-{np.__version__}.pickle"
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
        values = [*test.model.graph.input, *test.model.graph.output]
        if all(value.type.tensor_type.elem_type in ELEMENTS for value in values):
            runs = [(_arrays(inputs), _arrays(outputs)) for inputs, outputs in test.data_sets]
            yield Case(test.name, test.model, runs, test.rtol, test.atol)


def _arrays(values: Any) -> list[Array]:
    return [numpy_helper.to_array(x) if isinstance(x, TensorProto) else np.asarray(x) for x in values]
