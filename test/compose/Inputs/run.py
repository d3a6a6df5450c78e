"""Takes a lit test's module through stock mlir-opt in several ways, finishes it, and checks its numbers.

Usage: run.py TEST.mlir FOLDER MLIR_OPT...

The test's comments hold NumPy expressions: `INPUT: name = value` for each argument, and `RESULT: value` for
each result. `LINK: file.c` names a file under Inputs that defines the functions which the module declares.
"""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import stickler

test, folder, *mlir_opt = sys.argv[1:]
text = Path(test).read_text()
Path(folder).mkdir(parents=True, exist_ok=True)


def comments(kind):
    return re.findall(rf"^// {kind}: (.*)$", text, re.MULTILINE)


def ramp(*shape):
    """Multiples of 1/8 from -1 to 1, which DLFloat16 holds exactly."""
    return (np.arange(np.prod(shape), dtype=np.float32).reshape(shape) * 5 % 17 - 8) / 8


names = {**vars(np), "ramp": ramp}
inputs = []
for line in comments("INPUT"):
    name, value = line.split(" = ", 1)
    names[name] = np.asarray(eval(value, names))
    inputs.append(names[name])
expected = [np.asarray(eval(line, names)) for line in comments("RESULT")]
assert expected, "the test has no RESULT"

flags = []
for source in comments("LINK"):
    library = ["-shared", "-fPIC", Path(__file__).with_name(source), "-o", f"{folder}/libown.so"]
    subprocess.run(
        ["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", f"-Wl,-soname,{folder}/libown.so", *library],
        check=True,
    )
    flags = ["-L", folder, "-lown"]

KERNELS = ["fuse-kernels", "schedule-kernels"]
CPU = ["convert-onnx-to-linalg", *KERNELS]
NNPA = ["device-placement", "partition-by-device", "convert-onnx-to-nnpa", *KERNELS]
WAYS = [(",".join(CPU), 1e-5), (",canonicalize,cse,".join(CPU), 1e-5)]
if "onnx." in text:
    WAYS += [(",".join(NNPA), 1e-2), (",inline,sccp,canonicalize,".join(NNPA), 1e-2), ("onnx-to-llvm", 1e-5)]
else:
    WAYS += [("linalg-generalize-named-ops,linalg-fuse-elementwise-ops", 1e-5)]

for passes, tolerance in WAYS:
    staged = f"{folder}/staged.mlir"
    subprocess.run([*mlir_opt, test, f"--pass-pipeline=builtin.module({passes})", "-o", staged], check=True)
    found = stickler.InferenceSession(staged, flags=flags).run(None, inputs)
    for got, wanted in zip(found, expected, strict=True):
        assert got.shape == wanted.shape, (
            f"after {passes}, a result has shape {got.shape}, not {wanted.shape}"
        )
        np.testing.assert_allclose(got, wanted, tolerance, tolerance, err_msg=f"after {passes}")
