"""Shares memory between arrays and a library's tensors."""

import ctypes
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

    @classmethod
    def of(cls, dtype: np.dtype[Any], rank: int) -> "OutputType":
        # NumPy cannot read the name that it gives float8_e5m2.
        return cls(dtype, dtype.str.replace("f1", "V1"), rank)


def address_of(array: NDArray[Any]) -> int:
    try:
        return ctypes.addressof(_first_byte(array))
    except (TypeError, ValueError):
        # The array is read-only, empty or of one of ml_dtypes. This way is three times as slow.
        return array.ctypes.data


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


def adopt(
    library: object, c: ctypes.CDLL, tensor: int, data: int, shape: Sequence[int], ty: OutputType
) -> NDArray[Any]:
    """Gives an output to an array, which keeps `library` alive."""
    dtype, typestr, _ = ty
    if dtype.hasobject:
        strings = from_pointers(data, tuple(shape))
        c.omTensorDestroy(tensor)
        return strings
    owner = _Owner()
    _owned[weakref.ref(owner, _destroy)] = library, c, tensor
    owner.__array_interface__ = {
        "version": 3,
        "shape": tuple(shape),
        "typestr": typestr,
        "data": (data, False),
    }
    array = np.asarray(owner)
    return array if array.dtype is dtype else array.view(dtype)
