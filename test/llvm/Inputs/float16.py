"""Rounds every float16, every tie between two, and random floats, with a big-endian command."""

import subprocess
import sys

import numpy as np

np.seterr(all="ignore")
exact = np.arange(1 << 16, dtype=np.uint16).view(np.float16).astype(np.float32)
anything = np.random.default_rng(0).integers(0, 1 << 32, 50_000, np.uint32).view(np.float32)
values = np.concatenate([exact, (exact[1:] + exact[:-1]) / 2, anything, np.float32([65519.99, 65520])])
output = subprocess.check_output(sys.argv[1:], input=values.astype(">f4").tobytes())
found, expected = np.frombuffer(output, ">f4"), values.astype(np.float16).astype(np.float32)
np.testing.assert_array_equal(found, expected)
np.testing.assert_array_equal(np.signbit(found[expected == 0]), np.signbit(expected[expected == 0]))
