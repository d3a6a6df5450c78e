"""Runs a model node by node in ONNX Runtime, for its expected outputs and its count of operations.

usage: reference.py MODEL_FOLDER OUT.npz
"""

import json
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from engines import load_onnxruntime, sample_inputs


def operations(node: dict[str, Any]) -> int:
    """Two for each multiply-add of a matrix product or a convolution. Other ops count nothing."""

    def shape(side: str, position: int) -> list[int]:
        (dims,) = node[f"{side}_type_shape"][position].values()
        return list(dims)

    if node.get("op_name") in ("MatMul", "MatMulInteger", "QLinearMatMul"):
        return 2 * math.prod(shape("output", 0)) * shape("input", 0)[-1]
    if node.get("op_name") == "Gemm":
        return 2 * math.prod(shape("input", 0)) * shape("output", 0)[1]
    if node.get("op_name") in ("Conv", "ConvInteger"):
        return 2 * math.prod(shape("output", 0)) * math.prod(shape("input", 1)[1:])
    return 0


def main(folder: Path, result: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_profiling, options.profile_file_prefix = True, f"{scratch}/profile"
        # Packed weights would be missing from the profile's shapes.
        options.add_session_config_entry("session.disable_prepacking", "1")
        outputs = load_onnxruntime(folder / "model.onnx", 1, options)(sample_inputs(folder))
        events = json.loads(next(Path(scratch).iterdir()).read_text())
    nodes = [event["args"] for event in events if event["name"].endswith("_kernel_time")]
    np.savez(result, *outputs, operations=sum(map(operations, nodes)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
