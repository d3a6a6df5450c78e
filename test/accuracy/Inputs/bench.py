"""The cases of bench.test."""

import numpy as np
import onnx
from nvdla.Inputs.networks import Network
from onnxruntime.quantization import quantize_dynamic

from accuracy import WIDTH, report, sample


def write_model(name, dtype):
    """Two products share their input, and each has a bias far larger than its result."""
    network = Network(name)

    def linear(x):
        weights, bias = (network.random.standard_normal(shape) for shape in [(WIDTH, WIDTH), WIDTH])
        product = network.add("MatMul", x, network.constant((weights / WIDTH).astype(dtype)))
        return network.add("Add", product, network.constant(bias.astype(dtype)))

    x = network.input("rows", WIDTH, element=onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))
    network.output(linear(network.add("Mul", network.add("Tanh", linear(x)), linear(x))))
    onnx.save(onnx.shape_inference.infer_shapes(network.model()), f"{name}.onnx")
    np.save(f"{name}.npy", sample(0).astype(dtype))


write_model("single", np.float32)
write_model("half", np.float16)
quantize_dynamic("single.onnx", "quantized.onnx")
for model, inputs in [("single", "single"), ("half", "half"), ("quantized", "single")]:
    tuning = report(f"tune {model}.onnx --input {inputs}.npy --min-cosine 0.9 --save-config-file tuned.json")
    build = next(trial for trial in tuning["trials"] if "ordinary build" in trial["reason"])
    trial = tuning["trials"][int(build["reason"].split()[-1]) - 1]
    assert build["quantized"] == trial["quantized"] > 0, (model, trial, build)
    assert np.isclose(trial["kl"], build["kl"], rtol=1e-3, atol=0), (model, trial, build)

# DLFloat16 has 9 bits after the point.
nodes = report("verify half.onnx --input half.npy --maccel=NNPA")["nodes"]
assert nodes and all(0 < node["error"] < 2**-8 for node in nodes), nodes
