import numpy as np
from graphs import TARGETS, Graph

g = Graph()


def attention(queries, keys, values, mask=None):
    scores = g.op(
        "Mul",
        g.op("MatMul", queries, g.op("Transpose", keys, perm=[0, 1, 3, 2])),
        g.constant(np.float32(0.2)),
    )
    scores = g.op("Add", scores, mask) if mask else scores
    return scores, g.op("MatMul", g.op("Softmax", scores), values)


for batch, heads, rows, length, depth in [
    ("2", 3, "131", "77", 32),
    (1, 5, 197, 197, 64),
    (2, 1, 7, 300, 20),
    (1, 2, "0", 9, 8),
]:
    queries, keys, values = (g.input(batch, heads, count, depth) for count in [rows, length, length])
    _, result = attention(queries, keys, values, g.input(batch, 1, 1, length))
    g.expect(f"{rows} by {length}", g.op("Transpose", result, perm=[0, 2, 1, 3]))


def repeated(heads, times, shape):
    """Each head several times, as exporters spell grouped queries."""
    expanded = g.op("Expand", g.op("Unsqueeze", heads, g.constant([2])), g.constant([1, 1, times, 1, 1]))
    return g.op("Reshape", expanded, g.constant(shape))


# Few rows read the cache where it lies, and more pack it.
for rows, length, times in [("1", 531, 3), ("4", 77, 2), ("5", 77, 3), (1, 300, 7), (1, 40, 9)]:
    past, new = g.input(1, 2, length - 1, 24), g.op("Transpose", g.input(1, 1, 2, 24), perm=[0, 2, 1, 3])
    cache = g.op("Concat", past, new, axis=2)
    keys, values = (
        repeated(heads, times, [1, -1, length, 24]) for heads in [cache, g.input(1, 2, length, 24)]
    )
    g.expect(f"{rows} rows in groups of {times}", attention(g.input(1, 2 * times, rows, 24), keys, values)[1])
    g.expect(f"the cache of {rows} rows in groups of {times}", cache)
for rows in ["1", "5"]:
    stacked = g.op("Reshape", g.input(1, 6, rows, 24), g.constant([1, 2, -1, 24]))
    g.expect(f"{rows} rows stacked", attention(stacked, *(g.input(1, 2, "600", 24) for _ in range(2)))[1])
x = g.input(1, 2, 60, 16)
scores, result = attention(x, x, x)
g.expect("scores that are needed too", scores)
g.expect("their result", result)
g.check(TARGETS[:2] + [["-O0"]])
