"""DLFloat16 and int8 with a vector of scales, in NumPy, from their definitions."""

import numpy as np

SMALLEST, LARGEST = 2.0**-31 * (1 + 2.0**-9), 2.0**32 * (1 + 510 / 512)


def rounded(values, saturates=True):
    """To ten bits, with ties away from zero."""
    with np.errstate(invalid="ignore"):
        fraction, exponent = np.frexp(np.abs(values).astype(float))
        magnitude = np.ldexp(np.floor(fraction * 1024 + 0.5) / 1024, exponent)
    magnitude = np.where(magnitude > LARGEST, LARGEST if saturates else np.nan, magnitude)
    return np.copysign(np.where(magnitude < SMALLEST, 0, magnitude), values).astype("f")


def every_code():
    """What each of the 2^16 codes stands for, but for the four special ones, which overflow or underflow."""
    exponents, fractions = np.divmod(np.arange(1 << 15), 512)
    magnitudes = np.ldexp(1 + fractions / 512, exponents - 31)
    return np.concatenate([magnitudes, -magnitudes]).astype("f")


def near_every_code():
    """Each tie between two codes with its neighbours, and the special floats."""
    ties = (every_code().view("u4") + (1 << 13))[:, None] + np.uint32([0, 1, 2]) - 1
    return np.append(ties.view("f"), np.float32([0, np.inf, -np.inf, np.nan, 1e38, 1e-40]))


def by_vectors(x, weights, smoothing=1):
    """`x @ weights`, with each row and each column rounded to 127 steps of its own range."""

    def on_steps(matrix, axis):
        step = np.abs(matrix).max(axis, keepdims=True).clip(1e-30) / 127
        return np.round(matrix / step) * step

    return on_steps(x.astype(float) / smoothing, -1) @ on_steps(weights * np.reshape(smoothing, (-1, 1)), -2)
