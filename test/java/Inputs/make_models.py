"""Writes the models of Types.java and Warnings.java."""

import onnx
import onnx.parser

HEADER = '<ir_version: 10, opset_import: ["": 21]>'
MODELS = {
    "types": """types (bool[N] b, uint8[N] u8, int16[N] i16, int32[N] i32, int64 i64, float16[N] f16,
                       double[N] f64, string[N] text, int4[N] i4, float8e5m2fnuz[N] f8)
        => (bool[N] b2, uint8[N] u82, int16[N] i162, int32[N] i322, int64 i642, float16[N] f162,
            double[N] f642, string[N] text2, int4[N] i42, float8e5m2fnuz[N] f82) {
        b2 = Not(b)
        u82 = Add(u8, u8)
        i162 = Neg(i16)
        i322 = Neg(i32)
        i642 = Neg(i64)
        f162 = Add(f16, f16)
        f642 = Neg(f64)
        text2 = StringConcat(text, text)
        i42 = Identity(i4)
        f82 = Identity(f8)
    }""",
    "warnings": "warnings (float[2, 4] x) => (float[2, 4] y) { y = Exp(x) }",
}
for name, text in MODELS.items():
    onnx.save(onnx.parser.parse_model(f"{HEADER} {text}"), f"{name}.onnx")
