import numpy as np
import onnx
from graphs import compare

MODEL = """
<ir_version: 10, opset_import: ["" : 21]>
control (float[N,3] x, bool flag, int64 count, float limit)
    => (float[?,3] chosen, float[?,3] grown, float[?,3] swapped, float[?,?,3] counted, float[?] doubled,
        float[?,?] sliced, float[3] total, float[3,?] running, float[?,3] nested)
<int64[1] zero = {0}, int64[1] one = {1}, float start = {1}, float[3] none = {0, 0, 0}, bool yes = {1},
 int64 twice = {2}, int64 forever = {9223372036854775807}, float growth = {1.25},
 float[3,3] turn = {0, 1, 0, 0, 0, 2, 3, 0, 0}> {
    chosen = If(flag) <
        then_branch = a () => (float[?,3] y) { y = MatMul(x, turn) },
        else_branch = b () => (float[?,3] y) { y = Concat <axis = 0> (x, turn) }>
    grown = Loop(count, flag, x) <
        body = c (int64 i, bool on, float[?,3] rows) => (bool on2, float[?,3] more) {
        on2 = Identity(on)
        more = Concat <axis = 0> (rows, turn)
    }>
    negated = Neg(x)
    swapped, other, counted = Loop(count, yes, x, negated) <
        body = d (int64 i, bool on, float[?,3] p, float[?,3] q)
            => (bool on2, float[?,3] p2, float[?,3] q2, float[?,3] scaled) {
        on2 = Identity(on)
        p2 = Identity(q)
        q2 = Add(p, q)
        factor = Cast <to = 1> (i)
        scaled = Mul(x, factor)
    }>
    last, doubled = Loop(forever, yes, start) <
        body = e (int64 i, bool on, float v) => (bool on2, float next, float seen) {
        next = Mul(v, growth)
        on2 = Less(next, limit)
        seen = Identity(v)
    }>
    sliced = Loop(twice, yes) <body = f (int64 i, bool on) => (bool on2, float[?] piece) {
        on2 = Identity(on)
        from = Unsqueeze(i, zero)
        to = Add(from, one)
        column = Slice(x, from, to, one)
        flat = Constant <value = int64[1] {-1}> ()
        piece = Reshape(column, flat)
    }>
    total, running = Scan(none, x) <
        num_scan_inputs = 1, scan_input_directions = [1],
        scan_output_axes = [1], scan_output_directions = [1],
        body = g (float[3] sum, float[3] row) => (float[3] next, float[3] seen) {
        next = Add(sum, row)
        seen = Identity(next)
    }>
    nested = Loop(twice, yes, x) <body = h (int64 i, bool on, float[?,3] v) => (bool on2, float[?,3] w) {
        on2 = Identity(on)
        w = Loop(count, on, v) <body = k (int64 j, bool go, float[?,3] u) => (bool go2, float[?,3] u2) {
            go2 = Identity(go)
            is_same = Equal(i, j)
            u2 = If(is_same) <
                then_branch = l () => (float[?,3] y) { y = MatMul(u, turn) },
                else_branch = m () => (float[?,3] y) { y = Add(u, x) }>
        }>
    }>
}"""

random = np.random.default_rng(0)
feeds = [
    {
        "x": random.standard_normal((rows, 3), np.float32),
        "flag": np.array(flag),
        "count": np.array(count),
        "limit": np.array(limit, np.float32),
    }
    for rows, flag, count, limit in [
        (4, True, 5, 1e9),
        (1, False, 1, 0),
        (30, True, 40, 30),
        (2, True, 17, 36),
    ]
]
for flags in [["-O3"], ["-O0"]]:
    compare(onnx.parser.parse_model(MODEL), feeds, flags)
