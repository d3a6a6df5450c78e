//! Softmax, its logarithm, and Hardmax.

use std::ops::Range;

use crate::error::Result;
use crate::ir::Dim;
use crate::ops::reduce::{mask_of, position_of_extreme, reduce_axes};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// Before opset 13, the op spans every axis from `axis` on.
pub(crate) fn softmax_axes(node: &Node) -> Result<Range<usize>> {
    let rank = node.input(0)?.rank();
    if node.op.name().ends_with("V11") {
        return Ok(node.axis(1, rank)?..rank);
    }
    node.axis(-1, rank).map(|axis| axis..axis + 1)
}

pub(crate) fn softmax(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<Tensor> {
    let (_, powers, total) = parts(b, input, axes)?;
    b.map([&powers, &total], input.element, |[power, total]| power * (1.0 / total))
}

pub(crate) fn log_softmax(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<Tensor> {
    let (shifted, _, total) = parts(b, input, axes)?;
    b.map([&shifted, &total], input.element, |[x, total]| x - total.log())
}

pub(super) fn hardmax(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<Tensor> {
    let shape =
        [0..axes.start, axes.clone(), axes.end..input.rank()].map(|axes| Dim::product(&input.shape[axes]));
    let best = position_of_extreme(b, &b.reshape(input, &shape)?, 1, Reduction::Max, Reduction::Min)?;
    b.reshape(&b.compute(&shape, input.element, |at| at.index(1).eq(at.broadcast(&best)))?, &input.shape)
}

/// The input less its maximum, the exponential of that, and their sums.
fn parts(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<(Tensor, Tensor, Tensor)> {
    let (mask, working) = (mask_of(axes, input.rank()), input.element.widened());
    let peak = reduce_axes(b, input, &mask, Reduction::Max, |x| x)?;
    let shifted = b.map([input, &peak], working, |[x, peak]| x - peak)?;
    let powers = b.map([&shifted], working, |[x]| x.exp())?;
    let total = reduce_axes(b, &powers, &mask, Reduction::Sum, |x| x)?;
    Ok((shifted, powers, total))
}
