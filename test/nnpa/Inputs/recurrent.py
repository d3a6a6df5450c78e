"""The cases of recurrent.test."""

import numpy as np
from cases import NEVER, Z16, Cases

c = Cases()
STEPS, BATCH, FEATURES = 4, 3, 35


def network(op, hidden=67, parameter=None, extras=(), lengths="", is_bare=False, outputs=None, **options):
    gates, states = (4, 2) if op == "LSTM" else (3, 1)
    sides = 2 if options.get("direction") == "bidirectional" else 1
    order = -1 if options.get("layout") else 1
    parameter = parameter or c.weight
    inputs = [c.data(*(STEPS, BATCH)[::order], FEATURES)]
    inputs += [parameter(sides, gates * hidden, depth) for depth in (FEATURES, hidden)]
    if not is_bare:
        inputs += [c.normal(sides, 2 * gates * hidden), lengths]
        inputs += [c.data(*(sides, BATCH)[::order], hidden) for _ in range(states)]
    if op == "GRU":
        options.setdefault("linear_before_reset", 1)
    outputs = outputs or [True] * (states + 1)
    c.case(op, *inputs, *extras, hidden_size=hidden, outputs=outputs, tolerance=1e-2, **options)


def sequence_lengths():
    return c.fed(lambda _: [STEPS, 1, 2], BATCH, dtype=np.int32)


for op in ["LSTM", "GRU"]:
    for direction in ["forward", "reverse", "bidirectional"]:
        network(op, direction=direction)
    network(op, direction="bidirectional", outputs=[False, True])
    network(op, direction="bidirectional", layout=1)
    network(op, hidden=1, is_bare=True)
    network(
        op, hidden=5, parameter=lambda *shape: c.fed(lambda sizes: c.random.normal(0, 0.2, sizes), *shape)
    )
for direction in ["forward", "reverse"]:
    network("GRU", lengths=sequence_lengths(), direction=direction)
c.check(Z16)

c = Cases()
for op in ["LSTM", "GRU"]:
    network(op, clip=1.0, on=NEVER)
    network(op, lengths=sequence_lengths(), direction="bidirectional", on=NEVER)
    most = 8192 if op == "LSTM" else 10880
    network(op, hidden=most, parameter=c.data, is_bare=True)
    network(op, hidden=most + 1, parameter=c.data, is_bare=True, on=NEVER)
network("LSTM", extras=[c.normal(1, 3 * 67)], on=NEVER)
network("LSTM", input_forget=1, on=NEVER)
network("LSTM", activations=["Sigmoid", "Relu", "Tanh"], on=NEVER)
network("LSTM", activations=["Sigmoid", "Tanh", "Tanh"])
network("GRU", linear_before_reset=0, on=NEVER)
c.check_devices(16)
c.check_devices(17)
