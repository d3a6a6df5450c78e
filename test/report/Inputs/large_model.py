"""Writes a chain that changes device at every node, and whose first names look like markup."""

import sys

import onnx
from onnx import TensorProto, helper

COUNT = 3400
names = ["</script><img src=x onerror=alert(1)>", "<!--<script>{data}&amp;", "\x1b[2J\n\x9b\u202e層"]
names += [f"layer.{index}" for index in range(len(names), COUNT)]
nodes = [
    helper.make_node(["Tanh", "Sin"][index % 2], [f"v{index}"], [f"v{index + 1}"], name)
    for index, name in enumerate(names)
]
first, last = (helper.make_tensor_value_info(f"v{index}", TensorProto.FLOAT, [4]) for index in (0, COUNT))
graph = helper.make_graph(nodes, "chain", [first], [last])
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), sys.argv[1])
