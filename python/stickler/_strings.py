"""Between arrays of `str` and the C interface's arrays of `const char *`."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import RunError

# Up to this many, ctypes is done before NumPy has started.
FEW_STRINGS = 32


def to_pointers(value: ArrayLike, name: str) -> NDArray[np.uintp]:
    """The result's base holds the characters, so the pointers last as long as it does."""
    if isinstance(value, np.ndarray) and value.dtype.kind not in "OSUT":
        raise RunError(f"the input {name!r} has type {value.dtype}, expected strings")
    try:
        # Any other dtype would turn numbers into text.
        array = np.asarray(value, object)
        characters = _joined(array.ravel().tolist())
    except (TypeError, ValueError) as error:
        raise RunError(f"the input {name!r} cannot be converted to strings: {error}") from None
    if characters.count(0) != array.size:
        raise RunError(f"the input {name!r} has a string with a NUL character")
    if array.size <= FEW_STRINGS:
        few = (ctypes.c_char_p * array.size)(*characters.split(b"\0")[:-1])
        return np.ndarray(array.shape, np.uintp, memoryview(few))
    memory = np.empty(array.size + len(characters) // np.uintp().nbytes + 1, np.uintp)
    pointers, text = memory[: array.size], memory[array.size :].view(np.uint8)[: len(characters)]
    text[:] = np.frombuffer(characters, np.uint8)
    pointers[0] = 0
    pointers[1:] = np.flatnonzero(text == 0)[:-1] + 1
    pointers += np.uintp(text.ctypes.data)
    return pointers.reshape(array.shape)


def _joined(items: list[Any]) -> bytes:
    """UTF-8, with a NUL after each item."""
    try:
        return "\0".join([*items, ""]).encode()
    except TypeError:
        return b"\0".join([*map(_encoded, items), b""])


def _encoded(item: object) -> bytes:
    if not isinstance(item, str | bytes):
        raise TypeError(f"it holds {item!r}")
    return item.encode() if isinstance(item, str) else item


def from_pointers(address: int, shape: tuple[int, ...]) -> NDArray[np.object_]:
    """Reads an output, whose texts follow each other. Bytes that are not UTF-8 become surrogates."""
    count = math.prod(shape)
    if count == 0:
        return np.empty(shape, object)
    pointers = ctypes.cast(address, ctypes.POINTER(ctypes.c_size_t))
    first, last = pointers[0], pointers[count - 1]
    characters = ctypes.string_at(first, last - first) + ctypes.string_at(last)
    return np.array(characters.decode(errors="surrogateescape").split("\0"), object).reshape(shape)
