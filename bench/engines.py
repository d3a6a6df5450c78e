"""How each engine compiles a model, and how it runs one."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from measure import run_command, script
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent

# The default is too small for MiniLM.
IREE_STACK_BYTES = 1 << 20

Arrays = list[NDArray[Any]]
Runner = Callable[[Arrays], Arrays]


@dataclass(frozen=True)
class Engine:
    suffix: str | None
    """That of the compiled file, or None if the engine loads the model itself."""
    commands: Callable[[Path, Path, Sequence[str]], list[list[str]]]
    """Takes the model, the compiled file, and Stickler's program with its flags."""
    load: Callable[[Path, int], Runner]
    """Takes the file and the number of threads."""


def stickler_commands(model: Path, output: Path, stickler: Sequence[str]) -> list[list[str]]:
    return [[*stickler, str(model), "-o", str(output.with_suffix(""))]]


def load_stickler(library: Path, threads: int) -> Runner:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    sys.path.insert(0, str(ROOT / "python"))
    import stickler

    session = stickler.InferenceSession(library)
    return lambda inputs: session.run(None, inputs)


def load_onnxruntime(model: Path, threads: int, options: Any = None) -> Runner:
    import onnxruntime

    if options is None:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    names = [tensor.name for tensor in session.get_inputs()]
    return lambda inputs: list(session.run(None, dict(zip(names, inputs, strict=True))))


def load_openvino(model: Path, threads: int) -> Runner:
    # Without this package, OpenVINO sends no usage statistics.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    # By default it would compute in bfloat16 where the CPU can.
    config = {
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": threads,
        "INFERENCE_PRECISION_HINT": "f32",
    }
    config["ENABLE_HYPER_THREADING"] = True
    request = openvino.Core().compile_model(model, "CPU", config).create_infer_request()
    return lambda inputs: list(request.infer(inputs, share_inputs=True, share_outputs=True).values())


def iree_commands(model: Path, output: Path, _: Sequence[str]) -> list[list[str]]:
    tools, imported = Path(sys.executable).parent, output.with_suffix(".mlir")
    prepared = output.with_suffix(".onnx")
    run_command(script("prepare_for_iree.py", model.parent, prepared))
    flags = [
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
        "--iree-opt-level=O3",
        "--iree-opt-data-tiling",
        f"--iree-llvmcpu-stack-allocation-limit={IREE_STACK_BYTES // 2}",
    ]
    return [
        [str(tools / "iree-import-onnx"), str(prepared), "-o", str(imported)],
        [str(tools / "iree-compile"), str(imported), *flags, "-o", str(output)],
    ]


def load_iree(compiled: Path, threads: int) -> Runner:
    import iree.runtime as runtime

    runtime.flags.parse_flags(
        f"--task_topology_group_count={threads}", f"--task_worker_stack_size={IREE_STACK_BYTES}"
    )
    module = runtime.load_vm_flatbuffer_file(
        str(compiled), driver="local-task" if threads > 1 else "local-sync"
    )
    name = next(name for name in module.vm_module.function_names if "$" not in name and name != "__init")
    function = module[name]

    def run(inputs: Arrays) -> Arrays:
        outputs = function(*inputs)
        return [
            np.asarray(output) for output in (outputs if isinstance(outputs, tuple | list) else [outputs])
        ]

    return run


ENGINES = {
    "stickler": Engine(".so", stickler_commands, load_stickler),
    "onnxruntime": Engine(None, lambda *_: [], load_onnxruntime),
    "openvino": Engine(None, lambda *_: [], load_openvino),
    "iree": Engine(".vmfb", iree_commands, load_iree),
}


def sample_inputs(folder: Path) -> Arrays:
    return [np.load(folder / f"input_{index}.npy") for index in range(len(list(folder.glob("input_*.npy"))))]
