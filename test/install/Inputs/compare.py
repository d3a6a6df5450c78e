"""Compares what session.py has saved with ONNX Runtime."""

import numpy as np
import onnxruntime

[wanted] = onnxruntime.InferenceSession("model.onnx").run(None, {"image": np.load("input.npy")})
np.testing.assert_allclose(np.load("output.npy"), wanted, rtol=1e-4, atol=1e-6)
