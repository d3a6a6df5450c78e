"""The cases of verify.test."""

import numpy as np

from accuracy import WIDTH, perceptron, report, sample, stickler

np.save("x.npy", sample(0))

# Later nodes inherit the NaNs, but are not blamed for them.
(planted,) = perceptron("overflow", overflow_layer=1)
found = report("verify overflow.onnx --input x.npy --maccel=NNPA")
first, *others = found["nodes"]
assert first["name"] == planted and first["became_nan"] > 0, first
assert found["cosine"] == 0 and not any(node["became_nan"] for node in others)
print(stickler("verify overflow.onnx --input x.npy --maccel=NNPA --max-error 1", status=1).stdout)

(planted,) = perceptron("outlier", outlier_layer=2)
model = "outlier.onnx --input x.npy --maccel=NNPA --nnpa-quant-dynamic"
# A build for IBM Z is verified on the emulator here.
found = report(f"verify {model} --mtriple=s390x-linux-gnu --march=z17 --min-cosine 0.5 --html page.html")
first, second, *_ = found["nodes"]
assert first["name"] == planted and first["error"] > 5 * second["error"], found["nodes"]

stickler("run outlier.onnx --input x.npy --output-dir cpu")
stickler(f"run {model} --output-dir nnpa")
cpu, nnpa = (np.load(f"{folder}/output_0.npy").ravel().astype(float) for folder in ("cpu", "nnpa"))
assert abs(found["cosine"] - cpu @ nnpa / np.linalg.norm(cpu) / np.linalg.norm(nnpa)) < 1e-6
assert abs(found["max_error"] - abs(cpu - nnpa).max()) < 1e-5
print(stickler(f"verify {model} --min-cosine 0.9999", status=1).stderr)

np.save("tiny.npy", np.where(np.arange(WIDTH) < 3, np.float32(1e-12), sample(0)))
nodes = report("verify outlier.onnx --input tiny.npy --maccel=NNPA")["nodes"]
assert [(node["name"], node["flushed"]) for node in nodes if node["flushed"]] == [("MatMul0", 64 * 3)]

np.save("nan.npy", sample(0) * np.float32(np.nan))
assert "NaN in f32 too" in stickler("verify outlier.onnx --input nan.npy --maccel=NNPA").stderr

stickler(f"verify {model} --min-cosine 2", status=2)
