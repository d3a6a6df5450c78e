"""Times a model on emulated NNPA beside its CPU build, and compares their results.

usage: emulator.py FOLDER [FLAG ...]

FOLDER is one that export_models.py wrote. The flags are added to the NNPA build's.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
import stickler

RUNS = 20


def main(folder: Path, flags: list[str]) -> None:
    os.environ["STICKLER_CACHE"] = "off"
    inputs = [np.load(path) for path in sorted(folder.glob("input_*.npy"))]
    builds = [[], ["--maccel=NNPA", *flags]]
    sessions = [stickler.InferenceSession(folder / "model.onnx", flags=build) for build in builds]
    seconds = np.zeros((RUNS, len(sessions)))
    for run, side in np.ndindex(seconds.shape):
        start = time.perf_counter()
        sessions[side](*inputs)
        seconds[run, side] = time.perf_counter() - start
    cpu, emulated = seconds.min(axis=0)
    exact, rounded = (session(*inputs)[0].ravel().astype(float) for session in sessions)
    cosine = exact @ rounded / np.linalg.norm(exact) / np.linalg.norm(rounded)
    print(
        f"CPU {cpu * 1e3:.1f} ms; emulated NNPA {emulated * 1e3:.1f} ms, {emulated / cpu:.1f} times as long"
    )
    print(f"cosine {cosine:.6f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
