"""What the tests of sessions share."""

import os
import shutil
import tempfile
import unittest
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
from onnx import numpy_helper

PROGRAM = shutil.which("stickler")
X = np.random.default_rng(0).standard_normal((4, 64), np.float32)


def parse(graph):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 17]> g {graph}')


def weight(seed=1):
    return np.random.default_rng(seed).standard_normal((64, 64), np.float32)


def product(seed=1):
    """Multiplies by `weight(seed)`."""
    model = parse("(float[n, 64] x) => (float[n, 64] y) { [product] y = MatMul(x, w) }")
    model.graph.initializer.append(numpy_helper.from_array(weight(seed), "w"))
    return model


def rule(name, *flags, **rewrite):
    pattern = {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": rewrite}
    return {"compile_options": list(flags), "nnpa_ops_config": [{"pattern": pattern}]}


def require_product(outputs, seed=1):
    np.testing.assert_allclose(outputs[0], X @ weight(seed), rtol=0, atol=1e-4)


def thread_ids():
    return set(os.listdir("/proc/self/task"))


def started_workers(session):
    before = thread_ids()
    session(np.tile(X, (256, 1)))
    return len(thread_ids() - before)


def script(name, text):
    path = Path(name).absolute()
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


class Case(unittest.TestCase):
    """Each test has a folder and an environment of its own, and fails on an unexpected warning."""

    def setUp(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ))
        self.enterContext(warnings.catch_warnings(action="error", category=UserWarning))
