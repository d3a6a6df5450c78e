"""A mistake in a model that is text is reported with its line and column, which `^` marks here."""

import subprocess
from pathlib import Path


def refused(path, marked, message):
    before = marked[: marked.index("^")].split("\n")
    Path(path).write_text(marked.replace("^", ""), errors="surrogateescape")
    ran = subprocess.run(["stickler", "explain", path], capture_output=True, text=True)
    place = f"error: {path}:{len(before)}:{len(before[-1]) + 1}: "
    assert ran.returncode == 1 and ran.stderr.startswith(place) and message in ran.stderr, (
        place,
        message,
        ran,
    )


def in_body(nodes, message):
    refused("m.onnxtext", f'<opset_import: ["": 18]>\nm (float x) => (y) {{\n  {nodes}\n}}', message)


def in_node(fields, message):
    refused("m.json", f'// é\n{{"graph": {{"node": [\n  {{"name": "é", {fields}}}]}}}}', message)


refused("m.onnxtext", "^", "found the end of the file, expected '<' or a name")
refused("m.onnxtext", "<^opsets: []>", "found 'opsets', expected")
refused("m.onnxtext", "m (flaot^[2] x) => (y) {}", "found '['")
refused("m.onnxtext", "m () => (y) {} # ^\udcff", "not valid UTF-8")
refused("m.onnxtext", "m (" + "seq(" * 33 + "^" + "seq(" * 10_000, "nest more than 31 deep")
refused(
    "m.onnxtext",
    "m => () { = If<g = " * 32 + "m => ^() { = If<g = " + "m => () { = If<g = " * 9999,
    "nest more",
)
in_body('["é"] y = Neg(x ^x)', "found 'x', expected ')' or ','")
in_body("y = Elu<alpha: float = ^1e39>(x)", "found 1e39, expected a float")
in_body(
    "y = Elu<alpha^: floats = 1.0>(x)", "attribute 'alpha' has a value that does not fit its type, floats"
)
in_body("y = Elu<alpha^: float = [1.0]>(x)", "does not fit its type, float")
in_body("y = Elu<alpha^: real = 1.0>(x)", "has the unknown type 'real'")
in_body("y = Transpose<perm ^= []>(x)", "needs a type, as in 'perm: ints'")
in_body("y = Transpose<perm = [0, ^1.5]>(x)", "found 1.5, expected an int64")
in_body("y = Constant<value = uint8[2] {1, ^256}>()", "found 256, expected a uint8")
in_body("y = Constant<value = float16 {^1.5}>()", "written as their bits")
in_body("y = Constant<value = ^float[N] {1}>()", "needs a type whose sizes are numbers")
in_body("y = Constant<value = int4[2] ^...>()", "data that ONNX's printer cannot write")

refused("m.json", '{"graph": {^', "the file is cut short")
refused("m.json", "^{}", "it has no graph")
refused("m.json", '{"nnpa_ops_config^": []}', 'an ONNX model has no field "nnpa_ops_config"')
in_node('"atribute^": []', 'a node has no field "atribute"; did you mean "attribute"?')
in_node('"op_type": "Neg", "opType^": "Abs"', "is given twice")
in_node('"input": "x^"', 'expected a list for "input"')
in_node('"attribute": [{"i": 1.^5}]', 'expected an int64 for "i"')
in_node('"attribute": [{"i": "9223372036854775808^"}]', "expected an int64")
in_node('"attribute": [{"f": 1e3^9}]', "expected a float")
in_node('"attribute": [{"s": "not base64^"}]', "expected base64")
in_node('"attribute": [{"type": "REAL^"}]', "expected one of UNDEFINED, FLOAT")
in_node('"input": [] ^"output": []', "expected `,` or `}`")
