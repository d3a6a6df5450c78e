"""A compiled model, through the functions of OnnxMlirRuntime.h."""

import ctypes
import itertools
import json
import os
import struct
import tempfile
import weakref
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int, c_int64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import RunError, SticklerError, warn
from ._handlers import Handler, handling, register

ENTRY_POINT = b"run_main_graph"

# e_machine, e_shoff, e_shentsize and e_shnum of an Elf64_Ehdr.
ELF_HEADER = struct.Struct("=18xH20xQ10xHH2x")

# The result's type, then the arguments'.
PROTOTYPES: dict[str, list[Any]] = {
    "run_main_graph": [c_void_p, c_void_p],
    "omCompilationInfo": [c_char_p],
    "omInputSignature": [c_char_p, c_char_p],
    "omOutputSignature": [c_char_p, c_char_p],
    "omTensorCreate": [c_void_p, c_void_p, c_void_p, c_int64, c_int],
    "omTensorCreateEmpty": [c_void_p, c_void_p, c_int64, c_int],
    "omTensorDestroy": [None, c_void_p],
    "omTensorGetDataPtr": [c_void_p, c_void_p],
    "omTensorGetDataType": [c_int, c_void_p],
    "omTensorGetRank": [c_int64, c_void_p],
    "omTensorGetShape": [POINTER(c_int64), c_void_p],
    "omTensorListCreate": [c_void_p, c_void_p, c_int64],
    "omTensorListDestroy": [None, c_void_p],
    "omTensorListDestroyShallow": [None, c_void_p],
    "omTensorListGetOmtByIndex": [c_void_p, c_void_p, c_int64],
    "omTensorListGetSize": [c_int64, c_void_p],
    "sticklerLastError": [c_char_p],
    "sticklerPrintErrors": [None, c_int],
}

_dlclose = ctypes.CDLL(None).dlclose
_dlclose.argtypes = [c_void_p]


class Library:
    """Stays loaded until it, and every array that it returned, is gone."""

    def __init__(self, path: Path) -> None:
        self.c = _open(path)
        # At exit, other threads may still be inside a call.
        weakref.finalize(self, _dlclose, self.c._handle).atexit = False
        for name, (result, *arguments) in PROTOTYPES.items():
            function = getattr(self.c, name, None)
            if function is None:
                raise SticklerError(f"{path} has no {name}, expected a model compiled by Stickler")
            function.restype, function.argtypes = result, arguments
        self.c.sticklerPrintErrors(0)
        # Libraries from the first release keep no warnings.
        self._last_warning: Any = getattr(self.c, "sticklerLastWarning", lambda index: None)
        self._last_warning.restype, self._last_warning.argtypes = c_char_p, [c_int64]
        self._handlers: dict[str, Handler] = {}
        self.info: dict[str, Any] = json.loads(self.c.omCompilationInfo())
        self.inputs: list[dict[str, Any]] = json.loads(self.c.omInputSignature(ENTRY_POINT))
        self.outputs: list[dict[str, Any]] = json.loads(self.c.omOutputSignature(ENTRY_POINT))

    def set_handler(self, device: str, handler: Handler | None) -> None:
        register(self.c, device)
        # A run in progress keeps the handlers that it began with.
        others = {name: other for name, other in self._handlers.items() if name != device}
        self._handlers = others if handler is None else others | {device: handler}

    def run(
        self, inputs: Sequence[NDArray[Any]], input_types: Sequence[int], dtypes: Sequence[np.dtype[Any]]
    ) -> list[NDArray[Any]]:
        """The inputs must be dense, aligned and of the C interface's `input_types`. Nothing is copied."""
        c = self.c
        tensors = [
            c.omTensorCreate(array.ctypes.data, (c_int64 * array.ndim)(*array.shape), array.ndim, number)
            for array, number in zip(inputs, input_types, strict=True)
        ]
        arguments = c.omTensorListCreate((c_void_p * len(tensors))(*tensors), len(tensors))
        try:
            with handling(c, self._handlers):
                results = c.run_main_graph(arguments)
        finally:
            c.omTensorListDestroy(arguments)
        if not results:
            error = RunError(c.sticklerLastError().decode(errors="replace"))
            self._pass_on_warnings()
            raise error
        owners = [
            _Output(self, c.omTensorListGetOmtByIndex(results, index), dtype)
            for index, dtype in enumerate(dtypes)
        ]
        c.omTensorListDestroyShallow(results)
        # A filter may turn a warning into an exception, so the outputs must have their owners by now.
        self._pass_on_warnings()
        return [np.asarray(owner).view(dtype) for owner, dtype in zip(owners, dtypes, strict=True)]

    def _pass_on_warnings(self) -> None:
        for message in itertools.takewhile(bool, map(self._last_warning, itertools.count())):
            warn(message.decode(errors="replace"))


class _Output:
    """Owns one of the runtime's tensors for the array that views it."""

    def __init__(self, library: Library, tensor: int, dtype: np.dtype[Any]) -> None:
        c = library.c
        self.__array_interface__ = {
            "version": 3,
            "shape": tuple(c.omTensorGetShape(tensor)[: c.omTensorGetRank(tensor)]),
            "typestr": dtype.str,
            "data": (c.omTensorGetDataPtr(tensor), False),
        }
        # The callback holds the library, which is thus unloaded later, even when a cycle is collected.
        weakref.finalize(self, lambda: library.c.omTensorDestroy(tensor)).atexit = False


def _check_header(path: Path) -> None:
    """The loader crashes on a file that is cut short, and calls one for another machine missing."""
    with path.open("rb") as library, open("/proc/self/exe", "rb") as program:
        header, own_header = library.read(ELF_HEADER.size), program.read(ELF_HEADER.size)
    if len(header) < ELF_HEADER.size or not header.startswith(b"\x7fELF"):
        raise SticklerError(f"{path} is not a shared library")
    machine, sections_start, section_bytes, section_count = ELF_HEADER.unpack(header)
    if machine != ELF_HEADER.unpack(own_header)[0]:
        raise SticklerError(f"{path} is compiled for another kind of machine, so it cannot run here")
    # The linker puts the table of sections last.
    if path.stat().st_size < sections_start + section_bytes * section_count:
        raise SticklerError(f"{path} is cut short")


def _open(path: Path) -> ctypes.CDLL:
    _check_header(path)
    # The loader remembers libraries by name, so a recompiled one needs a new name.
    with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
        alias = os.path.join(folder, "model.so")
        os.symlink(path.resolve(strict=True), alias)
        try:
            return ctypes.CDLL(alias)
        except OSError as error:
            raise SticklerError(str(error).replace(alias, str(path))) from None
