//! Softmax and its logarithm.

use std::ops::Range;

use super::mask_of;
use crate::error::Result;
use crate::ops::reduce::reduce_axes;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// Before opset 13, the op spans every axis from `axis` on.
pub(crate) fn softmax_axes(node: &Node) -> Result<Range<usize>> {
    let rank = node.input(0)?.rank();
    if node.op.name().ends_with("V11") {
        return Ok(node.axis(1, rank)?..rank);
    }
    node.axis(-1, rank).map(|axis| axis..axis + 1)
}

pub(super) fn softmax(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (_, powers, total) = parts(node, b)?;
    Ok(vec![b.map([&powers, &total], node.input(0)?.element, |[power, total]| power * (1.0 / total))?])
}

pub(super) fn log_softmax(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (shifted, _, total) = parts(node, b)?;
    Ok(vec![b.map([&shifted, &total], node.input(0)?.element, |[x, total]| x - total.log())?])
}

/// The input less its maximum, the exponential of that, and their sums.
fn parts(node: &Node, b: &TensorBuilder) -> Result<(Tensor, Tensor, Tensor)> {
    let input = node.input(0)?;
    let (mask, working) = (mask_of(softmax_axes(node)?, input.rank()), input.element.widened());
    let peak = reduce_axes(b, input, &mask, Reduction::Max, |x| x)?;
    let shifted = b.map([input, &peak], working, |[x, peak]| x - peak)?;
    let powers = b.map([&shifted], working, |[x]| x.exp())?;
    let total = reduce_axes(b, &powers, &mask, Reduction::Sum, |x| x)?;
    Ok((shifted, powers, total))
}
