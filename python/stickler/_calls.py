"""The two ways to call a library. Inputs are dense and aligned, and the result is None if the call fails.

A decoder has over a hundred tensors in each call, and trees take microseconds, so each step here counts.
"""

import ctypes
import itertools
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._tensors import OutputType, address_of, adopt

Arrays = Sequence[NDArray[Any]]

# Of runtime/flat_call.c.
FLAT_CALL = "sticklerFlatCall2"
SMALL_WORDS = 16


class PublicCall:
    """Through OnnxMlirRuntime.h, which every library has. `input_types` are that header's numbers."""

    def __init__(self, c: ctypes.CDLL, input_types: list[int], output_types: list[OutputType]) -> None:
        self.c, self.input_types, self.output_types = c, input_types, output_types

    def run(
        self, library: object, inputs: Arrays, sequence: int | None, pool: int
    ) -> list[NDArray[Any]] | None:
        """Such a library has no pools, so `pool` is 0."""
        c = self.c
        lent = [
            c.omTensorCreate(address_of(array), _words(array.shape), array.ndim, number) or 0
            for array, number in zip(inputs, self.input_types, strict=True)
        ]
        arguments = c.omTensorListCreate(_words(lent), len(lent))
        try:
            results = c.sticklerSequenceRun(sequence, arguments) if sequence else c.run_main_graph(arguments)
        finally:
            c.omTensorListDestroy(arguments)
        if not results:
            return None
        tensors = c.omTensorListGetOmtArray(results)[: len(self.output_types)]
        c.omTensorListDestroyShallow(results)
        return [
            adopt(library, c, tensor, c.omTensorGetDataPtr(tensor), c.omTensorGetShape(tensor)[: ty.rank], ty)
            for tensor, ty in zip(tensors, self.output_types, strict=True)
        ]


class FlatCall:
    """Through one function, which takes and gives lists of words, and copies the smallest outputs."""

    def __init__(self, c: ctypes.CDLL, input_types: list[int], output_types: list[OutputType]) -> None:
        self.c, self.input_types, self.function = c, input_types, c[FLAT_CALL]
        self.entry_points = [
            ctypes.cast(getattr(c, name, 0), ctypes.c_void_p).value or 0
            for name in ["run_main_graph", "sticklerSequenceRun"]
        ]
        sizes = (SMALL_WORDS + 2 + ty.rank for ty in output_types)
        *starts, length = itertools.accumulate(sizes, initial=0)
        self.outputs = list(zip(starts, output_types, strict=True))
        self.new_reply: Any = ctypes.c_int64 * length

    def run(
        self, library: object, inputs: Arrays, sequence: int | None, pool: int
    ) -> list[NDArray[Any]] | None:
        request = [*self.entry_points, pool, sequence or 0, len(inputs)]
        for array, number in zip(inputs, self.input_types, strict=True):
            request += (address_of(array), number, array.ndim, *array.shape)
        reply = self.new_reply()
        if not self.function(_words(request), reply):
            return None
        arrays: list[NDArray[Any]] = []
        for start, ty in self.outputs:
            tensor, data, *shape = reply[start + SMALL_WORDS : start + SMALL_WORDS + 2 + ty.rank]
            if tensor:
                arrays.append(adopt(library, self.c, tensor, data, shape, ty))
            else:
                arrays.append(np.ndarray(shape, ty.dtype, reply, 8 * start).copy())
        return arrays


def _words(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"{len(numbers)}q", *numbers)
