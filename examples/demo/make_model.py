"""Writes a LeNet with random weights as FOLDER/model.onnx, and an image as FOLDER/input.npy.

usage: make_model.py FOLDER
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

IMAGE = (1, 1, 28, 28)
POOL = {"kernel_shape": [2, 2], "strides": [2, 2]}

# Each layer's name, op, shapes of weights, and attributes.
LAYERS: list[tuple[str, str, list[tuple[int, ...]], dict[str, Any]]] = [
    ("conv1", "Conv", [(8, 1, 5, 5), (8,)], {}),
    ("relu1", "Relu", [], {}),
    ("pool1", "MaxPool", [], POOL),
    ("conv2", "Conv", [(16, 8, 5, 5), (16,)], {}),
    ("relu2", "Relu", [], {}),
    ("pool2", "MaxPool", [], POOL),
    ("flatten", "Flatten", [], {}),
    ("dense", "Gemm", [(256, 64), (64,)], {}),
    ("relu3", "Relu", [], {}),
    ("head/dense", "Gemm", [(64, 10), (10,)], {}),
    ("head/softmax", "Softmax", [], {}),
]


def main(folder: Path) -> None:
    random = np.random.default_rng(0)
    nodes, weights, latest = [], [], "image"
    for name, op, shapes, attributes in LAYERS:
        own = [
            numpy_helper.from_array(random.normal(0, 0.1, shape).astype(np.float32), f"{name}.{position}")
            for position, shape in enumerate(shapes)
        ]
        nodes.append(helper.make_node(op, [latest, *(one.name for one in own)], [name], name, **attributes))
        weights += own
        latest = name
    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, IMAGE)
    probabilities = helper.make_tensor_value_info(latest, TensorProto.FLOAT, (1, 10))
    graph = helper.make_graph(nodes, "lenet", [image], [probabilities], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / "model.onnx")
    np.save(folder / "input.npy", random.random(IMAGE, np.float32))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
