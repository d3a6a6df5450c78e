import numpy as np
import stickler
from graphs import Graph, compare
from onnx.reference import ReferenceEvaluator

g = Graph()
for equation, shapes in [
    ("ij,kl->ik", [(5, 6), (7, "8")]),
    ("iij,jkk->", [(3, 3, 4), (4, 5, 5)]),
    ("ij,jk,kl,l->i", [(30, 4), (4, 30), (30, 9), (9,)]),
    ("ab,cd,bc,de->ea", [(3, 4), (5, 6), (4, 5), (6, 7)]),
    ("...ij,...jk,k->...i", [(2, 1, 3, 4), (1, 5, 4, 6), (6,)]),
    ("ij,jk,jl->il", [(3, 4), (1, 5), (4, 1)]),
    (",".join(["i"] * 20) + "->i", [(3,)] * 20),
]:
    g.expect(equation, g.op("Einsum", *(g.input(*shape) for shape in shapes), equation=equation))

# Tiny, large, empty, and partly or far outside the image.
regions = [
    [3, 4, 5, 5],
    [0, 0, 22, 18],
    [6, 6, 6, 6],
    [-9, -5, 4, 30],
    [-301, -200, 290, 333],
    [50, 50, 70, 90],
]
for channels, attributes in [
    (20, {}),
    (1, {"mode": "max"}),
    ("3", {"coordinate_transformation_mode": "output_half_pixel", "spatial_scale": 0.7}),
]:
    inputs = g.input(2, channels, 19, "23"), g.input("6", 4), g.constant([0, 1, 1, 0, 1, 0])
    g.feed[inputs[1]] = np.float32(regions)
    g.expect(
        f"RoiAlign {attributes}", g.op("RoiAlign", *inputs, output_height=2, output_width=3, **attributes)
    )

wide = {"kernel_shape": [41, 60], "pads": [20, 50, 20, 9]}
rounded_up = {"kernel_shape": [3, 2], "pads": [1] * 4, "ceil_mode": 1, "count_include_pad": 1}
for kind, attributes in [
    ("MaxPool", wide),
    ("MaxPool", wide | {"strides": [2, 3], "ceil_mode": 1}),
    ("AveragePool", wide),
    ("AveragePool", wide | {"count_include_pad": 1}),
    ("AveragePool", {"kernel_shape": [30, 2], "pads": [29, 0, 29, 1], "dilations": [2, 1]}),
    ("AveragePool", rounded_up | {"strides": [3, 3]}),
    ("AveragePool", rounded_up | {"strides": [2, 2], "dilations": [2, 2]}),
    ("LpPool", wide),
]:
    g.expect(f"{kind} {attributes}", g.op(kind, g.input(1, 3, 7, 7), **attributes))
g.expect("MaxPool with indices", g.op("MaxPool", g.input(2, 3, 4, 5), **wide))
g.nodes[-1].output.append("indices")
g.expect("the indices", "indices")
g.expect("LRN", g.op("LRN", g.input(1, 20, 2, 3), size=101, alpha=3.0))

for block, places, attributes in [
    ((4, 4), 12, {"strides": [4, 4]}),
    ((3, 2), 16, {"strides": [3, 4], "dilations": [2, 3], "pads": [1, 0, 1, 0]}),
    ((11, 14), 6, {}),
]:
    columns = g.input(1, 2 * np.prod(block).item(), places)
    g.expect(
        f"Col2Im {block}", g.op("Col2Im", columns, g.constant([12, 16]), g.constant(block), **attributes)
    )
g.expect("ConvTranspose", g.op("ConvTranspose", g.input(1, 4, "5"), g.weight(4, 3, 7), group=2, strides=[3]))
g.check([[]])

g = Graph()
x = g.input(1, 2, "1", "2")
g.expect("a dynamic pool", g.op("AveragePool", x, **wide))
compare(g.model(), [{x: g.sample((1, 2, *size), np.float32)} for size in [(1, 1), (3, 70), (50, 70)]])

# Paying for the whole window would take 2^48 steps.
g = Graph()
x = g.input(1, 1, 3, 3)
g.expect("a vast pool", g.op("MaxPool", x, kernel_shape=[2**24 - 1] * 2, pads=[2**23 - 1] * 4))
np.testing.assert_array_equal(stickler.InferenceSession(g.model()).run(None, g.feed)[0], g.feed[x].max())

# ONNX's reference has NumPy's transforms, which are more exact than ONNX Runtime's.
g = Graph()
for shape, attributes in [
    ((2, 64, 2), {}),
    ((3, 90, 1), {"onesided": 1}),
    ((1, 131, 2), {"inverse": 1}),
    ((2, "37", 2), {}),
]:
    g.expect(f"DFT {shape}", g.op("DFT", g.input(*shape, dtype=np.float64), **attributes))
g.expect("padded", g.op("DFT", g.input(2, 20, 3, 2, dtype=np.float64), g.constant(35), g.constant(1)))
model = g.model()
results = stickler.InferenceSession(model).run(None, g.feed), ReferenceEvaluator(model).run(None, g.feed)
for label, found, wanted in zip(g.outputs.values(), *results, strict=True):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-11, err_msg=label)
