import numpy as np
import onnxruntime

labels, probabilities = onnxruntime.InferenceSession("digits.onnx").run(None, {"X": np.load("digits.npy")})
scores = np.load("scores.npz")
np.testing.assert_array_equal(scores["label"], labels, strict=True)
np.testing.assert_allclose(scores["probabilities"], probabilities, rtol=0, atol=1e-5, strict=True)
