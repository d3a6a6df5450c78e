"""Small networks in each form that ONNX Runtime's quantizers write."""

import logging
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper
from onnxruntime import quantization
from onnxruntime.quantization import QuantFormat, QuantType

from .harness import Array, Case
from .peer import case_against_peer

HEADER = '<ir_version: 8, opset_import: ["" : 17]>'

CONVOLUTIONAL = """
net (float[N, 3, 12, 12] x) => (float[N, 10] y, float[N, 10] logits) {
    a = Conv <pads = [1, 1, 1, 1]> (x, w1, b1)
    b = Relu(a)
    c = Conv <pads = [1, 1, 1, 1], group = 8> (b, w2)
    d = LeakyRelu <alpha = 0.1> (c)
    e = Add(b, d)
    gate = Sigmoid(e)
    f = Mul(e, gate)
    g = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (f)
    h = AveragePool <kernel_shape = [2, 2], strides = [2, 2]> (f)
    i = Concat <axis = 1> (g, h)
    j = GlobalAveragePool(i)
    k = Flatten(j)
    l = MatMul(k, w3)
    logits = Gemm <transB = 1> (l, w4, b4)
    y = Softmax(logits)
}"""
RECURRENT = """
net (float[T, 2, 32] x) => (float[T, 2, 2, 10] y) {
    a = LSTM <hidden_size = 16, direction = "bidirectional"> (x, w, r)
    y = MatMul(a, w5)
}"""
WEIGHTS = {
    "w1": (8, 3, 3, 3),
    "b1": (8,),
    "w2": (8, 1, 3, 3),
    "w3": (16, 12),
    "w4": (10, 12),
    "b4": (10,),
    "w": (2, 64, 32),
    "r": (2, 64, 16),
    "w5": (16, 10),
}

Feeds = list[dict[str, Array]]


class Calibration:
    def __init__(self, feeds: Feeds) -> None:
        self.feeds = iter(feeds)

    def get_next(self) -> dict[str, Array] | None:
        return next(self.feeds, None)


def _static(source: Path, target: Path, feeds: Feeds, **options: Any) -> None:
    quantization.quantize_static(source, target, Calibration(feeds), reduce_range=True, **options)


def _dynamic(source: Path, target: Path, _: Feeds, **options: Any) -> None:
    quantization.quantize_dynamic(source, target, reduce_range=True, **options)


# The weights keep to 7 bits, because ONNX Runtime's byte products saturate on some CPUs.
UNSIGNED = {"activation_type": QuantType.QUInt8}
OPERATORS = partial(_static, quant_format=QuantFormat.QOperator)
FORMS: dict[str, tuple[str, Callable[[Path, Path, Feeds], None]]] = {
    "operators": (CONVOLUTIONAL, partial(OPERATORS, **UNSIGNED)),
    "operators_signed_per_channel": (CONVOLUTIONAL, partial(OPERATORS, per_channel=True)),
    "qdq": (CONVOLUTIONAL, partial(_static, **UNSIGNED)),
    "qdq_signed_per_channel": (CONVOLUTIONAL, partial(_static, per_channel=True)),
    "qdq_16_bit": (
        CONVOLUTIONAL,
        partial(_static, activation_type=QuantType.QUInt16, extra_options={"UseQDQContribOps": True}),
    ),
    "dynamic": (CONVOLUTIONAL, partial(_dynamic, weight_type=QuantType.QUInt8)),
    "dynamic_lstm": (RECURRENT, _dynamic),
    "dynamic_lstm_per_channel": (RECURRENT, partial(_dynamic, per_channel=True)),
}

# Where a value lies on the edge between two steps, either is right.
STEPS_OF_TOLERANCE = 3


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    logging.disable(logging.WARNING)
    for number, (name, (text, quantize)) in enumerate(FORMS.items()):
        if not is_selected(number, name):
            continue
        model, random = onnx.parser.parse_model(HEADER + text), np.random.default_rng(number)
        for weight in sorted({name for node in model.graph.node for name in node.input} & WEIGHTS.keys()):
            values = random.normal(0, 0.25, WEIGHTS[weight]).astype(np.float32)
            model.graph.initializer.append(numpy_helper.from_array(values, weight))
        dims = model.graph.input[0].type.tensor_type.shape.dim
        shapes = [[dim.dim_value or size for dim in dims] for size in [1, 5]]
        feeds: Feeds = [{"x": random.normal(size=shape).astype(np.float32)} for shape in shapes]
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "float.onnx"), Path(folder, "quantized.onnx")
            onnx.save(model, source)
            quantize(source, target, feeds)
            case = case_against_peer(name, onnx.load(target), feeds, rtol=0, atol=0)
        widest = max(float(np.ptp(output)) for _, outputs in case.runs for output in outputs)
        case.atol = STEPS_OF_TOLERANCE * widest / 255
        yield case
