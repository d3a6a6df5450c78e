"""The cases of fused_int8.test."""

import logging
import re
import subprocess
from pathlib import Path

import numpy as np
import onnx
import stickler
from cases import Cases
from conformance.peer import evaluate
from onnxruntime.quantization import QuantType, quantize_dynamic

K, N = 131, 67
FLAGS = ["--maccel=NNPA", "--march=z17", "-O0"]
PATTERN = {"onnx.DynamicQuantizeLinear", "onnx.MatMulInteger", "onnx.Cast", "onnx.Mul"}
CPU_QUANTIZES = "math.roundeven"
logging.disable()


def quantized(reduce_range=True, **options):
    """Three products of one input, of which one has a bias."""
    c = Cases()
    x = c.data("batch", "rows", K)
    # Columns differ in range, so a scale on the wrong one shows.
    weights = [c.random.uniform(-1, 2, (K, N)) * c.random.uniform(0.2, 1, N) for _ in range(3)]
    first, second, third = (c.add("MatMul", x, c.constant(matrix.astype("f"))) for matrix in weights)
    c.output(c.add("Add", c.normal(N), first), second, c.add("Relu", third))
    model = onnx.shape_inference.infer_shapes(c.model())
    # With 7 bits, or with uint8 weights, ONNX Runtime's own products do not saturate on any CPU.
    quantize_dynamic(model, "int8.onnx", reduce_range=reduce_range, **options)
    return onnx.load("int8.onnx")


def pattern_nodes(model, **options):
    nodes = stickler.explain(model, **{"flags": FLAGS} | options)["nodes"]
    return [node for node in nodes if node["op"] in PATTERN]


def check_numbers(model, flags=(), config=None):
    session = stickler.InferenceSession(model, flags=[*FLAGS, *flags], config=config)
    random = np.random.default_rng(1)
    # These inputs are on the grid of int8 and exact in DLFloat16, so both sides get the same codes.
    on_grid = [random.integers(-55, 200, shape, endpoint=True) / 64 for shape in [(2, 35, K), (1, 70, K)]]
    inputs = [
        *((x, 3e-3) for x in on_grid),
        (random.standard_normal((3, 1, K)), 2e-2),
        (np.zeros((1, 2, K)), 1e-3),
    ]
    for x, tolerance in inputs:
        feed = {"input0": x.astype("f")}
        for found, expected in zip(session.run(None, feed), evaluate(model, [feed])[0], strict=True):
            assert found.shape == expected.shape
            assert np.abs(found.astype(float) - expected).max() <= tolerance * np.abs(expected).max()


def calls(model, *flags):
    """The accelerator's and the CPU's ops, from the IR."""
    onnx.save(model, "calls.onnx")
    subprocess.run(["stickler", "calls.onnx", "--EmitMLIR", *FLAGS, *flags], check=True)
    return Path("calls.onnx.mlir").read_text()


def check_fused(model, flags=(), matmuls=3):
    nodes = pattern_nodes(model, flags=[*FLAGS, *flags])
    assert [node["device"] for node in nodes] == ["nnpa"] * 13, nodes
    code = calls(model, *flags)
    assert (code.count("stickler.quantized_matmul_op"), code.count("stickler.choose_scale")) == (matmuls, 1)
    assert "pre_computed = 0" not in code
    assert CPU_QUANTIZES not in code
    check_numbers(model, flags)


def check_unfused(model, cause, config=None):
    nodes = pattern_nodes(model, config=config)
    assert all(node["device"] == "cpu" for node in nodes if node["op"] != "onnx.MatMulInteger"), nodes
    assert any(node["device"] == "nnpa" for node in nodes)
    assert cause in nodes[0]["reason"], nodes[0]


model = quantized()
check_fused(model)
check_fused(model, ["--nnpa-quant-dynamic=symActivation", "--nnpa-placement-heuristic=MinCut"])
check_fused(quantized(weight_type=QuantType.QUInt8))
# With all 8 bits, weights less their zero point do not fit in one int8 matrix.
check_fused(quantized(weight_type=QuantType.QUInt8, reduce_range=False), matmuls=6)
check_fused(quantized(per_channel=True))
assert all(node["device"] == "cpu" for node in pattern_nodes(model, flags=["--maccel=NNPA", "--march=z16"]))

# A saved config gives the same code.
assert calls(model, "--save-config-file=saved.json") == calls(model, "--config-file=saved.json")

# A pin on any node is kept.
for node in pattern_nodes(model)[::2]:
    match = {"node_type": "onnx.*", "onnx_node_name": re.escape(node["name"])}
    config = {"nnpa_ops_config": [{"pattern": {"match": match, "rewrite": {"device": "cpu"}}}]}
    check_unfused(model, "to the CPU", config)
check_numbers(model, config=config)
check_numbers(quantized(per_channel=True), config=config)

# So is any value in between that something else uses.
for op, position in [
    ("DynamicQuantizeLinear", 0),
    ("DynamicQuantizeLinear", 1),
    ("MatMulInteger", 0),
    ("Cast", 0),
]:
    model = quantized()
    node = next(node for node in model.graph.node if node.op_type == op)
    model.graph.output.append(onnx.helper.make_empty_tensor_value_info(node.output[position]))
    check_unfused(model, "something else uses")
    assert CPU_QUANTIZES in calls(model)
    if op != "Cast":
        check_numbers(model)
