"""Turns what a caller passes into the arrays that a model takes."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import RunError
from ._strings import to_pointers


def as_input(value: ArrayLike, name: str, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Lists and Python's numbers have no type of their own. An array's is never changed silently."""
    if dtype.hasobject:
        return to_pointers(value, name)
    if (
        type(value) is np.ndarray
        and value.dtype is dtype
        and (flags := value.flags).c_contiguous
        and flags.aligned
    ):
        return value
    try:
        is_untyped = type(value) in (list, tuple, bool, int, float)
        array = _convert(value, dtype) if is_untyped else np.asarray(value)
    except (OverflowError, TypeError, ValueError) as error:
        raise RunError(f"the input {name!r} cannot be converted to {dtype}: {error}") from None
    if array.dtype != dtype and array.dtype.newbyteorder() != dtype:
        raise RunError(f"the input {name!r} has type {array.dtype}, expected {dtype}")
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def _convert(value: ArrayLike, dtype: np.dtype[Any]) -> NDArray[Any]:
    """A float type may round a number, but not to infinity. Other types must hold it exactly."""
    given = np.asarray(value)
    if not np.can_cast(given.dtype, np.float64, "same_kind"):
        # NumPy would parse text, turn None into NaN, and drop an imaginary part.
        for item in np.asarray(value, object).flat:
            if not isinstance(item, Real):
                raise TypeError(f"it holds {item!r}")
    with np.errstate(all="ignore"):
        array = np.asarray(value, dtype)
    if dtype.kind in "biu":
        is_lost = array != given
    elif "int" in dtype.name:
        is_lost = array.astype(np.int8) != given
    else:
        # Some narrow floats have NaN for infinity, and some have neither.
        is_lost = np.isfinite(array.astype(np.float64)) != np.isfinite(given.astype(np.float64))
    if is_lost.any():
        raise ValueError(f"{given[is_lost][0]} would become {array[is_lost][0]}")
    return array
