"""Products with narrow weights, and layers in QDQ form. Each function adds its cases to a graph."""

import numpy as np
from graphs import Graph


def blocked_weights(g):
    def n_bits(x, depth, columns, bits=4, block=32, level=0, zeros=None, dtype=np.float32):
        blocks = -(-depth // block)
        inputs = [
            x,
            g.weight(columns, blocks, block * bits // 8, dtype=np.uint8),
            g.weight(columns, blocks, dtype=dtype),
        ]
        if zeros == "packed":
            inputs.append(g.weight(columns, -(-blocks * bits // 8), dtype=np.uint8))
        if zeros == "float":
            inputs.append(g.constant(g.random.uniform(0, 2**bits, (columns, blocks)).astype(dtype)))
        sizes = {"K": depth, "N": columns, "bits": bits, "block_size": block}
        return g.op("MatMulNBits", *inputs, domain="com.microsoft", accuracy_level=level, **sizes)

    def whole_steps(rows, depth, block):
        """An input that int8 holds exactly, so that the result does not depend on how it is rounded."""
        x = g.input(rows, depth)
        values = g.random.integers(-127, 128, g.feed[x].shape)
        values[:, ::block] = 127
        g.feed[x] = (values * 2.0 ** g.random.integers(-3, 3, (len(values), 1))).astype(np.float32)
        return x

    for rows, depth, columns, options in [
        ("1", 96, 200, {}),
        ("7", 96, 200, {}),
        (1, 64, 97, {"zeros": "packed", "block": 16}),
        (5, 200, 33, {"zeros": "packed", "block": 128}),
        (3, 32, 20, {}),
        ("6", 64, 40, {"bits": 8}),
        (2, 96, 17, {"bits": 8, "zeros": "packed"}),
        (5, 128, 24, {"bits": 2}),
    ]:
        for level in [0, 4]:
            x = whole_steps(rows, depth, options.get("block", 32))
            product = n_bits(x, depth, columns, level=level, **options)
            g.expect(f"{rows}x{depth}x{columns} {options} level {level}", g.op("Relu", product))
    g.expect("zero points of floats", n_bits(g.input(2, "3", 64), 64, 19, zeros="float"))
    g.expect("float16", n_bits(g.input(3, 64, dtype=np.float16), 64, 19, dtype=np.float16))
    g.expect("a vector", n_bits(g.input(64), 64, 19))

    # Sums of 16 bits hold the products of only so many of the largest codes.
    x = g.input(3, 512)
    g.feed[x][:] = -1
    codes, scales = g.constant(np.full((9, 2, 128), 255, np.uint8)), g.weight(9, 2)
    sizes = {"K": 512, "N": 9, "block_size": 256, "accuracy_level": 4}
    g.expect("the largest codes", g.op("MatMulNBits", x, codes, scales, domain="com.microsoft", **sizes))


def dequantized_weights(g):
    def matrix(shape, dtype, span, parameters, **attributes):
        codes = g.constant(g.random.integers(*span, shape).astype(dtype))
        zeros = g.constant(g.random.integers(*span, parameters).astype(dtype))
        return g.op("DequantizeLinear", codes, g.weight(*parameters), zeros, **attributes)

    for label, weights in {
        "nibbles by blocks": matrix((80, 50), np.int8, (-8, 8), (3, 50), axis=0, block_size=32),
        "bytes by blocks": matrix((80, 50), np.uint8, (0, 256), (5, 50), axis=0, block_size=16),
        "odd blocks": matrix((80, 50), np.uint8, (0, 16), (16, 50), axis=0, block_size=5),
        "bytes by column": matrix((80, 50), np.int8, (-128, 128), (50,), axis=1),
        "nibbles with one scale": matrix((80, 50), np.uint8, (3, 19), ()),
        "scales along the depth": matrix((80, 50), np.int8, (-128, 128), (80,), axis=0),
        "blocks of columns": matrix((80, 50), np.int8, (-8, 8), (80, 5), axis=1, block_size=10),
    }.items():
        g.expect(label, g.op("MatMul", g.input("5", 80), weights))
    transposed = matrix((50, 64), np.int8, (-8, 8), (50, 2), axis=1, block_size=32)
    g.expect("transposed", g.op("Gemm", g.input(1, 64), transposed, g.weight(50), transB=1))


def qdq_layers(g):
    """Scales are powers of two, so that floats are exact and every rounding must agree."""

    def activation(*shape, dtype=np.uint8):
        zero = g.constant(dtype(7))
        return g.op("DequantizeLinear", g.input(*shape, dtype=dtype), g.constant(np.float32(0.25)), zero)

    def weights(*shape, axis=0, dtype=np.int8, zero=0):
        scales = g.constant((2.0 ** g.random.integers(-7, -4, shape[axis])).astype(np.float32))
        zeros = g.constant(np.full(shape[axis], zero, dtype))
        return g.op("DequantizeLinear", g.weight(*shape, dtype=dtype), scales, zeros, axis=axis)

    def bias(count):
        return g.constant(g.random.integers(-99, 99, count).astype(np.float32))

    def quantized(x, scale=16, zero=101, dtype=np.uint8):
        return g.op("QuantizeLinear", x, g.constant(np.float32(scale)), g.constant(dtype(zero)))

    pads = {"pads": [1] * 4}
    for label, image, shape, codes, attributes in [
        ("colours", activation(1, 3, 11, 13), (20, 3, 5, 5), {}, {"strides": [2, 2], **pads}),
        ("signed bytes", activation("2", 8, "6", 7, dtype=np.int8), (33, 8, 3, 3), {}, pads),
        ("unsigned weights", activation(1, 6, 5, 5), (9, 6, 3, 3), {"dtype": np.uint8, "zero": 120}, pads),
        ("single channels", activation(1, 20, 7, 7), (20, 1, 3, 3), {}, {"group": 20, **pads}),
        ("many channels", activation(2, 32, 9, "12"), (40, 32, 3, 3), {}, pads),
        ("groups", activation(1, 16, 5, 5), (6, 8, 3, 3), {}, {"group": 2}),
    ]:
        sums = g.op("Conv", image, weights(*shape, **codes), bias(shape[0]), **attributes)
        g.expect(f"Conv of {label}", quantized(sums))

    image = activation(1, 8, 9, 9)
    first = quantized(g.op("Relu", g.op("Conv", image, weights(16, 8, 1, 1))), 4)
    first = g.op("DequantizeLinear", first, g.constant(np.float32(0.125)), g.constant(np.uint8(101)))
    second = g.op("Conv", first, weights(8, 16, 3, 3), pads=[1] * 4)
    g.expect("residual", quantized(g.op("Add", second, image), zero=-3, dtype=np.int8))
    window = {"kernel_shape": [2, 2], "pads": [1, 1, 0, 0]}
    for pool in ["MaxPool", "AveragePool"]:
        g.expect(pool, quantized(g.op(pool, activation(1, 9, 6, 6), **window), 0.25))

    pads = g.constant([0, 1, 0, 2])
    for label, moved in {
        "Transpose": lambda x: g.op("Transpose", x),
        "Pad with zeros": lambda x: g.op("Pad", x, pads),
        "Pad with ones": lambda x: g.op("Pad", x, pads, g.constant(np.float32(1))),
        "Pad by reflection": lambda x: g.op("Pad", x, pads, mode="reflect"),
    }.items():
        for scale, zero in [(0.25, 7), (0.25, 8), (0.5, 7)]:
            g.expect(f"{label}, then {scale} and {zero}", quantized(moved(activation(3, 9)), scale, zero))

    g.expect("MatMul", quantized(g.op("MatMul", activation(2, "5", 64), weights(64, 50, axis=1))))
    g.expect("one row", g.op("MatMul", activation("1", 64), weights(64, 130, axis=1, zero=5)))
    # Seven bits are the most with which two products fit 16 bits.
    for largest in [64, 65]:
        x = g.input("5", 32, dtype=np.uint8)
        g.feed[x][:] = 255
        codes = g.constant(np.tile(np.array([largest, -largest, 1], np.int8), (32, 7)))
        x, codes = (g.op("DequantizeLinear", bytes_, g.constant(np.float32(1))) for bytes_ in [x, codes])
        g.expect(f"weights up to {largest}", g.op("MatMul", x, codes))
    g.expect("odd depth", g.op("MatMul", activation(3, 31), weights(31, 10, axis=1)))
    g.expect("Gemm", quantized(g.op("Gemm", activation(9, 32), weights(21, 32), bias(21), transB=1)))
    g.expect("two activations", g.op("MatMul", activation(2, 9, 16), activation(2, 16, 19, dtype=np.int8)))
    g.expect("float input", g.op("Conv", g.input(1, 4, 5, 5), weights(6, 4, 3, 3)))


def graph():
    g = Graph()
    for cases in [blocked_weights, dequantized_weights, qdq_layers]:
        cases(g)
    return g


if __name__ == "__main__":
    graph().check()
