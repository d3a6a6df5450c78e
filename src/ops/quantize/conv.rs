//! Convolutions of quantized tensors.

use super::{expect_bytes, requantize};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::window::{Conv, add_bias};
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn integer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![shifted_sums(node, b, node.optional(2), (node.input(1)?, node.optional(3)))?])
}

pub(super) fn linear(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let sums = shifted_sums(node, b, node.optional(2), (node.input(3)?, node.optional(5)))?;
    let sums = add_bias(b, &sums, node.optional(8), Element::I32)?;
    let scales = [
        b.scalar("x_scale", node.input(1)?)?,
        per_filter(b, "w_scale", node.input(4)?, 1, &sums.shape)?,
        b.scalar("y_scale", node.input(6)?)?,
    ];
    Ok(vec![requantize(b, &sums, scales.each_ref(), &b.scalar("y_zero_point", node.input(7)?)?)?])
}

/// The zero points come off first, because padding stands for the input's zero point.
fn shifted_sums(
    node: &Node,
    b: &TensorBuilder,
    input_zero: Option<&Tensor>,
    (weights, weight_zero): (&Tensor, Option<&Tensor>),
) -> Result<Tensor> {
    let conv = Conv::parse(node, weights)?;
    let shift = |role, bytes: &Tensor, zero: Option<Tensor>| {
        expect_bytes(role, bytes)?;
        let zero = zero.unwrap_or(Tensor::scalar(bytes.element, 0));
        b.map([bytes, &zero], Element::I16, |[x, zero]| x.cast(Element::I16) - zero.cast(Element::I16))
    };
    let input_zero = input_zero.map(|zero| b.scalar("x_zero_point", zero)).transpose()?;
    let weight_zero =
        weight_zero.map(|zero| per_filter(b, "w_zero_point", zero, 0, &weights.shape)).transpose()?;
    let (input, weights) =
        (shift("the input", node.input(0)?, input_zero)?, shift("the weight", weights, weight_zero)?);
    conv.apply(b, &input, &weights, |x, w| x.cast(Element::I32) * w.cast(Element::I32))
}

fn per_filter(b: &TensorBuilder, role: &str, given: &Tensor, axis: usize, shape: &[Dim]) -> Result<Tensor> {
    if given.count().is(1) { b.reshape(given, &[]) } else { b.along_axis(role, given, axis, shape) }
}
