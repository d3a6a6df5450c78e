"""Prints an MLIR file with random data for each `dense<RANDOM>`.

A splat would not do for weights, since it is lowered to a scalar.
"""

import re
import sys
from pathlib import Path

import numpy as np

random = np.random.default_rng(0)
TYPES = {"f32": np.float32, "f64": np.float64, "i8": np.int8, "ui8": np.int8, "f16": np.float16}


def fill(match):
    *shape, element = match[1].split("x")
    data = random.uniform(-100, 100, [int(size) for size in shape]).astype(TYPES[element])
    return f'dense<"0x{data.tobytes().hex()}"> : tensor<{match[1]}>'


print(re.sub(r"dense<RANDOM> : tensor<(\w+)>", fill, Path(sys.argv[1]).read_text()))
