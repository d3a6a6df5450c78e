"""Counts the instructions that IBM Z takes to convert an element, under QEMU. A count is not a time."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
from counting import chosen_stickler, trace
from engines import ROOT
from onnx import helper, numpy_helper
from results import table

ROWS, COLUMNS = 16, 576
GCC = "s390x-linux-gnu-gcc"
TARGETS = {"z16": ["--march=z16"], "Portable, on z14": ["--march=z16", "--mcpu=z14", "--nnpa-emulate"]}


def chain(*ops: str) -> onnx.ModelProto:
    """A Sigmoid runs on NNPA. A Mul by a constant stands for the CPU's work beside it."""
    nodes = [
        helper.make_node(op, [f"v{step}", *["factor"] * (op == "Mul")], [f"v{step + 1}"])
        for step, op in enumerate(ops)
    ]
    first, last = (
        helper.make_tensor_value_info(f"v{step}", onnx.TensorProto.FLOAT, [ROWS, COLUMNS])
        for step in (0, len(ops))
    )
    factor = numpy_helper.from_array(np.array(3, np.float32), "factor")
    graph = helper.make_graph(nodes, "chain", [first], [last], [factor])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)])


def build_zdnn(work: Path) -> None:
    """The emulator, as a stand-in for libzdnn."""
    (work / "level.c").write_text("const int stickler_nnpa_level = 16;")
    (work / "zdnn.map").write_text("{ global: zdnn_*; local: *; };")
    sources = [f"-I{ROOT}/runtime/include", "level.c", *map(str, (ROOT / "runtime").rglob("*.c"))]
    flags = ["-std=c11", "-O2", "-shared", "-fPIC", "-Wl,--version-script=zdnn.map", "-o", "libzdnn.so"]
    subprocess.run([GCC, *sources, *flags, "-lm"], cwd=work, check=True)
    rule = '{"pattern": {"match": {"node_type": "onnx.Mul"}, "rewrite": {"device": "cpu"}}}'
    (work / "omconfig.json").write_text(f'{{"nnpa_ops_config": [{rule}]}}')


def count(model: onnx.ModelProto, flags: list[str], stickler: str, work: Path) -> list[float]:
    """For each element, in each kernel or loop of the runtime that goes over the tensor, in order."""
    onnx.save(model, work / "model.onnx")
    target = ["--mtriple=s390x-linux-gnu", "--maccel=NNPA", "--EmitObj", *flags]
    subprocess.run([stickler, "model.onnx", *target], cwd=work, check=True, capture_output=True)
    weaken = ["s390x-linux-gnu-objcopy", "--weaken-symbol=stickler_missing_cpu_feature", "model.o"]
    subprocess.run(weaken, cwd=work, check=True)
    sources = [f"{ROOT}/test/nnpa/Inputs/{name}.c" for name in ("client", "nnp_assist")]
    link = [f"-I{ROOT}/runtime/include", "-no-pie", "model.o", "-L.", "-lzdnn", "-lm", "-o", "client"]
    subprocess.run([GCC, *sources, *link], cwd=work, check=True)
    log = trace("s390x", work, np.ones((ROWS, COLUMNS), ">f4").tobytes(), f"{ROWS}x{COLUMNS}").decode()
    counts = Counter(line.rpartition("] ")[2] for line in log.splitlines())
    loops = (name for name in counts if name.startswith("kernel_") or "stick_dlfloat16" in name)
    return [counts[name] / (ROWS * COLUMNS) for name in loops]


def measure(flags: list[str], stickler: str, work: Path) -> list[list[float]]:
    return [
        count(chain("Sigmoid"), [*flags, "-O0"], stickler, work)[:2],
        count(chain("Sigmoid"), flags, stickler, work),
        count(chain("Mul", "Sigmoid", "Mul"), flags, stickler, work),
        count(chain("Mul"), flags, stickler, work),
    ]


def main() -> None:
    stickler = chosen_stickler(__doc__)
    rows = []
    with tempfile.TemporaryDirectory() as work:
        build_zdnn(Path(work))
        for name, flags in TARGETS.items():
            pairs = measure(flags, stickler, Path(work))
            rows.append([name, *(" / ".join(f"{rate:.2f}" for rate in pair) for pair in pairs)])
    print("Instructions for each element, to / from sticks:\n")
    print(table(["Code", "The runtime", "A kernel", "A kernel with a Mul", "The Mul alone, in f32"], rows))


if __name__ == "__main__":
    main()
