"""One model holds all the ops, each with an input of its own, so that it is compiled once."""

import numpy as np
import onnx
import stickler

MODEL = """
<ir_version: 10, opset_import: ["" : 21]>
checks (float[N,4] x, float[N] same, float[M] other, int64[2] gather, int64[1,4] elements, int64[1,2] tuples,
        int64[1,1] scatter, int64[2] reshape, int64[2] fill, int64[2] expand, int64[1] axes, int64[1] step,
        int64[2] split, int64[1] k, int64[4] pads, int64[2] tile, int64 delta, int64[N] labels, bool[C] keep,
        float[2] scales, int32[2] divisor, float[1,1,H] image, int64[4] lengths)
    => (float a, float b, float c, float d, float e, float f, float g, float h, float i, float j, float l,
        float m, float n, float o, int64 p, float q, float r, float s, int32 t, float u, float v,
        float w)
<float[1,4] row = {1, 2, 3, 4}, int64[1] zero = {0}, int64[1] one = {1}, int64 start = {0}, int64 stop = {4},
 int32[2] dividend = {-2147483648, 5}> {
    a = Add(x, other)
    b = Gather(x, gather)
    c = GatherElements(x, elements)
    d = GatherND(x, tuples)
    e = ScatterND(x, scatter, row)
    f = Reshape(x, reshape)
    g = ConstantOfShape(fill)
    h = Expand(x, expand)
    i = ReduceSum(x, axes)
    j = Slice(x, zero, one, zero, step)
    l, unused = Split <axis = 1> (x, split)
    m, indices = TopK(x, k)
    n = Pad <mode = "reflect"> (x, pads)
    o = Tile(x, tile)
    p = Range(start, stop, delta)
    q = NegativeLogLikelihoodLoss(x, labels)
    r = Compress <axis = 1> (x, keep)
    s = Resize(x, "", scales)
    t = Div(dividend, divisor)
    u = MaxPool <kernel_shape = [3]> (image)
    v = ReverseSequence(x, lengths)
    w = MatMul(same, x)
}"""
GOOD = {
    "x": np.arange(12, dtype=np.float32).reshape(3, 4),
    "same": [0, 0, 0],
    "other": [1],
    "gather": [-3, 2],
    "elements": [[0, 1, 2, -1]],
    "tuples": [[2, -4]],
    "scatter": [[2]],
    "reshape": [2, -1],
    "fill": [1, 0],
    "expand": [3, 1],
    "axes": [-2],
    "step": [1],
    "split": [1, 3],
    "k": [4],
    "pads": [0, 1, 0, 1],
    "tile": [1, 2],
    "delta": 1,
    "labels": [0, 3, 1],
    "keep": [True, False],
    "scales": [1, 2],
    "divisor": [1, 1],
    "image": [[[1, 2, 3]]],
    "lengths": [0, 1, 2, 3],
}
HUGE = 2**32
BAD = [
    ("same", [0, 0], "'N': axis 0 of input 0 'x' has size 3, and axis 0 of input 1 'same' has size 2"),
    ("other", [1, 2], "shapes [3, 4] and [2] do not broadcast"),
    ("gather", [0, 3], "onnx.Gather 'Gather_0': an index is out of range for an axis of size 3"),
    ("gather", [-4, 0], "an index is out of range"),
    ("gather", [-(2**63), 2**63 - 1], "an index is out of range"),
    ("elements", [[0, 0, 3, 0]], "an index is out of range"),
    ("tuples", [[0, 4]], "an index is out of range for shape [3, 4]"),
    ("scatter", [[-4]], "an index is out of range"),
    ("reshape", [5, 2], "cannot reshape [3, 4] to [5, 2]"),
    ("reshape", [5, -1], "cannot reshape"),
    ("reshape", [-1, -1], "onnx.Reshape"),
    ("reshape", [-2, -6], "onnx.Reshape"),
    ("reshape", [2**62 + 3, 4], "onnx.Reshape"),
    ("fill", [-1, 2], "shape [-1, 2] has a negative size"),
    ("fill", [HUGE, HUGE], f"shape [{HUGE}, {HUGE}] is past the limit"),
    ("fill", [2**24, 2**23], "memory"),
    ("expand", [2, 4], "shapes [3, 4] and [2, 4] do not broadcast"),
    ("axes", [2], "axis 2 is out of range for rank 2"),
    ("step", [0], "a step is 0"),
    ("split", [2, 3], "do not add up to 4, the size of axis 1: they are [2, 3]"),
    ("split", [5, -1], "onnx.Split"),
    ("k", [5], "k is 5, expected 0 to 4"),
    ("k", [-1], "k is -1, expected 0 to 4"),
    ("pads", [0, -4, 0, 1], "cannot pad an empty axis"),
    ("pads", [0, 2**63 - 1, 0, 2**63 - 1], "past the limit"),
    ("tile", [-1, 1], "negative size"),
    ("delta", 0, "delta is 0"),
    ("labels", [0, 4, 1], "a target is out of range"),
    ("keep", [False] * 4 + [True], "out of range"),
    ("scales", [1, float("nan")], "a scale is not above 0"),
    ("scales", [1, 1e30], "onnx.Resize"),
    ("image", [[[1]]], "onnx.MaxPool"),
    ("lengths", [0, 0, 0, 4], "a sequence length is out of range, expected 0 to 3"),
]

model = onnx.parser.parse_model(MODEL)
for output in model.graph.output:
    output.ClearField("type")
session = stickler.InferenceSession(model)
for name, value, message in BAD:
    try:
        session.run(None, GOOD | {name: value})
    except stickler.RunError as error:
        assert message in str(error) and "?" not in str(error), f"{name} = {value}: {error}"
    else:
        raise AssertionError(f"{name} = {value} was accepted")
    np.testing.assert_array_equal(session.run(["b"], GOOD)[0], GOOD["x"][[-3, 2]])

# These divisions trap in hardware. Their results are unspecified, but the call returns.
session.run(None, GOOD | {"divisor": [-1, 0]})
