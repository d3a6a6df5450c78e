"""Passes arrays to and from a library without a copy.

A decoder has over a hundred tensors in each call, so each microsecond here counts.
"""

import ctypes
import functools
import struct
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._strings import from_pointers

_first_byte: Callable[[Any], ctypes.c_char] = ctypes.c_char.from_buffer


class OutputType(NamedTuple):
    dtype: np.dtype[Any]
    typestr: str
    rank: int
    shape: tuple[int, ...] | None
    """None if a dim is dynamic."""

    @classmethod
    def of(cls, dtype: np.dtype[Any], dims: Sequence[int]) -> "OutputType":
        # NumPy cannot read the name that it gives float8_e5m2.
        return cls(dtype, dtype.str.replace("f1", "V1"), len(dims), None if -1 in dims else tuple(dims))


def lend(c: ctypes.CDLL, arrays: Sequence[NDArray[Any]], types: Sequence[int]) -> int | None:
    """A list of tensors over dense, aligned arrays. `types` are the C interface's numbers."""
    create = c.omTensorCreate
    tensors = [
        create(_address(array), _words(array.shape), array.ndim, number) or 0
        for array, number in zip(arrays, types, strict=True)
    ]
    arguments: int | None = c.omTensorListCreate(struct.pack(f"{len(tensors)}P", *tensors), len(tensors))
    return arguments


def _address(array: NDArray[Any]) -> int:
    try:
        return ctypes.addressof(_first_byte(array))
    except (TypeError, ValueError):
        # The array is read-only, empty or of one of ml_dtypes. This way is three times as slow.
        return array.ctypes.data


@functools.lru_cache(maxsize=256)
def _words(shape: tuple[int, ...]) -> bytes:
    return struct.pack(f"{len(shape)}q", *shape)


class _Owner:
    """The base of an output's array. Its tensor is destroyed when it is gone."""

    __slots__ = ("__array_interface__", "__weakref__")
    __array_interface__: dict[str, Any]


# This holds each library too, which is thus unloaded later, even when a cycle is collected.
_owned: dict[weakref.ref[_Owner], tuple[object, ctypes.CDLL, int]] = {}


def _destroy(owner: weakref.ref[_Owner], take: Callable[..., Any] = _owned.pop) -> None:
    """`take` is bound early, since the module's names may be gone at exit."""
    _library, c, tensor = take(owner)
    c.omTensorDestroy(tensor)


def adopt(library: object, c: ctypes.CDLL, results: int, types: Sequence[OutputType]) -> list[NDArray[Any]]:
    """Destroys a list of outputs, and gives its tensors to arrays, which keep `library` alive."""
    tensors = c.omTensorListGetOmtArray(results)[: len(types)]
    c.omTensorListDestroyShallow(results)
    shape_of, data_of, arrays = c.omTensorGetShape, c.omTensorGetDataPtr, []
    for tensor, (dtype, typestr, rank, shape) in zip(tensors, types, strict=True):
        if shape is None:
            shape = tuple(shape_of(tensor)[:rank])
        if dtype.hasobject:
            arrays.append(from_pointers(data_of(tensor), shape))
            c.omTensorDestroy(tensor)
            continue
        owner = _Owner()
        _owned[weakref.ref(owner, _destroy)] = library, c, tensor
        owner.__array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": typestr,
            "data": (data_of(tensor), False),
        }
        array = np.asarray(owner)
        arrays.append(array if array.dtype is dtype else array.view(dtype))
    return arrays
