import subprocess
import sys

import numpy as np
import onnx
from graphs import Graph


def unrolled(steps, batch):
    """Each step reads the input from both ends, and adds its own number."""
    g = Graph()
    x, state, states = g.input(steps, batch, 24), g.input(1, batch, 20), []
    weights, memory = g.weight(24, 20), g.constant(g.sample((20, 20), np.float32) / 8)
    for step in range(steps):
        row = g.op("Gather", x, g.constant([step]))
        opposite = g.op("Slice", x, *map(g.constant, [[-1 - step, 2], [steps - step, 22], [0, 2]]))
        numbers = g.op("Add", g.op("ArgMax", row, axis=2), g.constant([step + 100]))
        total = g.op("Add", g.op("MatMul", row, weights), g.op("MatMul", state, memory))
        total = g.op("Add", total, g.op("Sin", g.op("Cast", numbers, to=onnx.TensorProto.FLOAT)))
        state = g.op("Mul", g.op("Tanh", total), opposite)
        states.append(state)
    g.expect(f"{steps} steps", g.op("Concat", *states, axis=0))
    return g


def kernel_count(g):
    onnx.save(g.model(), path := f"{sys.argv[1]}.onnx")
    command = ["stickler", "compile", path, "-o", sys.argv[1], "--mlir-print-ir-after=emit-kernels"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr.count(
        "internal @kernel_"
    )


for batch in [3, "3"]:
    unrolled(12, batch).check([[]])
    counts = [kernel_count(unrolled(steps, batch)) for steps in [32, 64]]
    assert 0 < counts[1] <= counts[0] + 2, (batch, counts)
