"""Copies a model with its samples' shapes, and in an opset that IREE takes. This is not timed.

usage: prepare_for_iree.py MODEL_FOLDER OUT.onnx
"""

import sys
from pathlib import Path

import onnx
from engines import sample_inputs
from onnx import version_converter

OLDEST_OPSET = 17


def main(folder: Path, output: Path) -> None:
    model = onnx.load(folder / "model.onnx")
    # IREE does its best with static shapes.
    for tensor, sample in zip(model.graph.input, sample_inputs(folder), strict=False):
        for dim, size in zip(tensor.type.tensor_type.shape.dim, sample.shape, strict=True):
            dim.dim_value = size
    del model.graph.value_info[:]
    for tensor in model.graph.output:
        for dim in tensor.type.tensor_type.shape.dim:
            dim.ClearField("dim_param")
    if any(not opset.domain and opset.version < OLDEST_OPSET for opset in model.opset_import):
        model = version_converter.convert_version(model, OLDEST_OPSET)
    onnx.save(model, output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
