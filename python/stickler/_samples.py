"""Writes arrays as the sample files that `verify` and `tune` read."""

import os
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Sample = Mapping[str, ArrayLike] | Sequence[ArrayLike]
Samples = NDArray[Any] | Mapping[str, ArrayLike] | Iterable[Sample] | Iterable[ArrayLike]

# Reports and messages name a sample by its file, so that is named as the caller would write it.
FILE_STEM = "samples[{}]"


def write_samples(samples: Samples, folder: Path) -> list[Path]:
    """Returns the paths for `--input`."""
    if isinstance(samples, str | bytes | os.PathLike) or not isinstance(samples, Iterable):
        raise TypeError(f"the samples are {type(samples).__name__}, expected arrays")
    items: Iterable[Any] = [samples] if isinstance(samples, Mapping) or _is_array(samples) else samples
    folder.mkdir()
    paths = [_write(item, folder, FILE_STEM.format(position)) for position, item in enumerate(items)]
    kinds = {path.suffix for path in paths}
    if len(kinds) > 1:
        raise TypeError("the samples mix arrays with lists or dicts of arrays")
    # A command line has room for only so many paths.
    return [folder] if kinds == {".npz"} else paths


def _write(item: Any, folder: Path, name: str) -> Path:
    if isinstance(item, list | tuple):
        item = {f"arr_{position}": value for position, value in enumerate(item)}
    if not isinstance(item, Mapping):
        np.save(folder / f"{name}.npy", _as_array(item, name))
        return folder / f"{name}.npy"
    # `np.savez` would take an input that is named "file" for its own argument.
    with zipfile.ZipFile(folder / f"{name}.npz", "w") as archive:
        for key, value in item.items():
            with archive.open(f"{key}.npy", "w", force_zip64=True) as member:
                np.save(member, _as_array(value, name))
    return folder / f"{name}.npz"


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__")


def _as_array(value: object, name: str) -> NDArray[Any]:
    if not _is_array(value):
        raise TypeError(
            f"{name} has {type(value).__name__} for an input, expected an array of the model's type"
        )
    array = np.asarray(value)
    if array.dtype.kind not in "OT":
        return array
    # A `.npy` file holds only strings of a fixed width.
    items = array.ravel().tolist()
    if not all(isinstance(item, str | bytes) for item in items):
        raise TypeError(f"{name} has an array of objects that are not all strings")
    texts = [item.encode() if isinstance(item, str) else item for item in items]
    return np.array(texts, bytes).reshape(array.shape)
