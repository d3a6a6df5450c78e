"""Compiles ONNX models with Stickler, and runs them on NumPy arrays."""

from ._compiler import compile, explain
from ._errors import CompileError, RunError, SticklerError, SticklerWarning
from ._profile import Profile, ProfileStep, read_profile
from ._runner import TensorInfo
from ._sequence import TokenSequence
from ._session import InferenceSession

__all__ = [
    "CompileError",
    "InferenceSession",
    "Profile",
    "ProfileStep",
    "RunError",
    "SticklerError",
    "SticklerWarning",
    "TensorInfo",
    "TokenSequence",
    "compile",
    "explain",
    "read_profile",
]
