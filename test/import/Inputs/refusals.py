"""Each damaged model gets exit status 1, and a message that names the file and the cause."""

import subprocess
from pathlib import Path

from onnx import TensorProto, helper, parser

FLOAT = TensorProto.FLOAT


def model(body, rest="", opset=17, inputs="float[2] x"):
    header = f'<ir_version: 10, opset_import: ["": {opset}, "local": 1]>'
    return parser.parse_model(f"{header} model ({inputs}) => (float[2] y) {{ {body} }} {rest}")


def function(name, body):
    return f'<domain: "local", opset_import: ["": 17, "local": 1]> {name} (x) => (y) {{ {body} }}'


def refused(given, cause):
    Path("bad.onnx").write_bytes(given if isinstance(given, bytes) else given.SerializeToString())
    ran = subprocess.run(["stickler", "--EmitONNXBasic", "bad.onnx"], capture_output=True, text=True)
    assert ran.returncode == 1 and "bad.onnx: " in ran.stderr and cause in ran.stderr, (cause, ran)


def with_weight(**fields):
    made = model("y = Add(x, w)")
    made.graph.initializer.append(TensorProto(**{"name": "w", "data_type": FLOAT, "dims": [2], **fields}))
    return made


def external(**entries):
    listed = [{"key": key, "value": value} for key, value in entries.items()]
    return with_weight(data_location=TensorProto.EXTERNAL, external_data=listed)


def sparse(index, size):
    made = model("y = Add(x, w)")
    values, indices = (
        helper.make_tensor("w", FLOAT, [1], [1]),
        helper.make_tensor("", TensorProto.INT64, [1], [index]),
    )
    made.graph.sparse_initializer.append(helper.make_sparse_tensor(values, indices, [size]))
    return made


def nested(depth):
    made = model("y = Neg(x)", inputs="float[2] x, bool flag")
    graph = made.graph
    for _ in range(depth):
        graph = graph.node.add(op_type="If", input=["flag"]).attribute.add(name="then_branch").g
    return made


def calls(depth, body):
    levels = [function(f"F{n}", body.replace("NEXT", f"local.F{n + 1}")) for n in range(depth)]
    return model("y = local.F0(x)", "".join(levels) + function(f"F{depth}", "y = Neg(x)"))


whole = with_weight(raw_data=bytes(8)).SerializeToString()
refused(b"", "the file is empty")
refused(whole[: len(whole) // 2], "the file is cut short")
without_opsets = model("y = com.microsoft.Gelu(x)")
without_opsets.ClearField("opset_import")
refused(without_opsets, "the model states no opset; the file may be cut short")
without_opsets.opset_import.add(domain="com.microsoft", version=1)
without_opsets.graph.node[0].domain = ""
refused(without_opsets, "the model states no opset for its domain, ai.onnx")
refused(b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer")
refused(b"PK\x03\x04\xff\xff", "a zip archive or a PyTorch checkpoint")
refused(b"<html></html>", "the file is text")
refused(whole.replace(b"Add", b"A\xff\xff"), "a name is not UTF-8")

refused(model("y = Neg(x)", opset=99), "the opset is 99, and the newest supported is")
refused(model("[n] y = Neg(lost)"), "Neg node 'n': the value 'lost' is not defined")
refused(model("y = Neg(x) y = Abs(x)"), "the value 'y' is defined twice")
refused(model("a = Neg(x)"), "an output: the value 'y' is not defined")
refused(
    model("[n] a = Add(x, y) y = Neg(a)"), "the graph has a cycle: Add node 'n' depends on its own output"
)
refused(model("y = Elu<alpha = 1.0, alpha = 2.0>(x)"), "attribute 'alpha' is given twice")
refused(model("y = Neg(x)", inputs="x"), "input 'x' has no type")

refused(with_weight(raw_data=bytes(7)), "initializer 'w': the data has 7 bytes, expected 8")
refused(with_weight(float_data=[1]), "initializer 'w': the data has 4 bytes, expected 8")
refused(with_weight(dims=[2**62, 4]), "is negative or too large")
refused(sparse(2, 2), "sparse index 2 is out of range for size 2")
refused(sparse(0, 2**40), "the sparse tensors expand to more than")

Path("data").write_bytes(bytes(8))
Path("../outside").write_bytes(bytes(8))
Path("link").symlink_to("../outside")
Path("folder").mkdir()
for location in [
    "../outside",
    "folder/../../outside",
    "..\\outside",
    str(Path("../outside").resolve()),
    "link",
]:
    refused(external(location=location), "is outside the model's folder")
refused(external(location="lost"), "external data file 'lost' is missing")
refused(external(location="folder"), "is not a regular file")
refused(external(location="data", offset="4"), "has 8 bytes, expected at least 12")
refused(external(location="data", offset="-4"), 'has offset "-4", expected a number')
refused(external(location="data", length="4"), "external data has 4 bytes, expected 8")
refused(external(), "external data has no location")

refused(nested(40), "subgraphs nest more than 31 deep")
refused(calls(70, "y = NEXT(x)"), "functions and subgraphs nest more than 64 deep")
refused(calls(40, "a = NEXT(x) y = NEXT(a)"), "the model's functions expand to more than 1000000 nodes")
refused(model("y = local.F(x)", function("F", "y = local.F(x)")), "function 'F' calls itself")
refused(model("y = local.F(x, x)", function("F", "y = Neg(x)")), "it has 2 inputs, and its function has 1")
