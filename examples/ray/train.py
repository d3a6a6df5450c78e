"""Writes digits.onnx, a classifier of scikit-learn's handwritten digits, and digits.npy, their pixels."""

from pathlib import Path

import numpy as np
from skl2onnx import to_onnx
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pixels, digits = load_digits(return_X_y=True)
rows = pixels.astype(np.float32)
classifier = make_pipeline(StandardScaler(), LogisticRegression()).fit(rows, digits)
Path("digits.onnx").write_bytes(to_onnx(classifier, rows[:1], options={"zipmap": False}).SerializeToString())
np.save("digits.npy", rows)
