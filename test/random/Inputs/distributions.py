"""Each op's numbers against its distribution. The bounds are about five standard errors."""

import math

import numpy as np
import stickler
from models import fails, model, session

COUNT = 1 << 18
normal_cdf = np.vectorize(lambda x: math.erfc(-x / math.sqrt(2)) / 2)


def assert_uniform(shares, step=0.0):
    """Kolmogorov and Smirnov's test, and one of correlation. `step` allows for a narrow type."""
    shares = shares.astype(float).ravel()
    distance = abs(np.sort(shares) - (np.arange(shares.size) + 0.5) / shares.size).max()
    assert distance < 2.5 / math.sqrt(shares.size) + step, distance
    for lag in [1, 2, 8, 512]:
        assert abs(np.corrcoef(shares[lag:], shares[:-lag])[0, 1]) < 5 / math.sqrt(shares.size), lag


def assert_share(count, trials, chance):
    assert np.all(abs(count - trials * chance) <= 5 * np.sqrt(trials * chance * (1 - chance))), (
        count,
        chance,
    )


elementwise = session(
    "(int8[A, B] like, float16[A, B] half) => (u, wide_u, half_u, brain_u, huge_u, n, wide_n, half_n)",
    """u = RandomUniform<shape = [512, 512], low = -3.0, high = 5.0>()
    wide_u = RandomUniformLike<dtype = 11>(like)
    half_u = RandomUniformLike(half)
    brain = RandomUniformLike<dtype = 16>(like)
    brain_u = Cast<to = 1>(brain)
    huge_u = RandomUniformLike<dtype = 1, low = -3e38, high = 3e38>(like)
    n = RandomNormal<shape = [512, 512], mean = 2.0, scale = 3.0>()
    wide_n = RandomNormalLike<dtype = 11>(like)
    half_n = RandomNormalLike(half)""",
)
drawn = elementwise.run(None, [np.zeros((256, 1024), np.int8), np.zeros((256, 1024), np.float16)], seed=1)
assert [array.dtype.char for array in drawn] == list("fdefffde")
u, wide_u, half_u, brain_u, huge_u, n, wide_n, half_n = (array.astype(float).ravel() for array in drawn)
for shares, step in [
    ((u + 3) / 8, 0),
    (wide_u, 0),
    (half_u, 2**-11),
    (brain_u, 2**-8),
    (huge_u / 6e38 + 0.5, 0),
]:
    assert shares.size == COUNT and shares.min() >= 0 and shares.max() < 1
    assert_uniform(shares, step)
assert np.unique(wide_u).size == COUNT
for standard in [(n - 2) / 3, wide_n, half_n]:
    assert_uniform(normal_cdf(standard))
    assert_share((abs(standard) > 3.5).sum(), COUNT, 2 * normal_cdf(-3.5))
correlations = np.corrcoef([u, wide_u, half_u, brain_u, huge_u, n, wide_n, half_n]) - np.eye(8)
assert abs(correlations).max() < 5 / math.sqrt(COUNT)
assert elementwise(np.zeros((0, 3), np.int8), np.zeros((0, 3), np.float16))[1].shape == (0, 3)

discrete = session(
    """(float[N, 5] p, float[R, C] logits, float[N, 5] x, float ratio, bool training)
        => (float[N, 5] ones, bool[N, 5] flags, int64[R, 50000] classes, int32[1, 50000] fixed,
        float[N, 5] y, bool[N, 5] mask)""",
    """ones = Bernoulli(p)
    flags = Bernoulli<dtype = 9>(p)
    classes = Multinomial<sample_size = 50000, dtype = 7>(logits)
    known = Constant<value = float[1, 4] {0, 0, -inf, 0}>()
    fixed = Multinomial<sample_size = 50000>(known)
    y, mask = Dropout(x, ratio, training)""",
)
chances = np.array([0, 0.01, 0.3, 0.9, 1])
weights = np.array([[0, 1, 2, 0, 3, 4, 0], [1, 0, 0, 0, 0, 0, 999], [5, 5, 5, 5, 5, 5, 5]])
with np.errstate(divide="ignore"):
    logits = (np.log(weights) + [[500], [-500], [0]]).astype(np.float32)
p = np.tile(chances.astype(np.float32), (50000, 1))
feed = {"p": p, "logits": logits, "x": p + 1, "ratio": np.float32(0.25), "training": np.True_}
ones, flags, classes, fixed, y, mask = discrete.run(None, feed, seed=2)
assert_share(ones.sum(0), 50000, chances)
assert_share(flags.sum(0), 50000, chances)
for row, weight in zip([*classes, *fixed], [*weights, np.array([1, 1, 0, 1])], strict=True):
    assert_share(np.bincount(row, minlength=weight.size), 50000, weight / weight.sum())
assert_share(mask.sum(0), 50000, 0.75)
np.testing.assert_allclose(y, (p + 1) * mask / 0.75, rtol=1e-6)

for change in [
    {"training": np.False_},
    {"ratio": np.float32(0)},
    {"training": np.False_, "ratio": np.float32(1)},
]:
    y, mask = discrete.run(["y", "mask"], feed | change)
    assert np.array_equal(y, p + 1) and mask.all()
assert not discrete.run(["classes"], feed | {"logits": logits[2:, :1]})[0].any()

fails(
    lambda: discrete.run(None, feed | {"ratio": np.float32(1)}),
    "the ratio must be at least 0 and less than 1",
)
fails(lambda: discrete.run(None, feed | {"logits": logits[:, :0]}), "there are 0 classes")
fails(lambda: discrete.run(None, feed | {"logits": logits[:, :1]}), "is all -inf")
fails(lambda: discrete.run(None, feed | {"logits": logits * np.float32(np.nan)}), "has a NaN")
for body, message in [
    ("y = RandomNormalLike(x)", "set 'dtype' to a float"),
    ("y = RandomUniform<shape = [-1]>()", "has a negative size"),
]:
    fails(lambda body=body: stickler.compile(model("(int64[2] x) => (float[2] y)", body), "bad"), message)
