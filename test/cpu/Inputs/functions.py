import math

import numpy as np
import stickler
from graphs import TARGETS, Graph

g = Graph()
x = g.input("1")
REFERENCES = {"Exp": np.exp, "Erf": np.vectorize(math.erf), "Tanh": np.tanh}
for kind in REFERENCES:
    g.expect(kind, g.op(kind, x))
g.expect("max", g.op("ReduceMax", x))

sizes = np.concatenate([np.geomspace(1e-30, 3e38, 50_000), np.linspace(0, 100, 200_001), [np.inf, np.nan]])
points = np.concatenate([sizes, -sizes]).astype(np.float32)
for flags in TARGETS:
    session = stickler.InferenceSession(g.model(), flags=flags)
    *results, greatest = session(points)
    assert np.isnan(greatest).all()
    for (kind, reference), found in zip(REFERENCES.items(), results, strict=True):
        with np.errstate(over="ignore"):
            wanted = reference(points.astype(np.float64))
        wanted[wanted > np.finfo(np.float32).max] = np.inf
        np.testing.assert_allclose(found, wanted, rtol=5e-7, atol=2e-38, err_msg=f"{kind} {flags}")
