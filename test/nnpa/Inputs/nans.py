"""The cases of nans.test."""

import warnings

import numpy as np
import stickler
from cases import Z17, Cases
from conformance.peer import evaluate
from numpy.testing import assert_allclose

STEPS, BATCH, FEATURES, HIDDEN = 4, 3, 5, 6
c = Cases()
for steps in [STEPS, "steps"]:
    x = c.data(steps, BATCH, FEATURES)
    for op, gates, options in [("LSTM", 4, {}), ("GRU", 3, {"linear_before_reset": 1})]:
        for direction, sides, outputs in [("forward", 1, [False, True]), ("bidirectional", 2, [True, True])]:
            weights = [c.weight(sides, gates * HIDDEN, depth) for depth in (FEATURES, HIDDEN)]
            c.case(op, x, *weights, hidden_size=HIDDEN, direction=direction, outputs=outputs, **options)
c.case("ReduceMax", x, c.constant(np.int64([-1])), on=Z17)
c.check_devices(Z17)

session = stickler.InferenceSession(c.model(), **c.options(Z17, "-O0"))
session(*c.feed({"steps": STEPS}))
inputs = c.feed({"steps": STEPS})
(expected,) = evaluate(c.model(), [{f"input{position}": x for position, x in enumerate(inputs)}])
for x in inputs:
    x[1, 0, 2] = np.nan
with warnings.catch_warnings(record=True, action="always") as caught:
    found = session(*inputs)
assert len(caught) == 1 and "zdnn_lstm met a NaN" in str(caught[0].message), caught

# The batch is the second axis from the end. Only its first item has the NaN.
for output, got, wanted in zip(c.graph.output, found, expected, strict=True):
    assert_allclose(got[..., 1:, :], wanted[..., 1:, :], atol=1e-2, err_msg=output.name)
    assert np.isnan(got[..., 0, :]).any(), output.name
