"""Models that scikit-learn, XGBoost and LightGBM train, as their converters write them."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import lightgbm
import numpy as np
import onnx
import onnxmltools
import skl2onnx
import xgboost
from onnxmltools.convert.common.data_types import FloatTensorType
from skl2onnx.common import data_types
from sklearn import compose, ensemble, impute, linear_model, naive_bayes, pipeline, preprocessing, svm, tree
from sklearn.base import is_classifier

from .harness import Array, Case
from .peer import case_against_peer

FEATURES = 6
TRAINING_ROWS = 600
ROWS = 2000
NAMES = np.array(["fraud", "légitime", "review", 'a "quoted" one'])
TREES: dict[str, Any] = {"n_estimators": 20, "random_state": 0}

Trained = tuple[onnx.ModelProto, dict[str, Array]]


def features(*, missing: bool = False) -> Array:
    """Column 0 has 12 categories, and column 1 whole numbers, which often equal a threshold."""
    random = np.random.default_rng(0)
    x = random.normal(size=(ROWS, FEATURES)).astype(np.float32)
    x[:, 0], x[:, 1] = random.integers(12, size=ROWS), np.round(x[:, 1] * 2)
    if missing:
        x[random.random(x.shape) < 0.1] = np.nan
    return x


def targets(x: Array, kind: str) -> Array:
    """`kind` is `value`, `values`, a number of classes, or that and `names`."""
    x = np.nan_to_num(x, nan=1.5)
    signal: Array = np.sin(x[:, 0] * 2) + x[:, 1] * x[:, 2] / 2 + x[:, 3]
    signal += np.random.default_rng(1).normal(size=len(x)) / 2
    if kind.startswith("value"):
        return np.stack([signal, x[:, 4] - signal], 1) if kind == "values" else signal
    classes = np.argsort(np.argsort(signal)) * int(kind[0]) // len(x)
    return NAMES[classes] if kind.endswith("names") else classes


def fitted(estimator: Any, x: Array, kind: str, **options: Any) -> Any:
    return estimator.fit(x[:TRAINING_ROWS], targets(x, kind)[:TRAINING_ROWS], **options)


def by_sklearn(estimator: Any, kind: str, *, missing: bool = False, dtype: Any = np.float32) -> Trained:
    x = features(missing=missing).astype(dtype)
    options = (
        {"zipmap": False} if is_classifier(estimator) and not isinstance(estimator, svm.LinearSVC) else None
    )
    opsets = {"": 21, "ai.onnx.ml": 3}
    return skl2onnx.to_onnx(fitted(estimator, x, kind), x[:1], options=options, target_opset=opsets), {"X": x}


def by_xgboost(estimator: Any, kind: str) -> Trained:
    x, inputs = features(missing=True), [("X", FloatTensorType([None, FEATURES]))]
    return onnxmltools.convert_xgboost(fitted(estimator, x, kind), initial_types=inputs), {"X": x}


def by_lightgbm(estimator: Any, kind: str, **options: Any) -> Trained:
    x, inputs = features(missing=True), [("X", FloatTensorType([None, FEATURES]))]
    estimator = fitted(estimator.set_params(n_jobs=1, verbose=-1, min_data_per_group=5), x, kind, **options)
    return onnxmltools.convert_lightgbm(estimator, initial_types=inputs, zipmap=False), {"X": x}


def with_categories(encoder: Any, estimator: Any, *, zipmap: bool = False) -> Trained:
    """A table with two columns of strings. The rows after the training ones have strings that are new."""
    x = features(missing=True)
    table = np.empty((ROWS, FEATURES + 2), object)
    table[:, 2:] = x
    table[:, 0] = [f"shop {number}" for number in x[:, 0]]
    table[:, 1] = np.array(["EUR", "€", "", "円"])[np.arange(ROWS) % 4]
    table[TRAINING_ROWS::7, :2] = "new"
    numeric = pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    columns = compose.make_column_transformer((encoder, [0, 1]), (numeric, list(range(2, FEATURES + 2))))
    whole = pipeline.make_pipeline(columns, estimator)
    whole.fit(table[:TRAINING_ROWS], targets(x, "3 names")[:TRAINING_ROWS])
    inputs = [
        ("shop", data_types.StringTensorType([None, 1])),
        ("currency", data_types.StringTensorType([None, 1])),
        ("numbers", data_types.FloatTensorType([None, FEATURES])),
    ]
    model = skl2onnx.convert_sklearn(whole, initial_types=inputs, options={"zipmap": zipmap}, target_opset=21)
    return model, {"shop": table[:, :1], "currency": table[:, 1:2], "numbers": x}


def models() -> dict[str, Callable[[], Trained]]:
    after = pipeline.make_pipeline
    one_hot = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    ordinal = preprocessing.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    return {
        "xgboost_binary": partial(by_xgboost, xgboost.XGBClassifier(max_depth=8, n_jobs=1), "2"),
        "xgboost_classes": partial(by_xgboost, xgboost.XGBClassifier(n_jobs=1, **TREES), "4"),
        "xgboost_regressor": partial(by_xgboost, xgboost.XGBRegressor(n_jobs=1, **TREES), "value"),
        "lightgbm_binary": partial(by_lightgbm, lightgbm.LGBMClassifier(min_child_samples=3), "2"),
        "lightgbm_classes": partial(by_lightgbm, lightgbm.LGBMClassifier(**TREES), "3 names"),
        "lightgbm_categories": partial(
            by_lightgbm, lightgbm.LGBMRegressor(**TREES), "value", categorical_feature=[0]
        ),
        "forest_binary": partial(by_sklearn, ensemble.RandomForestClassifier(**TREES), "2"),
        "forest_classes": partial(
            by_sklearn, ensemble.RandomForestClassifier(**TREES), "4 names", missing=True
        ),
        "forest_regressor": partial(by_sklearn, ensemble.ExtraTreesRegressor(**TREES), "values"),
        "tree": partial(by_sklearn, tree.DecisionTreeClassifier(), "3"),
        "boosting": partial(by_sklearn, ensemble.GradientBoostingClassifier(**TREES), "3"),
        "boosting_binary": partial(by_sklearn, ensemble.GradientBoostingClassifier(**TREES), "2 names"),
        "adaboost": partial(by_sklearn, ensemble.AdaBoostClassifier(n_estimators=4), "3"),
        "isolation": partial(by_sklearn, ensemble.IsolationForest(n_estimators=3, random_state=0), "2"),
        "logistic": partial(by_sklearn, linear_model.LogisticRegression(), "3 names"),
        "logistic_binary": partial(by_sklearn, linear_model.LogisticRegression(), "2"),
        "ridge": partial(by_sklearn, linear_model.Ridge(), "values"),
        "bayes": partial(by_sklearn, naive_bayes.GaussianNB(), "3 names"),
        "linear_svc": partial(by_sklearn, svm.LinearSVC(), "3"),
        "svc_binary": partial(by_sklearn, svm.SVC(), "2"),
        "svc_classes": partial(by_sklearn, svm.SVC(kernel="poly", coef0=1), "4"),
        "svc_probabilities": partial(by_sklearn, svm.SVC(probability=True, random_state=0), "4 names"),
        "svc_binary_probabilities": partial(by_sklearn, svm.SVC(kernel="linear", probability=True), "2"),
        "svr": partial(by_sklearn, svm.SVR(kernel="sigmoid", gamma=0.01), "value"),
        "one_class_svm": partial(by_sklearn, svm.OneClassSVM(), "2"),
        "prepared": partial(
            by_sklearn,
            after(impute.SimpleImputer(), preprocessing.Normalizer(), preprocessing.Binarizer(), svm.SVR()),
            "value",
            missing=True,
        ),
        "bins": partial(
            by_sklearn,
            after(preprocessing.KBinsDiscretizer(encode="onehot-dense"), linear_model.Ridge()),
            "value",
        ),
        "one_hot_pipeline": partial(with_categories, one_hot, linear_model.LogisticRegression()),
        "ordinal_pipeline": partial(with_categories, ordinal, ensemble.RandomForestClassifier(**TREES)),
    }


def cases(is_selected: Callable[[int, str], bool]) -> Iterator[Case]:
    for number, (name, train) in enumerate(models().items()):
        if is_selected(number, name):
            with warnings.catch_warnings(action="ignore"):
                model, table = train()
            # Not the training rows, some of which lie exactly on an SVM's boundary.
            batches = [slice(TRAINING_ROWS, None), slice(-1, None)]
            feeds = [{key: column[rows] for key, column in table.items()} for rows in batches]
            yield case_against_peer(
                f"trained_{name}", model, feeds, rtol=1e-4, atol=2e-4 if "sv" in name else 2e-5
            )
