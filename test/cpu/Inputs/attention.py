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
x = g.input(1, 2, 60, 16)
scores, result = attention(x, x, x)
g.expect("scores that are needed too", scores)
g.expect("their result", result)
g.check(TARGETS[:2] + [["-O0"]])
