"""Builds a model of many small graphs, so that it is compiled once, and compares it with ONNX Runtime."""

import platform

import numpy as np
import onnx
import onnxruntime
import stickler
from onnx import helper, numpy_helper

onnxruntime.set_default_logger_severity(4)

# The host, a CPU without masks, and one without fused multiply-add.
TARGETS = [[]] + ([["--march=x86-64-v3"], ["--march=x86-64"]] if platform.machine() == "x86_64" else [])


class Graph:
    def __init__(self):
        self.random = np.random.default_rng(0)
        self.nodes, self.inputs, self.weights, self.outputs, self.feed = [], [], [], {}, {}

    def sample(self, shape, dtype):
        if np.issubdtype(dtype, np.integer):
            limits = np.iinfo(dtype if np.dtype(dtype).itemsize == 1 else np.int8)
            return self.random.integers(limits.min, limits.max, shape, endpoint=True).astype(dtype)
        return self.random.standard_normal(shape).astype(dtype)

    def input(self, *shape, dtype=np.float32):
        """A size given as text, such as "7", is dynamic and has that value in the run."""
        name = f"x{len(self.inputs)}"
        self.feed[name] = self.sample([int(size) for size in shape], dtype)
        dims = [f"n{size}" if isinstance(size, str) else size for size in shape]
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.inputs.append(helper.make_tensor_value_info(name, element, dims))
        return name

    def weight(self, *shape, dtype=np.float32):
        return self.constant(self.sample(shape, dtype))

    def constant(self, value):
        self.weights.append(numpy_helper.from_array(np.asarray(value), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def op(self, kind, *inputs, **attributes):
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], name, **attributes))
        return name

    def expect(self, label, value):
        self.outputs[value] = label

    def model(self):
        outputs = [helper.make_empty_tensor_value_info(name) for name in self.outputs]
        graph = helper.make_graph(self.nodes, "cases", self.inputs, outputs, self.weights)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=10, opset_imports=opsets)
        return onnx.shape_inference.infer_shapes(model)

    def check(self, targets=TARGETS):
        for flags in targets:
            compare(self.model(), [self.feed], flags, list(self.outputs.values()))


def compare(model, feeds, flags=(), labels=None):
    check_session(stickler.InferenceSession(model, flags=flags), model, feeds, flags, labels)


def check_session(session, model, feeds, variant, labels=None):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    peer = onnxruntime.InferenceSession(model.SerializeToString(), options)
    labels = labels or [output.name for output in model.graph.output]
    for feed in feeds:
        for label, found, wanted in zip(labels, session.run(None, feed), peer.run(None, feed), strict=True):
            assert (found.shape, found.dtype) == (wanted.shape, wanted.dtype), (label, variant, found.shape)
            share = {np.float16: 2e-3, np.float32: 2e-5, np.float64: 1e-12}.get(wanted.dtype.type, 0)
            bound = share * np.abs(np.nan_to_num(wanted.astype(np.float64))).max(initial=0)
            np.testing.assert_allclose(found, wanted, rtol=0, atol=bound, err_msg=f"{label} {variant}")
