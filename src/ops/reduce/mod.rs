//! Reductions over whole axes.

mod axes;
mod cumulative;
mod extreme;

pub(crate) use axes::{Reduce, mask_of, mean, reduce_axes};
pub(crate) use cumulative::running_counts;
pub(crate) use extreme::position_of_extreme;

use super::{FLOAT_UNARY, Node, OpRecord, Reduction, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};

const REDUCTION: &str = "data: number, axes?: integer -> reduced: data";
const EXTREMUM: &str = "data: any, axes?: integer -> reduced: data";
const REDUCTION_ATTRIBUTES: &str = "axes: ints, keepdims: int, noop_with_empty_axes: int";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("ArgMax", "data: number -> reduced: i64", |node, b| {
        extreme::lower(node, b, Reduction::Max)
    })
    .attributes("axis: int, keepdims: int, select_last_index: int"),
    OpRecord::new("ArgMin", "data: number -> reduced: i64", |node, b| {
        extreme::lower(node, b, Reduction::Min)
    })
    .attributes("axis: int, keepdims: int, select_last_index: int"),
    OpRecord::smooth("CumProd", "x: number, axis: integer -> y: x", |node, b| {
        cumulative::lower(node, b, 1, |x, y| x * y)
    })
    .attributes("exclusive: int, reverse: int"),
    OpRecord::smooth("CumSum", "x: number, axis: integer -> y: x", |node, b| {
        cumulative::lower(node, b, 0, |x, y| x + y)
    })
    .attributes("exclusive: int, reverse: int"),
    OpRecord::smooth("LogCumSumExp", FLOAT_UNARY, cumulative::log_sum_exp).attributes("axis: int"),
    OpRecord::smooth("ReduceL1", REDUCTION, |node, b| sum(node, b, |x| x.abs(), |sum| sum))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceL1V13")]),
    OpRecord::smooth("ReduceL2", REDUCTION, |node, b| sum(node, b, |x| real(x) * real(x), |sum| sum.sqrt()))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceL2V13")]),
    OpRecord::smooth("ReduceLogSum", REDUCTION, |node, b| sum(node, b, real, |sum| sum.log()))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceLogSumV13")]),
    OpRecord::smooth("ReduceLogSumExp", REDUCTION, |node, b| {
        Reduce::parse(node, b)?.lower(node, b, |x, mask| log_sum_exp(b, x, mask))
    })
    .attributes(REDUCTION_ATTRIBUTES)
    .forms(&[(17, "ReduceLogSumExpV13")]),
    OpRecord::smooth("ReduceMax", EXTREMUM, |node, b| plain(node, b, Reduction::Max))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceMaxV13")])
        .aliases(&["ReduceMaxV18"]),
    OpRecord::smooth("ReduceMean", REDUCTION, |node, b| {
        Reduce::parse(node, b)?.lower(node, b, |x, mask| mean(b, x, mask))
    })
    .attributes(REDUCTION_ATTRIBUTES)
    .forms(&[(17, "ReduceMeanV13")]),
    OpRecord::smooth("ReduceMin", EXTREMUM, |node, b| plain(node, b, Reduction::Min))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceMinV13")])
        .aliases(&["ReduceMinV18"]),
    OpRecord::smooth("ReduceProd", REDUCTION, |node, b| plain(node, b, Reduction::Product))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceProdV13")]),
    OpRecord::smooth("ReduceSum", REDUCTION, |node, b| plain(node, b, Reduction::Sum))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(12, "ReduceSumV11")]),
    OpRecord::smooth("ReduceSumSquare", REDUCTION, |node, b| sum(node, b, |x| x * x, |sum| sum))
        .attributes(REDUCTION_ATTRIBUTES)
        .forms(&[(17, "ReduceSumSquareV13")]),
];

fn plain(node: &Node, b: &TensorBuilder, how: Reduction) -> Result<Vec<Tensor>> {
    Reduce::parse(node, b)?.lower(node, b, |input, mask| reduce_axes(b, input, mask, how, |x| x))
}

type Formula = for<'t> fn(Scalar<'t>) -> Scalar<'t>;

/// Computes `finish(Σ term(x))` over the reduced axes.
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

/// `log(Σ terms)`, where the greatest term is 1. The smaller terms are summed separately for `log1p`. Added
/// to 1 they would be rounded away, and every confident prediction's log-probability would be exactly 0.
pub(crate) fn log_of_sum(b: &TensorBuilder, terms: &Tensor, mask: &[Dim]) -> Result<Tensor> {
    let ones = reduce_axes(b, terms, mask, Reduction::Sum, |x| x.eq(1).select(x, 0))?;
    let rest = reduce_axes(b, terms, mask, Reduction::Sum, |x| x.ne(1).select(x, 0))?;
    b.map([&ones, &rest], rest.element, |[ones, rest]| {
        ones.gt(0).select((ones - 1.0 + rest).log_1p(), rest.log())
    })
}
