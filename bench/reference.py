"""Runs a model node by node in ONNX Runtime, for its expected outputs and how much work it is.

usage: reference.py MODEL_FOLDER OUT.npz
"""

import json
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from engines import load_onnxruntime, sample_inputs


def operations(node: dict[str, Any]) -> int:
    """Two for each multiply-add of a matrix product or a convolution. Other ops count nothing."""

    def shape(side: str, position: int) -> list[int]:
        (dims,) = node[f"{side}_type_shape"][position].values()
        return list(dims)

    if node.get("op_name") in ("MatMul", "MatMulInteger", "QLinearMatMul", "MatMulNBits"):
        return 2 * math.prod(shape("output", 0)) * shape("input", 0)[-1]
    if node.get("op_name") == "Gemm":
        return 2 * math.prod(shape("input", 0)) * shape("output", 0)[1]
    if node.get("op_name") in ("Conv", "ConvInteger"):
        return 2 * math.prod(shape("output", 0)) * math.prod(shape("input", 1)[1:])
    return 0


def weight_bytes(node: dict[str, Any]) -> int:
    """The weights that a node reads. A Gather reads next to nothing of its table."""
    return 0 if node["op_name"].startswith("Gather") else int(node["parameter_size"])


def with_unsigned_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """The same products. Without VNNI, ONNX Runtime saturates those of unsigned by signed bytes."""
    products = [node for node in model.graph.node if node.op_type == "MatMulInteger" and len(node.input) == 4]
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    pairs = [{node.input[1], node.input[3]} for node in products]
    for name in set().union(*(pair for pair in pairs if pair <= constants.keys())):
        if constants[name].data_type == onnx.TensorProto.INT8:
            shifted = onnx.numpy_helper.to_array(constants[name]).view(np.uint8) ^ np.uint8(128)
            constants[name].CopyFrom(onnx.numpy_helper.from_array(np.asarray(shifted), name))
    return model


def main(folder: Path, result: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_profiling, options.profile_file_prefix = True, f"{scratch}/profile"
        # Packed weights would be missing from the profile's shapes.
        options.add_session_config_entry("session.disable_prepacking", "1")
        inputs = sample_inputs(folder)
        model = Path(scratch, "model.onnx")
        onnx.save(with_unsigned_weights(onnx.load(folder / "model.onnx")), model, save_as_external_data=True)
        outputs = load_onnxruntime(model, 1, options)(inputs)
        events = json.loads(next(Path(scratch).glob("profile*")).read_text())
    nodes = [event["args"] for event in events if event["name"].endswith("_kernel_time")]
    bytes_read = sum(map(weight_bytes, nodes)) + sum(array.nbytes for array in inputs)
    np.savez(result, *outputs, operations=sum(map(operations, nodes)), bytes_read=bytes_read)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
