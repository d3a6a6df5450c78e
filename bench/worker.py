"""Holds one engine's model, and times it whenever it is its turn.

usage: worker.py ENGINE FILE THREADS MODEL_FOLDER REFERENCE.npz

It prints its error against the reference. Then, for each number of seconds that it reads, it prints
the times of the runs that it made in that time. All lines are JSON.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from engines import ENGINES, Arrays, sample_inputs

FEWEST_RUNS = 2


def errors(outputs: Arrays, reference: Path) -> dict[str, float]:
    """Of the worst output: the largest error over the largest value, and the cosine."""
    expected = np.load(reference)
    relative, cosines = [], []
    for position, output in enumerate(outputs):
        wanted = expected[f"arr_{position}"].astype(np.float64)
        if output.shape != wanted.shape:
            sys.exit(f"output {position} has shape {output.shape}, expected {wanted.shape}")
        found = output.astype(np.float64)
        relative.append(np.abs(found - wanted).max() / np.abs(wanted).max())
        cosines.append((found * wanted).sum() / np.sqrt((found**2).sum() * (wanted**2).sum()))
    return {"error": float(np.max(relative)), "cosine": float(np.min(cosines))}


def main(engine: str, file: str, threads: str, folder: str, reference: str) -> None:
    run, inputs = ENGINES[engine].load(Path(file), int(threads)), sample_inputs(Path(folder))
    print(json.dumps(errors(run(inputs), Path(reference))), flush=True)
    for line in sys.stdin:
        # Another engine has just had the caches.
        run(inputs)
        times: list[float] = []
        end = time.perf_counter() + float(line)
        while len(times) < FEWEST_RUNS or time.perf_counter() < end:
            start = time.perf_counter()
            run(inputs)
            times.append(time.perf_counter() - start)
        print(json.dumps(times), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
