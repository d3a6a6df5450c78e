"""Prints a model's schedules, edits them, and carries on compiling. Takes the seeds to try."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import stickler
from graphs import Graph, check_session

STICKLER = os.environ.get("STICKLER", "stickler")


def layers():
    g = Graph()
    image = g.op("Relu", g.op("Conv", g.input(1, 32, 14, 13), g.weight(32, 32, 3, 3), pads=[1, 1, 1, 1]))
    g.expect("convolutions", g.op("Conv", image, g.weight(9, 32, 2, 2)))
    scores = g.op("MatMul", g.input(2, "21", 8), g.op("Transpose", g.input(2, 19, 8), perm=[0, 2, 1]))
    g.expect("attention", g.op("MatMul", g.op("Softmax", scores), g.input(2, 19, 12)))
    # The weights stay small, since ONNX Runtime saturates pairs of products on some CPUs.
    weights = g.constant(g.sample((24, 37), np.int8) // 2)
    g.expect("bytes", g.op("MatMulInteger", g.input(7, 24, dtype=np.uint8), weights))
    codes, sizes = g.weight(37, 3, 8, dtype=np.uint8), {"K": 48, "N": 37, "block_size": 16}
    g.expect(
        "blocks",
        g.op("MatMulNBits", g.input("2", 48), codes, g.weight(37, 3), domain="com.microsoft", **sizes),
    )
    shared = g.op("Tanh", g.op("Transpose", g.input(3, 18, "21"), perm=[2, 0, 1]))
    g.expect("sum", g.op("ReduceSum", shared, g.constant([1])))
    g.expect("broadcast", g.op("Mul", shared, g.weight(3, 18)))
    return g


def edit_tiles(line, rng):
    line = re.sub(r"tile = \[\d+, \d+\]", f"tile = [{rng.randint(1, 7)}, {rng.choice([16, 32, 48])}]", line)
    line = re.sub(r"(block_depth|short_rows) = \d+ : i64, ", "", line)
    line = re.sub(r"most = \d+", f"most = {rng.randint(1, 30)}", line)
    line = re.sub(r"streams = \d+", f"streams = {rng.randint(1, 5)}", line)
    more = rng.choice(["", f", block_depth = {rng.randint(1, 20)}", f", short_rows = {rng.randint(1, 3)}"])
    return re.sub(r"block_rows = \d+ : i64", f"block_rows = {rng.randint(1, 30)}{more}", line)


def edit_vectors(line, rng):
    def schedule(_):
        loops = rng.sample(range(rank(line)), min(rank(line), 2))
        fields = [
            f"lanes = {rng.choice([1, 4, 16, 32])}",
            f"piece = {rng.randint(1, 40)}",
            "pack_constants = true",
            "interleaved = true",
            f"together = [{rng.randrange(rank(line))}, {rng.randint(1, 3)}]",
        ]
        roles = ["inner", rng.choice(["across", "unrolled"])][: rng.randint(0, 2)]
        fields = rng.sample(fields, 2) + [
            f"{role} = {loop}" for role, loop in zip(roles, loops, strict=False)
        ]
        return f'schedule = {{method = "vectors", {", ".join(fields)}}}}}>'

    return re.sub(r"schedule = .*\}>", schedule, line)


def edit_layout(line, rng):
    return re.sub(r"layout = \[.*?\]", f"layout = {rng.sample(range(rank(line)), rank(line))}", line)


def edit_method(line, rng):
    """Turns off one thing that the scheduler chose."""
    chosen = [r", winograd = true", r"dot = \"\w+\", ", r"keep = true, ", r"copy = \{.*?\}, "]
    line = re.sub(rng.choice(chosen), "", line)
    return line.replace('"compile_time"', "{run_time = {}}") if rng.random() < 0.5 else line


def rank(line):
    return len(re.search(r"layout = \[(.*?)\]", line)[1].split(","))


def is_accepted(lines):
    Path("edited.mlir").write_text("\n".join(lines))
    run = subprocess.run([STICKLER, "opt", "--emit-kernels", "edited.mlir"], capture_output=True, text=True)
    assert run.returncode == 0 or re.match(r"\S+ error: kernel\.\w+ '\w+': ", run.stderr), run.stderr[:2000]
    assert "bug in Stickler" not in run.stderr, run.stderr[:2000]
    return run.returncode == 0


graph = layers()
onnx.save(graph.model(), "model.onnx")
printed = subprocess.run(
    [STICKLER, "model.onnx", "--mlir-print-ir-after=schedule-kernels"],
    capture_output=True,
    text=True,
    check=True,
)
for seed in sys.argv[1:] or ["0"]:
    rng, lines, accepted = random.Random(seed), printed.stderr.splitlines(), 0
    for number in [number for number, line in enumerate(lines) if "schedule = " in line]:
        for edit in rng.sample([edit_vectors, edit_layout, edit_method], 2) + [edit_tiles]:
            edited = [*lines[:number], edit(lines[number], rng), *lines[number + 1 :]]
            if edited != lines and is_accepted(edited):
                lines, accepted = edited, accepted + 1
    assert accepted >= 5, accepted
    Path("edited.mlir").write_text("\n".join(lines))
    subprocess.run(
        [STICKLER, "edited.mlir", "--start-after=schedule-kernels", "-o", f"seed{seed}"], check=True
    )
    session = stickler.InferenceSession(f"./seed{seed}.so")
    check_session(session, graph.model(), [graph.feed], f"seed {seed}", list(graph.outputs.values()))
