"""What sessions and sequences share: inputs and outputs by name or by position."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._elements import BY_SIGNATURE_NAME
from ._errors import RunError
from ._inputs import as_input
from ._library import Library
from ._options import AnyRunOptions, check_run_options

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
    labels: list[str] | list[int] | None = None
    """Those of a ZipMap, whose output is a list with a dict of scores by label for each row."""


class Runner:
    # So a `__dict__` holds only what a user has added, which a pickle keeps.
    __slots__ = (
        "_input_names",
        "_inputs",
        "_labels",
        "_library",
        "_output_positions",
        "_outputs",
        "_sequence",
    )

    def __init__(self, library: Library, sequence: int | None = None) -> None:
        self._library, self._sequence = library, sequence
        self._inputs = [_describe(tensor) for tensor in library.file.inputs]
        self._outputs = [_describe(tensor) for tensor in library.file.outputs]
        self._input_names = dict.fromkeys(info.name for info in self._inputs).keys()
        self._output_positions = {info.name: position for position, info in enumerate(self._outputs)}
        self._labels = [(position, info.labels) for position, info in enumerate(self._outputs) if info.labels]

    def run(
        self,
        output_names: Sequence[str] | None,
        input_feed: Feed,
        run_options: AnyRunOptions | None = None,
        *,
        seed: int | None = None,
    ) -> list[Any]:
        """Returns the named outputs, or all of them. Inputs go by name in a dict, or by position in a list.

        An array that is dense and row-major is not copied. `seed` fixes what random nodes draw in this call.
        """
        if run_options is not None:
            check_run_options(run_options)
        if output_names:
            _refuse_unknown("output", output_names, self._output_positions)
        values = self._in_order(input_feed)
        arrays = [
            as_input(value, info.name, info.dtype) for value, info in zip(values, self._inputs, strict=True)
        ]
        outputs: list[Any] = self._library.run(arrays, self._sequence, seed)
        for position, labels in self._labels:
            if not output_names or self._outputs[position].name in output_names:
                rows = outputs[position].reshape(-1, len(labels)).tolist()
                outputs[position] = [dict(zip(labels, row, strict=True)) for row in rows]
        return [outputs[self._output_positions[name]] for name in output_names] if output_names else outputs

    def __call__(self, /, *inputs: ArrayLike, **named: ArrayLike) -> list[Any]:
        """Returns all outputs. The first inputs may go by position, and the rest by name."""
        if not named:
            return self.run(None, inputs)
        self._check_count(len(inputs) + len(named))
        first = {info.name: value for info, value in zip(self._inputs, inputs, strict=False)}
        return self.run(None, first | named)

    def _in_order(self, feed: Feed) -> Sequence[ArrayLike]:
        if isinstance(feed, np.ndarray):
            raise TypeError("the inputs are one array, expected a list or a dict of arrays")
        if isinstance(feed, (list, tuple)) or not isinstance(feed, Mapping):
            self._check_count(len(feed))
            return feed
        if feed.keys() != self._input_names:
            _refuse_unknown("input", feed, self._input_names)
            missing = next(name for name in self._input_names if name not in feed)
            raise RunError(f"the input {missing!r} is missing")
        return [feed[info.name] for info in self._inputs]

    def _check_count(self, count: int) -> None:
        if count != len(self._inputs):
            raise RunError(f"the number of inputs is {count}, expected {len(self._inputs)}")


def _describe(tensor: dict[str, Any]) -> TensorInfo:
    element = BY_SIGNATURE_NAME[tensor["type"]]
    if labels := tensor.get("labels"):
        key = "string" if isinstance(labels[0], str) else "int64"
        return TensorInfo(tensor["name"], [], f"seq(map({key},tensor(float)))", element.dtype(), labels)
    shape = [None if size < 0 else size for size in tensor["dims"]]
    return TensorInfo(tensor["name"], shape, f"tensor({element.onnx_name})", element.dtype())


def _refuse_unknown(kind: str, names: Iterable[str], known_names: Collection[str]) -> None:
    for name in names:
        if name not in known_names:
            raise RunError(f"there is no {kind} {name!r}; the model has {list(known_names)}")
