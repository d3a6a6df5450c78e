"""The package's exceptions and warnings."""

import itertools
import sys
import traceback
import warnings
from collections.abc import Iterable
from typing import Any


class SticklerError(Exception):
    """The base of the package's exceptions."""


class CompileError(SticklerError):
    """The compiler refused a model, a config, a flag or a sample. The text is the compiler's own."""


class RunError(SticklerError, ValueError):
    """A call failed, most often because an input has the wrong name, type or shape."""


class AccuracyError(SticklerError):
    """`verify` or `tune` ran to its end, and an output is past a bound."""

    report: dict[str, Any]
    """What the function would have returned."""


class SticklerWarning(UserWarning):
    """A warning from the compiler, as of a rule that matches nothing, or from a call, as of an overflow."""


def warn(message: str) -> None:
    """Blames the caller's line, since Python shows a warning once for each line."""
    packages = (frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe()))
    own_frames = list(itertools.takewhile(lambda package: package == __package__, packages))
    warnings.warn(message, SticklerWarning, stacklevel=len(own_frames) + 1)


def warn_all(messages: Iterable[str]) -> None:
    for message in messages:
        warn(message)
