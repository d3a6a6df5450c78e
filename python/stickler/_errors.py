"""The package's exceptions and warnings."""

import itertools
import sys
import traceback
import warnings


class SticklerError(Exception):
    """The base of the package's exceptions."""


class CompileError(SticklerError):
    """The compiler refused a model, a config or a flag. The text is the compiler's own."""


class RunError(SticklerError, ValueError):
    """A call failed, most often because an input has the wrong name, type or shape."""


class SticklerWarning(UserWarning):
    """A warning from the compiler, as of a rule that matches nothing, or from a call, as of an overflow."""


def warn(message: str) -> None:
    """Blames the caller's line, since Python shows a warning once for each line."""
    packages = (frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe()))
    own_frames = list(itertools.takewhile(lambda package: package == __package__, packages))
    warnings.warn(message, SticklerWarning, stacklevel=len(own_frames) + 1)
