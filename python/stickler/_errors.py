"""The package's exceptions."""


class SticklerError(Exception):
    """The base of the package's exceptions."""


class CompileError(SticklerError):
    """The compiler refused a model, a config or a flag. The text is the compiler's own."""


class RunError(SticklerError, ValueError):
    """A call failed, most often because an input has the wrong name, type or shape."""


class SticklerWarning(UserWarning):
    """One of the compiler's warnings, such as for a rule that matches nothing."""
