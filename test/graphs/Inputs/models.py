"""Compiles models that are written as text, and compares them with ONNX Runtime."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import stickler

onnxruntime.set_default_logger_severity(4)

Feed = dict[str, Any]
NNPA = ["--maccel=NNPA", "--march=z17", "--nnpa-placement-heuristic=QualifyingOps"]
_random = np.random.default_rng(0)


def floats(*shape: int) -> Any:
    return _random.standard_normal(shape, np.float32)


def parse(text: str) -> onnx.ModelProto:
    """An output that is declared as a scalar is left without a shape."""
    model = onnx.parser.parse_model('<ir_version: 10, opset_import: ["" : 21]>' + text)
    for output in model.graph.output:
        if output.type.HasField("tensor_type") and not output.type.tensor_type.shape.dim:
            output.type.tensor_type.ClearField("shape")
    return model


class Model:
    def __init__(self, text: str, flags: Sequence[str] = (), through: str | None = None) -> None:
        """`through` is a flag that saves IR, which is then compiled in place of the model."""
        model = parse(text)
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self.peer = onnxruntime.InferenceSession(model.SerializeToString(), options)
        self.share = 1e-2 if "--maccel=NNPA" in flags else 2e-5
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.onnx")
            onnx.save(model, path)
            if through:
                subprocess.run(["stickler", path, through, *flags], check=True)
                path = path.with_suffix(".onnx.mlir")
            self.session = stickler.InferenceSession(path, flags=list(flags))

    def agrees(self, **given: Any) -> None:
        feed = {name: np.asarray(value) for name, value in given.items()}
        results = zip(self.session.run(None, feed), self.peer.run(None, feed), strict=True)
        for output, (found, wanted) in zip(self.peer.get_outputs(), results, strict=True):
            label = f"{output.name} for { ({name: value.shape or value for name, value in feed.items()}) }"
            assert (found.shape, found.dtype) == (wanted.shape, wanted.dtype), (
                label,
                found.shape,
                wanted.shape,
            )
            bound = self.share * np.abs(wanted).max(initial=1) if wanted.dtype.kind == "f" else 0
            np.testing.assert_allclose(found, wanted, rtol=0, atol=bound, err_msg=label)

    def fails(self, message: str, **given: Any) -> None:
        try:
            self.session.run(None, {name: np.asarray(value) for name, value in given.items()})
        except stickler.SticklerError as error:
            assert message in str(error), error
        else:
            raise AssertionError(f"expected the error: {message}")


def refused(text: str, message: str) -> None:
    try:
        stickler.InferenceSession(parse(text))
    except stickler.CompileError as error:
        assert message in str(error), error
    else:
        raise AssertionError(f"expected the refusal: {message}")
