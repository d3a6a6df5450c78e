"""Element types, as the C interface, ONNX Runtime and NumPy name them."""

import importlib
from typing import Any, NamedTuple

import numpy as np


class Element(NamedTuple):
    number: int
    signature_name: str
    onnx_name: str
    numpy_name: str

    def dtype(self) -> np.dtype[Any]:
        if self.numpy_name == "bfloat16":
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
    Element(9, "i1", "bool", "bool"),
    Element(10, "f16", "float16", "float16"),
    Element(11, "f64", "double", "float64"),
    Element(12, "ui32", "uint32", "uint32"),
    Element(13, "ui64", "uint64", "uint64"),
    Element(16, "bf16", "bfloat16", "bfloat16"),
]

BY_SIGNATURE_NAME = {element.signature_name: element for element in ELEMENTS}
BY_NUMBER = {element.number: element for element in ELEMENTS}
BY_NUMPY_NAME = {element.numpy_name: element for element in ELEMENTS}
