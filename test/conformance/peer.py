"""ONNX Runtime, as the source of expected values."""

from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import onnxruntime

from .harness import Array, Case

FATAL_ONLY = 4


def evaluate(model: onnx.ModelProto, feeds: Sequence[Mapping[str, Array]]) -> list[list[Array]]:
    """The outputs for each feed, with every node run as it is written."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = FATAL_ONLY
    # Threads would not survive the harness's fork.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    return [[np.asarray(output) for output in session.run(None, dict(feed))] for feed in feeds]


def case_against_peer(
    name: str, model: onnx.ModelProto, feeds: Sequence[Mapping[str, Array]], rtol: float, atol: float
) -> Case:
    """Each feed lists the inputs in the model's order."""
    inputs = [list(feed.values()) for feed in feeds]
    return Case(name, model, list(zip(inputs, evaluate(model, feeds), strict=True)), rtol, atol)
