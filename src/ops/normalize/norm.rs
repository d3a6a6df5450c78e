//! Ops that divide by a norm.

use crate::error::Result;
use crate::ir::Dim;
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::shape::pad_with;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, replaced};

const LONGEST_SHORT_REACH: i64 = 16;

pub(super) fn unit_length(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, order) = (node.input(0)?, node.positive("p", Some(2))? as f64);
    let axis = node.axis(-1, input.rank())?;
    let sums = reduce_axes(b, input, &mask_of(axis..axis + 1, input.rank()), Reduction::Sum, |x| {
        x.abs().raised(order)
    })?;
    let norms = b.map([&sums], sums.element, |[sum]| sum.raised(1.0 / order))?;
    Ok(vec![b.map([input, &norms], input.element, |[x, norm]| norm.ne(0).select(x / norm, 0))?])
}

pub(super) fn local_response(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, size) =
        (node.input(0)?.expect_rank("the input", 2..=usize::MAX)?, node.positive("size", None)?);
    let (alpha, beta, bias) =
        (node.float_or("alpha", 1e-4)?, node.float_or("beta", 0.75)?, node.float_or("bias", 1.0)?);
    // A window gains nothing by reaching past all channels. A short one keeps its fixed length.
    let reach = input.shape[1].greatest(LONGEST_SHORT_REACH);
    let [behind, ahead] = [(size - 1) / 2, size / 2].map(|side| reach.least(side));
    let shape = replaced(&input.shape, 1, &behind + &input.shape[1] + &ahead);
    let before = replaced(&vec![Dim::ZERO; input.rank()], 1, behind.clone());
    let padded = pad_with(b, input, &before, &shape, &Tensor::scalar(input.element, 0))?;
    let sums = b.reduce(&input.shape, &[behind + 1 + ahead], Reduction::Sum, |at| {
        at.load(&padded, &at.indices_with(1, at.index(1) + at.reduced()[0])).raised(2.0)
    })?;
    Ok(vec![b.map([input, &sums], input.element, |[x, sum]| {
        x / (bias + alpha / size as f64 * sum).raised(beta)
    })?])
}
