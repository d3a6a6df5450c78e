"""Loads a compiled model, and declares the functions of OnnxMlirRuntime.h."""

import ctypes
import json
import mmap
import os
import struct
import tempfile
import weakref
from ctypes import POINTER, c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any, BinaryIO

from ._calls import FLAT_CALL, FlatCall, PublicCall
from ._elements import BY_SIGNATURE_NAME
from ._errors import SticklerError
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

# Of a model that has the flat call.
POOL_PROTOTYPES: dict[str, list[Any]] = {
    "sticklerFlatPoolCreate": [c_void_p, c_int64],
    "sticklerFlatPoolDestroy": [None, c_void_p],
}

_libc = ctypes.CDLL(None, use_errno=True)
_libc.dlclose.argtypes = [c_void_p]
_libc.mmap.restype, _libc.mmap.argtypes = c_void_p, [c_void_p, c_size_t, c_int, c_int, c_int, c_int64]
_libc.munmap.argtypes = [c_void_p, c_size_t]
MAP_FAILED = c_void_p(-1).value


class LoadedFile:
    """Stays loaded until it, and every session, array and sequence that came from it, is gone."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            _check_header(file, path)
            # For pickling, by when the file may be gone.
            self.content = _map(file)
            self.c = c = _open(file, path)
        # At exit, other threads may still be inside a call.
        weakref.finalize(self, _libc.dlclose, c._handle).atexit = False
        self.has_caches, self.has_pools = hasattr(c, "sticklerSequenceCreate"), hasattr(c, FLAT_CALL)
        _declare(c, PROTOTYPES | (SEQUENCE_PROTOTYPES if self.has_caches else {}), path)
        _declare(c, POOL_PROTOTYPES if self.has_pools else {}, path)
        c.sticklerPrintErrors(0)
        # Libraries from the first release keep no warnings.
        self.last_warning: Any = getattr(c, "sticklerLastWarning", lambda index: None)
        self.last_warning.restype, self.last_warning.argtypes = c_char_p, [c_int64]
        self.info: dict[str, Any] = json.loads(c.omCompilationInfo())
        self.is_random = bool(self.info.get("random"))
        _declare(c, RANDOM_PROTOTYPES if self.is_random else {}, path)
        self.inputs: list[dict[str, Any]] = json.loads(c.omInputSignature(ENTRY_POINT))
        self.outputs: list[dict[str, Any]] = json.loads(c.omOutputSignature(ENTRY_POINT))
        input_types = [BY_SIGNATURE_NAME[tensor["type"]].number for tensor in self.inputs]
        output_types = [
            OutputType.of(BY_SIGNATURE_NAME[tensor["type"]].dtype(), len(tensor["dims"]))
            for tensor in self.outputs
        ]
        self.call = (FlatCall if self.has_pools else PublicCall)(c, input_types, output_types)

    def last_error(self) -> str:
        return str(self.c.sticklerLastError().decode(errors="replace"))

    def require_cpu(self) -> None:
        """Every call checks the CPU before its inputs, so one with a null input does nothing else."""
        c = self.c
        inputs = c.omTensorListCreate((c_void_p * 1)(), 1)
        if self.has_caches:
            sequence = c.sticklerSequenceCreate()
            c.sticklerSequenceRun(sequence, inputs)
            c.sticklerSequenceDestroy(sequence)
        else:
            c.run_main_graph(inputs)
        c.omTensorListDestroyShallow(inputs)
        if self.last_error().startswith("this CPU lacks"):
            raise SticklerError(self.last_error().partition(";")[0])


def _declare(c: ctypes.CDLL, prototypes: dict[str, list[Any]], path: Path) -> None:
    for name, (result, *arguments) in prototypes.items():
        function = getattr(c, name, None)
        if function is None:
            raise SticklerError(f"{path} has no {name}, expected a model compiled by Stickler")
        function.restype, function.argtypes = result, arguments


def _check_header(library: BinaryIO, path: Path) -> None:
    """The loader crashes on a file that is cut short, and calls one for another machine missing."""
    with open("/proc/self/exe", "rb") as program:
        header, own_header = library.read(ELF_HEADER.size), program.read(ELF_HEADER.size)
    if len(header) < ELF_HEADER.size or not header.startswith(b"\x7fELF"):
        raise SticklerError(f"{path} is not a shared library")
    machine, sections_start, section_bytes, section_count = ELF_HEADER.unpack(header)
    if machine != ELF_HEADER.unpack(own_header)[0]:
        raise SticklerError(f"{path} is compiled for another kind of machine, so it cannot run here")
    # The linker puts the table of sections last.
    if os.fstat(library.fileno()).st_size < sections_start + section_bytes * section_count:
        raise SticklerError(f"{path} is cut short")


def _map(file: BinaryIO) -> memoryview:
    """Python's own `mmap` would hold a descriptor for each model."""
    size = os.fstat(file.fileno()).st_size
    address = _libc.mmap(None, size, mmap.PROT_READ, mmap.MAP_PRIVATE, file.fileno(), 0)
    if address == MAP_FAILED:
        raise SticklerError(f"cannot map {file.name}: {os.strerror(ctypes.get_errno())}")
    content = (ctypes.c_ubyte * size).from_address(address)
    weakref.finalize(content, _libc.munmap, address, size).atexit = False
    return memoryview(content).cast("B").toreadonly()


def _open(file: BinaryIO, path: Path) -> ctypes.CDLL:
    # The loader remembers libraries by name, so a recompiled one needs a new name.
    with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
        alias = os.path.join(folder, "model.so")
        os.symlink(f"/proc/self/fd/{file.fileno()}", alias)
        try:
            return ctypes.CDLL(alias)
        except OSError as error:
            raise SticklerError(str(error).replace(alias, str(path))) from None
