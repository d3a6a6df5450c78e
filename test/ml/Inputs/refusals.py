"""A damaged model is refused with its node's name, and an input that does not fit fails the call."""

import numpy as np
import onnx
import stickler
from onnx import helper

STUMP = {
    "nodes_treeids": [0, 0, 0],
    "nodes_nodeids": [0, 1, 2],
    "nodes_featureids": [1, 0, 0],
    "nodes_modes": ["BRANCH_LEQ", "LEAF", "LEAF"],
    "nodes_values": [0.5, 0.0, 0.0],
    "nodes_truenodeids": [1, 0, 0],
    "nodes_falsenodeids": [2, 0, 0],
    "target_treeids": [0, 0],
    "target_nodeids": [1, 2],
    "target_ids": [0, 0],
    "target_weights": [1.0, 2.0],
    "n_targets": 1,
}
SVC = {
    "classlabels_ints": [0, 1],
    "vectors_per_class": [1, 1],
    "support_vectors": [1.0, 2.0, 3.0, 4.0],
    "coefficients": [1.0, -1.0],
    "rho": [0.0],
    "kernel_type": "RBF",
    "kernel_params": [1.0, 0.0, 0.0],
}
TREES = "TreeEnsembleRegressor"


def session(op, attributes):
    outputs = ["label", "y"] if op.endswith("Classifier") else ["y"]
    node = helper.make_node(op, ["x"], outputs, "mine", domain="ai.onnx.ml", **attributes)
    inputs = [helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["rows", "features"])]
    graph = helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
    return stickler.InferenceSession(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("ai.onnx.ml", 3)])
    )


def expect(kind, words, action, *arguments):
    try:
        action(*arguments)
    except kind as error:
        assert words in str(error) and "'mine" in str(error), error
    else:
        raise AssertionError(f"no error about {words}")


for op, attributes, words in [
    (TREES, STUMP | {"nodes_truenodeids": [0, 0, 0]}, "form a cycle"),
    (TREES, STUMP | {"nodes_falsenodeids": [7, 0, 0]}, "tree 0 has no node 7"),
    (TREES, STUMP | {"nodes_nodeids": [0, 1, 1]}, "two nodes with the id 1"),
    (TREES, STUMP | {"nodes_values": [0.5]}, "'nodes_values' has 1 entries, expected 3"),
    (TREES, STUMP | {"nodes_featureids": [-1, 0, 0]}, "'nodes_featureids' has -1"),
    (TREES, STUMP | {"nodes_modes": ["BRANCH", "LEAF", "LEAF"]}, 'unknown mode "BRANCH"'),
    (TREES, STUMP | {"target_ids": [0, 1]}, "'target_ids' has 1, expected 0 to 0"),
    (TREES, STUMP | {"post_transform": "softmax"}, "expected one of NONE, SOFTMAX"),
    (TREES, {"n_targets": 1}, "it has no trees"),
    ("SVMClassifier", SVC | {"coefficients": [1.0]}, "expected 1 rows of 2"),
    ("SVMClassifier", SVC | {"kernel_type": "GAUSS"}, "expected LINEAR, POLY, RBF or SIGMOID"),
    ("SVMClassifier", SVC | {"prob_a": [1.0]}, "'prob_b' has 0 entries, expected 1"),
    ("LinearClassifier", {"coefficients": [1.0, 2.0]}, "it has no labels"),
    ("LinearRegressor", {"coefficients": [1.0, 2.0, 3.0], "targets": 2}, "2 rows of equal length"),
    ("LabelEncoder", {"keys_floats": [1.0, 2.0], "values_int64s": [1]}, "2 keys and 1 values"),
    ("LabelEncoder", {"keys_strings": ["a"], "values_int64s": [1]}, "the input has element type f32"),
]:
    expect(stickler.CompileError, words, session, op, attributes)

for op, attributes, words in [
    (TREES, STUMP, "the input has shape [3, 1], expected at least 2 features"),
    ("SVMClassifier", SVC, "expected 2 features"),
    ("LinearRegressor", {"coefficients": [1.0, 2.0]}, "[3, 1]"),
    ("Scaler", {"offset": [1.0, 2.0], "scale": [1.0, 2.0]}, "one for each of 1 features"),
    ("OneHotEncoder", {"cats_int64s": [0], "zeros": 0}, "none of the categories"),
]:
    model = session(op, attributes)
    expect(stickler.RunError, words, model, np.ones((3, 1), np.float32))
    assert len(model(np.zeros((3, 2), np.float32))[0]) == 3
    assert len(model(np.zeros((0, 2), np.float32))[0]) == 0
