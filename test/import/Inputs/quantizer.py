"""Each form that ONNX Runtime's quantizer writes gives ONNX Runtime's own results."""

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper, parser
from onnxruntime.quantization import (
    CalibrationDataReader,
    QuantFormat,
    QuantType,
    quantize_dynamic,
    quantize_static,
)
from running import normal, run


class Calibration(CalibrationDataReader):
    def __init__(self, x):
        self.batches = iter([{"x": x}])

    def get_next(self):
        return next(self.batches, None)


def save(text, **shapes):
    model = parser.parse_model(f'<ir_version: 10, opset_import: ["": 17]> {text}')
    weights = (numpy_helper.from_array(normal(*shape) / 4, name) for name, shape in shapes.items())
    model.graph.initializer.extend(weights)
    onnx.save(model, "float.onnx")


def compare(path, x, ops, tolerance):
    """`tolerance` is a share of each output's largest value."""
    assert ops <= {node.op_type for node in onnx.load(path).graph.node}
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    expected = onnxruntime.InferenceSession(path, options).run(None, {"x": x})
    for found, wanted in zip(run(path, x), expected, strict=True):
        np.testing.assert_allclose(found, wanted, atol=tolerance * abs(wanted).max(), err_msg=path)


save(
    """model (float[2, 2, 6, 6] x) => (float[2, 3] scores, float[2, 3] y)
      <int64[2] matrix = {2, 4}, bool[2, 3] mask = {1, 0, 1, 0, 0, 1}> {
      image = Conv<pads = [1, 1, 1, 1]>(x, kernel, bias)
      sum = Add(image, x)
      gate = Sigmoid(sum)
      gated = Mul(sum, gate)
      leaky = LeakyRelu<alpha = 0.3>(sum)
      both = Concat<axis = 1>(gated, leaky)
      small = AveragePool<kernel_shape = [2, 2], strides = [3, 3]>(both)
      mean = GlobalAveragePool(small)
      flat = Reshape(mean, matrix)
      left = Gemm<transB = 1, alpha = 0.5>(flat, rows, offsets)
      right = MatMul(flat, columns)
      scores = Where(mask, left, right)
      y = Softmax(scores)
    }""",
    kernel=(2, 2, 3, 3),
    bias=(2,),
    rows=(3, 4),
    offsets=(3,),
    columns=(4, 3),
)
x = normal(2, 2, 6, 6)
STEP = 2 / 255
quantize_dynamic("float.onnx", "dynamic.onnx", weight_type=QuantType.QUInt8)
compare("dynamic.onnx", x, {"ConvInteger", "MatMulInteger"}, STEP)
quantize_static("float.onnx", "qdq.onnx", Calibration(x), per_channel=True)
compare("qdq.onnx", x, {"QuantizeLinear"}, STEP)
forced = {"ForceQuantizeNoInputCheck": True}
quantize_static(
    "float.onnx",
    "operators.onnx",
    Calibration(x),
    QuantFormat.QOperator,
    per_channel=True,
    extra_options=forced,
)
operators = "Add AveragePool Concat Conv GlobalAveragePool LeakyRelu MatMul Mul Sigmoid Softmax Where"
compare("operators.onnx", x, {"QGemm", *(f"QLinear{name}" for name in operators.split())}, STEP)

save(
    """model (float[4, 1, 3] x) => (float[4, 2, 1, 2] y) {
      y = LSTM<hidden_size = 2, direction = "bidirectional">(x, w, r)
    }""",
    w=(2, 8, 3),
    r=(2, 8, 2),
)
quantize_dynamic("float.onnx", "lstm.onnx", per_channel=True, reduce_range=True)
# ONNX Runtime also rounds the activations.
compare("lstm.onnx", normal(4, 1, 3), {"DynamicQuantizeLSTM"}, 2 * STEP)
