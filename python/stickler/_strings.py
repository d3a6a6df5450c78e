"""Between arrays of `str` and the C interface's arrays of `const char *`."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import RunError


def to_pointers(value: ArrayLike, name: str) -> NDArray[np.uintp]:
    """The result's base holds the characters, so the pointers last as long as it does."""
    if isinstance(value, np.ndarray) and value.dtype.kind not in "OSUT":
        raise RunError(f"the input {name!r} has type {value.dtype}, expected strings")
    try:
        # Any other dtype would turn numbers into text.
        array = np.asarray(value, object)
        characters = np.frombuffer(_joined(array.ravel().tolist()), np.uint8)
    except (TypeError, ValueError) as error:
        raise RunError(f"the input {name!r} cannot be converted to strings: {error}") from None
    ends = np.flatnonzero(characters == 0)
    if ends.size != array.size:
        raise RunError(f"the input {name!r} has a string with a NUL character")
    memory = np.empty(array.size + characters.size // np.uintp().nbytes + 1, np.uintp)
    pointers, text = memory[: array.size], memory[array.size :].view(np.uint8)
    text[: characters.size] = characters
    pointers[:1] = 0
    pointers[1:] = ends[:-1] + 1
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
    """Bytes that came in and are not UTF-8 go out as `os.fsdecode` would give them."""
    texts = ctypes.cast(address, ctypes.POINTER(ctypes.c_char_p))[: math.prod(shape)]
    return np.array([text.decode(errors="surrogateescape") for text in texts], object).reshape(shape)
