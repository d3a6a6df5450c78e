"""Counts the instructions that products take on other CPUs, under QEMU. A count is not a time."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np
import onnx
from counting import chosen_stickler, trace
from engines import ROOT
from exporting import Array
from onnx import helper, numpy_helper
from results import table

DEPTH, COLUMNS, BLOCK = 256, 192, 32
ROWS = [1, 48]
CPUS = {
    "z14": "s390x",
    "z15": "s390x",
    "generic": "aarch64",
    "neoverse-n1": "aarch64",
    "neoverse-v1": "aarch64",
}

random = np.random.default_rng(0)


def product(kind: str, element: int, result: int, *weights: Array, **attributes: int) -> onnx.ModelProto:
    constants = [numpy_helper.from_array(array, f"w{number}") for number, array in enumerate(weights)]
    domain = "com.microsoft" if kind == "MatMulNBits" else ""
    node = helper.make_node(kind, ["x", *(constant.name for constant in constants)], ["y"], domain=domain)
    node.attribute.extend(helper.make_attribute(*pair) for pair in attributes.items())
    x = helper.make_tensor_value_info("x", element, ["rows", DEPTH])
    y = helper.make_tensor_value_info("y", result, ["rows", COLUMNS])
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(helper.make_graph([node], kind, [x], [y], constants), opset_imports=opsets)


def floats(*shape: int) -> Array:
    return random.standard_normal(shape, dtype=np.float32)


def four_bits() -> onnx.ModelProto:
    codes = random.integers(0, 256, (COLUMNS, DEPTH // BLOCK, BLOCK // 2), dtype=np.uint8)
    sizes = {"K": DEPTH, "N": COLUMNS, "block_size": BLOCK, "accuracy_level": 4}
    return product("MatMulNBits", FLOAT, FLOAT, codes, floats(COLUMNS, DEPTH // BLOCK), **sizes)


FLOAT, UINT8, INT32 = onnx.TensorProto.FLOAT, onnx.TensorProto.UINT8, onnx.TensorProto.INT32
PRODUCTS: dict[str, Callable[[], onnx.ModelProto]] = {
    "f32": lambda: product("MatMul", FLOAT, FLOAT, floats(DEPTH, COLUMNS)),
    "int8": lambda: product(
        "MatMulInteger", UINT8, INT32, random.integers(-128, 128, (DEPTH, COLUMNS), np.int8)
    ),
    "4-bit": four_bits,
}


def count(work: Path, architecture: str, element: int, rows: int) -> int:
    """Those of the whole client."""
    order: Literal[">", "<"] = ">" if architecture == "s390x" else "<"
    data = np.ones((rows, DEPTH), helper.tensor_dtype_to_np_dtype(element).newbyteorder(order))
    tensor = np.array([element, 2, rows, DEPTH], f"{order}i8").tobytes() + data.tobytes()
    return trace(architecture, work, tensor).count(b"\n")


def measure(model: onnx.ModelProto, cpu: str, stickler: str, work: Path) -> list[float]:
    """Multiply-adds for each instruction, for each of ROWS."""
    architecture, element = CPUS[cpu], model.graph.input[0].type.tensor_type.elem_type
    onnx.save(model, work / "model.onnx")
    flags = [f"--mtriple={architecture}-linux-gnu", f"--mcpu={cpu}"]
    subprocess.run([stickler, "model.onnx", *flags], cwd=work, check=True)
    sources = [f"-I{ROOT}/runtime/include", f"{ROOT}/test/cpu/Inputs/client.c", "./model.so"]
    subprocess.run([f"{architecture}-linux-gnu-gcc", *sources, "-o", "client"], cwd=work, check=True)
    idle = count(work, architecture, element, 0)
    return [rows * DEPTH * COLUMNS / (count(work, architecture, element, rows) - idle) for rows in ROWS]


def main() -> None:
    stickler = chosen_stickler(__doc__)
    rows = []
    with tempfile.TemporaryDirectory() as work:
        for cpu in CPUS:
            rates = [measure(model(), cpu, stickler, Path(work)) for model in PRODUCTS.values()]
            rows.append([cpu, *(" / ".join(f"{rate:.1f}" for rate in pair) for pair in rates)])
    print(f"Multiply-adds for each instruction, with {' / '.join(map(str, ROWS))} rows:\n")
    print(table(["CPU", *PRODUCTS], rows))


if __name__ == "__main__":
    main()
