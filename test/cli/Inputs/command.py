"""Runs the tests of a file, each in an empty folder that holds examples/perceptron.mlir as m.mlir."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"

# The perceptron's inputs, and its outputs as worked out by hand.
X = np.array([[1, 2, 3, 4], [0, 4, 0, 2]], np.float32)
Y = np.array([[12, -6], [10, 3.5]], np.float32)


def write_config(path, options=(), rules=()):
    Path(path).write_text(json.dumps({"compile_options": options, "nnpa_ops_config": rules}, indent=2))


def rule(name, **rewrite):
    return {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": rewrite}}


class CommandTest(unittest.TestCase):
    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(EXAMPLES / "perceptron.mlir", "m.mlir")
        np.save("x.npy", X)

    def stickler(self, *words, status=0, env=None, **options):
        environment = os.environ | (env or {})
        outcome = subprocess.run(
            ["stickler", *words], capture_output=True, text=True, env=environment, **options
        )
        self.assertEqual(outcome.returncode, status, f"{words}: {outcome.stderr}")
        return outcome

    def refused(self, status, message, *words, **options):
        outcome = self.stickler(*words, status=status, **options)
        self.assertIn(message, outcome.stderr)
        self.assertEqual(outcome.stdout, "")

    def files(self):
        return sorted(set(os.listdir()) - {"m.mlir", "x.npy"})

    def check_library(self, path):
        self.stickler("run", path, "--input", "x.npy", "--output-dir", "out")
        np.testing.assert_array_equal(np.load("out/output_0.npy"), Y)
