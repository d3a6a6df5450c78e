"""Element types, as the C interface, ONNX Runtime and NumPy name them."""

import importlib
from typing import Any, NamedTuple

import numpy as np

# The types from bfloat16 on are those of the `ml_dtypes` package.
FIRST_OF_ML_DTYPES = 16


class Element(NamedTuple):
    number: int
    signature_name: str
    onnx_name: str
    numpy_name: str

    def dtype(self) -> np.dtype[Any]:
        if self.number >= FIRST_OF_ML_DTYPES:
            # Importing it teaches NumPy the name.
            importlib.import_module("ml_dtypes")
        return np.dtype(self.numpy_name)


ELEMENTS = [
    Element(1, "f32", "float", "float32"),
    Element(2, "ui8", "uint8", "uint8"),
    Element(3, "i8", "int8", "int8"),
    Element(4, "ui16", "uint16", "uint16"),
    Element(5, "i16", "int16", "int16"),
    Element(6, "i32", "int32", "int32"),
    Element(7, "i64", "int64", "int64"),
    Element(8, "string", "string", "object"),
    Element(9, "i1", "bool", "bool"),
    Element(10, "f16", "float16", "float16"),
    Element(11, "f64", "double", "float64"),
    Element(12, "ui32", "uint32", "uint32"),
    Element(13, "ui64", "uint64", "uint64"),
    Element(16, "bf16", "bfloat16", "bfloat16"),
    Element(17, "f8E4M3FN", "float8e4m3fn", "float8_e4m3fn"),
    Element(18, "f8E4M3FNUZ", "float8e4m3fnuz", "float8_e4m3fnuz"),
    Element(19, "f8E5M2", "float8e5m2", "float8_e5m2"),
    Element(20, "ui4", "uint4", "uint4"),
    Element(21, "i4", "int4", "int4"),
    Element(22, "f8E5M2FNUZ", "float8e5m2fnuz", "float8_e5m2fnuz"),
    Element(23, "f4E2M1FN", "float4e2m1", "float4_e2m1fn"),
    Element(24, "f8E8M0FNU", "float8e8m0", "float8_e8m0fnu"),
    Element(25, "ui2", "uint2", "uint2"),
    Element(26, "i2", "int2", "int2"),
    Element(27, "f6E2M3FN", "float6e2m3", "float6_e2m3fn"),
    Element(28, "f6E3M2FN", "float6e3m2", "float6_e3m2fn"),
]

BY_SIGNATURE_NAME = {element.signature_name: element for element in ELEMENTS}
BY_NUMBER = {element.number: element for element in ELEMENTS}
# Numbers only.
BY_NUMPY_NAME = {element.numpy_name: element for element in ELEMENTS if element.numpy_name != "object"}
