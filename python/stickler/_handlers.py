"""Python functions as the handlers of devices.

Sessions on one file share the loaded library, and so its handlers. The library therefore gets one C
callback that lives for ever, and each run says in a context variable which functions that is to call.
"""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from ctypes import POINTER, c_char_p, c_int, c_int64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._elements import BY_NUMBER, BY_NUMPY_NAME
from ._errors import SticklerError

Handler = Callable[[int, list[NDArray[Any]]], Sequence[ArrayLike] | None]

# SticklerAnswer.
FAILED, DECLINED, HANDLED = -1, 0, 1


class Handling:
    """Wrap a call of the model in this. It raises what a handler raised."""

    def __init__(self, c: ctypes.CDLL, handlers: Mapping[str, Handler]) -> None:
        self.c, self.handlers = c, handlers
        self.error: BaseException | None = None

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)
        if self.error is not None:
            raise self.error


_current: ContextVar[Handling] = ContextVar("run")
# The callback's `user` points into one of these.
_device_names: dict[str, c_char_p] = {}


def is_in_handler() -> bool:
    return _current.get(None) is not None


def register(c: ctypes.CDLL, device: str) -> None:
    """Makes the library ask this module about the device's partitions."""
    name = _device_names.setdefault(device, c_char_p(device.encode()))
    # Libraries from the first release have no devices.
    if not hasattr(c, "sticklerSetHandler") or not c.sticklerSetHandler(name, _callback, name):
        raise SticklerError(f"the model has no partition for the device {device!r}")


def _answer(device: bytes, partition: int, inputs: int, outputs: Any) -> int:
    run = _current.get(None)
    if run is None or (handler := run.handlers.get(device.decode())) is None:
        return DECLINED
    c = run.c
    try:
        tensors = (
            c.omTensorListGetOmtByIndex(inputs, index) for index in range(c.omTensorListGetSize(inputs))
        )
        results = handler(partition, [_copy_out(c, tensor) for tensor in tensors])
        if results is None:
            return DECLINED
        if not isinstance(results, list | tuple):
            raise TypeError(f"a handler returned {type(results).__name__}, expected a list of arrays or None")
        arrays = [_dense(result) for result in results]
        made = [_copy_in(c, array) for array in arrays]
        outputs[0] = c.omTensorListCreate((c_void_p * len(made))(*made), len(made))
    except BaseException as error:
        # It cannot pass through the model's C frames.
        run.error = error
        return FAILED
    return HANDLED


_callback = ctypes.CFUNCTYPE(c_int, c_char_p, c_int64, c_void_p, POINTER(c_void_p))(_answer)


def _copy_out(c: ctypes.CDLL, tensor: int) -> NDArray[Any]:
    """A view would dangle if the handler kept it."""
    shape = c.omTensorGetShape(tensor)[: c.omTensorGetRank(tensor)]
    array = np.empty(shape, BY_NUMBER[c.omTensorGetDataType(tensor)].dtype())
    ctypes.memmove(array.ctypes.data, c.omTensorGetDataPtr(tensor), array.nbytes)
    return array


def _dense(result: ArrayLike) -> NDArray[Any]:
    array = np.asarray(result)
    if array.dtype.name not in BY_NUMPY_NAME:
        raise TypeError(f"a handler returned an array of {array.dtype}, expected numbers")
    return np.asarray(array, array.dtype.newbyteorder("="), order="C")


def _copy_in(c: ctypes.CDLL, array: NDArray[Any]) -> int | None:
    """None if there is no memory, which the runtime then reports."""
    shape = (c_int64 * array.ndim)(*array.shape)
    tensor: int | None = c.omTensorCreateEmpty(shape, array.ndim, BY_NUMPY_NAME[array.dtype.name].number)
    if tensor:
        ctypes.memmove(c.omTensorGetDataPtr(tensor), array.ctypes.data, array.nbytes)
    return tensor
