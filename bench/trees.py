"""Times tree ensembles beside ONNX Runtime, both called from Python, and compares their results.

usage: trees.py [THREADS]
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import onnx
import onnxmltools
import onnxruntime
import skl2onnx
import xgboost
from engines import ROOT, Runner, load_onnxruntime, load_stickler
from measure import hardware, run_command
from numpy.typing import NDArray
from onnxmltools.convert.common.data_types import FloatTensorType
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

FEATURES = 30
TRAINING_ROWS = 20_000
TEST_ROWS = 5_000
ROUNDS = 7
# An engine's idle threads spin for a while, and would slow the other.
PAUSE_SECONDS = 0.5
# The calls of a round, by the rows of a batch. Each call has other rows, so that no branch is learnt.
CALLS = {1: 2000, 1000: 25}


def models(x: NDArray[Any], y: NDArray[Any]) -> Iterator[tuple[str, onnx.ModelProto]]:
    inputs = [("X", FloatTensorType([None, FEATURES]))]
    boosted = xgboost.XGBClassifier(n_estimators=500, max_depth=8, learning_rate=0.05).fit(x, y)
    yield "XGBoost, 500 trees of depth 8", onnxmltools.convert_xgboost(boosted, initial_types=inputs)
    for name, shape in [("depth 8", {"max_depth": 8, "num_leaves": 256}), ("31 leaves", {})]:
        light = lightgbm.LGBMClassifier(n_estimators=500, learning_rate=0.05, verbose=-1, **shape).fit(x, y)
        converted = onnxmltools.convert_lightgbm(light, initial_types=inputs, zipmap=False)
        yield f"LightGBM, 500 trees of {name}", converted
    for name, count, depth in [("500 trees of depth 8", 500, 8), ("100 full trees", 100, None)]:
        forest = RandomForestClassifier(count, max_depth=depth, random_state=0, n_jobs=-1).fit(x, y)
        yield f"Random forest, {name}", skl2onnx.to_onnx(forest, x[:1], options={"zipmap": False})


def median_seconds(runners: list[Runner], x: NDArray[Any], rows: int) -> list[float]:
    """The engines take turns."""
    seconds: list[list[float]] = [[] for _ in runners]
    for _, side, call in np.ndindex(ROUNDS, len(runners), CALLS[rows]):
        if call == 0:
            time.sleep(PAUSE_SECONDS)
        batch = [x[call * rows % len(x) :][:rows]]
        start = time.perf_counter()
        runners[side](batch)
        seconds[side].append(time.perf_counter() - start)
    return [statistics.median(times) for times in seconds]


def main(threads: int) -> None:
    onnxruntime.set_default_logger_severity(3)
    x, y = make_classification(
        TRAINING_ROWS + TEST_ROWS, FEATURES, n_informative=20, flip_y=0.1, random_state=0
    )
    x = np.where(np.random.default_rng(0).random(x.shape) < 0.05, np.nan, x).astype(np.float32)
    print(f"{hardware()}; {threads} threads\n")
    print("| Model | Compile | Rows | Stickler | ONNX Runtime | Ratio | Other labels | Largest error |")
    print("| --- " * 8 + "|")
    for name, model in models(x[TEST_ROWS:], y[TEST_ROWS:]):
        with tempfile.TemporaryDirectory() as folder:
            onnx.save(model, path := Path(folder, "model.onnx"))
            cost = run_command([str(ROOT / "target/release/stickler"), str(path), "-o", f"{folder}/model"])
            runners = [load_stickler(path.with_suffix(".so"), threads), load_onnxruntime(path, threads)]
        (labels, scores), (wanted_labels, wanted_scores) = (run([x[:TEST_ROWS]]) for run in runners)
        agreement = f"{np.sum(labels != wanted_labels)} | {np.abs(scores - wanted_scores).max():.1g}"
        for rows in CALLS:
            ours, theirs = median_seconds(runners, x[:TEST_ROWS], rows)
            times = f"{ours * 1e6:,.0f} µs | {theirs * 1e6:,.0f} µs | {theirs / ours:.1f}"
            print(f"| {name} | {cost.seconds:.1f} s | {rows:,} | {times} | {agreement} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
