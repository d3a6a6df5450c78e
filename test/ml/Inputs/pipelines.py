"""A scikit-learn pipeline with strings and a ZipMap, as its users would place, save and call it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import stickler
from conformance import trained
from sklearn import linear_model, preprocessing

encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
model, feed = trained.with_categories(encoder, linear_model.LogisticRegression(), zipmap=True)
labels, rows = onnxruntime.InferenceSession(model.SerializeToString()).run(None, feed)


def check(session, tolerance, least_agreement):
    found_labels, found_rows = session.run(None, feed)
    assert np.mean(found_labels == labels) >= least_agreement
    assert [list(row) for row in found_rows] == [list(row) for row in rows]
    error = max(
        abs(found[key] - row[key]) for found, row in zip(found_rows, rows, strict=True) for key in row
    )
    assert error < tolerance, error
    return error


check(stickler.InferenceSession(model), 1e-5, 1)

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
onnx.save(model, folder / "model.onnx")
subprocess.run(["stickler", "model.onnx", "--EmitONNXIR"], cwd=folder, check=True)
check(stickler.InferenceSession(folder / "model.onnx.mlir"), 1e-5, 1)


def rule(match, device):
    return {"pattern": {"match": match, "rewrite": {"device": device}}}


config = {
    "compile_options": ["--maccel=NNPA", "--march=z17"],
    "nnpa_ops_config": [
        rule({"node_type": "onnx.Gemm", "onnx_node_name": "LinearClassifier/.*"}, "nnpa"),
        rule({"node_type": "onnx.*"}, "cpu"),
    ],
}
placed = [
    node["name"] for node in stickler.explain(model, config=config)["nodes"] if node["device"] == "nnpa"
]
assert placed == ["LinearClassifier/Gemm_0"], placed
# The error of DLFloat16 shows that the product did run on the emulator.
assert check(stickler.InferenceSession(model, config=config), 1e-2, 0.99) > 1e-5
