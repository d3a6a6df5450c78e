//! Unique.

use super::sort::{Codes, is_same, unsorted};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::index::{positions_of, take};
use crate::ops::reduce::running_counts;
use crate::ops::{Node, Reduction, Store, Tensor, TensorBuilder, normalize_axis};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let (input, axis) = match node.int("axis")? {
        Some(axis) => (input.clone(), normalize_axis(axis, input.rank())?),
        None => (b.reshape(input, &[input.count()])?, 0),
    };
    let [outer, length, inner] = b.around(&input.shape, &Dim::from(axis as i64))?;
    let items =
        b.transpose(&b.reshape(&input, &[outer.clone(), length.clone(), inner.clone()])?, &[1, 0, 2])?;
    let keys = b.reshape(&items, &[length.clone(), outer * inner])?;
    let order = b.reshape(&order_of_rows(b, &keys)?, &keys.shape[..1])?;
    let starts_run = run_starts(b, &keys, &order)?;

    // Per distinct item, in sorted order: where it first occurs, and how often.
    let starts = positions_of(b, &starts_run)?;
    let mut firsts = take(b, &order, &starts, 0)?;
    let mut counts = b.compute(&starts.shape, Element::I64, |at| {
        let next = at.index(0) + 1;
        let has_next = next.lt(&starts.shape[0]);
        has_next.select(at.load_if(has_next, &starts, &[next]), &length) - at.broadcast(&starts)
    })?;
    let runs = b.map([&running_counts(b, &starts_run)?], Element::I64, |[count]| count - 1)?;
    let mut inverse = take(b, &runs, &invert(b, &order)?, 0)?;

    if !node.flag("sorted", true)? {
        let codes = Codes::of_positions(b, &b.reshape(&firsts, &[Dim::ONE, firsts.count()])?, &length)?;
        let by_occurrence = b.reshape(&codes.order(b)?, &firsts.shape)?;
        firsts = take(b, &firsts, &by_occurrence, 0)?;
        counts = take(b, &counts, &by_occurrence, 0)?;
        inverse = take(b, &invert(b, &by_occurrence)?, &inverse, 0)?;
    }
    Ok(vec![take(b, &input, &firsts, axis)?, firsts, inverse, counts])
}

/// The lexicographic order, as one lane. Stable sorts give it, by each column from the last to the first.
fn order_of_rows(b: &TensorBuilder, keys: &Tensor) -> Result<Tensor> {
    let [length, width] = keys.dims("the keys")?;
    let lane = [Dim::ONE, length.clone()];
    let codes = |column: Dim| {
        Codes::of(
            b,
            &b.compute(&lane, keys.element, |at| at.load(keys, &[at.index(1), at.size(column)]))?,
            false,
        )
    };
    if width.is(1) {
        return codes(Dim::ZERO)?.order(b);
    }
    let mut order = b.repeat(width, vec![unsorted(b, &lane)?], |step, order| {
        Ok(vec![codes(width - 1 - step)?.reorder(b, &order[0])?])
    })?;
    Ok(order.remove(0))
}

/// For each place in the order, whether its item differs from the one before.
fn run_starts(b: &TensorBuilder, keys: &Tensor, order: &Tensor) -> Result<Tensor> {
    let differs = b.reduce(&order.shape, &keys.shape[1..], Reduction::Max, |at| {
        let [x, y] = [at.index(0), (at.index(0) - 1).max(0)]
            .map(|place| at.load(keys, &[at.load(order, &[place]), at.reduced()[0]]));
        (!is_same(x, y)).cast(Element::U32)
    })?;
    b.compute(&order.shape, Element::Bool, |at| at.index(0).eq(0) | at.broadcast(&differs).ne(0))
}

fn invert(b: &TensorBuilder, permutation: &Tensor) -> Result<Tensor> {
    b.update(&b.fill(&permutation.shape, Element::I64, 0)?, &permutation.shape, |at| Store {
        indices: vec![at.broadcast(permutation)],
        value: at.index(0),
        guard: None,
    })
}
