"""ONNX Runtime's option classes. Its own objects serve too, since only their attributes are read."""

import operator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NoReturn, Protocol

from ._errors import RunError, SticklerError, warn

# Of runtime/thread_count.h.
MAX_THREADS = 1024

# Config entries that change ONNX Runtime's results, each with what happens here.
OVERRULED_ENTRIES = {
    "session.set_denormal_as_zero": "denormals are not flushed",
    "optimization.enable_gelu_approximation": "Gelu is computed as the model says",
    "mlas.enable_gemm_fastmath_arm64_bfloat16": "products keep the model's types",
    "session.qdq_matmulnbits_accuracy_level": "products keep the model's types",
    "session.model_external_initializers_file_folder_path": "external data is read from beside the model",
}


class GraphOptimizationLevel(IntEnum):
    ORT_DISABLE_ALL = 0
    ORT_ENABLE_BASIC = 1
    ORT_ENABLE_EXTENDED = 2
    ORT_ENABLE_LAYOUT = 3
    ORT_ENABLE_ALL = 99


class ExecutionMode(IntEnum):
    ORT_SEQUENTIAL = 0
    ORT_PARALLEL = 1


class ExecutionOrder(IntEnum):
    DEFAULT = 0
    PRIORITY_BASED = 1
    MEMORY_EFFICIENT = 2


class AnySessionOptions(Protocol):
    """Ours, or `onnxruntime.SessionOptions`."""

    intra_op_num_threads: int


class AnyRunOptions(Protocol):
    """Ours, or `onnxruntime.RunOptions`."""

    terminate: bool


@dataclass(slots=True, kw_only=True)
class SessionOptions:
    """`intra_op_num_threads` sets a session's threads. The rest is for code that ONNX Runtime also runs."""

    intra_op_num_threads: int = 0
    inter_op_num_threads: int = 0
    graph_optimization_level: GraphOptimizationLevel = GraphOptimizationLevel.ORT_ENABLE_ALL
    execution_mode: ExecutionMode = ExecutionMode.ORT_SEQUENTIAL
    execution_order: ExecutionOrder = ExecutionOrder.DEFAULT
    enable_cpu_mem_arena: bool = True
    enable_mem_pattern: bool = True
    enable_mem_reuse: bool = True
    enable_profiling: bool = False
    profile_file_prefix: str = "onnxruntime_profile_"
    optimized_model_filepath: str = ""
    use_deterministic_compute: bool = False
    use_per_session_threads: bool = True
    log_severity_level: int = -1
    log_verbosity_level: int = 0
    logid: str = ""
    _entries: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    def add_session_config_entry(self, key: str, value: str) -> None:
        self._entries[key] = value

    def get_session_config_entry(self, key: str) -> str:
        return _required_entry(self._entries, key)

    def add_free_dimension_override_by_name(self, name: str, size: int) -> None:
        """The dim stays dynamic. `--shapeInformation` fixes one."""

    def add_free_dimension_override_by_denotation(self, denotation: str, size: int) -> None:
        """The dim stays dynamic. `--shapeInformation` fixes one."""

    def add_initializer(self, *_: object) -> NoReturn:
        raise SticklerError("weights are compiled into the library, so put them in the model")

    add_external_initializers = add_external_initializers_from_files_in_memory = add_initializer

    def register_custom_ops_library(self, path: object) -> NoReturn:
        raise SticklerError("ONNX Runtime's libraries of custom ops cannot be used")


@dataclass(slots=True, kw_only=True)
class RunOptions:
    """`terminate` refuses the calls that start while it is set. The rest has no effect."""

    terminate: bool = False
    only_execute_path_to_fetches: bool = False
    log_severity_level: int = -1
    log_verbosity_level: int = 0
    logid: str = ""
    _entries: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    def add_run_config_entry(self, key: str, value: str) -> None:
        self._entries[key] = value

    def get_run_config_entry(self, key: str) -> str:
        return _required_entry(self._entries, key)


def thread_count(options: AnySessionOptions | None, threads: int | None) -> int:
    """0 stands for the default."""
    if options is not None and not hasattr(options, "intra_op_num_threads"):
        raise TypeError(f"sess_options is {type(options).__name__}, expected SessionOptions")
    if threads is None:
        # ONNX Runtime too takes a negative count for the default.
        threads = 0 if options is None else max(operator.index(options.intra_op_num_threads), 0)
    if not 0 <= operator.index(threads) <= MAX_THREADS:
        raise ValueError(f"the number of threads is {threads}, expected 0 to {MAX_THREADS}")
    return operator.index(threads)


def warn_of_unmet_options(options: AnySessionOptions) -> None:
    """Covers those that would change results or write a file."""
    if getattr(options, "enable_profiling", False):
        warn("enable_profiling has no effect; for times by node, set STICKLER_PROFILE=FILE")
    if getattr(options, "optimized_model_filepath", ""):
        warn("optimized_model_filepath has no effect; stickler.compile writes a library")
    if getattr(options, "has_providers", lambda: False)():
        warn("the providers of sess_options are not available, so the model runs on the CPU")
    for key, instead in OVERRULED_ENTRIES.items():
        if _entry(options, key) not in ("", "0"):
            warn(f"{key} has no effect, so results may differ from ONNX Runtime's: {instead}")


def check_run_options(options: AnyRunOptions) -> None:
    if not hasattr(options, "terminate"):
        raise TypeError(f"run_options is {type(options).__name__}, expected RunOptions")
    if options.terminate:
        raise RunError("run_options.terminate is set")


def _required_entry(entries: dict[str, str], key: str) -> str:
    if key not in entries:
        raise RuntimeError(f"the options have no config entry {key!r}")
    return entries[key]


def _entry(options: object, key: str) -> str:
    """ONNX Runtime cannot list its entries, and raises for one that is not set."""
    try:
        return str(getattr(options, "get_session_config_entry", lambda _: "")(key))
    except RuntimeError:
        return ""
