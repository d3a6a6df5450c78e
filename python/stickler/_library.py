"""A compiled model, through the functions of OnnxMlirRuntime.h."""

import ctypes
import itertools
import json
import operator
import os
import struct
import tempfile
import weakref
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ._calls import FLAT_CALL, FlatCall, PublicCall
from ._elements import BY_SIGNATURE_NAME
from ._errors import RunError, SticklerError, warn
from ._handlers import Handler, Handling, is_in_handler, register
from ._tensors import OutputType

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
    "omTensorListGetOmtArray": [POINTER(c_void_p), c_void_p],
    "omTensorListGetOmtByIndex": [c_void_p, c_void_p, c_int64],
    "omTensorListGetSize": [c_int64, c_void_p],
    "sticklerLastError": [c_char_p],
    "sticklerPrintErrors": [None, c_int],
}

# Of a model that is compiled with --kv-cache.
SEQUENCE_PROTOTYPES: dict[str, list[Any]] = {
    "sticklerSequenceCreate": [c_void_p],
    "sticklerSequenceDestroy": [None, c_void_p],
    "sticklerSequenceGetLength": [c_int64, c_void_p],
    "sticklerSequenceRun": [c_void_p, c_void_p, c_void_p],
    "sticklerSequenceTruncate": [c_int64, c_void_p, c_int64],
}

# Of a model that has random nodes.
RANDOM_PROTOTYPES: dict[str, list[Any]] = {
    "sticklerNumberNextCall": [None, c_uint64],
    "sticklerSeedNextCall": [None, c_uint64],
}

_dlclose = ctypes.CDLL(None).dlclose
_dlclose.argtypes = [c_void_p]


class Library:
    """Stays loaded until it, and every array and sequence that came from it, is gone."""

    def __init__(self, path: Path) -> None:
        self.c = _open(path)
        # At exit, other threads may still be inside a call.
        weakref.finalize(self, _dlclose, self.c._handle).atexit = False
        self.has_caches = hasattr(self.c, "sticklerSequenceCreate")
        _declare(self.c, PROTOTYPES | (SEQUENCE_PROTOTYPES if self.has_caches else {}), path)
        self.c.sticklerPrintErrors(0)
        # Libraries from the first release keep no warnings.
        self._last_warning: Any = getattr(self.c, "sticklerLastWarning", lambda index: None)
        self._last_warning.restype, self._last_warning.argtypes = c_char_p, [c_int64]
        self._handlers: dict[str, Handler] = {}
        self.info: dict[str, Any] = json.loads(self.c.omCompilationInfo())
        self._is_random = bool(self.info.get("random"))
        _declare(self.c, RANDOM_PROTOTYPES if self._is_random else {}, path)
        # Sessions of one file share the loaded library, so each counts its own calls.
        self._call_numbers = itertools.count()
        self.inputs: list[dict[str, Any]] = json.loads(self.c.omInputSignature(ENTRY_POINT))
        self.outputs: list[dict[str, Any]] = json.loads(self.c.omOutputSignature(ENTRY_POINT))
        input_types = [BY_SIGNATURE_NAME[tensor["type"]].number for tensor in self.inputs]
        output_types = [
            OutputType.of(BY_SIGNATURE_NAME[tensor["type"]].dtype(), len(tensor["dims"]))
            for tensor in self.outputs
        ]
        self._call = (FlatCall if hasattr(self.c, FLAT_CALL) else PublicCall)(
            self.c, input_types, output_types
        )

    def set_handler(self, device: str, handler: Handler | None) -> None:
        register(self.c, device)
        # A run in progress keeps the handlers that it began with.
        others = {name: other for name, other in self._handlers.items() if name != device}
        self._handlers = others if handler is None else others | {device: handler}

    def run(
        self, inputs: Sequence[NDArray[Any]], sequence: int | None = None, seed: int | None = None
    ) -> list[NDArray[Any]]:
        """The inputs must be dense, aligned and of the model's types."""
        if seed is not None and not 0 <= operator.index(seed) < 2**64:
            raise RunError(f"the seed is {seed}, expected 0 to 2**64 - 1")
        if self._is_random:
            self._prepare_draws(seed)
        # A call from inside a handler must not get the handlers of the outer one.
        if self._handlers or is_in_handler():
            with Handling(self.c, self._handlers):
                outputs = self._call.run(self, inputs, sequence)
        else:
            outputs = self._call.run(self, inputs, sequence)
        if outputs is None:
            error = self.last_error()
            self._pass_on_warnings()
            raise error
        self._pass_on_warnings()
        return outputs

    def last_error(self) -> RunError:
        return RunError(self.c.sticklerLastError().decode(errors="replace"))

    def _prepare_draws(self, seed: int | None) -> None:
        if seed is None:
            self.c.sticklerNumberNextCall(next(self._call_numbers))
        else:
            self.c.sticklerSeedNextCall(int(seed))

    def _pass_on_warnings(self) -> None:
        index = 0
        while message := self._last_warning(index):
            warn(message.decode(errors="replace"))
            index += 1


def _declare(c: ctypes.CDLL, prototypes: dict[str, list[Any]], path: Path) -> None:
    for name, (result, *arguments) in prototypes.items():
        function = getattr(c, name, None)
        if function is None:
            raise SticklerError(f"{path} has no {name}, expected a model compiled by Stickler")
        function.restype, function.argtypes = result, arguments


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
