//! Convolutions of quantized tensors.

use super::{expect_bytes, recode, requantize};
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::window::{Conv, add_bias};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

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

/// The convolution of `x - x_zero_point` with `w - w_zero_point`, in i32. Padding adds nothing to the sums.
fn shifted_sums(
    node: &Node,
    b: &TensorBuilder,
    input_zero: Option<&Tensor>,
    (weights, weight_zero): (&Tensor, Option<&Tensor>),
) -> Result<Tensor> {
    let conv = Conv::parse(node, weights)?;
    let input = node.input(0)?;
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
        return conv.apply(
            b,
            &shift(input, &input_zero)?,
            &no_zero,
            &shift(weights, &weight_zero)?,
            wide_product,
        );
    }
    // Σ (x - zero) · w is computed as Σ x · w - zero · Σ w, so that the products are of bytes.
    let (input, input_zero) = recode(b, input, &input_zero, Element::U8)?;
    let raw = conv.apply(b, &input, &b.cast(&input_zero, Element::U8)?, weights, wide_product)?;
    let totals = b.reduce(&weights.shape[..1], &weights.shape[1..], Reduction::Sum, |at| {
        at.load(weights, &[at.indices(), at.reduced()].concat()).cast(Element::I32)
    })?;
    let totals = b.along_axis("the weight", &totals, 1, &raw.shape)?;
    b.map([&raw, &input_zero, &totals], Element::I32, |[raw, zero, total]| raw - zero * total)
}

fn wide_product<'t>(x: Scalar<'t>, w: Scalar<'t>) -> Scalar<'t> {
    x.cast(Element::I32) * w.cast(Element::I32)
}

fn per_filter(b: &TensorBuilder, role: &str, given: &Tensor, axis: usize, shape: &[Dim]) -> Result<Tensor> {
    if given.count().is(1) { b.reshape(given, &[]) } else { b.along_axis(role, given, axis, shape) }
}
