//! Softmax, its logarithm, and Hardmax.

use std::ops::Range;

use crate::error::Result;
use crate::ir::Dim;
use crate::ops::reduce::{log_of_sum, mask_of, position_of_extreme, reduce_axes};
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
    let mask = mask_of(axes, input.rank());
    let (_, powers) = parts(b, input, &mask)?;
    let total = reduce_axes(b, &powers, &mask, Reduction::Sum, |x| x)?;
    b.map([&powers, &total], input.element, |[power, total]| power * (1.0 / total))
}

pub(crate) fn log_softmax(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<Tensor> {
    let mask = mask_of(axes, input.rank());
    let (shifted, powers) = parts(b, input, &mask)?;
    b.map([&shifted, &log_of_sum(b, &powers, &mask)?], input.element, |[x, logarithm]| x - logarithm)
}

pub(super) fn hardmax(b: &TensorBuilder, input: &Tensor, axes: Range<usize>) -> Result<Tensor> {
    let shape =
        [0..axes.start, axes.clone(), axes.end..input.rank()].map(|axes| Dim::product(&input.shape[axes]));
    let best = position_of_extreme(b, &b.reshape(input, &shape)?, 1, Reduction::Max, Reduction::Min)?;
    b.reshape(&b.compute(&shape, input.element, |at| at.index(1).eq(at.broadcast(&best)))?, &input.shape)
}

/// The input minus its maximum, and the exponential of that.
fn parts(b: &TensorBuilder, input: &Tensor, mask: &[Dim]) -> Result<(Tensor, Tensor)> {
    let peak = reduce_axes(b, input, mask, Reduction::Max, |x| x)?;
    let shifted = b.map([input, &peak], peak.element, |[x, peak]| x - peak)?;
    let powers = b.map([&shifted], peak.element, |[x]| x.exp())?;
    Ok((shifted, powers))
}
