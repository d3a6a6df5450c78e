"""Compiles and runs a model with gigabytes of external weights, and reports the memory that takes."""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
from measure import run_command
from onnx import TensorProto, helper

WIDTH = 4096
LAYER_BYTES = WIDTH * WIDTH * 4
MOST_MEMORY_OVER_WEIGHTS = 1.5
LARGEST_ERROR = 1e-3


def write_model(folder: Path, layers: int) -> npt.NDArray[np.float32]:
    """Writes a stack of dense layers and its input, one layer in memory at a time. Returns its output."""
    random = np.random.default_rng(0)
    x = random.standard_normal((1, WIDTH), np.float32)
    np.save(folder / "input.npy", x)
    graph = helper.make_graph([], "stack", [], [])
    graph.input.append(helper.make_tensor_value_info("x0", TensorProto.FLOAT, x.shape))
    graph.output.append(helper.make_tensor_value_info(f"x{layers}", TensorProto.FLOAT, x.shape))
    with (folder / "weights").open("wb") as file:
        for layer in range(layers):
            tensor = graph.initializer.add(name=f"w{layer}", data_type=TensorProto.FLOAT, dims=[WIDTH, WIDTH])
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in {"location": "weights", "offset": file.tell(), "length": LAYER_BYTES}.items():
                tensor.external_data.add(key=key, value=str(value))
            graph.node.append(helper.make_node("MatMul", [f"x{layer}", tensor.name], [f"x{layer + 1}"]))
            weights = random.standard_normal((WIDTH, WIDTH), np.float32)
            weights /= WIDTH**0.5
            weights.tofile(file)
            x = x @ weights
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)])
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    return x


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stickler", default="target/release/stickler")
    parser.add_argument("--layers", type=int, default=38, help="of 64 MiB each; 38 make 2.55 GB")
    parser.add_argument("flags", nargs="*", help="compile flags, after --")
    arguments = parser.parse_args()
    weight_bytes = arguments.layers * LAYER_BYTES
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expected = write_model(folder, arguments.layers)
        steps = {
            "compile": [f"{name}/model.onnx", *arguments.flags],
            "run": [f"{name}/model.so", "--input", f"{name}/input.npy", "--output-dir", name],
        }
        costs = {step: run_command([arguments.stickler, step, *words]) for step, words in steps.items()}
        error = abs(np.load(folder / "output_0.npy") - expected).max() / abs(expected).max()

    print(f"weights: {weight_bytes / 1e9:.2f} GB")
    for step, cost in costs.items():
        share = cost.peak_bytes / weight_bytes
        print(f"{step}: {cost.seconds:.1f} s, {cost.peak_bytes / 1e9:.2f} GB, {share:.2f} times the weights")
    print(f"largest error against NumPy: {error:.1e} of the largest output")
    fits = all(cost.peak_bytes <= MOST_MEMORY_OVER_WEIGHTS * weight_bytes for cost in costs.values())
    return 0 if fits and error < LARGEST_ERROR else 1


if __name__ == "__main__":
    sys.exit(main())
