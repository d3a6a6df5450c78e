//! Unique.

use super::sort;
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::index::{positions_of, take};
use crate::ops::reduce::running_counts;
use crate::ops::{Node, Store, Tensor, TensorBuilder, normalize_axis};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let (input, axis) = match node.int("axis")? {
        Some(axis) => (input.clone(), normalize_axis(axis, input.rank())?),
        None => (b.reshape(input, &[input.count()])?, 0),
    };
    let [outer, length, inner] = b.around(&input.shape, &Dim::from(axis as i64))?;
    let items =
        b.transpose(&b.reshape(&input, &[outer.clone(), length.clone(), inner.clone()])?, &[1, 0, 2])?;
    let keys = b.reshape(&items, &[Dim::ONE, length.clone(), outer * inner])?;
    let order = sort::order(b, &keys, false)?;
    let starts_run = run_starts(b, &keys, &order)?;
    let order = b.reshape(&order, &starts_run.shape)?;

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
        let keys = b.reshape(&firsts, &[Dim::ONE, firsts.count(), Dim::ONE])?;
        let by_occurrence = b.reshape(&sort::order(b, &keys, false)?, &firsts.shape)?;
        firsts = take(b, &firsts, &by_occurrence, 0)?;
        counts = take(b, &counts, &by_occurrence, 0)?;
        inverse = take(b, &invert(b, &by_occurrence)?, &inverse, 0)?;
    }
    Ok(vec![take(b, &input, &firsts, axis)?, firsts, inverse, counts])
}

/// For each place in the order, whether its item differs from the one before.
fn run_starts(b: &TensorBuilder, keys: &Tensor, order: &Tensor) -> Result<Tensor> {
    let previous = b.compute(&order.shape, Element::I64, |at| {
        at.load(order, &at.indices_with(1, (at.index(1) - 1).max(0)))
    })?;
    let columns = sort::deciding_columns(b, keys, order, &previous)?;
    let starts = b.compute(&order.shape, Element::Bool, |at| {
        let [x, y] =
            [order, &previous].map(|items| sort::key(at, keys, at.broadcast(items), at.broadcast(&columns)));
        at.index(1).eq(0) | !sort::is_same(x, y)
    })?;
    b.reshape(&starts, &order.shape[1..])
}

fn invert(b: &TensorBuilder, permutation: &Tensor) -> Result<Tensor> {
    b.update(&b.fill(&permutation.shape, Element::I64, 0)?, &permutation.shape, |at| Store {
        indices: vec![at.broadcast(permutation)],
        value: at.index(0),
        guard: None,
    })
}
