"""Times ops on inputs for which a careless loop would do far more than the job, beside ONNX Runtime.

Also times the compile of long unrolled loops. Every result is first compared with ONNX Runtime's.
"""

import argparse
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from engines import ENGINES, ROOT, Arrays, Runner, load_onnxruntime
from measure import hardware, run_commands
from numpy.typing import NDArray
from onnx import helper, numpy_helper

LEAST_SECONDS = 0.5
FEWEST_RUNS = 3


@dataclass
class Case:
    model: onnx.ModelProto
    inputs: Arrays


def case_of(nodes: Sequence[onnx.NodeProto], inputs: Arrays, constants: dict[str, Any]) -> Case:
    """The inputs are x0, x1 and so on, and the outputs are those of the last node."""
    declared = [
        helper.make_tensor_value_info(f"x{n}", helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)
        for n, array in enumerate(inputs)
    ]
    outputs = [helper.make_empty_tensor_value_info(name) for name in nodes[-1].output]
    weights = [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, "case", declared, outputs, weights)
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)])
    return Case(onnx.shape_inference.infer_shapes(model), inputs)


def one_op(kind: str, inputs: Arrays, *constants: Any, outputs: int = 1, **attributes: Any) -> Case:
    named = {f"c{n}": value for n, value in enumerate(constants)}
    operands = [*(f"x{n}" for n in range(len(inputs))), *named]
    node = helper.make_node(kind, operands, [f"y{n}" for n in range(outputs)], **attributes)
    return case_of([node], inputs, named)


def normal(*shape: int) -> NDArray[np.float32]:
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def boxes(count: int, image: int, largest: int) -> NDArray[np.float32]:
    random = np.random.default_rng(count)
    starts = random.uniform(0, image - largest, (count, 2))
    return np.hstack([starts, starts + random.uniform(2, largest, (count, 2))]).astype(np.float32)


def suppression(count: int, classes: int, candidates: int, most: int) -> Case:
    scores = (
        np.random.default_rng(0).permutation(classes * count).astype(np.float32).reshape(1, classes, count)
    )
    thresholds = np.array([[0.5], [scores.size - candidates - 0.5]], np.float32)
    return one_op("NonMaxSuppression", [boxes(count, 640, 120)[None], scores], [most], *thresholds)


def alignment(channels: int, largest: int, ratio: int) -> Case:
    regions = boxes(1000, 200, largest)
    regions[0] = [0, 0, 200, 200]
    inputs: Arrays = [normal(1, channels, 200, 200), regions, np.zeros(1000, np.int64)]
    return one_op("RoiAlign", inputs, output_height=7, output_width=7, sampling_ratio=ratio)


def einsum(equation: str, *shapes: Sequence[int]) -> Case:
    return one_op("Einsum", [normal(*shape) for shape in shapes], equation=equation)


def top(rows: int, length: int, k: int) -> Case:
    return one_op("TopK", [normal(rows, length)], [k], outputs=2)


def unrolled(steps: int, reader: str, joins: bool) -> Case:
    """An RNN whose steps each read their own row of the input."""
    constants: dict[str, Any] = {"w": normal(32, 64) / 8, "u": normal(64, 64) / 16, "axes": [0]}
    rows, nodes, states = [f"row{step}" for step in range(steps)], [], ["x1"]
    if reader == "Split":
        nodes.append(helper.make_node("Split", ["x0"], rows, num_outputs=steps))
    for step, row in enumerate(rows):
        constants |= {f"at{step}": [step], f"end{step}": [step + 1]}
        if reader == "Gather":
            nodes.append(helper.make_node("Gather", ["x0", f"at{step}"], [row]))
        elif reader == "Slice":
            nodes.append(helper.make_node("Slice", ["x0", f"at{step}", f"end{step}", "axes"], [row]))
        nodes += [
            helper.make_node("MatMul", [row, "w"], [f"input{step}"]),
            helper.make_node("MatMul", [states[-1], "u"], [f"memory{step}"]),
            helper.make_node("Add", [f"input{step}", f"memory{step}"], [f"sum{step}"]),
            helper.make_node("Tanh", [f"sum{step}"], [f"state{step}"]),
        ]
        states.append(f"state{step}")
    if joins:
        nodes.append(helper.make_node("Concat", states[1:], ["states"], axis=0))
    used = {name for node in nodes for name in node.input}
    inputs = [normal(steps, 4, 32), normal(1, 4, 64)]
    return case_of(nodes, inputs, {name: value for name, value in constants.items() if name in used})


CASES: dict[str, Callable[[], Case]] = {
    "NonMaxSuppression, 25,200 boxes, 80 classes, 300 candidates": partial(suppression, 25200, 80, 300, 100),
    "NonMaxSuppression, the same, all candidates": partial(suppression, 25200, 80, 25200 * 80, 100),
    "NonMaxSuppression, 10,000 boxes, one class, no limit": partial(suppression, 10000, 1, 10000, 2**62),
    "RoiAlign, 1,000 regions, one large, 64 channels": partial(alignment, 64, 20, 0),
    "RoiAlign, the same, 1 channel": partial(alignment, 1, 20, 0),
    "RoiAlign, small regions, 256 channels": partial(alignment, 256, 7, 0),
    "RoiAlign, `sampling_ratio=2`, 64 channels": partial(alignment, 64, 20, 2),
    "Einsum `ij,kl->ik` at 256": partial(einsum, "ij,kl->ik", (256, 256), (256, 256)),
    "Einsum `ij,jk,k->i` at 1,024": partial(einsum, "ij,jk,k->i", (1024, 1024), (1024, 1024), (1024,)),
    "TopK, all of a million": partial(top, 1, 10**6, 10**6),
    "TopK, 50,000 of a million": partial(top, 1, 10**6, 50000),
    "TopK, 10 of a million": partial(top, 1, 10**6, 10),
    "TopK, all of 1,000 rows of 1,000": partial(top, 1000, 1000, 1000),
    "TopK, 5 of 1,000 rows of 1,000": partial(top, 1000, 1000, 5),
    "TopK, 2 of 100,000 rows of 8": partial(top, 100000, 8, 2),
    "Unique of a million": lambda: one_op("Unique", [(normal(10**6) * 1000).astype(np.int64)], outputs=4),
    "NonZero, few of a million": lambda: one_op("NonZero", [normal(1000, 1000) > 3]),
    "NonZero, half of a million": lambda: one_op("NonZero", [normal(1000, 1000) > 0]),
    "MaxPool, window of 1,001² on 16²": lambda: one_op(
        "MaxPool", [normal(1, 64, 16, 16)], kernel_shape=[1001, 1001], pads=[500] * 4
    ),
    "Col2Im, blocks of 16² side by side": lambda: one_op(
        "Col2Im", [normal(1, 16 * 256, 196)], [224, 224], [16, 16], strides=[16, 16]
    ),
    "DFT of 65,536": lambda: one_op("DFT", [normal(1, 65536, 2)]),
    "DFT, 16 of the prime 10,007": lambda: one_op("DFT", [normal(16, 10007, 2).astype(np.float64)]),
    "STFT, 3,000 frames of 400": lambda: one_op("STFT", [normal(1, 480240, 1)], 160, normal(400)),
    "1,000 unrolled steps, Gather": partial(unrolled, 1000, "Gather", False),
    "1,000 unrolled steps, Slice": partial(unrolled, 1000, "Slice", False),
    "1,000 unrolled steps, Split and Concat": partial(unrolled, 1000, "Split", True),
}


def run_times(run: Runner, inputs: Arrays) -> Iterator[float]:
    runs, end = 0, time.perf_counter() + LEAST_SECONDS
    while runs < FEWEST_RUNS or time.perf_counter() < end:
        start = time.perf_counter()
        run(inputs)
        yield time.perf_counter() - start
        runs += 1


def measure(case: Case, base: Path, program: str, threads: int) -> list[str]:
    model, library, engine = base.with_suffix(".onnx"), base.with_suffix(".so"), ENGINES["stickler"]
    onnx.save(case.model, model)
    compiling = run_commands(engine.commands(model, library, [program, "compile"]))
    # Its idle threads would otherwise spin while Stickler runs.
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.force_spinning_stop", "1")
    runners = engine.load(library, threads), load_onnxruntime(model, threads, options)
    for found, wanted in zip(*(run(case.inputs) for run in runners), strict=True):
        bound = 1e-3 * np.abs(wanted).max() if wanted.dtype.kind == "f" else 0
        np.testing.assert_allclose(found, wanted, rtol=0, atol=bound)
    own, peer = (min(run_times(run, case.inputs)) for run in runners)
    return [f"{own * 1e3:.2f} ms", f"{peer * 1e3:.2f} ms", f"{own / peer:.2f}", f"{compiling.seconds:.1f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regex for the cases to run")
    parser.add_argument("--stickler", default=str(ROOT / "target/release/stickler"), help="the program")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    print(f"{hardware()}; {arguments.threads} threads; ONNX Runtime {onnxruntime.__version__}; best times\n")
    print("| Case | Stickler | ONNX Runtime | Ratio | Compile |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, make) in enumerate(CASES.items()):
            if re.search(arguments.pattern, name):
                cells = measure(make(), Path(folder, str(number)), arguments.stickler, arguments.threads)
                print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
