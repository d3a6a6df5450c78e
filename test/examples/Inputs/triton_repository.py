"""Builds a model repository for Triton, and has ./client serve it.

Usage: triton_repository.py ROOT SKEW. The expected values come from NumPy and ONNX Runtime.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]
MOST_AXES = 4
# Each type that the backend can serve: in a config, in a signature, and in NumPy.
TYPES = {
    "TYPE_BOOL": ("i1", "bool"),
    **{f"TYPE_INT{bits}": (f"i{bits}", f"int{bits}") for bits in [8, 16, 32, 64]},
    **{f"TYPE_UINT{bits}": (f"ui{bits}", f"uint{bits}") for bits in [8, 16, 32, 64]},
    **{f"TYPE_FP{bits}": (f"f{bits}", f"float{bits}") for bits in [32, 64]},
}


class Port(NamedTuple):
    name: str
    data_type: str
    dims: list[int]


class Served(NamedTuple):
    version: str
    source: Path
    config: str
    inputs: Arrays
    expected: Arrays
    flags: tuple[str, ...] = ()


def ports(config: str, role: str) -> list[Port]:
    """The config's inputs or outputs, with the batch axis if it has one."""
    (batch_size,) = re.findall(r"^max_batch_size: (\d+)$", config, re.MULTILINE)
    (entries,) = re.findall(rf"^{role} \[(.*)\]$", config, re.MULTILINE)
    fields = re.findall(r'\{ name: "(.*?)", data_type: (\w+), dims: (\[.*?\]) \}', entries)
    batch = [-1] if int(batch_size) > 0 else []
    return [Port(name, data_type, batch + json.loads(dims)) for name, data_type, dims in fields]


def mismatch(config: str, signatures: dict[str, list[dict[str, Any]]]) -> str | None:
    """Why the backend would refuse to load the model. Tensors are paired by position."""
    for role, signature in signatures.items():
        if len(signature) != len(ports(config, role)):
            return "count"
        for entry, port in zip(signature, ports(config, role), strict=True):
            if entry["name"] != port.name:
                return "name"
            if entry["type"] != TYPES[port.data_type][0]:
                return "type"
            if len(entry["dims"]) != len(port.dims):
                return "rank"
            if any(ours not in (-1, theirs) for ours, theirs in zip(entry["dims"], port.dims, strict=True)):
                return "shape"
    return None


def config_of(inputs: list[Port], outputs: list[Port]) -> str:
    def listed(entries: list[Port]) -> str:
        return ", ".join(f'{{ name: "{p.name}", data_type: {p.data_type}, dims: {p.dims} }}' for p in entries)

    return f"max_batch_size: 8\ninput [{listed(inputs)}]\noutput [{listed(outputs)}]\n"


def write(name: str, text: str) -> Path:
    Path(name).write_text(text)
    return Path(name)


def write_graph(name: str, graph: str) -> Path:
    return write(f"{name}.onnxtext", f'<ir_version: 10, opset_import: ["": 18]>\n{name} {graph}')


def perceptrons(root: Path) -> list[Served]:
    """The example, and a second version of it that has Neg for Relu."""
    first = root / "examples/perceptron.mlir"
    second = write("second.mlir", first.read_text().replace("onnx.Relu", "onnx.Neg"))
    config = (root / "examples/triton/perceptron/config.pbtxt").read_text()
    assert '\nbackend: "onnxmlir"\n' in config
    x = np.random.default_rng(0).standard_normal((8, 4), dtype=np.float32)
    hidden = x @ np.array([[1, 0, -1], [0, 1, 0.5], [2, -1, 0], [0.5, 0.5, 1]]) + [1, -2, 0]
    v = np.array([[1, -1], [2, 0.5], [0.5, 1]])
    return [
        Served("perceptron/1", first, config, [x], [(np.maximum(hidden, 0) @ v).astype(np.float32)]),
        Served("perceptron/2", second, config, [x], [(-hidden @ v).astype(np.float32)]),
    ]


def lenet(root: Path) -> Served:
    """Large enough to start the library's threads, which must end when it is unloaded."""
    subprocess.run([sys.executable, root / "examples/demo/make_model.py", "."], check=True)
    reference = onnxruntime.InferenceSession("model.onnx")
    images = np.random.default_rng(1).random((3, 1, 28, 28), dtype=np.float32)
    scores = np.concatenate([reference.run(None, {"image": image[None]})[0] for image in images])
    output = Port(reference.get_outputs()[0].name, "TYPE_FP32", [10])
    config = config_of([Port("image", "TYPE_FP32", [1, 28, 28])], [output])
    flags = ("--shapeInformation=0:-1x1x28x28",)
    return Served("lenet/1", Path("model.onnx"), config, [images], [scores], flags)


def every_type() -> Served:
    inputs = [(np.arange(-6, 6).reshape(2, 2, 3) * 21).astype(dtype) for _, dtype in TYPES.values()]
    codes = [onnx.helper.np_dtype_to_tensor_dtype(array.dtype) for array in inputs]
    names = [onnx.TensorProto.DataType.Name(code).lower() for code in codes]
    arguments = ", ".join(f"{name}[N, 2, 3] x{index}" for index, name in enumerate(names))
    results = ", ".join(f"{name}[N, 3, 2] y{index}" for index, name in enumerate(names))
    nodes = "\n".join(f"y{index} = Transpose<perm = [0, 2, 1]>(x{index})" for index in range(len(names)))
    config = config_of(
        [Port(f"x{index}", data_type, [2, 3]) for index, data_type in enumerate(TYPES)],
        [Port(f"y{index}", data_type, [3, 2]) for index, data_type in enumerate(TYPES)],
    )
    source = write_graph("types", f"({arguments}) => ({results}) {{ {nodes} }}")
    return Served("types/1", source, config, inputs, [array.transpose(0, 2, 1) for array in inputs])


def failing() -> Served:
    graph = "(int64[N, 1] x) => (float[N, 1] y) <float[2] w = {3, 4}> { [pick] y = Gather(w, x) }"
    config = config_of([Port("x", "TYPE_INT64", [1])], [Port("y", "TYPE_FP32", [1])])
    return Served("lookup/1", write_graph("lookup", graph), config, [np.array([[7]])], [])


def encode(arrays: Arrays) -> bytes:
    parts = [np.int64(len(arrays)).tobytes()]
    for array in arrays:
        shape = [*array.shape, *[0] * (MOST_AXES - array.ndim)]
        header = [onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.ndim, *shape, array.nbytes]
        parts += [np.array(header, np.int64).tobytes(), array.tobytes()]
    return b"".join(parts)


def build(model: Served) -> list[Path]:
    folder = Path("models", model.version)
    folder.mkdir(parents=True)
    subprocess.run(["stickler", "compile", model.source, "-o", folder / "model", *model.flags], check=True)
    (folder / "batch").write_bytes(encode(model.inputs) + encode(model.expected))
    return [folder / "model.so", folder / "batch"]


def main(root: Path, skew: str) -> None:
    models = [lenet(root), *perceptrons(root), every_type(), failing()]
    paths = [path for model in models for path in build(model)]
    printed = subprocess.run(["./client", skew, *paths], check=True, stdout=subprocess.PIPE, text=True).stdout
    signatures = [json.loads(line) for line in printed.splitlines()]
    for model, signature in zip(models, signatures, strict=True):
        print(f"{model.version}: {mismatch(model.config, signature) or 'loads'}")

    edits = [
        ("input [{", "input [("),
        ('"y"', '"z"'),
        ("FP32", "FP64"),
        ("size: 8", "size: 0"),
        ("[4]", "[-1]"),
    ]
    print("edited:", *(mismatch(models[1].config.replace(*edit), signatures[1]) for edit in edits))


main(Path(sys.argv[1]), sys.argv[2])
