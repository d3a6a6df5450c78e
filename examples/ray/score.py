"""Scores the rows of a dataset on a local Ray cluster, with a model that has one input."""

import argparse
from pathlib import Path
from typing import Any

from local_cluster import local_cluster  # isort: skip  (It sets Ray up, so it comes before Ray.)

import numpy as np
import ray
import stickler
from numpy.typing import NDArray


def score(session: stickler.InferenceSession, rows: NDArray[Any]) -> list[Any]:
    return session(rows)


def score_on_cluster(
    session: stickler.InferenceSession, rows: NDArray[Any], batch_rows: int
) -> dict[str, Any]:
    # The session is pickled once, and each worker loads its library once.
    shared, task = ray.put(session), ray.remote(score)
    batches = np.split(rows, range(batch_rows, len(rows), batch_rows))
    results = ray.get([task.remote(shared, batch) for batch in batches])
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, map(np.concatenate, zip(*results, strict=True)), strict=True))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="its first dim must be dynamic")
    parser.add_argument("rows", type=Path, help="a .npy file")
    parser.add_argument("scores", type=Path, help="the .npz file to write, with an array for each output")
    parser.add_argument("--workers", type=positive, default=2)
    parser.add_argument("--batch-rows", type=positive, default=128)
    options = parser.parse_args()
    rows = np.load(options.rows)
    # Each task has one CPU.
    session = stickler.InferenceSession(options.model, threads=1)
    with local_cluster(options.workers):
        scores = score_on_cluster(session, rows, options.batch_rows)
    np.savez(options.scores, **scores)
    print(f"scored {len(rows)} rows into {options.scores}")


if __name__ == "__main__":
    main()
