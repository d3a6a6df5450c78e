//! A stable sort, as a bitonic network. It makes n log² n comparisons, and each of its stages is one
//! elementwise loop nest.

use crate::error::Result;
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::{MOST_ELEMENTS, Point, Reduction, Tensor, TensorBuilder};

/// An argsort of each of several independent lists, called lanes. `keys` is `[lane, item, column]`. Items
/// compare lexicographically by column, with NaN as the greatest number. The result, `[lane, place]`, has
/// the index of the item at each place in the sorted order.
pub(super) fn order(b: &TensorBuilder, keys: &Tensor, is_descending: bool) -> Result<Tensor> {
    let (shape, length) = (&keys.shape[..2], &keys.shape[1]);
    let levels = b.reduce(&[], &[i64::from(MOST_ELEMENTS.ilog2()).into()], Reduction::Sum, |at| {
        at.size(1).shift(Opcode::ShiftLeft, at.reduced()[0]).lt(length).cast(Element::I64)
    })?;
    let unsorted = b.compute(shape, Element::I64, |at| at.index(1))?;
    let mut sorted = b.repeat(&b.integer("a count", &levels)?, vec![unsorted], |level, order| {
        b.repeat(&(level + 1), order.to_vec(), |stage, order| {
            Ok(vec![exchange(b, keys, &order[0], is_descending, level, stage)?])
        })
    })?;
    Ok(sorted.remove(0))
}

/// One stage, in which each place compares its item with a partner's. The first stage of a level pairs the
/// places of a block from its two ends inward, so that every comparison puts the lesser item first. A place
/// whose partner is past the end can then keep its item, and the length need not be a power of two.
fn exchange(
    b: &TensorBuilder,
    keys: &Tensor,
    order: &Tensor,
    is_descending: bool,
    level: &Dim,
    stage: &Dim,
) -> Result<Tensor> {
    let partners = b.compute(&order.shape[1..], Element::I64, |at| {
        let distance = at.size(1).shift(Opcode::ShiftLeft, &(level - stage));
        let partner = at.index(0) ^ at.size(stage).eq(0).select(distance * 2 - 1, distance);
        partner.lt(&order.shape[1]).select(partner, at.index(0))
    })?;
    let rivals =
        b.compute(&order.shape, Element::I64, |at| at.load(order, &[at.index(0), at.broadcast(&partners)]))?;
    let columns = deciding_columns(b, keys, order, &rivals)?;
    b.compute(&order.shape, Element::I64, |at| {
        let (own, rival) = (at.broadcast(order), at.broadcast(&rivals));
        let [x, y] = [own, rival].map(|item| key(at, keys, item, at.broadcast(&columns)));
        let is_ahead = if is_descending { is_less(y, x) } else { is_less(x, y) };
        let comes_first = is_same(x, y).select(own.lt(rival), is_ahead);
        comes_first.eq(at.index(1).lt(at.broadcast(&partners))).select(own, rival)
    })
}

/// For each pair of items, the first column in which they differ, or else the last.
pub(super) fn deciding_columns(
    b: &TensorBuilder,
    keys: &Tensor,
    items: &Tensor,
    others: &Tensor,
) -> Result<Tensor> {
    let width = &keys.shape[2];
    if width.is(1) {
        return Ok(Tensor::scalar(Element::I64, 0));
    }
    b.reduce(&items.shape, std::slice::from_ref(width), Reduction::Min, |at| {
        let column = at.reduced()[0];
        let [x, y] = [items, others].map(|items| key(at, keys, at.broadcast(items), column));
        is_same(x, y).select(at.size(width - 1), column)
    })
}

/// A key in the point's lane. Items with no columns are all the same.
pub(super) fn key<'t>(at: Point<'t>, keys: &Tensor, item: Scalar<'t>, column: Scalar<'t>) -> Scalar<'t> {
    at.load_if(at.size(&keys.shape[2]).gt(0), keys, &[at.index(0), item, column])
}

pub(super) fn is_same<'t>(x: Scalar<'t>, y: Scalar<'t>) -> Scalar<'t> {
    x.eq(y) | (x.ne(x) & y.ne(y))
}

fn is_less<'t>(x: Scalar<'t>, y: Scalar<'t>) -> Scalar<'t> {
    x.lt(y) | (x.eq(x) & y.ne(y))
}
