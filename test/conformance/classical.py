"""Seeded nodes of `ai.onnx.ml`, with the attributes and values that converters seldom write."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.random import Generator
from onnx import helper, numpy_helper

from .harness import Array, Case
from .peer import evaluate

FEATURES = 4
MODES = ["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ"]
TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO"]
# Thresholds and features both come from these, so that they are often equal or neighbours.
EDGES = np.array([0, -0.0, 1e-45, -1e-45, 1, 2, 3, -1, 0.1, 0.10000001, 3.4e38, np.inf, -np.inf], np.float32)
WORDS = np.array(["", "a", "A", "ab", "é", "日本", "_Unused", "a b"], object)

Drawn = tuple[str, dict[str, Any], Callable[[int], list[Array]]]
"""An op, its attributes, and its inputs for a number of rows."""


def pick(random: Generator, choices: Sequence[Any]) -> Any:
    return choices[int(random.integers(len(choices)))]


def weights(random: Generator, count: int) -> list[float]:
    """Their sums are exact in any order."""
    return [float(number) / 64 for number in random.integers(-64, 64, count)]


def edge_features(random: Generator, dtype: Any) -> Callable[[int], list[Array]]:
    if np.issubdtype(dtype, np.integer):
        return lambda rows: [random.integers(-2, 5, (rows, FEATURES)).astype(dtype)]
    values = np.concatenate([EDGES, [np.nan, 0.1, 1 + 1e-12, 1e300]])
    with np.errstate(over="ignore"):
        values = values.astype(dtype)
    return lambda rows: [random.choice(values, (rows, FEATURES))]


def smooth_features(random: Generator, dtype: Any = np.float32) -> Callable[[int], list[Array]]:
    return lambda rows: [(random.normal(size=(rows, FEATURES)) * 2).astype(dtype)]


def grow(random: Generator, depth: int) -> list[tuple[int, int] | None]:
    """Each node's children, or None for a leaf. Only a narrow tree gets deep."""
    nodes: list[tuple[int, int] | None] = [None]
    pending = [(0, depth)]
    while pending:
        node, left = pending.pop()
        if left > 0:
            nodes[node] = (len(nodes), len(nodes) + 1)
            lefts = random.permutation([left - 1, int(random.integers(min(left, 3)))])
            pending += zip([len(nodes), len(nodes) + 1], lefts, strict=True)
            nodes += [None, None]
    return nodes


def depths(random: Generator) -> list[int]:
    return list(pick(random, [[0], [1], [2, 2], [3, 0, 6, 5], [4] * 40, [2] * 70 + [40], [300]]))


def trees_with_ids(
    random: Generator, prefix: str, targets_of: Callable[[int], Sequence[int]]
) -> dict[str, Any]:
    modes = pick(random, [MODES, ["BRANCH_EQ"], [pick(random, MODES)]])
    nodes, votes = [], []
    for tree, depth in enumerate(depths(random)):
        for node, children in enumerate(grow(random, depth)):
            mode = pick(random, modes) if children else "LEAF"
            test = (random.integers(FEATURES), float(pick(random, list(EDGES))), random.integers(2))
            nodes.append((tree, node, mode, *test, *(children or (0, 0))))
            votes += [] if children else [(tree, node, target) for target in targets_of(tree)]
    names = "treeids nodeids modes featureids values missing_value_tracks_true truenodeids falsenodeids"
    columns = zip(names.split(), zip(*nodes, strict=True), strict=True)
    vote_columns = zip(["treeids", "nodeids", "ids"], zip(*votes, strict=True), strict=True)
    return (
        {f"nodes_{name}": list(column) for name, column in columns}
        | {f"{prefix}_{name}": list(column) for name, column in vote_columns}
        | {f"{prefix}_weights": weights(random, len(votes))}
    )


def tree_regressor(random: Generator) -> Drawn:
    count, dtype = pick(random, [1, 2, 5, 20]), pick(random, [np.float32, np.float32, np.float64])
    spreads = [lambda tree: [tree % count], lambda _: range(count), lambda _: [random.integers(count)]]
    spread = pick(random, spreads)
    # ONNX Runtime leaves out the base value of a target that no leaf names.
    bases = weights(random, count) if len(spread(0)) == count else None
    attributes = trees_with_ids(random, "target", spread) | {
        "n_targets": count,
        "aggregate_function": pick(random, ["SUM", "AVERAGE", "MIN", "MAX"]),
        "post_transform": pick(random, TRANSFORMS[:3]),
        "base_values": bases,
    }
    return "TreeEnsembleRegressor", attributes, edge_features(random, dtype)


def labels(random: Generator, count: int, integers: str) -> dict[str, Any]:
    numbers = [int(number) for number in random.permutation(count) * 3 - 2]
    return dict(pick(random, [{integers: numbers}, {"classlabels_strings": list(WORDS[:count])}]))


def tree_classifier(random: Generator) -> Drawn:
    count = pick(random, [2, 2, 3, 7])
    attributes = trees_with_ids(random, "class", lambda _: range(count if count > 2 else 1))
    if random.integers(2):
        attributes["class_weights"] = [abs(weight) / 4 for weight in attributes["class_weights"]]
    attributes |= labels(random, count, "classlabels_int64s") | {
        "post_transform": pick(random, TRANSFORMS),
        "base_values": pick(random, [None, weights(random, count if count > 2 else 1)]),
    }
    dtype = pick(random, [np.float32, np.float64, np.int64, np.int32])
    return "TreeEnsembleClassifier", attributes, edge_features(random, dtype)


def tree_ensemble(random: Generator) -> Drawn:
    count, dtype = pick(random, [1, 3]), pick(random, [np.float32, np.float64])
    roots: list[int] = []
    sides: list[list[tuple[int, int]]] = []
    leaves = 0
    for depth in depths(random):
        nodes, places = grow(random, max(depth, 1)), []
        roots.append(splits := len(sides))
        for children in nodes:
            places.append((0, splits) if children else (1, leaves))
            splits, leaves = splits + bool(children), leaves + (not children)
        sides += [[places[child] for child in children] for children in nodes if children]
    modes = random.integers(7, size=len(sides)).astype(np.uint8)
    sets = [[*random.choice(50, random.integers(1, 9), replace=False) - 2, np.nan] for _ in modes[modes == 6]]
    attributes = {
        "n_targets": count,
        "aggregate_function": random.integers(4),
        "post_transform": random.integers(3) if count > 1 else 0,
        "tree_roots": roots,
        "nodes_modes": numpy_helper.from_array(modes),
        "nodes_featureids": random.integers(FEATURES, size=len(sides)).tolist(),
        "nodes_splits": numpy_helper.from_array(random.choice(EDGES, len(sides)).astype(dtype)),
        "nodes_missing_value_tracks_true": random.integers(2, size=len(sides)).tolist(),
        "membership_values": numpy_helper.from_array(np.concatenate(sets).astype(dtype)) if sets else None,
        "leaf_targetids": random.integers(count, size=leaves).tolist(),
        "leaf_weights": numpy_helper.from_array(np.array(weights(random, leaves), dtype)),
    }
    for side, name in enumerate(["true", "false"]):
        attributes[f"nodes_{name}leafs"] = [pair[side][0] for pair in sides]
        attributes[f"nodes_{name}nodeids"] = [pair[side][1] for pair in sides]
    return "TreeEnsemble", attributes, edge_features(random, dtype)


def by_definition(attributes: dict[str, Any], x: Array) -> Array:
    """TreeEnsemble as ONNX's text gives it. ONNX Runtime swaps two of its transforms, and
    neither that nor ONNX's reference always agrees with the text on sets."""
    a = {
        name: numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
        for name, value in attributes.items()
    }
    members = a["membership_values"]
    sets = [] if members is None else np.split(members, np.flatnonzero(np.isnan(members)) + 1)
    set_numbers = np.cumsum(a["nodes_modes"] == 6) - 1
    tests = [np.less_equal, np.less, np.greater_equal, np.greater, np.equal, np.not_equal]
    given = np.full((len(a["tree_roots"]), len(x), a["n_targets"]), np.nan)
    for tree, root in enumerate(a["tree_roots"]):
        pending = [(False, root, np.arange(len(x)))]
        while pending:
            is_leaf, node, rows = pending.pop()
            if is_leaf:
                given[tree, rows, a["leaf_targetids"][node]] = a["leaf_weights"][node]
                continue
            values, mode = x[rows, a["nodes_featureids"][node]], a["nodes_modes"][node]
            passes = (
                np.isin(values, sets[set_numbers[node]])
                if mode == 6
                else tests[mode](values, a["nodes_splits"][node])
            )
            passes |= np.isnan(values) & bool(a["nodes_missing_value_tracks_true"][node])
            for side, taken in [("true", passes), ("false", ~passes)]:
                pending.append((a[f"nodes_{side}leafs"][node], a[f"nodes_{side}nodeids"][node], rows[taken]))
    total = np.nansum(given, 0)
    aggregates = [total / len(given), total, np.fmin.reduce(given), np.fmax.reduce(given)]
    scores = np.nan_to_num(aggregates[a["aggregate_function"]])
    transformed = [scores, np.exp(scores) / np.exp(scores).sum(1, keepdims=True), 1 / (1 + np.exp(-scores))]
    return np.asarray(transformed[a["post_transform"]], x.dtype)


def linear(random: Generator) -> Drawn:
    count = pick(random, [1, 2, 5])
    attributes = {
        "coefficients": weights(random, count * FEATURES),
        "intercepts": weights(random, count),
        "post_transform": pick(random, TRANSFORMS),
    }
    if random.integers(3):
        inputs = smooth_features(random, pick(random, [np.float32, np.float64]))
        return "LinearClassifier", attributes | labels(random, max(count, 2), "classlabels_ints"), inputs
    if random.integers(2):
        attributes["coefficients"] = [weight / 32 for weight in weights(random, count * FEATURES)]
        attributes |= {"intercepts": [0.75] * count, "post_transform": "PROBIT"}
    return "LinearRegressor", attributes | {"targets": count}, smooth_features(random)


def support_vectors(random: Generator) -> Drawn:
    classes = pick(random, [1, 2, 3, 6])
    counts, pairs = random.integers(1, 5, classes).tolist(), classes * (classes - 1) // 2
    attributes = {
        "kernel_type": pick(random, ["LINEAR", "POLY", "RBF", "SIGMOID"]),
        "kernel_params": [0.25, 0.5, float(random.integers(1, 4))],
        "support_vectors": weights(random, sum(counts) * FEATURES),
        "coefficients": weights(random, sum(counts) * max(classes - 1, 1)),
        "rho": [weight + 0.001 for weight in weights(random, max(pairs, 1))],
    }
    if classes == 1:
        attributes |= {"n_supports": counts[0], "one_class": random.integers(2)}
        if random.integers(3) == 0:
            attributes |= {
                "n_supports": 0,
                "support_vectors": None,
                "coefficients": weights(random, FEATURES),
            }
        return "SVMRegressor", attributes, smooth_features(random)
    attributes |= labels(random, classes, "classlabels_ints") | {"vectors_per_class": counts}
    attributes["post_transform"] = pick(random, TRANSFORMS[:3])
    if random.integers(2):
        attributes |= {"prob_a": weights(random, pairs), "prob_b": weights(random, pairs)}
    return "SVMClassifier", attributes, smooth_features(random)


def preparation(random: Generator) -> Drawn:
    dtype, count = pick(random, [np.float32, np.float64, np.int64, np.int32]), pick(random, [1, FEATURES])
    any_type, floats = smooth_features(random, dtype), smooth_features(random)
    imputed = {
        "imputed_value_floats": weights(random, count),
        "replaced_value_float": pick(random, [np.nan, 1.0]),
    }
    imputed_integers = {"imputed_value_int64s": list(range(7, 7 + count)), "replaced_value_int64": 2}
    drawn: list[Drawn] = [
        ("Scaler", {"offset": weights(random, count), "scale": weights(random, count)}, any_type),
        ("Normalizer", {"norm": pick(random, ["MAX", "L1", "L2"])}, any_type),
        ("Binarizer", {"threshold": 0.5}, floats),
        ("Imputer", imputed, edge_features(random, np.float32)),
        ("Imputer", imputed_integers, edge_features(random, np.int64)),
        ("ArrayFeatureExtractor", {}, lambda rows: [*any_type(rows), np.array([3, 0, 3])]),
        ("FeatureVectorizer", {"inputdimensions": [3, 6]}, lambda rows: any_type(rows) + any_type(rows)),
    ]
    return drawn[random.integers(len(drawn))]


def encoder(random: Generator) -> Drawn:
    pools = {
        "strings": WORDS,
        "int64s": np.array([*range(-3, 300), 2**63 - 1, -(2**63)]),
        "floats": np.concatenate([EDGES[1:], np.array([np.nan], np.float32)]),
    }
    op = pick(random, ["LabelEncoder", "LabelEncoder", "CategoryMapper", "OneHotEncoder"])
    kind, result = random.permutation(list(pools) if op == "LabelEncoder" else ["strings", "int64s"])[:2]
    keys = random.permutation(pools[kind])[: random.integers(1, len(pools[kind]))].tolist()
    values = random.choice(pools[result], len(keys)).tolist()
    default = pick(random, [{}, {f"default_{result[:-1]}": pools[result].tolist()[4]}])
    attributes = {
        "LabelEncoder": {f"keys_{kind}": keys, f"values_{result}": values} | default,
        "CategoryMapper": {f"cats_{kind}": keys, f"cats_{result}": values} | default,
        "OneHotEncoder": {f"cats_{kind}": keys},
    }
    return op, attributes[op], lambda rows: [random.choice(pools[kind], (rows, 2))]


FAMILIES = [tree_regressor, tree_classifier, tree_ensemble, linear, support_vectors, preparation, encoder]


def case(name: str, seed: int) -> Case:
    random = np.random.default_rng(seed)
    op, attributes, draw_inputs = FAMILIES[seed % len(FAMILIES)](random)
    row_counts = pick(random, [[1], [37], [3, 1, 2500], [1, 300]])
    feeds = [{f"x{n}": array for n, array in enumerate(draw_inputs(rows))} for rows in row_counts]
    inputs = [
        helper.make_tensor_value_info(
            key,
            helper.np_dtype_to_tensor_dtype(array.dtype),
            ["rows", *array.shape[1:]] if len(row_counts) > 1 and array.ndim > 1 else array.shape,
        )
        for key, array in feeds[0].items()
    ]
    outputs = ["label", "scores"] if op.endswith("Classifier") else ["y"]
    node = helper.make_node(op, list(feeds[0]), outputs, domain="ai.onnx.ml", **attributes)
    graph = helper.make_graph([node], name, inputs, [onnx.ValueInfoProto(name=output) for output in outputs])
    opset = helper.make_opsetid("ai.onnx.ml", 5 if op == "TreeEnsemble" else 4)
    model = helper.make_model(graph, opset_imports=[opset], ir_version=10)
    is_defined_here = op == "TreeEnsemble"
    expected = (
        [[by_definition(attributes, feed["x0"])] for feed in feeds]
        if is_defined_here
        else evaluate(model, feeds)
    )
    runs = [(list(feed.values()), outputs) for feed, outputs in zip(feeds, expected, strict=True)]
    return Case(name, model, runs, rtol=2e-4, atol=2e-5, flags=["-O0"] if random.integers(6) == 0 else [])


def cases(is_selected: Callable[[int, str], bool], seeds: range) -> Iterator[Case]:
    for seed in seeds:
        if is_selected(seed, name := f"classical_{seed}_{FAMILIES[seed % len(FAMILIES)].__name__}"):
            yield case(name, seed)
