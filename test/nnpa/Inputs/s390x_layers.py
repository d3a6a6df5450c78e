"""The cases of s390x_layers.test."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from cases import Cases
from definitions import every_code, near_every_code, rounded
from layers import Layers

root, inputs_folder = sys.argv[1:]
# QEMU has the instructions of z15, and the client adds those of z16 that convert.
TARGET = ["--mtriple=s390x-linux-gnu", "--maccel=NNPA", "--march=z17", "--mcpu=z16", "--EmitObj"]


def run(model, inputs, *flags):
    """The first output, flat. Leaves model.o."""
    onnx.save(model, "model.onnx")
    subprocess.run(["stickler", "model.onnx", *TARGET, *flags], check=True)
    subprocess.run(
        ["s390x-linux-gnu-objcopy", "--weaken-symbol=stickler_missing_cpu_feature", "model.o"], check=True
    )
    sources = [f"-I{root}/runtime/include", f"{inputs_folder}/client.c", f"{inputs_folder}/nnp_assist.c"]
    link = ["model.o", "-L.", "-lzdnn", "-lm", "-o", "client"]
    subprocess.run(["s390x-linux-gnu-gcc", "-std=c11", "-Wall", "-Werror", *sources, *link], check=True)
    emulator = ["qemu-s390x", "-cpu", "max", "-L", "/usr/s390x-linux-gnu", "-E", "LD_LIBRARY_PATH=."]
    command = [*emulator, "-E", "OMP_NUM_THREADS=1", "client", *("x".join(map(str, x.shape)) for x in inputs)]
    data = b"".join(array.astype(">f4").tobytes() for array in inputs)
    return np.frombuffer(subprocess.check_output(command, input=data), ">f4").astype("f")


def functions_with(instruction):
    listing = subprocess.check_output(["s390x-linux-gnu-objdump", "-d", "model.o"], text=True)
    return " ".join(part.split(">:")[0] for part in listing.split("\n\n") if f"\t{instruction}\t" in part)


# Every code and every tie, through the runtime and through kernels, in whole sticks and in short rows.
c = Cases()
c.case("Max", *[c.data("rows", "columns")] * 2)
values = np.append(every_code(), near_every_code())
values = np.resize(values, (-(-values.size // 139), 139))
for flags, saturates in [(["-O0"], True), ([], True), (["--nnpa-disable-saturation"], False)]:
    np.testing.assert_array_equal(run(c.model(), [values], *flags), rounded(values, saturates).ravel())
for instruction, of_runtime in [("vcrnf", "<stick_dl"), ("vclfnh", "<unstick_dl"), ("vclfnl", "<unstick_dl")]:
    assert "<kernel_" in functions_with(instruction) and of_runtime in functions_with(instruction), (
        instruction
    )

c = Layers(96, 3)
c.result(c.decoder(c.encoder(c.x)))
sizes = {"batch": 2, "length": 11}
inputs, names = c.feed(sizes), [value.name for value in c.graph.input]
[wanted] = onnxruntime.InferenceSession(c.model().SerializeToString()).run(
    None, dict(zip(names, inputs, strict=True))
)
Path("samples").mkdir()
np.savez("samples/0.npz", **dict(zip(names, c.feed(sizes), strict=True)))
INT8 = "--nnpa-quant-dynamic"
for flags, most_error in [
    ([], 0.005),
    (["-O0"], 0.005),
    ([INT8], 0.05),
    ([INT8, "--nnpa-quant-scales=vector"], 0.03),
    ([INT8, "--nnpa-quant-samples=samples"], 0.03),
    (["--nnpa-emulate"], 0.005),
]:
    error = np.linalg.norm(run(c.model(), inputs, *flags) - wanted.ravel()) / np.linalg.norm(wanted)
    assert error < most_error, (flags, error)
assert not functions_with("vcrnf"), "a build for the emulator must run anywhere"
