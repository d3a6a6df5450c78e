//! The probability of each class, from the chances of each pair of classes.
//!
//! This is the second method of Wu, Lin and Weng (2004). It makes `p·Q·p` least, by one class at a time, until each
//! row of `p` has settled.

use super::pairs::pair;
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::{Carried, LoopState, Point, Reduction, Tensor, TensorBuilder};

/// Both are LIBSVM's, whose results users compare with.
const MOST_SWEEPS: i64 = 100;
const TOLERANCE: f64 = 0.005;

/// `chances` are those that the first class of each pair wins.
pub(super) fn couple(b: &TensorBuilder, chances: &Tensor, classes: i64) -> Result<Tensor> {
    let (rows, count) = (&chances.shape[0], Dim::from(classes));
    let (shape, each_class) = ([rows.clone(), count.clone()], std::slice::from_ref(&count));
    let diagonal = b.reduce(&shape, each_class, Reduction::Sum, |at| {
        let loss = chance_of_losing(at, chances, at.index(1), at.reduced()[0], classes);
        loss * loss
    })?;
    let q = b.compute(&[rows.clone(), count.clone(), count.clone()], Element::F32, |at| {
        let (one, other) = (at.index(1), at.index(2));
        let loss = chance_of_losing(at, chances, one, other, classes);
        one.eq(other).select(at.load(&diagonal, &at.indices()[..2]), -loss * (1.0 - loss))
    })?;

    let sweep = |state: &LoopState| {
        let p = &state.tensors[0];
        let qp = b.reduce(&shape, each_class, Reduction::Sum, |at| {
            let other = at.reduced()[0];
            at.load(&q, &[at.index(0), at.index(1), other]) * at.load(p, &[at.index(0), other])
        })?;
        let terms = b.map([p, &qp], Element::F32, |[p, qp]| p * qp)?;
        let pqp = reduce_axes(b, &terms, &mask_of(1..2, 2), Reduction::Sum, |term| term)?;
        let errors = b.map([&qp, &pqp], Element::F32, |[qp, pqp]| (qp - pqp).abs())?;
        let errors = reduce_axes(b, &errors, &mask_of(1..2, 2), Reduction::Max, |error| error)?;
        let is_open = b.map([&errors], Element::I32, |[error]| error.ge(TOLERANCE / classes as f64))?;
        let swept = b.repeat(&count, vec![p.clone(), qp, pqp], |class, state| adjust(b, &q, class, state))?;
        // A row with a NaN is not open, and must not keep its first guess.
        let next = b.map([&errors, &swept[0], p], Element::F32, |[error, swept, p]| {
            error.lt(TOLERANCE / classes as f64).select(p, swept)
        })?;
        let open_rows = reduce_axes(b, &is_open, &mask_of(0..2, 2), Reduction::Max, |is_open| is_open)?;
        let step = &state.step + 1;
        let goes_on = b.integer("a condition", &open_rows)?.clamped(0, 1) * step.less_than(MOST_SWEEPS);
        Ok(LoopState { goes_on, step, tensors: vec![next] })
    };
    let even = b.fill(&shape, Element::F32, 1.0 / classes as f64)?;
    let types = [Carried::like(&even)];
    let start = LoopState { goes_on: Dim::ONE, step: Dim::ZERO, tensors: vec![even] };
    Ok(b.repeat_while(&start, &types, sweep)?.tensors.remove(0))
}

/// 0 against itself.
fn chance_of_losing<'t>(
    at: Point<'t>,
    chances: &Tensor,
    own: Scalar<'t>,
    rival: Scalar<'t>,
    classes: i64,
) -> Scalar<'t> {
    let first_wins = at.load(chances, &[at.index(0), pair(own, rival, classes)]);
    own.ne(rival).select(own.lt(rival).select(1.0 - first_wins, first_wins), 0)
}

/// Moves the probability of `class` to its best value, and rescales all. `state` is `p`, `Q·p` and `p·Q·p`.
fn adjust(b: &TensorBuilder, q: &Tensor, class: &Dim, state: &[Tensor]) -> Result<Vec<Tensor>> {
    let (p, qp, pqp) = (&state[0], &state[1], &state[2]);
    let own_qp = b.narrow(qp, 1, class, &Dim::ONE)?;
    let row =
        b.compute(&p.shape, Element::F32, |at| at.load(q, &[at.index(0), at.size(class), at.index(1)]))?;
    let own_q = b.narrow(&row, 1, class, &Dim::ONE)?;
    let change = b.map([pqp, &own_qp, &own_q], Element::F32, |[pqp, qp, q]| (pqp - qp) / q)?;
    Ok(vec![
        b.compute(&p.shape, Element::F32, |at| {
            let change = at.broadcast(&change);
            (at.broadcast(p) + at.index(1).eq(class).select(change, 0)) / (1.0 + change)
        })?,
        b.map([qp, &change, &row], Element::F32, |[qp, change, q]| (qp + change * q) / (1.0 + change))?,
        b.map([pqp, &change, &own_q, &own_qp], Element::F32, |[pqp, change, q, qp]| {
            (pqp + change * (change * q + qp * 2.0)) / (1.0 + change) / (1.0 + change)
        })?,
    ])
}
