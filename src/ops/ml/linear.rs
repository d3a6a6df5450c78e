//! Linear models, as a Gemm that rules can place, and a step that turns its result into labels and scores.

use super::scores::{Labels, Transform};
use crate::error::{Result, ensure};
use crate::ir::Element;
use crate::ops::StepAttribute::{Floats, Int, Renamed};
use crate::ops::{Expansion, Node, StepAttribute, StepInput, Tensor, TensorBuilder};

pub(super) const fn kept(name: &str) -> StepAttribute<'_> {
    Renamed { from: name, to: name }
}

pub(super) const CLASSIFIER_ATTRIBUTES: [StepAttribute; 3] =
    [kept("post_transform"), kept("classlabels_ints"), kept("classlabels_strings")];

/// The node's input as a matrix of f32. A vector is one sample.
pub(super) fn samples(steps: &mut Expansion) -> Result<StepInput> {
    let floats = steps.add("Cast", &[steps.input(0)?], &[Int("to", Element::F32.onnx_number())]);
    Ok(steps.add("Flatten", &[floats], &[Int("axis", -1)]))
}

pub(super) fn row_length(name: &str, numbers: &[f32], rows: usize) -> Result<usize> {
    let count = numbers.len();
    let is_whole = rows > 0 && count > 0 && count.is_multiple_of(rows);
    ensure!(is_whole, "attribute '{name}' has {count} entries, expected {rows} rows of equal length");
    Ok(count / rows)
}

/// The numbers of the attribute `name`, as a constant of `rows` rows.
pub(super) fn matrix(steps: &mut Expansion, name: &str, numbers: &[f32], rows: usize) -> Result<StepInput> {
    let columns = row_length(name, numbers, rows)?;
    let list = steps.add("Constant", &[], &[Floats("value_floats", numbers)]);
    let shape = steps.ints(&[rows as i64, columns as i64]);
    Ok(steps.add("Reshape", &[list, shape], &[]))
}

/// `input` times the transpose of `weights`, plus any `offsets`.
pub(super) fn product(
    steps: &mut Expansion,
    input: StepInput,
    weights: StepInput,
    offsets: &[f32],
) -> StepInput {
    let offsets = match offsets {
        [] => StepInput::Omitted,
        _ => steps.add("Constant", &[], &[Floats("value_floats", offsets)]),
    };
    steps.add("Gemm", &[input, weights, offsets], &[Int("transB", 1)])
}

/// `input` times the transpose of the node's coefficients, which have `rows` rows, plus any `offsets`.
pub(super) fn weighted(
    steps: &mut Expansion,
    input: StepInput,
    rows: usize,
    offsets: &[f32],
) -> Result<StepInput> {
    let weights = matrix(steps, "coefficients", &steps.node.floats("coefficients")?, rows)?;
    Ok(product(steps, input, weights, offsets))
}

pub(super) fn label_count(steps: &Expansion) -> Result<usize> {
    let strings = steps.node.texts("classlabels_strings")?.len();
    let count = if strings > 0 { strings } else { steps.node.ints("classlabels_ints")?.len() };
    ensure!(count > 0, "it has no labels, expected 'classlabels_strings' or 'classlabels_ints'");
    Ok(count)
}

/// Adds no step if the node asks for no transform.
pub(super) fn transformed(steps: &mut Expansion, scores: StepInput) -> Result<()> {
    if steps.node.text("post_transform")?.is_some_and(|name| name != "NONE") {
        steps.add("stickler.TransformScores", &[scores], &[kept("post_transform")]);
    }
    Ok(())
}

pub(super) fn regressor(steps: &mut Expansion) -> Result<()> {
    let targets = if steps.node.int("targets")?.is_some() { steps.node.positive("targets")? } else { 1 };
    let intercepts = steps.node.floats("intercepts")?;
    let count = intercepts.len() as i64;
    ensure!(count == 0 || count == targets, "attribute 'intercepts' has {count} entries, expected {targets}");
    let input = samples(steps)?;
    let scores = weighted(steps, input, targets as usize, &intercepts)?;
    transformed(steps, scores)
}

pub(super) fn classifier(steps: &mut Expansion) -> Result<()> {
    let (classes, intercepts) = (label_count(steps)?, steps.node.floats("intercepts")?);
    let rows = if intercepts.is_empty() { classes } else { intercepts.len() };
    ensure!(
        rows == classes || (rows, classes) == (1, 2),
        "attribute 'intercepts' has {rows} entries, expected one for each of {classes} labels"
    );
    let input = samples(steps)?;
    let scores = weighted(steps, input, rows, &intercepts)?;
    steps.add_several::<2>("stickler.ChooseClass", &[scores], &CLASSIFIER_ATTRIBUTES);
    Ok(())
}

pub(super) fn transform_scores(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![Transform::of(node)?.apply(b, node.input(0)?.expect_rank("the scores", 2..=2)?)?])
}

/// Two classes may have one score, which is the second's.
pub(super) fn choose_class(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (labels, transform) = (Labels::of(node, b, "classlabels_ints")?, Transform::of(node)?);
    let scores = node.input(0)?.expect_rank("the scores", 2..=2)?;
    Ok(match labels.count == 2 && scores.shape[1].is(1) {
        true => vec![labels.by_threshold(b, scores, 0, 0.0)?, transform.apply_to_both(b, scores, true)?],
        false => vec![labels.of_greatest(b, scores)?, transform.apply(b, scores)?],
    })
}
