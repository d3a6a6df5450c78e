"""The cases of range.test."""

import numpy as np
import stickler
from cases import NEVER, Z16, Z17, Cases
from conformance.peer import evaluate
from numpy.testing import assert_allclose
from onnx import TensorProto, helper, numpy_helper

WIDTH = 5
c = Cases()


def number(value, dtype=np.float32):
    return c.constant(np.array(value, dtype))


def power(*shape, scale=1.0):
    """Positive numbers, with zeros all along the first index."""

    def make(sizes):
        values = c.random.uniform(0.5, 2, sizes) * scale
        values[0] = 0
        return values

    return c.fed(make, *(shape or ("rows", WIDTH)))


def cpu(op, *inputs, **attributes):
    return c.node(op, *inputs, on=NEVER, **attributes)


def logarithm(guarded):
    """What follows a Log is in the range again."""
    c.case("Mul", cpu("Log", guarded), number(0.5))


def with_one(value, *shape):
    """Ordinary numbers, but for the first."""
    values = c.random.uniform(0.5, 2, shape).astype("f")
    values.flat[0] = value
    return c.constant(values)


# Guards, however they are spelled. What comes before them stays on NNPA.
logarithm(cpu("Max", c.node("Relu", power()), number(1e-10)))
logarithm(cpu("Add", number([1e-12] * WIDTH), power()))
logarithm(cpu("Sub", power(), number(-1e-20)))
logarithm(cpu("Sum", power(), number(1e-10), power()))
logarithm(cpu("Clip", power(), number(1e-10), number(1e12)))
logarithm(cpu("Max", power(), with_one(1e-10, WIDTH)))
logarithm(cpu("Add", power(), with_one(1e-10, WIDTH)))
logarithm(cpu("Add", c.node("MatMul", power(), with_one(1, WIDTH, WIDTH)), number([1e-10] * WIDTH)))
logarithm(cpu("Max", power(), c.add("Reshape", c.add("Cast", number(1e-10, "d"), to=1), number([1, 1], "q"))))
x = power()
logarithm(cpu("Max", x, cpu("Expand", number(1e-10), c.add("Shape", x))))
logarithm(cpu("Where", c.add("Equal", x, number(0)), number(1e-10), x))
tiny = numpy_helper.from_array(np.float32([1e-10]))
logarithm(cpu("Add", x, cpu("ConstantOfShape", c.add("Shape", x), value=tiny)))
logarithm(cpu("Add", x, cpu("Mul", c.positive("rows", WIDTH), number(1e-10))))
c.case("Max", power(), number(1e-10), on=NEVER)
c.case("Sign", cpu("Add", power(), number(1e-12)), on=NEVER)

# Nodes between a guard and the op that needs it.
logarithm(cpu("Mul", cpu("Relu", cpu("Transpose", cpu("Add", power(), number(1e-10)))), number(0.5)))
logarithm(cpu("MatMul", cpu("Add", power(), number(1e-11)), with_one(1, WIDTH, 3)))
logarithm(cpu("Sqrt", cpu("Add", power(), number(1e-24))))
c.case("Log", cpu("Sqrt", cpu("Add", power(), number(1e-12))))
c.case("Div", x, cpu("Pow", cpu("Max", x, number(1e-10)), number(2)), on=NEVER)
c.case("Tanh", cpu("Div", x, cpu("Max", x, number(1e-12))))
c.case("Tanh", cpu("Mul", x, cpu("Reciprocal", cpu("Max", x, number(1e-12)))))
c.case("Mul", x, cpu("Reciprocal", cpu("Sqrt", cpu("Add", x, number(1e-24)))), on=NEVER)

# A spelled-out LayerNorm, on a row of zeros.
centered = cpu("Sub", x, cpu("ReduceMean", x, number([-1], "q")))
variance = cpu("ReduceMean", cpu("Pow", centered, number(2)), number([-1], "q"))
c.case("Relu", cpu("Div", centered, cpu("Sqrt", cpu("Add", variance, number(1e-12)))))


def subgraph(name, inputs, nodes, outputs):
    described = [helper.make_tensor_value_info(*triple) for triple in inputs]
    return helper.make_graph(nodes, name, described, list(map(helper.make_empty_tensor_value_info, outputs)))


def inner(op, name, *inputs, on):
    c.levels[name] = on
    return helper.make_node(op, inputs, [name], name)


# Out of a branch, and round a loop.
then = subgraph("then", [], [inner("Max", "guard", x, number(1e-10), on=NEVER)], ["guard"])
otherwise = subgraph("else", [], [inner("Exp", "growth", x, on=Z16)], ["growth"])
logarithm(c.add("If", c.fed(lambda _: True, dtype=bool), then_branch=then, else_branch=otherwise))
body = subgraph(
    "body",
    [
        ("step", TensorProto.INT64, []),
        ("goes_on", TensorProto.BOOL, []),
        ("state", TensorProto.FLOAT, ["rows", WIDTH]),
    ],
    [inner("Log", "logged", "state", on=NEVER), inner("Max", "next", x, number(1e-10), on=NEVER)],
    ["goes_on", "next", "logged"],
)
c.case("Loop", number(2, "q"), "", c.positive("rows", WIDTH), body=body, outputs=[True, True], on=NEVER)

# Factors, and the nodes that see the data while it is outside the range.
c.case("Tanh", c.node("Add", cpu("Mul", power(scale=1e12), number(1e-12)), number(0.25)))
c.case("Div", power(scale=1e-12), number(1e-12), on=NEVER)
c.case("Div", power(scale=1e12), number(1e12), on=NEVER)
c.case("Div", power(scale=1e30), number(1e30), on=NEVER)
c.case("Div", power(), with_one(1e-12, WIDTH), on=NEVER)
c.case("Mul", power(scale=1e-6), number(1e12), on=NEVER)
c.case("Add", power(), number(1e12), on=NEVER)
c.case("Sigmoid", cpu("Mul", cpu("Relu", cpu("Mul", power(), number(1e-12))), number(1e12)))
c.case("Sigmoid", cpu("Div", cpu("Relu", cpu("Mul", power(), number(1e12))), number(1e12)))
c.case("MatMul", power(scale=1e6), number(np.full((WIDTH, 3), 1e-12)), on=NEVER)


def normalization(variance, epsilon, scale, on):
    parameters = [number([value] * 3) for value in (1, 0, 0, variance)]
    c.case("BatchNormalization", power(2, 3, 4, 4, scale=scale), *parameters, epsilon=epsilon, on=on)


normalization(0, 1e-24, 1e-6, on=NEVER)
normalization(1e24, 1e-5, 1e6, on=NEVER)
normalization(1e-15, 1e-12, 1, on=Z16)

# Constants for which 0, or any large number, does as well.
c.case("Log", c.node("MatMul", c.positive("rows", WIDTH), with_one(1e-20, WIDTH, 3)))
c.case("Add", c.node("Mul", c.positive("rows", WIDTH), with_one(1e-20, WIDTH)), with_one(1, WIDTH))
c.case("Add", c.positive("rows", WIDTH), with_one(1e-20, WIDTH))
c.case("Softmax", c.node("Add", c.positive("rows", WIDTH), number([1e-20] * WIDTH)))
c.case("Sqrt", c.node("Add", c.node("Add", power(), number(1e-12)), number(1e-5)), on=Z17)
c.case("Conv", c.positive(1, 2, 4, 4), with_one(1e-20, 3, 2, 3, 3), number([1e-20] * 3))
c.case("Min", power(), number(1e12))
c.case("Log", c.node("Max", power(), number(1e-9)))
mask = cpu("Mul", c.fed(lambda sizes: np.indices(sizes)[1] > 2, "rows", WIDTH), number(-1e12))
c.case("Softmax", c.node("Add", c.positive("rows", WIDTH), mask))

inputs = c.feed({"rows": 3})
feed = {described.name: array for described, array in zip(c.graph.input, inputs, strict=True)}
(expected,) = evaluate(c.model(), [feed])
for level in [Z16, Z17]:
    found = stickler.InferenceSession(c.model(), **c.options(level, "-O0"))(*inputs)
    for output, got, wanted in zip(c.graph.output, found, expected, strict=True):
        assert np.isfinite(wanted).all(), output.name
        # Only a logarithm or a difference near 0 needs the absolute bound.
        slack = 5e-3 * min(1, abs(wanted).max()) * (abs(wanted) > 1e-8)
        assert_allclose(np.where(abs(got - wanted) <= slack, wanted, got), wanted, 1e-2, err_msg=output.name)
    c.check_devices(level)
