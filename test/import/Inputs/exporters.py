"""Files as exporters write them compile, and give the right numbers."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper, parser
from running import normal, run

HEADER = '<ir_version: 10, opset_import: ["": 17, "local": 1]>'


def every_way_to_store_data():
    types = [np.float16, np.float32, np.float64, np.bool_, np.int8, np.int16, np.int32, np.int64]
    arrays = [
        np.array([-3, 0, 100]).astype(dtype) for dtype in [*types, np.uint8, np.uint16, np.uint32, np.uint64]
    ]
    element = helper.np_dtype_to_tensor_dtype
    tensors = [helper.make_tensor(f"typed{n}", element(a.dtype), a.shape, a) for n, a in enumerate(arrays)]
    tensors += [numpy_helper.from_array(a, f"raw{n}") for n, a in enumerate(arrays)]
    values = numpy_helper.from_array(np.float32([5, 7]), "sparse")
    sparse = helper.make_sparse_tensor(values, numpy_helper.from_array(np.int64([[0, 1], [1, 2]])), [2, 3])
    outputs = [helper.make_empty_tensor_value_info(tensor.name) for tensor in [*tensors, values]]
    graph = helper.make_graph([], "data", [], outputs, tensors, sparse_initializer=[sparse])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), "data.onnx")
    expected = [*arrays, *arrays, np.float32([[0, 5, 0], [0, 0, 7]])]
    for found, wanted in zip(run("data.onnx"), expected, strict=True):
        np.testing.assert_array_equal(found, wanted, strict=True)


def untidy_model_with_external_data():
    model = parser.parse_model(f"""{HEADER}
        model (float[a, 40] x, float[b, 1] shift, float[40, 30] w) => (float[7, 7] y) <float[9] product> {{
          product = local.Dense(x, w)
          capped = local.Cap(product, "", top)
          y = Add(capped, shift)
        }}
        <domain: "local", opset_import: ["": 17]> Dense (x, w) => (y) {{ y = MatMul(x, w) }}
        <domain: "local", opset_import: ["": 17]> Cap (x, low, high) => (y) {{ y = Clip(x, low, high) }}""")
    # Cut at its comma or colon, each name would be the other, and the inputs would have to agree.
    for declared, name in zip(model.graph.input, ['n,0:"größe" + 1', "n,0:%2C\n"], strict=False):
        declared.type.tensor_type.shape.dim[0].dim_param = name
    x, shift, w = normal(3, 40), normal(1, 1), normal(40, 30)
    Path("weights").mkdir()
    Path("weights/all.bin").write_bytes(b"odd" + w.tobytes())
    place = [{"key": "location", "value": "weights/all.bin"}, {"key": "offset", "value": "3"}]
    model.graph.initializer.add(
        name="w",
        data_type=TensorProto.FLOAT,
        dims=w.shape,
        data_location=TensorProto.EXTERNAL,
        external_data=place,
    )
    model.graph.initializer.append(numpy_helper.from_array(np.float32(2), "top"))
    Path("untidy.onnx").write_bytes(model.SerializeToString())
    np.testing.assert_allclose(run("untidy.onnx", x, shift)[0], np.minimum(x @ w, 2) + shift, atol=1e-4)


every_way_to_store_data()
untidy_model_with_external_data()
