"""Calls the runtime's NNPA helpers and the emulator the way generated code does."""

import ctypes
import json
import sys
from pathlib import Path

import numpy as np

VECTORS = json.loads((Path(__file__).parent / "nnpa-vectors.json").read_text())
ENUMS = {name: value for enum in VECTORS["enums"].values() for name, value in enum.items()}
DLFLOAT16, INT8, INT8_WEIGHTS, INT32, LSTM_GATES, GRU_GATES = range(6)
AFTER_BIDIR = 2  # added to a gate kind
ONNX_TYPES = {"float32": 1, "uint8": 2, "int8": 3}

library = ctypes.CDLL(sys.argv[1])
current_call = None


def to_c(value):
    if isinstance(value, Tensor):
        value = value.storage
    if isinstance(value, np.ndarray):
        return ctypes.c_void_p(value.ctypes.data)
    if isinstance(value, str):
        return ctypes.c_int64(ENUMS[value])
    if isinstance(value, float):
        return ctypes.c_float(value)
    return ctypes.c_int64(value) if isinstance(value, int) else value


def helper(name, *arguments):
    getattr(library, f"stickler_nnpa_{name}")(to_c(current_call), *map(to_c, arguments))


def zdnn(name, *arguments, status="ZDNN_OK"):
    found = getattr(library, f"zdnn_{name}")(*map(to_c, arguments))
    assert found == ENUMS[status], f"zdnn_{name} returned {found:#x}, expected {status}"


def strides_of(array):
    return None if array.flags.c_contiguous else np.array(array.strides) // array.itemsize


class Tensor:
    def __init__(self, shape, layout="4D", kind=DLFLOAT16):
        self.shape, self.kind = tuple(shape), kind
        self.storage = np.zeros(16, np.int64)
        description = (kind, f"ZDNN_{layout}", len(shape), np.array(shape))
        helper("tensor", self, *description, None)
        size = self.storage[2]
        memory = np.zeros(size + 4096, np.uint8)
        self.bytes = memory[-memory.ctypes.data % 4096 :][:size]
        helper("tensor", self, *description, self.bytes)

    def scaled(self, rec_scale, offset):
        scale = np.array([rec_scale, offset], "f")
        library.stickler_nnpa_set_scale(to_c(self), to_c(scale))
        return self

    def scale(self):
        return tuple(map(float, self.storage.view(np.float32)[9:11]))

    def write(self, array, saturate=True):
        if array.dtype == np.float64:
            array = array.astype(np.float32)
        helper("stick", self, ONNX_TYPES[array.dtype.name], array, strides_of(array), saturate, b"")
        return self

    def read(self, order="C"):
        array = np.empty(self.shape, np.int64 if self.kind == INT32 else np.float32, order)
        helper("unstick", self, array, strides_of(array), b"")
        return array


def stick(array, layout="4D", kind=DLFLOAT16):
    return Tensor(array.shape[kind >= LSTM_GATES :], layout, kind).write(array)


def run_checks(namespace):
    """Runs each check_ function inside a call."""
    checks = [value for name, value in namespace.items() if name.startswith("check_")]
    passed = []

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    def body(call):
        global current_call
        current_call = call
        for check in checks:
            check()
            passed.append(check)

    library.stickler_invoke(None, body, to_c(0), to_c(0), to_c(0), None)
    sys.exit(0 if checks and passed == checks else 1)
