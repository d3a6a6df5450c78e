"""Compares the demo's output with ONNX Runtime's. One layer is in int8."""

import sys
from pathlib import Path

import numpy as np
import onnxruntime

folder = Path(sys.argv[1])
session = onnxruntime.InferenceSession(folder / "model.onnx")
(expected,) = session.run(None, {"image": np.load(folder / "input.npy")})
np.testing.assert_allclose(np.load(folder / "output_0.npy"), expected, rtol=0.03)
