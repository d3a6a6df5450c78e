import math

import numpy as np
import stickler
from graphs import TARGETS, Graph

g = Graph()
x = g.input("1")
REFERENCES = {
    "Exp": np.exp,
    "Log": np.log,
    "Erf": np.vectorize(math.erf),
    "Tanh": np.tanh,
    "Sin": np.sin,
    "Cos": np.cos,
}
for kind in REFERENCES:
    g.expect(kind, g.op(kind, x))
g.expect("max", g.op("ReduceMax", x))

# The relative error is at its worst beside a zero: for log at 1, and for sin and cos at multiples of pi/2.
beside_one = 1 + np.arange(-1000, 1000) * 2.0**-24
quarter_turns = np.arange(1, 2**24, 7) * (np.pi / 2)
beside_turns = quarter_turns[np.argsort(np.abs(quarter_turns.astype(np.float32) - quarter_turns))[:5000]]
everywhere = [np.geomspace(1e-45, 3e38, 50_000), np.linspace(0, 100, 200_001), [np.inf, np.nan]]
sizes = np.concatenate([*everywhere, beside_one, beside_turns])
points = np.concatenate([sizes, -sizes]).astype(np.float32)
for flags in TARGETS:
    session = stickler.InferenceSession(g.model(), flags=flags)
    *results, greatest = session(points)
    assert np.isnan(greatest).all()
    for (kind, reference), found in zip(REFERENCES.items(), results, strict=True):
        with np.errstate(all="ignore"):
            wanted = reference(points.astype(np.float64))
        wanted[wanted > np.finfo(np.float32).max] = np.inf
        np.testing.assert_allclose(found, wanted, rtol=5e-7, atol=2e-38, err_msg=f"{kind} {flags}")
        at_zero = points == 0
        assert found[at_zero].tobytes() == wanted[at_zero].astype(np.float32).tobytes(), (kind, flags)
