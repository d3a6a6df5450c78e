"""The cases of vector_scales.test."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import stickler
from cases import Z17, Cases
from definitions import by_vectors

VECTOR = "--nnpa-quant-scales=vector"
K, N = 130, 70
random = np.random.default_rng(1)


def normal(*shape):
    return random.standard_normal(shape).astype("f")


def uneven(*shape):
    """Rows of very different sizes."""
    return normal(*shape) * 10 ** random.uniform(-4, 4, (*shape[:-1], 1)).astype("f")


def require_close(found, expected):
    """NNPA rounds each sum to ten bits, and a code that is at a tie may go either way."""
    assert found.shape == expected.shape
    assert (np.abs(found - expected) <= 4e-3 * np.abs(expected).max(-1, keepdims=True)).all()


def formulas():
    c, expected = Cases(), []

    def case(op, shapes, constants, compute, **attributes):
        c.case(
            op,
            *(c.data(*shape) for shape in shapes),
            *map(c.constant, constants),
            quantize=True,
            **attributes,
        )
        expected.append((len(shapes), compute))

    weights, stacked, bias = uneven(N, K).T.copy(), uneven(3, N, K).swapaxes(1, 2).copy(), normal(N)
    weights /= np.abs(weights).max() ** 0.5
    case("MatMul", [(2, "rows", K)], [weights], lambda x: by_vectors(x, weights))
    case("MatMul", [(3, "rows", K)], [stacked], lambda x: by_vectors(x, stacked))
    case("MatMul", [("rows", K)], [stacked], lambda x: by_vectors(x, stacked))
    case("MatMul", [(3, "rows", K), (3, K, N)], [], by_vectors)
    case("Gemm", [("rows", K)], [weights.T.copy(), bias], lambda x: by_vectors(x, weights) + bias, transB=1)
    case("Gemm", [(K, "rows"), (N, K)], [], lambda x, w: by_vectors(x.T, w.T), transA=1, transB=1)
    c.check_devices(Z17)
    for level in ["-O0", "-O3"]:
        session = stickler.InferenceSession(c.model(), **c.options(Z17, VECTOR, level))
        for rows in [35, 1]:
            inputs = [uneven(*array.shape) for array in c.feed({"rows": rows})]
            given = iter(inputs)
            for found, (count, compute) in zip(session(*inputs), expected, strict=True):
                require_close(found, compute(*(next(given) for _ in range(count))))


def product(weights):
    c = Cases()
    c.case("MatMul", c.data("rows", K), c.constant(weights), quantize=True)
    return c


def rows_are_independent():
    c = product(normal(K, N))
    x = normal(5, K)
    x[1] *= 1000
    x[2], x[3, 7], x[4, 9] = 0, np.nan, np.inf
    session = stickler.InferenceSession(c.model(), **c.options(Z17, VECTOR))
    [together], [alone] = session(x), session(x[:1])
    assert (together[:1] == alone).all()
    assert (together[2] == 0).all() and not np.isfinite(together[3:]).any()
    assert session(x[:0])[0].shape == (0, N)


def smoothing():
    weights, channels = normal(K, N), np.ones(K, "f")
    channels[[3, 77]] = 300
    weights[[3, 77]] /= 300
    c = product(weights)
    Path("samples").mkdir()
    samples = [normal(rows, K) * channels for rows in (40, 9)]
    for number, sample in enumerate(samples):
        np.save(f"samples/{number}.npy", sample)
    x = normal(20, K) * channels
    plain, smoothed = (
        stickler.InferenceSession(c.model(), **c.options(Z17, flag))(x)[0]
        for flag in [VECTOR, "--nnpa-quant-samples=samples"]
    )
    # SmoothQuant's factors at a strength of one half. No range counts as less than a sixteenth of the median.
    ranges = [np.abs(np.vstack(samples)).max(0), np.abs(weights).max(1)]
    of_data, of_weights = (each.clip(np.sort(each)[K // 2] / 16) for each in ranges)
    require_close(smoothed, by_vectors(x, weights, np.sqrt(of_data / of_weights)))
    errors = [np.linalg.norm(found - x @ weights) for found in (plain, smoothed)]
    assert errors[1] < errors[0] / 5, errors

    onnx.save(c.model(), "model.onnx")
    flags = ["model.onnx", "--maccel=NNPA", "--nnpa-quant-dynamic", "--nnpa-quant-samples=samples"]
    verified = json.loads(
        subprocess.check_output(["stickler", "verify", *flags, "--input=samples", "--json"])
    )
    assert verified["cosine"] > 0.999 and verified["nodes"][0]["error"] < 0.05, verified


formulas()
rows_are_independent()
smoothing()
