import numpy as np
from graphs import Graph, compare
from onnx import helper

g = Graph()


def several(label, kind, count, *inputs, **attributes):
    names = [f"{kind}{len(g.nodes)}_{n}" for n in range(count)]
    g.nodes.append(helper.make_node(kind, inputs, names, **attributes))
    for name in names:
        g.expect(f"{label}: {name}", name)


# Lengths on both sides of each change of method. Small integers have many ties.
for shape, k, dtype, largest in [
    ((3, 256), 256, np.float32, 1),
    ((3, 257), 200, np.int32, 0),
    ((2, 4097), 4097, np.float64, 1),
    ((2, 5000), 7, np.int64, 1),
]:
    x = g.input(*shape, dtype=dtype)
    several(f"{k} of {shape}", "TopK", 2, x, g.constant([k]), largest=largest)
special = g.input(300)
g.feed[special][:100] = g.random.choice([0.0, -0.0, np.inf, -np.inf, 1e-45, -1e-45], 100)
several("zeros and infinities", "TopK", 2, special, g.constant([300]))
several("bytes", "Unique", 4, g.input(5000, dtype=np.int8), sorted=0)
rows = g.input(300, 4)
g.feed[rows] = np.sign(g.feed[rows])
several("rows", "Unique", 4, rows, axis=0)
for share in [0.0, 0.002, 0.5, 1.0]:
    marks = g.input(7, "333", dtype=bool)
    g.feed[marks] = g.random.random((7, 333)) < share
    g.expect(f"{share} are marked", g.op("NonZero", marks))
g.check([[]])

# Sizes that come at run time choose the method there.
g = Graph()
x, k = g.input("2", "3"), g.input(1, dtype=np.int64)
several("dynamic", "TopK", 2, x, k)
sizes = [(2, 1, 1), (0, 9, 2), (3, 100, 0), (3, 100, 2), (2, 300, 299), (1, 5000, 5000), (2, 90000, 300)]
feeds = [{x: g.sample(shape, np.float32).round(2), k: np.array([most])} for *shape, most in sizes]
compare(g.model(), feeds)

g = Graph()
boxes, scores = g.input("1", "2", 4), g.input("1", "3", "2")
most, overlap, least = g.input(1, dtype=np.int64), g.input(1), g.input(1)
g.expect("corners", g.op("NonMaxSuppression", boxes, scores, most, overlap, least))
g.expect("centres", g.op("NonMaxSuppression", boxes, scores, most, overlap, center_point_box=1))
feeds = []
# Lanes that share a chunk, that span several, that fill up, and that have no candidates.
for batch, classes, count, limit, threshold in [
    (2, 300, 9, 2, 0.5),
    (2, 3, 700, 2**62, -1),
    (1, 4, 1500, 70, -1),
    (3, 5, 128, 64, -9),
    (1, 40, 900, 5, 3),
    (1, 2, 50, 5, 9),
    (1, 2, 50, 0, 0),
]:
    starts = g.random.uniform(0, 100, (batch, count, 2))
    feed = {
        boxes: np.concatenate([starts, starts + g.random.uniform(-15, 15, starts.shape)], -1).clip(1),
        scores: g.sample((batch, classes, count), np.float32).round(1),
        overlap: [0.3],
        least: [threshold],
    }
    feeds.append(
        {name: np.asarray(value, np.float32) for name, value in feed.items()} | {most: np.array([limit])}
    )
# The best boxes of one lane are all the same, so that its first floors are too high.
crowded = {name: value.copy() for name, value in feeds[4].items()} | {least: np.float32([-9])}
crowded[boxes][0, crowded[scores][0, 7] > -1] = [1, 1, 9, 9]
feeds.append(crowded)
compare(g.model(), feeds)
