"""What ONNX prints of a model imports to the same IR as its binary file. Takes every Nth node test."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from conformance import node
from google.protobuf import json_format
from onnx import helper, numpy_helper, parser, printer


def imported(path):
    ran = subprocess.run(["stickler", "--EmitONNXBasic", path, "-o", "ir"], capture_output=True, text=True)
    return Path("ir.onnx.mlir").read_text() if ran.returncode == 0 else ran.stderr.replace(path, "")


def binary(model):
    Path("m.onnx").write_bytes(model.SerializeToString())
    return imported("m.onnx")


def check(name, model):
    expected = binary(model)
    assert expected.startswith("module"), (name, expected)
    onnx.save(model, "m.json")
    assert imported("m.json") == expected, name
    Path("m.onnxtext").write_text(text := printer.to_text(model))
    found = imported("m.onnxtext")
    if found != expected and "found '...'" not in found:
        # The printer leaves out some things, such as the types in a function.
        assert found == binary(parser.parse_model(text)), (name, found)
        print("printed in part:", name)


def with_weights(arrays, is_raw):
    names = [f'layer.{n} "größe" \\' for n in range(len(arrays))]
    tensors = [
        numpy_helper.from_array(array, name)
        if is_raw
        else helper.make_tensor(
            name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape, array.ravel()
        )
        for name, array in zip(names, arrays, strict=True)
    ]
    outputs = [helper.make_tensor_value_info(tensor.name, tensor.data_type, None) for tensor in tensors]
    return helper.make_model(helper.make_graph([], "not a name", [], outputs, tensors))


def extremes(dtype):
    if np.issubdtype(dtype, np.integer):
        return np.array([np.iinfo(dtype).min, np.iinfo(dtype).max], dtype)
    info = np.finfo(dtype)
    edges = [info.min, info.max, info.smallest_subnormal, -0.0, np.inf, -np.inf, np.nan]
    return np.array([*edges, *np.random.default_rng(0).standard_normal(200)], dtype)


arrays = [extremes(np.dtype(code)) for code in "bBhHiIqQefd"]
arrays += [np.array(True), np.zeros((0, 3), np.float32)]
check("typed data", with_weights(arrays, is_raw=False))
check("raw data", with_weights(arrays, is_raw=True))
check("strings", with_weights([np.array(["", "a\nb", "// é"], object)], is_raw=True))
external = with_weights(arrays, is_raw=True)
onnx.save(external, "m.onnx", save_as_external_data=True, location="weights", size_threshold=100)
check("external data", external)

# The spellings that people write and the printer does not.
TERSE = """
<ir_version: 10, opset_import: ["": 18, "my.own": 1], doc_string: "#", metadata_props: ["k": "v"]>
terse (float[N, ?, "a b"] x, bool flag, float high = {6}) => (float[] y, z) <int64[1] axes = {0}, float[] a> {
  a = Clip(x, , high)  # no lower bound
  ["a/b"] b, = my.own.Scaled:twice(a,) <by = 2.5e0>
  c = my.own.Unknown<list = [1, 2], mixed = [1.5, 2], none: ints = [], words = ["a"],
    kind = float[2], whole: float = 1>()
  y = If(flag) <then_branch = one => (r) { r = Neg(b) }, else_branch = other () => (r) { r = Abs(b) }>
  z = Constant<value = float[2] named = {-INF, 1.}>()
}
<domain: "my.own", overload: "twice", opset_import: ["": 18]>
Scaled <by, shift: float = 1.0> (float[] x) => (y) <float scale> {
  scale = Constant<value_float: float = @by>()
  shift = Constant<value_float = @shift>()
  product = Mul(x, scale)
  y = Add(product, shift)
}
"""
terse = parser.parse_model(TERSE)
expected = binary(terse)
assert expected.startswith("module"), expected
onnx.save(terse, "m.onnxjson")
camel_case = json_format.MessageToJson(terse)
for name, text in [
    ("m.onnxtxt", TERSE),
    ("m.json", camel_case),
    ("m.onnxjson", Path("m.onnxjson").read_text()),
]:
    for encoding, newline in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]:
        Path(name).write_text(f"// A comment of onnx-mlir's.\n{text}", encoding, newline=newline)
        assert imported(name) == expected, (name, encoding, imported(name))

# No field of ONNX's messages is taken for a mistake.
everything = onnx.ModelProto()
pending, filled = [everything], set()
while pending:
    message = pending.pop()
    for field in message.DESCRIPTOR.fields:
        if field.message_type and field.full_name not in filled:
            filled.add(field.full_name)
            pending.append(
                getattr(message, field.name).add() if field.is_repeated else getattr(message, field.name)
            )
            pending[-1].SetInParent()
        elif not field.message_type:
            value = {field.TYPE_STRING: "a", field.TYPE_BYTES: b"a"}.get(field.type, 1)
            getattr(message, field.name).append(value) if field.is_repeated else setattr(
                message, field.name, value
            )
Path("m.json").write_text(json_format.MessageToJson(everything))
assert imported("m.json") == binary(everything), imported("m.json")

for case in node.cases(
    lambda number, name: number % int(sys.argv[1]) == 0 or name in ["test_loop11", "test_if"]
):
    check(case.name, case.model)
