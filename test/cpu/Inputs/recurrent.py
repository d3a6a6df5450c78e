from graphs import TARGETS, Graph

g = Graph()
for batch, hidden, cell in [("3", None, 3), ("3", 3, None), (3, "3", 3), (3, None, "3")]:
    states = ["" if size is None else g.input(1, size, 5) for size in [hidden, cell]]
    inputs = [g.input(4, batch, 2), g.weight(1, 20, 2), g.weight(1, 20, 5), "", "", *states]
    g.expect(f"batches {batch!r}, {hidden!r}, {cell!r}", g.op("LSTM", *inputs, hidden_size=5))
g.check(TARGETS[:1])
