//! Convolutions of quantized tensors.

use super::{DOT_GROUP, expect_bytes, recode, requantize};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::window::{Conv, add_bias};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, replaced};

pub(super) fn integer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![shifted_sums(node, b, (node.input(0)?, node.optional(2)), (node.input(1)?, node.optional(3)))?])
}

pub(super) fn linear(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let sums = shifted_sums(node, b, (node.input(0)?, node.optional(2)), (node.input(3)?, node.optional(5)))?;
    let sums = add_bias(b, &sums, node.optional(8), Element::I32)?;
    let scales = [
        b.scalar("x_scale", node.input(1)?)?,
        per_filter(b, "w_scale", node.input(4)?, 1, &sums.shape)?,
        b.scalar("y_scale", node.input(6)?)?,
    ];
    Ok(vec![requantize(b, &sums, scales.each_ref(), &b.scalar("y_zero_point", node.input(7)?)?)?])
}

/// The convolution of `x - x_zero_point` with `w - w_zero_point`, in i32. Padding adds nothing to the sums.
pub(super) fn shifted_sums(
    node: &Node,
    b: &TensorBuilder,
    (input, input_zero): (&Tensor, Option<&Tensor>),
    (weights, weight_zero): (&Tensor, Option<&Tensor>),
) -> Result<Tensor> {
    let conv = Conv::parse(node, weights)?;
    expect_bytes("the input", input)?;
    expect_bytes("the weight", weights)?;
    let no_zero = Tensor::scalar(Element::I32, 0);
    let input_zero = b.cast(&b.scalar("x_zero_point", input_zero.unwrap_or(&no_zero))?, Element::I32)?;
    let weight_zero = per_filter(b, "w_zero_point", weight_zero.unwrap_or(&no_zero), 0, &weights.shape)?;
    let is_symmetric =
        weight_zero.constant().is_some_and(|zero| zero.numbers().all(|zero| zero.as_i64() == 0));
    if !is_symmetric || weights.element != Element::I8 {
        let shift = |bytes, zero| {
            b.map([bytes, zero], Element::I16, |[x, zero]| x.cast(Element::I16) - zero.cast(Element::I16))
        };
        return products(b, &conv, &shift(input, &input_zero)?, &no_zero, &shift(weights, &weight_zero)?);
    }
    // Σ (x - zero) · w is computed as Σ x · w - zero · Σ w, so that the products are of bytes.
    let (input, input_zero) = recode(b, input, &input_zero, Element::U8)?;
    let raw = products(b, &conv, &input, &b.cast(&input_zero, Element::U8)?, weights)?;
    let totals = b.reduce(&weights.shape[..1], &weights.shape[1..], Reduction::Sum, |at| {
        at.load(weights, &[at.indices(), at.reduced()].concat()).cast(Element::I32)
    })?;
    let excess = b.map([&input_zero, &totals], Element::I32, |[zero, total]| zero * total)?;
    b.map([&raw, &b.along_axis("the weight", &excess, 1, &raw.shape)?], Element::I32, |[raw, excess]| {
        raw - excess
    })
}

/// Dot instructions take whole groups of channels, so an image's three colours get a fourth of zeros.
fn products(
    b: &TensorBuilder,
    conv: &Conv,
    input: &Tensor,
    fill: &Tensor,
    weights: &Tensor,
) -> Result<Tensor> {
    let channels = &weights.shape[1];
    let is_padded = conv.groups == 1 && channels.fixed().is_some() && input.shape[1] == *channels;
    let padded = |tensor: &Tensor| {
        let shape = replaced(&tensor.shape, 1, channels.ceil_div(DOT_GROUP) * DOT_GROUP);
        if !is_padded || shape == tensor.shape {
            return Ok(tensor.clone());
        }
        b.compute(&shape, tensor.element, |at| at.load_if(at.index(1).lt(channels), tensor, &at.indices()))
    };
    conv.apply(b, &padded(input)?, fill, &padded(weights)?, |x, w| {
        x.cast(Element::I32) * w.cast(Element::I32)
    })
}

pub(super) fn per_filter(
    b: &TensorBuilder,
    role: &str,
    given: &Tensor,
    axis: usize,
    shape: &[Dim],
) -> Result<Tensor> {
    if given.count().is(1) { b.reshape(given, &[]) } else { b.along_axis(role, given, axis, shape) }
}
