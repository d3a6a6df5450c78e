"""Each emulated op against NumPy in float64, on sizes that leave sticks and pages part full."""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

import nnpa
from nnpa import Tensor, helper, stick, zdnn

generator = np.random.default_rng(0)
SHAPE = (2, 3, 35, 70)
ADD = "MATMUL_OP_ADDITION"


def rounded(x):
    """To the 10 bits of DLFloat16."""
    fraction, exponent = np.frexp(x)
    return np.ldexp(np.trunc(fraction * 1024 + np.copysign(0.5, fraction)) / 1024, exponent)


def normal(*shape, deviation=1.0):
    return rounded(generator.normal(0, deviation, shape))


def expect(expected, op, *arguments, atol=1e-9):
    """Allows the half unit in the last place that one rounding costs."""
    out = Tensor(expected.shape)
    zdnn(op, *arguments, out)
    assert_allclose(out.read(), expected, rtol=1.01 / 1024, atol=atol, err_msg=op)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def check_elementwise():
    a, b = normal(*SHAPE, deviation=3), normal(*SHAPE)
    a[0, 0, 0] = rounded(np.geomspace(1e-8, 20, 70))
    binary = {"add": a + b, "sub": a - b, "mul": a * b, "div": a / b}
    for op, result in (binary | {"min": np.minimum(a, b), "max": np.maximum(a, b)}).items():
        expect(result, op, stick(a), stick(b))
    gelu = a / 2 * (1 + np.tanh(0.7978845608 * a * (1 + 0.044715 * a * a)))
    unary = {"exp": np.exp(a), "tanh": np.tanh(a), "sigmoid": sigmoid(a), "gelu": gelu}
    for op, result in unary.items():
        expect(result, op, stick(a))
    expect(np.log(abs(a)), "log", stick(abs(a)))
    expect(np.sqrt(abs(a)), "sqrt", stick(abs(a)))
    expect(1 / np.sqrt(abs(a) + 0.25), "invsqrt", stick(abs(a)), 0.25)
    expect(np.maximum(a, 0), "relu", stick(a), None)
    expect(np.clip(a, 0, 2), "relu", stick(a), np.array([2], "f"))
    expect(np.where(a < 0, a * rounded(0.1), a), "leaky_relu", stick(a), None, 0.1)
    scale, shift = normal(70), normal(70)
    expect(a * scale + shift, "batchnorm", stick(a), stick(scale, "1D"), stick(shift, "1D"))


def check_extremes():
    x, out = stick(np.array([-np.inf, np.inf, np.nan]), "1D"), Tensor([3], "1D")
    largest, ones = 8573157376, stick(np.ones(3), "1D")
    for op, others, result in [
        ("exp", [], [0, np.nan]),
        ("tanh", [], [-1, 1]),
        ("sigmoid", [], [0, 1]),
        ("gelu", [], [0, largest]),
        ("relu", [None], [0, largest]),
        ("max", [ones], [1, largest]),
        ("min", [ones], [-largest, 1]),
        ("add", [ones], [-largest, largest]),
        ("add", [x], [np.nan, np.nan]),
    ]:
        zdnn(op, x, *others, out, status="ZDNN_ELEMENT_RANGE_VIOLATION")
        assert_array_equal(out.read(), [*result, np.nan], op)


def check_padding_is_junk():
    x, out = stick(np.ones(3), "1D"), Tensor([3], "1D")
    zdnn("exp", x, out)
    assert (x.bytes[6:] == 0xFF).all() and (out.bytes[6:] == 0xFF).all()


def log_softmax(x):
    shifted = x - x.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def check_softmax():
    for width in (1, 64, 150):
        x = normal(2, 1, 35, width, deviation=5)
        expect(log_softmax(x), "softmax", stick(x), None, "SOFTMAX_ACT_LOG", atol=1e-6)
        x[..., 1::3] = -np.inf
        expect(np.exp(log_softmax(x)), "softmax", stick(x), None, "SOFTMAX_ACT_NONE")
    masked = np.pad(np.exp(log_softmax(x[..., :70])), [(0, 0)] * 3 + [(0, 80)])
    expect(masked, "softmax_mask", stick(x), None, "SOFTMAX_ACT_NONE", 70)


def check_reductions():
    x = np.round(normal(*SHAPE, deviation=3))  # with ties
    for name, find in [("MINIMUM", np.argmin), ("MAXIMUM", np.argmax)]:
        positions = find(x, axis=-1, keepdims=True)
        expect(np.take_along_axis(x, positions, -1), "reduce", stick(x), None, f"REDUCE_OP_{name}")
        out = Tensor(positions.shape, kind=nnpa.INT32)
        zdnn("reduce", stick(x), None, f"REDUCE_OP_{name}_IDX", out)
        assert_array_equal(out.read(), positions)
    a, b = normal(2, 1, 35, 70), normal(2, 1, 35, 70)
    expect(np.linalg.norm(a - b, axis=-1, keepdims=True), "norm", stick(a), stick(b))


def check_moments_and_layernorm():
    for shape, bessel in product([SHAPE, (3, 1, 1, 5)], ["POPULATION", "SAMPLE"]):
        x, mean = normal(*shape), Tensor((shape[0], 1, 1, 1))
        variance = x.var((1, 2, 3), ddof=bessel == "SAMPLE", keepdims=True)
        expect(variance, "moments", stick(x), f"MOMENTS_BESSEL_{bessel}", mean)
        assert_allclose(mean.read(), x.mean((1, 2, 3), keepdims=True), rtol=1 / 1024)
        result = 2 * (x - mean.read()) / np.sqrt(rounded(variance) + 0.25) + 0.5
        expect(result, "layernorm", stick(x), mean, stick(variance), 0.5, 2.0, 0.25, atol=1e-6)


def check_matmul():
    sizes = [(1, 1, 1), (33, 70, 65), (200, 129, 270), (96, 64, 192)]
    for (m, k, n), (a_count, b_count) in product(sizes, [(2, 2), (3, 1), (1, 3)]):
        a, b, c = normal(a_count, 1, m, k), normal(b_count, 1, k, n), normal(b_count, 1, 1, n)
        op = "matmul_op" if a_count == b_count else "matmul_bcast_op"
        expect(a @ b + c, op, stick(a), stick(b), stick(c), ADD, atol=1e-4)
        for flips in product([False, True], repeat=2):
            pair = stick(a.mT if flips[0] else a), stick(b.mT if flips[1] else b)
            expect(a @ b + c, "matmul_transpose_op", *pair, stick(c), *flips, ADD, atol=1e-4)


def check_matmul_comparisons():
    a, b, c = (np.round(normal(1, 1, *shape)) for shape in [(7, 3), (3, 70), (1, 70)])
    names = ["GREATER", "GREATER_EQUAL", "EQUAL", "NOT_EQUAL", "LESSER_EQUAL", "LESSER"]
    for name in names:
        compare = getattr(np, name.lower().replace("lesser", "less"))
        expect(compare(a @ b, c), "matmul_op", stick(a), stick(b), stick(c), f"MATMUL_OP_{name}")


def windows(x, padding, kernel, strides, fill):
    """Axes are n, h, w, c and the kernel's two."""
    if padding == "SAME_PADDING":
        axes = zip(x.shape[1:3], kernel, strides, strict=True)
        pads = [max((-(-size // step) - 1) * step + side - size, 0) for size, side, step in axes]
        pads = [(0, 0), *((pad // 2, pad - pad // 2) for pad in pads), (0, 0)]
        x = np.pad(x, pads, constant_values=fill)
    return sliding_window_view(x, kernel, (1, 2))[:, :: strides[0] or 1, :: strides[1] or 1]


WINDOWS = [
    ("VALID_PADDING", (3, 2), (1, 1)),
    ("VALID_PADDING", (2, 3), (3, 2)),
    ("VALID_PADDING", (7, 35), (0, 0)),
    ("SAME_PADDING", (3, 3), (1, 1)),
    ("SAME_PADDING", (8, 5), (2, 3)),
    ("SAME_PADDING", (1, 1), (4, 13)),
]


def check_convolution():
    for (padding, kernel, strides), (channels, filters) in product(WINDOWS, [(3, 64), (70, 67)]):
        x, bias = normal(2, 7, 35, channels), normal(filters)
        weights = normal(*kernel, channels, filters, deviation=0.1)
        patches = windows(x, padding, kernel, strides, 0)
        y = np.tensordot(patches, weights, [(4, 5, 3), (0, 1, 2)]) + bias
        common = ("conv2d", stick(x), stick(weights, "HWCK"), stick(bias, "1D"), padding, *strides)
        expect(y, *common, "CONV2D_ACT_NONE", np.array([1], "f"), atol=1e-4)
        expect(np.clip(y, 0, 1), *common, "CONV2D_ACT_RELU", np.array([1], "f"), atol=1e-4)


def check_pools():
    x = normal(2, 7, 35, 70)
    for padding, kernel, strides in WINDOWS:
        patches = windows(x, padding, kernel, strides, np.nan)
        expect(np.nanmax(patches, (4, 5)), "maxpool2d", stick(x), padding, *kernel, *strides)
        expect(np.nanmean(patches, (4, 5)), "avgpool2d", stick(x), padding, *kernel, *strides)
    expect(x.mean((1, 2), keepdims=True), "meanreduce2d", stick(x))


def quantize(x, low=-128, high=127):
    return np.clip(np.trunc(x + np.copysign(0.5, x)), low, high)


def choose_scale(values, symmetric):
    scale = np.zeros(2, "f")
    helper("choose_scale", values, values.size, symmetric, scale, b"")
    return scale


def check_dynamic_quantization():
    for symmetric, given_sums, batches in product([False, True], [False, True], [1, 2]):
        x = rounded(normal(2, 1, 35, 131) + 1).astype("f")
        w, bias = normal(batches, 1, 131, 70).astype("f"), normal(70).astype("f")
        a, b = Tensor(x.shape), Tensor(w.shape, kind=nnpa.INT8_WEIGHTS)
        a.scaled(*choose_scale(x, symmetric))
        b.scaled(*choose_scale(w, True))
        r_a = 127 / abs(x).max() if symmetric else 255 / (x.max() - x.min())
        z_a = 0 if symmetric else np.rint(-128 - x.min() * r_a)
        r_a, r_b = float(rounded(r_a)), float(rounded(127 / abs(w).max()))
        assert (a.scale(), b.scale()) == ((r_a, z_a), (r_b, 0))

        qa, qb = quantize(x.astype(float) * r_a + z_a), np.rint(w.astype(float) * r_b)
        sums = qb.sum(2, keepdims=True)
        c, out = Tensor(sums.shape), Tensor((2, 1, 35, 70)).scaled(1, 0)
        a.write(x), b.write(w)
        helper("quantized_bias", c, a, b, bias, sums.astype("i") if given_sums else None, b"")
        assert_allclose(c.read(), bias - z_a * sums / (r_a * r_b), rtol=1.01 / 1024)
        zdnn("quantized_matmul_op", a, b, c, ADD, -128, 127, True, False, True, None, out)
        assert_allclose(out.read(), qa @ qb / (r_a * r_b) + c.read(), rtol=1.01 / 1024, atol=1e-4)
        assert np.linalg.norm(out.read() - (x @ w + bias)) < 0.02 * np.linalg.norm(x @ w)


def check_scales_stay_finite():
    for values, symmetric in product([[0, 0], [1e-30, 0], [-np.inf, np.inf], [np.nan, 1]], [0, 1]):
        rec_scale, offset = choose_scale(np.array(values, "f"), symmetric)
        assert 5e-10 < rec_scale < 8.6e9 and -128 <= offset <= 127, values


def multiply_with_offsets(a, b, c, out, *options, **expectation):
    """Floats are quantized to [-90, 100]. So is the result, if the options allow."""
    zdnn("quantized_matmul_op", a, b, c, ADD, -90, 100, *options, False, None, out, **expectation)
    return out.read()


def check_offsets_come_out_after_rounding():
    """The formulas are those of zDNN's aiu_quantized_matmul.c. The scales make them exact in f32."""
    shapes = [(1, 1, 35, 200), (2, 1, 200, 150), (2, 1, 1, 150)]
    qa, qb, qc = (generator.integers(-90, 101, shape, np.int8) for shape in shapes)
    x = (qa - 5.25) / 32
    factor, bias, c = 2 / (32 * 64), 7 + 2 * (qc - 2.0) / 8, stick(qc, kind=nnpa.INT8).scaled(8, 2)
    sums, column_terms = factor * qa.astype(float) @ qb, factor * 5 * qb.sum(2, keepdims=True)
    codes, floats = stick(qa, kind=nnpa.INT8).scaled(32, 5), stick(x).scaled(32, 5)
    row_terms = [factor * -3 * rows.sum(3, keepdims=True) for rows in (qa, 32 * rounded(x))]
    for a, b_offset, y in [
        (codes, 0, rounded(sums + rounded(bias - column_terms))),
        (codes, -3, rounded(sums + rounded(bias + factor * 200 * 5 * -3)) - column_terms - row_terms[0]),
        (floats, -3, rounded(sums + rounded(bias)) - column_terms - row_terms[1]),
    ]:
        b = stick(qb, kind=nnpa.INT8_WEIGHTS).scaled(64, b_offset)
        for unclipped, dequantize in product([False, True], repeat=2):
            found = multiply_with_offsets(a, b, c, Tensor(y.shape).scaled(2, 7), unclipped, dequantize)
            result = y if unclipped else np.clip(np.rint(y), -90, 100)
            assert_array_equal(found, rounded((result - 7) / 2 if dequantize else result))

    # After a range violation, even the rows with no NaN keep what the offsets added.
    x[0, 0, 0, 0] = np.nan
    out, violation = Tensor(y.shape).scaled(2, 7), "ZDNN_ELEMENT_RANGE_VIOLATION"
    found = multiply_with_offsets(floats.write(x), b, c, out, False, True, status=violation)
    assert_array_equal(found[:, :, 1:], rounded(sums + rounded(bias))[:, :, 1:])


def recur(x, h, c, w, w_bias, r, r_bias):
    """One direction of an LSTM, or of a GRU if there are three gates."""
    states = []
    for step in x:
        p, q = step @ w + w_bias[:, None], h @ r + r_bias[:, None]
        gates = sigmoid(p + q)
        if len(w) == 4:
            c = gates[0] * c + gates[1] * np.tanh(p[2] + q[2])
            h = gates[3] * np.tanh(c)
        else:
            h = gates[0] * h + (1 - gates[0]) * np.tanh(p[2] + gates[1] * q[2])
        states.append(h)
    return np.array(states), c


def run_layer(op, direction, x, x_sticks, kept_steps, w_kind_offset=0):
    kind, gates = (nnpa.LSTM_GATES, 4) if op == "lstm" else (nnpa.GRU_GATES, 3)
    orders = {"FWD": [1], "BWD": [-1], "BIDIR": [1, -1]}[direction]
    (steps, batch, features), sides, hidden = x.shape, len(orders), 70
    h0, c0 = normal(sides, batch, hidden), normal(sides, batch, hidden)
    shapes = [(features, hidden), (hidden,), (hidden, hidden), (hidden,)]
    weights = [normal(gates, sides, *shape, deviation=0.1) for shape in shapes]
    layouts, kinds = ["3DS", "2DS"] * 2, [kind + w_kind_offset, kind, kind, kind]
    sticks = map(stick, weights, layouts, kinds)
    hn, cf = (Tensor((count, sides, batch, hidden), "4DS") for count in (kept_steps, 1))
    if op == "lstm":
        work = Tensor((sides * (4 * steps + 6), 1, batch, hidden)).bytes
        zdnn(op, x_sticks, stick(h0, "3DS"), stick(c0, "3DS"), *sticks, direction, work, hn, cf)
    else:
        zdnn(op, x_sticks, stick(h0, "3DS"), *sticks, direction, None, hn)
    for side, order in enumerate(orders):
        states, c = recur(x[::order], h0[side], c0[side], *(each[:, side] for each in weights))
        assert_allclose(hn.read()[:, side], states[-kept_steps:][::order], atol=0.01)
        if op == "lstm":
            assert_allclose(cf.read()[0, side], c, atol=0.01)
    return hn


def check_recurrent():
    x = normal(4, 35, 20)
    for op, direction, kept_steps in product(["lstm", "gru"], ["FWD", "BWD", "BIDIR"], [1, 4]):
        hn = run_layer(op, direction, x, stick(x, "3DS"), kept_steps)
        if direction == "BIDIR":
            both = np.concatenate(hn.read().swapaxes(0, 1), axis=-1)
            run_layer(op, "FWD", both, hn, 1, nnpa.AFTER_BIDIR)


nnpa.run_checks(globals())
