"""The cases of groups.test."""

import numpy as np
import onnxruntime
import stickler
from cases import NEVER, Z16, Z17, Cases
from nvdla.Inputs.networks import normalize
from onnx import TensorProto

M, K, N = 5, 70, 66
c = Cases()


def number(value):
    return c.constant(np.float32(value))


def gelu(spell, *, on=Z17):
    first = len(c.graph.node)
    c.result(spell(c.data(3, "rows", K)))
    c.levels |= {node.name: on for node in c.graph.node[first:] if node.op_type == "Erf"}


def one_plus(op, argument):
    return c.add("Add", number(1), c.add(op, argument))


def erf(x, divisor=2**0.5):
    return one_plus("Erf", c.add("Div", x, number(divisor)))


def tanh(x, cube):
    inner = c.add("Add", x, c.add("Mul", number(0.044715), cube))
    return one_plus("Tanh", c.add("Mul", inner, number((2 / np.pi) ** 0.5)))


gelu(lambda x: c.add("Mul", c.add("Mul", x, erf(x)), number(0.5)))
gelu(lambda x: c.add("Mul", c.add("Mul", x, number(0.5)), erf(x)))
gelu(lambda x: c.add("Mul", x, c.add("Div", one_plus("Erf", c.add("Mul", number(0.5**0.5), x)), number(2))))
gelu(lambda x: c.add("Mul", c.add("Mul", number(0.5), x), tanh(x, c.add("Pow", x, number(3)))))
gelu(lambda x: c.add("Mul", x, c.add("Mul", tanh(x, c.add("Mul", c.add("Mul", x, x), x)), number(0.5))))
# These only look like a Gelu, or give away a part of it.
gelu(lambda x: c.add("Mul", c.add("Mul", x, erf(x, 2)), number(0.5)), on=NEVER)
gelu(lambda x: c.add("Mul", c.add("Mul", x, erf(x)), number(0.6)), on=NEVER)
gelu(lambda x: c.add("Mul", c.add("Mul", c.add("Abs", x), erf(x)), number(0.5)), on=NEVER)
gelu(lambda x: c.add("Mul", c.add("Mul", x, (part := erf(x), c.result(part))[0]), number(0.5)), on=NEVER)
GELUS = 5

for bias in [[], [c.normal(N)]]:
    c.case("Relu", normalize(c, c.node("Conv", c.data(2, 3, 6, "rows"), c.weight(N, 3, 1, 1), *bias), N))

c.case("Neg", c.data(M, K))
c.case("Tanh", c.node("Cast", c.node("Identity", c.node("Tanh", c.data(M, K))), to=TensorProto.FLOAT))
c.case("Cast", c.node("Tanh", c.data(M, K)), to=TensorProto.FLOAT16)
c.case("Cast", c.node("Tanh", c.data(M, K)), to=TensorProto.DOUBLE, on=NEVER)

# A mask, and one that may be longer than the scores.
for length in ["rows", "more"]:
    c.case("Softmax", c.node("Add", c.node("Tanh", c.data(2, 3, M, "rows")), c.data(2, 1, 1, length)))

for equation, left, right, on in [
    ("ij,jk", (M, K), (K, N), Z16),
    ("bsd,hd->bsh", (2, "rows", K), (N, K), Z16),
    ("bhqd,bhkd->bhqk", (2, 3, M, K), (2, 3, "rows", K), Z16),
    ("bqhd,bkhd->bhqk", (2, M, 3, K), (2, "rows", 3, K), Z16),
    ("bhqk,bkhd->bqhd", (2, 3, M, "rows"), (2, "rows", 3, K), Z16),
    ("bsd,dhk->bshk", (2, M, K), (K, 3, 16), Z16),
    ("bshk,hkd->bsd", (2, M, 3, 16), (3, 16, N), Z16),
    ("...ji,j->...i", (2, K, M), (K,), Z16),
    ("i,j->ij", (M,), (N,), NEVER),
    ("ii,ij->j", (M, M), (M, N), NEVER),
    ("ij,kj->k", (M, K), (N, K), NEVER),
]:
    c.case("Einsum", c.data(*left), c.data(*right), equation=equation, on=on)
    if "rows" not in right:
        c.case("Einsum", c.data(*left), c.normal(*right), equation=equation, on=on)

# Products of dequantized bytes, with one scale for the weights or one for each column.
in_int8 = []
for zero, columns, is_centered in [
    (np.uint8(100), (), True),
    (np.int8(0), (N,), True),
    (np.int8(5), (), False),
]:
    parameters = [number(0.03), c.constant(zero)]
    x = c.add("DequantizeLinear", c.add("QuantizeLinear", c.data(2, "rows", K), *parameters), *parameters)
    codes = c.constant(c.random.integers(-127, 128, (K, N), np.int8))
    zeros = c.constant(np.full(columns, 0 if is_centered else 3, np.int8))
    c.case(
        "MatMul", x, c.add("DequantizeLinear", codes, number(c.random.uniform(0.01, 0.02, columns)), zeros)
    )
    in_int8 += [c.graph.node[-1].name] * is_centered

RUNS = [{"rows": 9, "more": 9}, {"rows": 1, "more": 4}]
# Its fused products of bytes saturate on some CPUs.
unfused = onnxruntime.SessionOptions()
unfused.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
peer = onnxruntime.InferenceSession(c.model().SerializeToString(), unfused)
for level, optimization in [(Z16, "-O3"), (Z17, "-O0"), (Z17, "-O3")]:
    c.check_devices(level)
    session = stickler.InferenceSession(c.model(), **c.options(level, optimization))
    for sizes in RUNS:
        inputs = c.feed(sizes)
        feed = {value.name: array for value, array in zip(c.graph.input, inputs, strict=True)}
        c.compare(session(*inputs), peer.run(None, feed), f"z{level} {optimization} {sizes}")

nodes = stickler.explain(c.model(), **c.options(Z17))["nodes"]
assert [node["name"] for node in nodes if node["quantized"]] == in_int8
calls = c.lowered(Z17, ())
assert calls.count('"stickler.gelu"') == GELUS
assert calls.count('"stickler.quantized_matmul_op"') == len(in_int8)
assert "BatchNormalization" in calls and not any(
    "BatchNormalization" in line for line in calls.splitlines() if "stickler.batchnorm" in line
)
