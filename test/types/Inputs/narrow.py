"""The narrow element types, against ONNX's reference evaluator and ONNX Runtime."""

import itertools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
import stickler
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

Array = NDArray[Any]
Feed = dict[str, Array]

FLOAT8 = ["FLOAT8E4M3FN", "FLOAT8E4M3FNUZ", "FLOAT8E5M2", "FLOAT8E5M2FNUZ"]
SIGNED_FLOATS = [*FLOAT8, "FLOAT6E2M3", "FLOAT6E3M2", "FLOAT4E2M1"]
INTEGERS = ["INT4", "UINT4", "INT2", "UINT2"]
NARROW = [*SIGNED_FLOATS, *INTEGERS, "FLOAT8E8M0"]

random = np.random.default_rng(0)


def number(name: str) -> int:
    return int(TensorProto.DataType.Value(name))


def dtype(name: str) -> np.dtype[Any]:
    return helper.tensor_dtype_to_np_dtype(number(name))


def bits(name: str) -> int:
    return int(name.lstrip("UINTFLOA")[0])


def every(name: str) -> Array:
    return np.arange(1 << bits(name), dtype=np.uint8).view(dtype(name))


def some(name: str, *shape: int) -> Array:
    values = every(name)
    return values[np.isfinite(values.astype(np.float32))].take(random.integers(256, size=shape), mode="wrap")


def node(op: str, inputs: Sequence[str], output: str | None = None, **attributes: Any) -> onnx.NodeProto:
    return helper.make_node(op, inputs, [output or f"{op}{list(inputs)}{attributes}"], **attributes)


def model_of(
    nodes: Sequence[onnx.NodeProto], feed: Feed, constants: Feed, opset: int = 28
) -> onnx.ModelProto:
    """The results that no node reads are its outputs."""
    inputs = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)
        for name, array in feed.items()
    ]
    read = {name for each in nodes for name in each.input}
    outputs = [helper.make_empty_tensor_value_info(n.output[0]) for n in nodes if n.output[0] not in read]
    initializers = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, "narrow", inputs, outputs, initializers)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=11)


def reference(model: onnx.ModelProto, feed: Feed) -> Any:
    return ReferenceEvaluator(model).run(None, feed)


def runtime(model: onnx.ModelProto, feed: Feed) -> Any:
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, feed)


def check(
    model: onnx.ModelProto,
    feed: Feed,
    peer: Callable[[onnx.ModelProto, Feed], Any] = reference,
    flags: Sequence[str] = (),
    tolerance: float = 0,
) -> None:
    found = stickler.InferenceSession(model, flags=flags).run(None, feed)
    for output, got, wanted in zip(model.graph.output, found, peer(model, feed), strict=True):
        assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape), output.name
        values, expected = got.astype(np.float64), wanted.astype(np.float64)
        np.testing.assert_allclose(values, expected, 0, tolerance, err_msg=output.name)
        # The narrower floats may give either zero for NaN.
        if got.dtype.name.startswith("float8"):
            assert (np.signbit(values) == np.signbit(expected))[expected == 0].all(), output.name


def near_every_half(wide: type[np.floating[Any]]) -> Array:
    """Each tie between narrow values is a float16, so this has the ties and their neighbours."""
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16).astype(wide)
    return np.concatenate([halves, np.nextafter(halves, np.inf), np.nextafter(halves, -np.inf)])


def casts_from(source: str) -> list[onnx.NodeProto]:
    nodes = [node("Cast", [source], to=number(name)) for name in SIGNED_FLOATS + INTEGERS]
    return nodes + [node("Cast", [source], to=number(name), saturate=0) for name in FLOAT8]


def encoding() -> None:
    words = np.arange(1 << 16, dtype=np.uint16)
    any_floats = random.integers(1 << 32, size=100_003, dtype=np.uint32).view(np.float32)
    feed = {
        "f16": words.view(np.float16),
        "bf16": words.view(dtype("BFLOAT16")),
        "f32": np.concatenate([near_every_half(np.float32), any_floats]),
        "f64": near_every_half(np.float64),
        "i32": np.arange(-70_000, 70_000, dtype=np.int32),
    }
    check(model_of([each for source in feed for each in casts_from(source)], feed, {}), feed)


def powers() -> None:
    """ONNX Runtime follows the specification at the ends of E8M0's range, and the reference does not."""
    exact = np.arange(0x7F81, dtype=np.uint16).view(dtype("BFLOAT16")).astype(np.float32)
    feed = {
        "x": np.concatenate([exact, np.nextafter(exact, np.inf), np.nextafter(exact, 0), exact[:1] * np.nan])
    }
    nodes = []
    for mode, saturate in itertools.product(["up", "down", "nearest"], [0, 1]):
        nodes.append(node("Cast", ["x"], to=TensorProto.FLOAT8E8M0, round_mode=mode, saturate=saturate))
        nodes.append(node("Cast", nodes[-1].output, to=TensorProto.FLOAT))
    check(model_of(nodes, feed, {}, opset=25), feed, runtime)


def decoding() -> None:
    feed = {name: every(name) for name in NARROW}
    nodes = [node("Cast", [name], to=number(to)) for name in NARROW for to in ["FLOAT", "FLOAT16", "BOOL"]]
    nodes += [node("Cast", [name], to=TensorProto.INT64) for name in INTEGERS]
    nodes += [node(op, [name]) for op in ["IsNaN", "IsInf"] for name in FLOAT8]
    check(model_of(nodes, feed, {}), feed)
    check(model_of(nodes, {}, feed), {})

    # The bits above a code are ignored.
    feed = {name: every(name) for name in NARROW if bits(name) < 8}
    model = model_of([node("Cast", [name], to=TensorProto.FLOAT) for name in feed], feed, {})
    dirty = {
        name: (codes.view(np.uint8) | 256 - codes.size).view(codes.dtype) for name, codes in feed.items()
    }
    np.testing.assert_equal(stickler.InferenceSession(model).run(None, dirty), reference(model, feed))


def constants() -> None:
    """Folding agrees with the generated code, and data may be a list of integers as well as raw bytes."""
    values = {"x": near_every_half(np.float32)[::128]}
    check(model_of(casts_from("x"), {}, values), {})
    check(model_of(casts_from("x"), values, {}), values, flags=["-O0"])
    model = model_of([node("Identity", [name]) for name in NARROW], {}, {})
    for name in NARROW:
        model.graph.initializer.append(helper.make_tensor(name, number(name), [7], some(name, 7)))
    check(model, {})


def moves() -> None:
    feed = {name: some(name, 5, 7) for name in ["FLOAT8E5M2", "FLOAT4E2M1", "INT4", "UINT2"]}
    given = {"shape": np.array([7, 5]), "pads": np.array([1, 0, 0, 2]), "rows": np.array([4, 0, 0])}
    nodes = []
    for name in feed:
        nodes += [node("Transpose", [name]), node("Reshape", [name, "shape"]), node("Pad", [name, "pads"])]
        nodes += [node("Gather", [name, "rows"]), node("Concat", [name, name], axis=1)]
        nodes += [
            node(
                "ConstantOfShape", ["shape"], f"fill {name}", value=numpy_helper.from_array(feed[name][0, :1])
            )
        ]
    check(model_of(nodes, feed, given), feed)


def quantizing() -> None:
    feed = {"x": (random.standard_normal((6, 10)) * 10 ** random.uniform(-2, 3, (6, 10))).astype(np.float32)}
    given, nodes = {}, []
    layouts: list[tuple[list[int], dict[str, int]]] = [
        ([], {}),
        ([6], {"axis": 0}),
        ([6, 3], {"axis": 1, "block_size": 4}),
    ]
    for name, (shape, attributes) in itertools.product(SIGNED_FLOATS + INTEGERS, layouts):
        scale, zero = f"scale {name}{shape}", f"zero {name}{shape}"
        given[scale] = random.uniform(0.1, 2, shape).astype(np.float32)
        given[zero] = some(name, *shape) if name in INTEGERS else np.zeros(shape, dtype(name))
        nodes.append(node("QuantizeLinear", ["x", scale, zero], saturate=int(shape != [6]), **attributes))
        nodes.append(node("DequantizeLinear", [nodes[-1].output[0], scale, zero], **attributes))
    # The MX formats have a power of two for each block.
    given["powers"] = (2.0 ** random.integers(-3, 4, (6, 2))).astype(dtype("FLOAT8E8M0"))
    blocks = {"axis": 1, "block_size": 5}
    nodes.append(node("QuantizeLinear", ["x", "powers"], "mx", output_dtype=TensorProto.FLOAT4E2M1, **blocks))
    nodes.append(node("DequantizeLinear", ["mx", "powers"], output_dtype=TensorProto.FLOAT16, **blocks))
    check(model_of(nodes, feed, given), feed)


def products() -> None:
    """Narrow weights, and 4-bit activations whose zero point the weights share."""
    feed = {"x": random.standard_normal((3, 64)).astype(np.float32)}
    given = {"step": np.array(0.25, np.float32), "zero": np.array(1).astype(dtype("INT4"))}
    given |= {
        "scales": random.uniform(0.01, 0.02, (2, 20)).astype(np.float32),
        "shared": some("INT4", 64, 20),
    }
    nodes = [
        node("QuantizeLinear", ["x", "step", "zero"], "codes"),
        node("DequantizeLinear", ["codes", "step", "zero"], "left"),
        node("DequantizeLinear", ["shared", "step", "zero"], "right"),
        node("MatMul", ["left", "right"]),
    ]
    for name in ["INT4", "INT2", "UINT2", "FLOAT8E4M3FN", "FLOAT4E2M1"]:
        given[name] = some(name, 64, 20)
        nodes.append(node("DequantizeLinear", [name, "scales"], axis=0, block_size=32))
        nodes.append(node("MatMul", ["x", nodes[-1].output[0]]))
    model = model_of(nodes, feed, given)
    check(model, feed, tolerance=1e-4)
    check(model, feed, flags=["--maccel=NNPA", "--march=z17"], tolerance=0.2)


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        for part in sys.argv[1:]:
            globals()[part]()
