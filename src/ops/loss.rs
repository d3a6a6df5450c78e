//! Classification losses.

use super::normalize::log_softmax;
use super::{Node, OpRecord, Reduction, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Element;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "NegativeLogLikelihoodLoss",
        "input: float, target: integer, weight?: input -> loss: input",
        |node, b| Ok(vec![negative_log_likelihood(node, b, scores(node)?)?]),
    )
    .attributes("ignore_index: int, reduction: string"),
    OpRecord::new(
        "SoftmaxCrossEntropyLoss",
        "scores: float, labels: integer, weights?: scores -> output: scores, log_prob?: scores",
        |node, b| {
            let logarithms = log_softmax(b, scores(node)?, 1..2)?;
            Ok(vec![negative_log_likelihood(node, b, &logarithms)?, logarithms])
        },
    )
    .attributes("ignore_index: int, reduction: string"),
];

fn scores(node: &Node) -> Result<&Tensor> {
    node.input(0)?.expect_rank("the input", 2..=usize::MAX)
}

fn negative_log_likelihood(node: &Node, b: &TensorBuilder, logarithms: &Tensor) -> Result<Tensor> {
    let (element, mut shape) = (logarithms.element, logarithms.shape.clone());
    let classes = [shape.remove(1)];
    let labels = b.cast(node.input(1)?, Element::I64)?;
    b.require_shape("the target", &labels, &shape)?;
    let class_weights = node.optional(2).cloned().map_or_else(|| b.fill(&classes, element, 1), Ok)?;
    b.require_shape("the weight", &class_weights, &classes)?;
    let is_counted = match node.int("ignore_index")? {
        Some(ignored) => b.map([&labels], Element::Bool, |[label]| label.ne(ignored))?,
        None => Tensor::scalar(Element::Bool, 1),
    };
    b.require_all(
        &shape,
        |at| !at.broadcast(&is_counted) | at.broadcast(&labels).is_within(&classes[0]),
        || format!("a target is out of range for {} classes", classes[0]),
    )?;

    let weights = b.compute(&shape, element.widened(), |at| {
        at.load_if(at.broadcast(&is_counted), &class_weights, &[at.broadcast(&labels)])
    })?;
    let losses = b.compute(&shape, element.widened(), |at| {
        let mut indices = at.indices();
        indices.insert(1, at.broadcast(&labels));
        0.0 - at.load_if(at.broadcast(&is_counted), logarithms, &indices) * at.broadcast(&weights)
    })?;
    let total = |terms: &Tensor| b.reduce(&[], &shape, Reduction::Sum, |at| at.load(terms, &at.reduced()));
    match node.choice("reduction", &["mean", "sum", "none"])? {
        "mean" => b.map([&total(&losses)?, &total(&weights)?], element, |[loss, weight]| loss / weight),
        "sum" => b.cast(&total(&losses)?, element),
        _ => b.cast(&losses, element),
    }
}
