"""Runs the demo's model with nothing but the wheel and NumPy."""

import numpy as np
import stickler

stickler.compile("model.onnx", "lenet.so")
session = stickler.InferenceSession("model.onnx")
np.save("output.npy", session(np.load("input.npy"))[0])
