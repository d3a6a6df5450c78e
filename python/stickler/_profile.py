"""The times that a compiled model writes when STICKLER_PROFILE names a file."""

import json
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._errors import SticklerError

VERSION = 1


@dataclass(frozen=True)
class ProfileStep:
    """A kernel, or a call of zDNN or of a handler, with its means for one run."""

    nodes: list[str]
    """The nodes whose work it does."""
    device: str
    name: str
    int8: bool
    conversion: bool
    calls: float
    seconds: float
    """Of all its calls."""


@dataclass(frozen=True)
class Profile:
    """Times and dims are means over the runs."""

    cpu: str
    architecture: str
    nnpa: str | None
    """`emulated` or `hardware`, if the model uses NNPA."""
    threads: int
    runs: int
    seconds: float
    inputs: list[list[float]]
    steps: list[ProfileStep]


def read_profile(path: str | os.PathLike[str]) -> Profile:
    """Raises `SticklerError` if the file cannot be read, or is not a profile."""
    try:
        fields = json.loads(Path(path).read_bytes())
        version = _field(fields, "stickler_profile", int)
        if version != VERSION:
            raise SticklerError(
                f"{path}: is a profile of version {version}, and this release reads {VERSION}"
            )
        return _profile(fields)
    except OSError as error:
        raise SticklerError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise SticklerError(f"{path}: is not a profile, such as STICKLER_PROFILE names: {error}") from None


def _profile(fields: dict[str, Any]) -> Profile:
    inputs = [_checked(dims, "inputs", list) for dims in _field(fields, "inputs", list)]
    return Profile(
        cpu=_field(fields, "cpu", str),
        architecture=_field(fields, "architecture", str),
        nnpa=None if fields.get("nnpa") is None else _field(fields, "nnpa", str),
        threads=_field(fields, "threads", int),
        runs=_field(fields, "runs", int),
        seconds=_field(fields, "seconds", float),
        inputs=[[_checked(dim, "inputs", float) for dim in dims] for dims in inputs],
        steps=[_step(step) for step in _field(fields, "steps", list)],
    )


def _step(fields: Any) -> ProfileStep:
    return ProfileStep(
        nodes=[_checked(node, "nodes", str) for node in _field(fields, "nodes", list)],
        device=_field(fields, "device", str),
        name=_field(fields, "name", str),
        int8="int8" in fields and _field(fields, "int8", bool),
        conversion="conversion" in fields and _field(fields, "conversion", bool),
        calls=_field(fields, "calls", float),
        seconds=_field(fields, "seconds", float),
    )


def _field(fields: Any, key: str, kind: type) -> Any:
    if not isinstance(fields, dict) or key not in fields:
        raise ValueError(f"missing field '{key}'")
    return _checked(fields[key], key, kind)


def _checked(value: Any, key: str, kind: type) -> Any:
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind:
        raise ValueError(f"'{key}' holds {type(value).__name__}, expected {kind.__name__}")
    if isinstance(value, int | float) and not 0 <= value < math.inf:
        raise ValueError(f"'{key}' holds {value}, expected 0 or more")
    return value
