"""The cases of samples.test."""

from pathlib import Path

import numpy as np
import onnx
from nvdla.Inputs.networks import Network

from accuracy import report, stickler

network = Network("model")
network.output(network.add("Sub", network.input(3), network.input(3)))
onnx.save(network.model(), "model.onnx")


def inputs(difference):
    return np.full(3, difference + 1, "f"), np.ones(3, "f")


np.save("a.npy", inputs(1)[0])
np.save("b.npy", inputs(1)[1])
np.savez_compressed("named.npz", input1=inputs(2)[1], extra=0, input0=inputs(2)[0])
for number in range(2):
    folder = Path(f"many/test_data_set_{number}")
    folder.mkdir(parents=True)
    for name, array in zip(["input_0", "input_1", "output_0"], [*inputs(3), np.zeros(3, "f")], strict=True):
        onnx.save_tensor(onnx.numpy_helper.from_array(array), folder / f"{name}.pb")
# DLFloat16 rounds 1025 to 1026, so only this sample has an error.
np.savez("many/unnamed.npz", np.float32([1025, 7, 9]), np.ones(3, "f"))

found = report("verify model.onnx --maccel=NNPA --input a.npy b.npy named.npz many many/test_data_set_0")
assert found["samples"] == 6, found
assert (found["max_error"], found["outputs"][0]["worst_sample"]) == (2, "many/unnamed.npz"), found

Path("empty").mkdir()
Path("broken.npz").write_bytes(Path("named.npz").read_bytes()[:100])
Path("broken.pb").write_text("text")
np.savez("lacking.npz", input0=inputs(1)[0])
np.savez("wrong.npz", input0=np.ones(4, "f"), input1=np.ones(3, "f"))
for given in ["a.npy", "absent", "empty", "broken.npz", "broken.pb b.npy", "lacking.npz", "wrong.npz"]:
    print(stickler(f"verify model.onnx --maccel=NNPA --input {given}", status=1).stderr)
