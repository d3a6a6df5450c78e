"""The cases of s390x.test."""

import subprocess
import sys

import numpy as np
import stickler
from cases import NEVER, Z17, Cases

root, client = sys.argv[1:]
c = Cases()

x = c.node("Conv", c.data(2, 3, 10, "width"), c.weight(70, 3, 3, 3), c.normal(70), pads=[1] * 4)
x = c.node("MaxPool", c.node("Relu", x), kernel_shape=[2, 2], strides=[2, 2])
x = c.node("Add", x, c.node("Conv", x, c.weight(70, 1, 3, 3), pads=[1] * 4, group=70, on=NEVER))
x = c.node("Flatten", c.node("GlobalAveragePool", x), on=NEVER)
c.case("Gemm", x, c.weight(10, 70), c.normal(10), transB=1)

WIDTH = 66
x = c.data(2, "length", WIDTH)
query, key, value = (c.node("MatMul", x, c.weight(WIDTH, WIDTH)) for _ in range(3))
scores = c.node("MatMul", query, c.node("Transpose", key, perm=[0, 2, 1]))
weights = c.node("Softmax", c.node("Mul", scores, c.constant(np.float32(WIDTH**-0.5))))
x = c.node("Add", x, c.node("MatMul", weights, value))
x = c.node("LayerNormalization", x, c.normal(WIDTH), c.normal(WIDTH), on=NEVER)
hidden = c.node("Add", c.node("MatMul", x, c.weight(WIDTH, 131), quantize=True), c.normal(131))
c.case("MatMul", c.node("Gelu", hidden, on=NEVER), c.weight(131, WIDTH), tolerance=2e-2)

# So long an image is past the limit of NNPA's pools.
c.case("AveragePool", c.data(1, 1, 2, "long"), kernel_shape=[2, 2])

c.check_devices(Z17)
inputs = c.feed({"width": 34, "length": 9, "long": 1025})
here = stickler.InferenceSession(c.model(), **c.options(Z17))(*inputs)

for name, flags in [("emulated", ["--nnpa-emulate"]), ("linked", ["-L."])]:
    # This QEMU may know no CPU after z14.
    stickler.compile(
        c.model(), f"{name}.so", **c.options(Z17, "--mtriple=s390x-linux-gnu", "--mcpu=z14", *flags)
    )
    link = [f"-I{root}/runtime/include", client, f"./{name}.so", "-Wl,-rpath-link,.", "-o", name]
    subprocess.run(["s390x-linux-gnu-gcc", "-std=c11", "-Wall", "-Werror", *link], check=True)
    command = ["qemu-s390x", "-L", "/usr/s390x-linux-gnu", "-E", "LD_LIBRARY_PATH=."]
    command += ["-E", f"STICKLER_PROFILE={name}.json", name]
    shapes = ["x".join(map(str, array.shape)) for array in inputs]
    data = b"".join(array.astype(">f4").tobytes() for array in inputs)
    floats = np.frombuffer(subprocess.check_output(command + shapes, input=data), ">f4").astype("f")
    parts = np.split(floats, np.cumsum([array.size for array in here[:-1]]))
    c.compare([part.reshape(array.shape) for part, array in zip(parts, here, strict=True)], here, name)
    profile = stickler.read_profile(f"{name}.json")
    assert (profile.architecture, profile.nnpa) == ("s390x", "hardware" if name == "linked" else "emulated")
    assert profile.inputs == [list(array.shape) for array in inputs]
