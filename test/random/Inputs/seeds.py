"""Which draws repeat and which differ. It leaves model.onnx, x.npy and seed_7.npy for the commands."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import numpy as np
import onnx
import stickler
from models import fails, model, session


def all_differ(arrays):
    return all((one != other).mean() > 0.9 for one, other in combinations(arrays, 2))


def same(first, second):
    return all(np.array_equal(one, other) for one, other in zip(first, second, strict=True))


nodes = model(
    """() => (float[64] a, float[64] b, float[64] seeded, float[64] twin, float[64] other,
        float[3, 64] steps, float[3, 64] seeded_steps)""",
    """a = RandomUniform<shape = [64]>()
    b = RandomUniform<shape = [64]>()
    seeded = RandomUniform<shape = [64], seed = 5.0>()
    twin = RandomUniform<shape = [64], seed = 5.0>()
    other = RandomUniform<shape = [64], seed = 5.5>()
    three = Constant<value = int64 {3}>()
    steps, seeded_steps = Loop(three, "") <body = step (int64 n, bool go) => (on, s, t) {
        on = Identity(go)
        s = RandomUniform<shape = [64]>()
        t = RandomUniform<shape = [64], seed = 6.0>()
    }>""",
)
library = stickler.compile(nodes, "nodes")
one, another = stickler.InferenceSession(library), stickler.InferenceSession(library)
first, second = one(), one()

# As in ONNX Runtime: equal seeds draw alike, each run draws anew, and a new session starts again.
assert same([first[2]], [first[3]])
assert all_differ([row for outputs in [first, second] for row in np.vstack(outputs[:3] + outputs[4:])])
for earlier in [first, second]:
    seeded_in_between = another.run(None, [], seed=9)
    again = another()
    assert same(earlier[2:5] + earlier[6:], again[2:5] + again[6:])
    assert all_differ([earlier[0], again[0], seeded_in_between[0]])

expected = [one.run(None, [], seed=seed) for seed in range(8)]
assert all(all_differ(outputs) for outputs in zip(*expected, strict=True))
with ThreadPoolExecutor(4) as pool:
    assert all(pool.map(lambda n: same(one.run(None, [], seed=n % 8), expected[n % 8]), range(400)))
fails(lambda: one.run(None, [], seed=-1), "the seed is -1")

# More nodes than the runtime's first table holds.
many = session(
    f"() => ({', '.join(f'float[16] y{n}' for n in range(40))})",
    " ".join(f"y{n} = RandomUniform<shape = [16]>()" for n in range(40)),
)
assert all_differ(many.run(None, [], seed=0))

# Neither fusion nor the order of partitions changes a draw.
layers = model(
    "(float[N, 64] x) => (float[N, 64] y, float[64, N] turned)",
    """w = RandomUniform<shape = [64, 64], low = -0.1, high = 0.1>()
    product = MatMul(x, w)
    smooth = Tanh(product)
    noise = RandomNormalLike(smooth)
    noisy = Add(smooth, noise)
    ratio = Constant<value = float {0.5}>()
    training = Constant<value = bool {1}>()
    kept = Dropout(noisy, ratio, training)
    y = MatMul(kept, w)
    late = RandomUniformLike(x)
    turned = Transpose(late)""",
)
x = np.random.default_rng(0).standard_normal((1001, 64), np.float32)
y, turned = stickler.InferenceSession(layers).run(None, [x], seed=7)
for flags, tolerance in [(["-O0"], 1e-5), (["--maccel=NNPA"], 0.02)]:
    found = stickler.InferenceSession(layers, flags=flags).run(None, [x], seed=7)
    np.testing.assert_allclose(found[0], y, atol=tolerance)
    assert np.array_equal(found[1], turned)

onnx.save(layers, Path("model.onnx"))
np.save("x.npy", x)
np.save("seed_7.npy", y)
