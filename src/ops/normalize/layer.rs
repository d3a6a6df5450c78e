//! LayerNormalization.

use super::mask_of;
use crate::error::Result;
use crate::ops::reduce::mean;
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, scale) = (node.input(0)?, node.input(1)?);
    let (epsilon, working) = (node.float_or("epsilon", 1e-5)?, input.element.widened());
    let mask = mask_of(node.axis(-1, input.rank())?..input.rank(), input.rank());
    let center = mean(b, input, &mask)?;
    let centered = b.map([input, &center], working, |[x, center]| x - center)?;
    let variance = mean(b, &b.map([&centered], working, |[x]| x * x)?, &mask)?;
    let inverse = b.map([&variance], working, |[variance]| 1.0 / (variance + epsilon).sqrt())?;

    let no_bias = Tensor::scalar(input.element, -0.0);
    let bias = node.optional(2).unwrap_or(&no_bias);
    b.require_broadcasts_to("the scale", scale, &input.shape)?;
    b.require_broadcasts_to("the bias", bias, &input.shape)?;
    let output = b.compute(&input.shape, input.element, |at| {
        at.broadcast(&centered) * at.broadcast(&inverse) * at.broadcast(scale) + at.broadcast(bias)
    })?;
    let stash = node.element("stash_type")?.unwrap_or(crate::ir::Element::F32);
    Ok(vec![output, b.cast(&center, stash)?, b.cast(&inverse, stash)?])
}
