//! Normalization over the last axes.

use super::{Moments, inverse_deviation, mean_square};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::reduce::mask_of;
use crate::ops::{Node, Tensor, TensorBuilder};

fn last_axes(node: &Node) -> Result<Vec<Dim>> {
    let rank = node.input(0)?.rank();
    Ok(mask_of(node.axis(-1, rank)?..rank, rank))
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, scale) = (node.input(0)?, node.input(1)?);
    let Moments { mean, centered, variance } = Moments::of(b, input, &last_axes(node)?)?;
    let inverse = inverse_deviation(node, b, &variance)?;

    let no_bias = Tensor::scalar(input.element, -0.0);
    let bias = node.optional(2).unwrap_or(&no_bias);
    b.require_broadcasts_to("the scale", scale, &input.shape)?;
    b.require_broadcasts_to("the bias", bias, &input.shape)?;
    let output = b.compute(&input.shape, input.element, |at| {
        at.broadcast(&centered) * at.broadcast(&inverse) * at.broadcast(scale) + at.broadcast(bias)
    })?;
    let stash = node.element("stash_type")?.unwrap_or(Element::F32);
    Ok(vec![output, b.cast(&mean, stash)?, b.cast(&inverse, stash)?])
}

/// onnx-mlir's RMSLayerNormalization also takes a bias, and gives the inverse deviation.
pub(super) fn root_mean_square(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, scale) = (node.input(0)?, node.input(1)?);
    let inverse = inverse_deviation(node, b, &mean_square(b, input, &last_axes(node)?)?)?;
    b.require_broadcasts_to("the scale", scale, &input.shape)?;
    let bias = node.optional(2);
    bias.map(|bias| b.require_broadcasts_to("the bias", bias, &input.shape)).transpose()?;
    let output = b.compute(&input.shape, scale.element, |at| {
        let normalized = (at.broadcast(input) * at.broadcast(&inverse)).cast(scale.element.widened());
        bias.into_iter().fold(normalized * at.broadcast(scale), |sum, bias| sum + at.broadcast(bias))
    })?;
    Ok(vec![output, b.cast(&inverse, Element::F32)?])
}
