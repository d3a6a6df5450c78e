"""A session in the manner of ONNX Runtime's."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._compiler import Config, Model, compile
from ._elements import BY_SIGNATURE_NAME
from ._errors import RunError
from ._handlers import Handler
from ._inputs import as_input
from ._library import Library

Feed = Mapping[str, ArrayLike] | Sequence[ArrayLike]


@dataclass(frozen=True)
class TensorInfo:
    """An input or an output."""

    name: str
    shape: list[int | None]
    """A dynamic dim is None."""
    type: str
    """As ONNX Runtime writes it: `tensor(float)`."""
    dtype: np.dtype[Any]


class InferenceSession:
    """Runs a model on NumPy arrays. Any number of threads may share a session."""

    def __init__(self, model: Model, *, config: Config | None = None, flags: Sequence[str] = ()) -> None:
        """Loads a `.so` file, or compiles any other model as `stickler.compile` would."""
        if isinstance(model, str | os.PathLike) and Path(model).suffix == ".so":
            if config is not None or flags:
                raise TypeError("config and flags have no effect on a library that is already compiled")
            self._library = Library(Path(model))
        else:
            with tempfile.TemporaryDirectory(prefix="stickler-") as folder:
                self._library = Library(compile(model, Path(folder, "model"), config=config, flags=flags))
        self._inputs = [_describe(tensor) for tensor in self._library.inputs]
        self._outputs = [_describe(tensor) for tensor in self._library.outputs]
        self._input_types = [BY_SIGNATURE_NAME[tensor["type"]].number for tensor in self._library.inputs]
        self._output_positions = {info.name: position for position, info in enumerate(self._outputs)}

    def get_inputs(self) -> list[TensorInfo]:
        return list(self._inputs)

    def get_outputs(self) -> list[TensorInfo]:
        return list(self._outputs)

    def get_compilation_info(self) -> dict[str, Any]:
        """The compiler's version, the target, and whether NNPA is used or emulated."""
        return dict(self._library.info)

    def set_handler(self, device: str, handler: Handler | None) -> None:
        """Has `handler(partition, inputs)` run the device's partitions. None removes it.

        It returns a list of the partition's results, or None to let the CPU compute them.
        """
        self._library.set_handler(device.lower(), handler)

    def run(self, output_names: Sequence[str] | None, input_feed: Feed) -> list[NDArray[Any]]:
        """Returns the named outputs, or all of them. Inputs go by name in a dict, or by position in a list.

        An array that is dense and row-major is not copied.
        """
        _refuse_unknown("output", output_names or [], self._outputs)
        values = self._in_order(input_feed)
        arrays = [
            as_input(value, info.name, info.dtype) for value, info in zip(values, self._inputs, strict=True)
        ]
        outputs = self._library.run(arrays, self._input_types, [info.dtype for info in self._outputs])
        return [outputs[self._output_positions[name]] for name in output_names] if output_names else outputs

    def __call__(self, /, *inputs: ArrayLike, **named: ArrayLike) -> list[NDArray[Any]]:
        """Returns all outputs. The first inputs may go by position, and the rest by name."""
        if not named:
            return self.run(None, inputs)
        self._check_count(len(inputs) + len(named))
        first = {info.name: value for info, value in zip(self._inputs, inputs, strict=False)}
        return self.run(None, first | named)

    def _in_order(self, feed: Feed) -> Sequence[ArrayLike]:
        if isinstance(feed, np.ndarray):
            raise TypeError("the inputs are one array, expected a list or a dict of arrays")
        if not isinstance(feed, Mapping):
            self._check_count(len(feed))
            return feed
        _refuse_unknown("input", list(feed), self._inputs)
        for info in self._inputs:
            if info.name not in feed:
                raise RunError(f"the input {info.name!r} is missing")
        return [feed[info.name] for info in self._inputs]

    def _check_count(self, count: int) -> None:
        if count != len(self._inputs):
            raise RunError(f"the number of inputs is {count}, expected {len(self._inputs)}")


def _describe(tensor: dict[str, Any]) -> TensorInfo:
    element = BY_SIGNATURE_NAME[tensor["type"]]
    shape = [None if size < 0 else size for size in tensor["dims"]]
    return TensorInfo(tensor["name"], shape, f"tensor({element.onnx_name})", element.dtype())


def _refuse_unknown(kind: str, names: Sequence[str], known: Sequence[TensorInfo]) -> None:
    known_names = dict.fromkeys(info.name for info in known)
    for name in names:
        if name not in known_names:
            raise RunError(f"there is no {kind} {name!r}; the model has {list(known_names)}")
