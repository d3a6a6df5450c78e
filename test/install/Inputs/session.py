"""Runs the demo's model with nothing but the wheel and NumPy."""

import numpy as np

import stickler

session = stickler.InferenceSession(stickler.compile("model.onnx", "lenet.so"))
np.save("output.npy", session(np.load("input.npy"))[0])
