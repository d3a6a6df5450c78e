"""Compiles ONNX models with Stickler, and runs them on NumPy arrays."""

from ._accuracy import tune, verify
from ._compiler import compile, explain
from ._errors import AccuracyError, CompileError, RunError, SticklerError, SticklerWarning
from ._options import ExecutionMode, ExecutionOrder, GraphOptimizationLevel, RunOptions, SessionOptions
from ._profile import Profile, ProfileStep, read_profile
from ._providers import get_available_providers, get_device
from ._runner import TensorInfo
from ._sequence import TokenSequence
from ._session import InferenceSession

__all__ = [
    "AccuracyError",
    "CompileError",
    "ExecutionMode",
    "ExecutionOrder",
    "GraphOptimizationLevel",
    "InferenceSession",
    "Profile",
    "ProfileStep",
    "RunError",
    "RunOptions",
    "SessionOptions",
    "SticklerError",
    "SticklerWarning",
    "TensorInfo",
    "TokenSequence",
    "compile",
    "explain",
    "get_available_providers",
    "get_device",
    "read_profile",
    "tune",
    "verify",
]
