"""The expected values are from float64 or Python's integers."""

import numpy as np
import stickler
from graphs import TARGETS, Graph

g, expected = Graph(), {}


def given(array, *shape):
    """A size in `shape` that is text is dynamic."""
    name = g.input(
        *[size if isinstance(size, str) else 1 for size in shape or array.shape], dtype=array.dtype
    )
    for dim, size in zip(g.inputs[-1].type.tensor_type.shape.dim, shape or array.shape, strict=True):
        if not isinstance(size, str):
            dim.dim_value = size
    g.feed[name] = array
    return name


def expect(label, value, wanted, tolerance=0):
    g.expect(label, value)
    expected[label] = wanted, tolerance


def mean(value, *axes):
    return g.op("ReduceMean", value, g.constant(axes))


def half(number):
    return g.constant(np.float16(number))


def half_floats():
    rows = g.sample((3, 64), np.float16)
    rows[0, 5], rows[1, 9] = 800, -60000
    x, exact = given(rows), rows.astype(float)
    centered = g.op("Sub", x, mean(x, -1))
    deviation = g.op("Sqrt", g.op("Add", mean(g.op("Pow", centered, half(2)), -1), half(1e-5)))
    wanted = (exact - exact.mean(-1, keepdims=True)) / np.sqrt(exact.var(-1, keepdims=True) + 1e-5)
    expect("layer norm", g.op("Div", centered, deviation), wanted, 1e-3)
    inverse = g.op("Reciprocal", g.op("Sqrt", mean(g.op("Mul", x, x), -1)))
    expect("rms norm", g.op("Mul", x, inverse), exact / np.sqrt((exact**2).mean(-1, keepdims=True)), 1e-3)
    expect("mean of tensors", g.op("Mean", x, x, x), exact, 1e-3)
    keys = np.full((64, 5), 4, np.float16)
    scores = g.op("Div", g.op("MatMul", x, g.constant(keys)), half(8))
    expect("scaled scores", scores, exact @ keys.astype(float) / 8, 1e-3)

    # What is not smooth sees float16 values.
    tripled = g.op("Mul", given(rows[2]), half(3))
    rounded = (exact[2] * 3).astype(np.float16)
    expect("cast", g.op("Cast", tripled, to=1), rounded)
    expect("matches", g.op("Equal", tripled, g.op("Gather", tripled, g.constant(np.arange(64)))), True)
    narrowed = g.op("Cast", given(np.float32([1e5, 2049])), to=10)
    expect("narrowed", g.op("Div", narrowed, half(4)), [np.inf, 512])


def integer_means():
    for dtype in [np.int32, np.uint32, np.int64, np.uint64]:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        rows = [[high // 2 + 1] * 3, [high, high, high - 1], [low, low, low + 1], [low, high, 5], [7, 0, 1]]
        rows += [[9, -1, 0], [-9, 1, 0], [-1, -1, 0], [5, 5, -9]] * (low < 0)
        wanted = np.array([[abs(sum(row)) // 3 * (1 if sum(row) > 0 else -1)] for row in rows], dtype)
        expect(f"{dtype} mean", mean(given(np.array(rows, dtype)), 1), wanted)
        expect(f"{dtype} folded mean", mean(g.constant(np.array(rows, dtype)), 1), wanted)


def long_sums():
    image = np.full((2160, 3840, 3), 200, np.float32)
    for shape in [image.shape, ("1", "2", 3)]:
        x = given(image, *shape)
        for axes in [(0, 1, 2), (0, 1), (0, 2)]:
            expect(f"mean of {shape} over {axes}", mean(x, *axes), 200, 1e-5)
        planes = g.op("Unsqueeze", g.op("Transpose", x, perm=[2, 0, 1]), g.constant([0]))
        expect(f"pool of {shape}", g.op("GlobalAveragePool", planes), 200, 1e-5)
        expect(f"norm of {shape}", g.op("ReduceL2", x), 200 * image.size**0.5, 1e-5)
        pixels = g.op("Reshape", x, g.constant([-1, 3]))
        gram = g.op("MatMul", g.op("Transpose", pixels), pixels)
        expect(f"gram matrix of {shape}", gram, 200 * 200 * 2160 * 3840, 1e-4)
    tenths = np.full(1 << 20, 0.1, np.float32)
    tenths[0] = 0
    expect("folded sum", g.op("ReduceSum", g.constant(tenths)), tenths.sum(dtype=float), 1e-6)
    expect(
        "softmax", g.op("Softmax", given(-tenths)), np.exp(-tenths) / np.exp(-tenths).sum(dtype=float), 1e-5
    )


half_floats()
integer_means()
long_sums()
failures = []
for flags in [*TARGETS[:2], ["-O0"]]:
    results = stickler.InferenceSession(g.model(), flags=flags).run(None, g.feed)
    for found, (label, (wanted, tolerance)) in zip(results, expected.items(), strict=True):
        is_right = found == wanted
        if tolerance:
            is_right = np.abs(found - wanted) <= tolerance * np.abs(wanted).max()
        if not is_right.all():
            failures.append(f"{label} {flags}: {found[~is_right][:4]}")
assert not failures, "\n".join(failures)
