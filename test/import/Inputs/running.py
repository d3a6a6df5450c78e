"""Random inputs, and runs of `stickler run`."""

import subprocess
from pathlib import Path

import numpy as np

random = np.random.default_rng(0)


def normal(*shape):
    return random.standard_normal(shape).astype(np.float32)


def run(path, *inputs):
    flags = []
    for position, array in enumerate(inputs):
        np.save(f"input_{position}.npy", array)
        flags += ["--input", f"input_{position}.npy"]
    folder = Path(f"{path}.outputs")
    subprocess.run(["stickler", "run", path, "-O0", "--output-dir", folder, *flags], check=True)
    return [np.load(folder / f"output_{n}.npy") for n in range(len(list(folder.iterdir())))]
