"""Rules as onnx-mlir saves them. Names and operands follow its naming pass and its rewrite patterns."""

from pathlib import Path

import numpy as np
from onnx_mlir_rules import Model, rule

IMAGE, SMALL = "1x4x8x8", "1x4x4x4"
SAME = "2x8 -> 2x8"
CANNOT_TELL = "cannot tell which node onnx-mlir means"


def omitted_operands():
    body = """
        conv: a = Conv(x, w)
        sum: y = ReduceSum(a)"""
    model = Model("float[1,4,8,8] x", body, w=(4, 4, 1, 1))
    rules = [
        rule("Conv", "conv", f"{IMAGE} 4x4x1x1 none -> {IMAGE}"),
        rule("ReduceSum", "sum", f"{IMAGE} none -> 1x1x1x1"),
    ]
    model.check(rules, ["conv", "sum"])
    model.check_passes(rules, "conv sum")
    model.check([rule("Conv", "conv", f"{IMAGE} 4x4x1x1 none none -> {IMAGE}")], [""], "has no input 3")


def fused_nodes():
    body = """
        conv: a = Conv(x, w)
        bn: b = BatchNormalization(a, v, v, v, v)
        c = Relu(b)
        conv-2: d = Conv(c, w)
        bias: e = Add(d, per_channel)
        gap: f = GlobalAveragePool(e)
        flat: g = Flatten(f)
        mm: h = MatMul(g, m)
        add: y = Add(v, h)"""
    model = Model("float[1,4,8,8] x", body, w=(4, 4, 1, 1), v=(4,), m=(4, 4), per_channel=(4, 1, 1))
    conv, gemm = f"{IMAGE} 4x4x1x1 4 -> {IMAGE}", "1x4 4x4 4 -> 1x4"
    rules = [
        rule("Conv", "bn-conv_0", conv),
        rule("Relu", "onnx.Relu_1", f"{IMAGE} -> {IMAGE}", "nnpa"),
        rule("Conv", "bias-conv-2-Initializer_per_channel_2", conv, "nnpa"),
        rule("ReduceMeanV13", "gap_3", f"{IMAGE} -> 1x4x1x1"),
        rule("Gemm", "add-mm_4", gemm),
    ]
    model.check(rules, ["conv bn", "Relu_0", "conv-2 bias", "gap", "mm add"])
    model.check_passes(rules, "conv bn gap mm add")
    model.check([rule("Gemm", "mm-add_40", gemm, "nnpa", quantize=True)], ["mm add"])

    # The first match wins, node by node.
    model.check(
        [rule("Add", "add"), rule("Gemm", "add-mm_4", gemm), rule("MatMul", ".*")],
        ["add", "mm", ""],
        "hidden",
    )
    model.check(
        [rule(".*", ".*"), rule("Gemm", "add-mm_4")],
        ["conv bn Relu_0 conv-2 bias gap flat mm add", ""],
        "hidden",
    )
    # Only a name leads to a fused op, and the rest of the rule must hold for that op.
    model.check([rule("Gemm", ".*")], [""], "no node of type")
    model.check([rule("Gemm", "add-mm_4", "1x4 4x4 5 -> 1x4")], [""], 'has 4 in dim 0, not "5"')
    model.check([rule("Conv", "add-mm_4")], [""], "the onnx.Gemm that it makes")
    model.check([rule("Gemm", "flat-mm_4")], [""], 'made from "flat" and "mm"')
    model.check([rule("Flatten", "flat_1", "1x4x1x1 -> 1x4")], [""], "no node has this name")

    # From MLIR text, onnx-mlir knows no names for the ops that it fuses.
    model.check([rule("Gemm", "flat_onnx.Gemm_4", gemm)], ["mm add"], model="m.onnx.mlir")
    model.check([rule("Gemm", "flat_onnx.Gemm_4", gemm)], [""], 'a nameless Gemm after "flat"')


def spelled_out_ops():
    body = """
        mean: a = ReduceMean<axes=[-1]>(x)
        sub: d = Sub(x, a)
        pow: b = Pow(d, two)
        var: c = ReduceMean<axes=[-1]>(b)
        eps: e = Add(c, half)
        sqrt: f = Sqrt(e)
        div: g = Div(d, f)
        scale: h = Mul(g, v)
        shift: n = Add(h, v)
        g1: i = Div(n, root)
        g2: j = Erf(i)
        g3: k = Add(j, one)
        g4: l = Mul(n, k)
        g5: m = Mul(l, half)
        cube: o = Pow(m, three)
        log: y = LogSoftmax(o)"""
    model = Model("float[2,8] x", body, v=(8,), half=0.5, one=1.0, root=2**0.5, two=2.0, three=3.0)
    rules = [
        rule("LayerNormalization", "shift_0", "2x8 8 8 -> 2x8 none none"),
        rule("Gelu", "g5_1", SAME),
        rule("Mul", "cube_2", "2x8 2x8 -> 2x8"),
        rule("Mul", "cube_3", "2x8 2x8 -> 2x8"),
        rule("Softmax", "log_4", SAME),
        rule("Log", "log_5", SAME),
    ]
    model.check(rules, ["mean sub pow var eps sqrt div scale shift", "g1 g2 g3 g4 g5", "cube", "", "log", ""])
    model.check([rules[4], rule("Log", "log_5", SAME, "nnpa")], ["log", ""], "hidden")

    body = """
        a: a = DequantizeLinear(x, s, z)
        b: b = DequantizeLinear(w, s, z)
        mm: c = MatMul(a, b)
        q: y = QuantizeLinear(c, s, z)"""
    model = Model("int8[2,8] x, int8[8,8] w", body, s=0.5, z=np.int8(0))
    types = "2x8:i8 scalar scalar:i8 8x8:i8 scalar scalar:i8 scalar scalar:i8 -> 2x8:i8"
    model.check([rule("QLinearMatMul", "q_0", types)], ["a b mm q"])


def moved_nodes():
    body = """
        relu: a = Relu(x)
        pool: b = MaxPool<kernel_shape=[2,2], strides=[2,2]>(a)
        left: c = Conv(b, w)
        right: d = Conv(b, w)
        join: y = Concat<axis=1>(c, d)"""
    model = Model("float[1,4,8,8] x", body, w=(4, 4, 1, 1))
    rules = [
        rule("MaxPoolSingleOut", "pool_0", f"{IMAGE} -> {SMALL}"),
        rule("Relu", "relu_1", f"{SMALL} -> {SMALL}"),
        rule("Conv", "left-right_3", f"{SMALL} 8x4x1x1 none -> 1x8x4x4"),
    ]
    model.check(rules, ["pool", "relu", "left right"])
    # This may be a slip for "relu", or a node of another model.
    model.check([rule("Relu", "relu_1")], [""], "no node is named")


def nameless_nodes():
    body = """
        a = Relu(x)
        b = Gemm(a, m)
        c = Relu(b)
        named: d = Tanh(c)
        e = Relu(d)
        y = Relu(e)"""
    model = Model("float[2,8] x", body, m=(8, 8))
    # The Gemm's omitted operand takes number 1.
    for name, node in [
        ("onnx.Relu_0", 0),
        ("onnx.Relu_3", 1),
        ("named_onnx.Relu_4", 2),
        (r"onnx\.Relu_5", 3),
    ]:
        model.check([rule("Relu", name)], [f"Relu_{node}"])
    model.check_passes([rule("Relu", "onnx.Relu_3", SAME)], "Relu_1")
    model.check([rule("Relu", "Relu_3"), rule("Relu", "onnx.Relu_3")], ["Relu_3", "Relu_1"])
    model.check([rule("Relu", "onnx.Relu_2")], [""], CANNOT_TELL, '"Relu_0", "Relu_1", "Relu_3"')

    # A node that the model calls Relu_0 is not nameless.
    Model("float[2,8] x", "Relu_0: y = Relu(x)").check([rule("Relu", "onnx.Relu_0")], [""], "a nameless Relu")

    # onnx-mlir merges the Transposes, so the numbers are not ours to count. A full set of rules still tells.
    body = """
        a = Transpose(x)
        b = Transpose(a)
        c = Relu(b)
        y = Relu(c)"""
    model = Model("float[2,8] x", body)
    first, second = rule("Relu", "onnx.Relu_0", SAME, "nnpa"), rule("Relu", "onnx.Relu_1", SAME)
    model.check([first, second], ["Relu_0", "Relu_1"])
    model.check([second], [""], CANNOT_TELL, "rules for 1")
    model.check([second, first], ["", ""], CANNOT_TELL, "not in the order")

    Path("text.mlir").write_text("""!t = tensor<2x8xf32>
        func.func @main_graph(%x: !t) -> !t {
          %0 = "onnx.Relu"(%x) {onnx_node_name = "Relu_1"} : (!t) -> !t
          %1 = "onnx.Tanh"(%0) : (!t) -> !t
          %2 = "onnx.Relu"(%1) : (!t) -> !t
          return %2 : !t
        }""")
    rules = [rule("Tanh", "Relu_1_onnx.Tanh_0"), rule("Relu", "onnx.Relu_1")]
    model.check(rules, ["Tanh_0", "Relu_0"], model="text.mlir")


def numbers_in_no_order():
    """Past 32 nameless nodes, only the order of the rules is that of the graph."""
    values = ["x", *(f"v{index}" for index in range(39)), "y"]
    lines = [f"{values[i + 1]} = {'Tanh' if i % 2 else 'Relu'}({values[i]})" for i in range(40)]
    model = Model("float[2,8] x", "\n".join(lines))
    ops = ["Relu", "Tanh"] * 20
    rules = [
        rule(op, f"onnx.{op}_{i * 7 % 40}", SAME, "cpu" if i == 10 else "nnpa") for i, op in enumerate(ops)
    ]
    model.check(rules, [f"{op}_{i // 2}" for i, op in enumerate(ops)])
    moved = [rules[10], *rules[:10], *rules[11:]]
    tanhs = [f"Tanh_{i // 2}" if op == "Tanh" else "" for i, op in enumerate(ops)]
    model.check(moved, ["", *tanhs[:10], *tanhs[11:]], CANNOT_TELL, "not in the order")


def repeated_names():
    body = """
        fc: a = Relu(x)
        fc: b = Relu(a)
        fc: c = Relu(b)
        block: y = local.Block(c)"""
    function = '<domain: "local", opset_import: ["": 17]> Block (p) => (q) { [inner] q = Tanh(p) }'
    model = Model("float[2,8] x", body, function)
    theirs = [rule("Relu", name, SAME) for name in ["fc", "fc_0", "fc_1"]]
    model.check([*theirs, rule("Tanh", "inner", SAME)], ["fc", "fc_1", "fc_2", "block/inner"])
    model.check([rule("Relu", name, SAME) for name in ["fc_2", "fc_1"]], ["fc_2", "fc_1"])


def unescaped_names():
    names = ["a.b", "a_b", "c|d", "c", "/h[0]/e+", "f(", "*"]
    values = ["x", *(f"v{index}" for index in range(6)), "y"]
    lines = [f"{name}: {values[i + 1]} = Relu({values[i]})" for i, name in enumerate(names)]
    model = Model("float[2,8] x", "\n".join(lines))
    model.check([rule("Relu", name, SAME) for name in names], names)
    # A rule that someone wrote holds a regex.
    model.check([rule("Relu", "a.b"), rule("Relu", "c|d")], ["a.b a_b", "c"])
    for mistake in [rule("Relu", "g(", SAME), rule("Relu", "f(")]:
        result = model.explain([mistake])
        assert result.returncode == 1 and "bad regex" in result.stderr, result.stderr

    model = Model("float[2,8] x", "mm(1: a = MatMul(x, m)\nb[+]: y = Add(a, v)", m=(8, 8), v=(8,))
    model.check([rule("Gemm", "b[+]-mm(1_0", "2x8 8x8 8 -> 2x8")], ["mm(1 b[+]"])


omitted_operands()
fused_nodes()
spelled_out_ops()
moved_nodes()
nameless_nodes()
numbers_in_no_order()
repeated_names()
unescaped_names()
