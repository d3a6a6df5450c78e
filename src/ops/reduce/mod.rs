//! Reductions over whole axes.

mod axes;
mod cumulative;
mod extreme;

pub(crate) use axes::{Reduce, mask_of, mean, reduce_axes};
pub(crate) use cumulative::running_counts;
pub(crate) use extreme::position_of_extreme;

use super::{Node, OpRecord, Reduction, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("ArgMax", |node, b| extreme::lower(node, b, Reduction::Max)),
    OpRecord::new("ArgMin", |node, b| extreme::lower(node, b, Reduction::Min)),
    OpRecord::smooth("CumProd", |node, b| cumulative::lower(node, b, 1, |x, y| x * y)),
    OpRecord::smooth("CumSum", |node, b| cumulative::lower(node, b, 0, |x, y| x + y)),
    OpRecord::smooth("LogCumSumExp", cumulative::log_sum_exp),
    OpRecord::smooth("ReduceL1", |node, b| sum(node, b, |x| x.abs(), |sum| sum))
        .forms(&[(17, "ReduceL1V13")]),
    OpRecord::smooth("ReduceL2", |node, b| sum(node, b, |x| real(x) * real(x), |sum| sum.sqrt()))
        .forms(&[(17, "ReduceL2V13")]),
    OpRecord::smooth("ReduceLogSum", |node, b| sum(node, b, real, |sum| sum.log()))
        .forms(&[(17, "ReduceLogSumV13")]),
    OpRecord::smooth("ReduceLogSumExp", |node, b| {
        Reduce::parse(node, b)?.lower(node, b, |x, mask| log_sum_exp(b, x, mask))
    })
    .forms(&[(17, "ReduceLogSumExpV13")]),
    OpRecord::smooth("ReduceMax", |node, b| plain(node, b, Reduction::Max))
        .forms(&[(17, "ReduceMaxV13")])
        .aliases(&["ReduceMaxV18"]),
    OpRecord::smooth("ReduceMean", |node, b| {
        Reduce::parse(node, b)?.lower(node, b, |x, mask| mean(b, x, mask))
    })
    .forms(&[(17, "ReduceMeanV13")]),
    OpRecord::smooth("ReduceMin", |node, b| plain(node, b, Reduction::Min))
        .forms(&[(17, "ReduceMinV13")])
        .aliases(&["ReduceMinV18"]),
    OpRecord::smooth("ReduceProd", |node, b| plain(node, b, Reduction::Product))
        .forms(&[(17, "ReduceProdV13")]),
    OpRecord::smooth("ReduceSum", |node, b| plain(node, b, Reduction::Sum)).forms(&[(12, "ReduceSumV11")]),
    OpRecord::smooth("ReduceSumSquare", |node, b| sum(node, b, |x| x * x, |sum| sum))
        .forms(&[(17, "ReduceSumSquareV13")]),
];

fn plain(node: &Node, b: &TensorBuilder, how: Reduction) -> Result<Vec<Tensor>> {
    Reduce::parse(node, b)?.lower(node, b, |input, mask| reduce_axes(b, input, mask, how, |x| x))
}

type Formula = for<'t> fn(Scalar<'t>) -> Scalar<'t>;

/// `finish` of the sum of `term` of each element.
fn sum(node: &Node, b: &TensorBuilder, term: Formula, finish: Formula) -> Result<Vec<Tensor>> {
    Reduce::parse(node, b)?.lower(node, b, |input, mask| {
        b.map([&reduce_axes(b, input, mask, Reduction::Sum, term)?], input.element, |[sum]| finish(sum))
    })
}

/// An integer as a float.
fn real(x: Scalar<'_>) -> Scalar<'_> {
    if x.element.is_float() { x } else { x.cast(Element::F64) }
}

fn log_sum_exp(b: &TensorBuilder, input: &Tensor, mask: &[Dim]) -> Result<Tensor> {
    let peak = reduce_axes(b, input, mask, Reduction::Max, real)?;
    let shift = b.map([&peak], peak.element, |[peak]| peak.abs().lt(f64::INFINITY).select(peak, 0))?;
    let powers =
        b.compute(&input.shape, peak.element, |at| (real(at.broadcast(input)) - at.broadcast(&shift)).exp())?;
    b.map([&log_of_sum(b, &powers, mask)?, &shift], peak.element, |[logarithm, shift]| logarithm + shift)
}

/// For exponentials whose greatest is 1. Summing the rest apart keeps them from being rounded away, which
/// would make every confident prediction's log-probability exactly 0.
pub(crate) fn log_of_sum(b: &TensorBuilder, terms: &Tensor, mask: &[Dim]) -> Result<Tensor> {
    let ones = reduce_axes(b, terms, mask, Reduction::Sum, |x| x.eq(1).select(x, 0))?;
    let rest = reduce_axes(b, terms, mask, Reduction::Sum, |x| x.ne(1).select(x, 0))?;
    b.map([&ones, &rest], rest.element, |[ones, rest]| {
        ones.gt(0).select((ones - 1.0 + rest).log_1p(), rest.log())
    })
}
