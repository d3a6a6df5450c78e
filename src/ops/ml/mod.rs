//! The classical models of the domain `ai.onnx.ml`, and the ops that prepare their features.
//!
//! Where ONNX's text leaves a case open, these follow ONNX Runtime, against which converters are tested.

mod coupling;
pub(super) mod encoders;
mod features;
mod keys;
mod linear;
mod pairs;
mod scores;
mod svm;
mod trees;

use super::{Expansion, OpRecord};
use crate::error::Result;

pub(crate) const DOMAIN: &str = "ai.onnx.ml";

const TO_FLOATS: &str = "X: number -> Y: f32";
const CLASSIFIER: &str = "X: number -> Y: any, Z: f32";
const CHOICE: &str = "scores: f32 -> Y: any, Z: f32";

const fn composite(
    name: &'static str,
    signature: &'static str,
    expand: fn(&mut Expansion) -> Result<()>,
) -> OpRecord {
    OpRecord { domain: DOMAIN, ..OpRecord::composite(name, signature, expand) }
}

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::ml("ArrayFeatureExtractor", "X: any, Y: i64 -> Z: X", features::extractor)
        .aliases(&["ArrayFeatureExtractor"]),
    OpRecord::ml("Binarizer", "X: number -> Y: X", features::binarizer)
        .aliases(&["Binarizer"])
        .attributes("threshold: float"),
    OpRecord::ml("CategoryMapper", "X: any -> Y: any", encoders::category_mapper)
        .aliases(&["CategoryMapper"])
        .attributes("cats_int64s: ints, cats_strings: strings, default_int64: int, default_string: string"),
    OpRecord::ml("FeatureVectorizer", "X+: number -> Y: f32", features::vectorizer)
        .aliases(&["FeatureVectorizer"])
        .attributes("inputdimensions: ints"),
    OpRecord::ml("Imputer", "X: number -> Y: X", features::imputer).aliases(&["Imputer"]).attributes(
        "imputed_value_floats: floats, imputed_value_int64s: ints, replaced_value_float: float, \
         replaced_value_int64: int",
    ),
    OpRecord::ml("LabelEncoder", "X: any -> Y: any", encoders::label_encoder)
        .aliases(&["LabelEncoder"])
        .attributes(
            "classes_strings: strings, default_float: float, default_int64: int, default_string: string, \
             default_tensor: tensor, keys_floats: floats, keys_int64s: ints, keys_strings: strings, \
             keys_tensor: tensor, values_floats: floats, values_int64s: ints, values_strings: strings, \
             values_tensor: tensor",
        ),
    composite("LinearClassifier", CLASSIFIER, linear::classifier).aliases(&["LinearClassifier"]).attributes(
        "classlabels_ints: ints, classlabels_strings: strings, coefficients!: floats, intercepts: floats, \
         multi_class: int, post_transform: string",
    ),
    composite("LinearRegressor", TO_FLOATS, linear::regressor)
        .aliases(&["LinearRegressor"])
        .attributes("coefficients: floats, intercepts: floats, post_transform: string, targets: int"),
    OpRecord::ml("Normalizer", TO_FLOATS, features::normalizer)
        .aliases(&["Normalizer"])
        .attributes("norm: string"),
    OpRecord::ml("OneHotEncoder", "X: any -> Y: f32", encoders::one_hot)
        .aliases(&["OneHotEncoder"])
        .attributes("cats_int64s: ints, cats_strings: strings, zeros: int"),
    composite("SVMClassifier", CLASSIFIER, svm::classifier).aliases(&["SVMClassifier"]).attributes(
        "classlabels_ints: ints, classlabels_strings: strings, coefficients: floats, kernel_params: floats, \
         kernel_type: string, post_transform: string, prob_a: floats, prob_b: floats, rho: floats, \
         support_vectors: floats, vectors_per_class: ints",
    ),
    composite("SVMRegressor", TO_FLOATS, svm::regressor).aliases(&["SVMRegressor"]).attributes(
        "coefficients: floats, kernel_params: floats, kernel_type: string, n_supports: int, one_class: int, \
         post_transform: string, rho: floats, support_vectors: floats",
    ),
    OpRecord::ml("Scaler", TO_FLOATS, features::scaler)
        .aliases(&["Scaler"])
        .attributes("offset: floats, scale: floats"),
    OpRecord::ml("TreeEnsemble", "X: float -> Y: X", trees::ensemble).attributes(
        "aggregate_function: int, leaf_targetids!: ints, leaf_weights!: tensor, membership_values: tensor, \
         n_targets: int, nodes_falseleafs!: ints, nodes_falsenodeids!: ints, nodes_featureids!: ints, \
         nodes_hitrates: tensor, nodes_missing_value_tracks_true: ints, nodes_modes!: tensor, \
         nodes_splits!: tensor, nodes_trueleafs!: ints, nodes_truenodeids!: ints, post_transform: int, \
         tree_roots!: ints",
    ),
    OpRecord::ml("TreeEnsembleClassifier", CLASSIFIER, trees::classifier)
        .aliases(&["TreeEnsembleClassifier"])
        .attributes(
            "base_values: floats, base_values_as_tensor: tensor, class_ids: ints, class_nodeids: ints, \
             class_treeids: ints, class_weights: floats, class_weights_as_tensor: tensor, \
             classlabels_int64s: ints, classlabels_strings: strings, nodes_falsenodeids: ints, \
             nodes_featureids: ints, nodes_hitrates: floats, nodes_hitrates_as_tensor: tensor, \
             nodes_missing_value_tracks_true: ints, nodes_modes: strings, nodes_nodeids: ints, \
             nodes_treeids: ints, nodes_truenodeids: ints, nodes_values: floats, \
             nodes_values_as_tensor: tensor, post_transform: string",
        ),
    OpRecord::ml("TreeEnsembleRegressor", TO_FLOATS, trees::regressor)
        .aliases(&["TreeEnsembleRegressor"])
        .attributes(
            "aggregate_function: string, base_values: floats, base_values_as_tensor: tensor, n_targets: int, \
             nodes_falsenodeids: ints, nodes_featureids: ints, nodes_hitrates: floats, \
             nodes_hitrates_as_tensor: tensor, nodes_missing_value_tracks_true: ints, nodes_modes: strings, \
             nodes_nodeids: ints, nodes_treeids: ints, nodes_truenodeids: ints, nodes_values: floats, \
             nodes_values_as_tensor: tensor, post_transform: string, target_ids: ints, target_nodeids: ints, \
             target_treeids: ints, target_weights: floats, target_weights_as_tensor: tensor",
        ),
    OpRecord::step("ChooseClass", CHOICE, linear::choose_class)
        .attributes("classlabels_ints: ints, classlabels_strings: strings, post_transform: string"),
    OpRecord::step("DecideByPairs", "kernels: f32 -> decisions: f32", pairs::decide)
        .attributes("coefficients!: floats, rho!: floats, vectors_per_class!: ints"),
    OpRecord::step("SquaredDistances", "X: f32, vectors: X -> Y: X", svm::squared_distances),
    OpRecord::step("TransformScores", "scores: f32 -> Y: f32", linear::transform_scores)
        .attributes("post_transform: string"),
    OpRecord::step("VoteByPairs", CHOICE, pairs::vote).attributes(
        "classlabels_ints: ints, classlabels_strings: strings, post_transform: string, prob_a: floats, \
         prob_b: floats",
    ),
];
