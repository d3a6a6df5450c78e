//! Ops that keep the elements in order under another shape.

use std::ops::RangeInclusive;

use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, TensorType, show_shape};
use crate::ops::reduce::Reduce;
use crate::ops::{LEADING_ONES, Node, Tensor, TensorBuilder};

pub(super) fn reshape(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, allows_zero) = (node.input(0)?, node.flag("allowzero", false)?);
    let asked = b.sizes("the shape", node.input(1)?)?;
    ensure!(
        asked.iter().filter(|dim| dim.is(-1)).count() <= 1,
        "shape {} has more than one -1",
        show_shape(&asked)
    );
    let copy_zeros = |(axis, dim): (usize, &Dim)| match input.shape.get(axis) {
        // A 0 means "copy the input's size". A dynamic size that comes from a tensor's shape is not tested
        // for 0, so that it can still be proved equal to others. That matters only for an empty input.
        Some(same) if !allows_zero && (dim.is(0) || dim.bounds().0 < 0) => dim.equals(0).select(same, dim),
        _ => dim.clone(),
    };
    let shape: Vec<_> = asked.iter().enumerate().map(copy_zeros).collect();
    let is_open: Vec<_> = asked.iter().map(|dim| dim.equals(-1)).collect();
    let given = shape.iter().zip(&is_open).map(|(dim, is_open)| {
        match dim.bounds().0 < 0 && is_open.fixed().is_none() {
            // `abs` turns a -1 into 1 in a single term, where `select` would lengthen the product.
            true => dim.greatest(-dim),
            false => is_open.select(1, dim),
        }
    });
    let (count, given) = (input.count(), Dim::product(&given.collect::<Vec<_>>()));
    let rest = count.exact_quotient(&given).unwrap_or_else(|| count.floor_div(&given));
    let resolve = |(dim, is_open): (&Dim, &Dim)| match is_open.fixed() {
        Some(_) => is_open.select(&rest, dim),
        None => is_open.select(&rest, dim).greatest(-1),
    };
    Ok(vec![b.reshape(input, &shape.iter().zip(&is_open).map(resolve).collect::<Vec<_>>())?])
}

pub(super) fn flatten(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let is_past_the_end = node.int_or("axis", 1)? == input.rank() as i64;
    let (outer, inner) =
        input.shape.split_at(if is_past_the_end { input.rank() } else { node.axis(1, input.rank())? });
    Ok(vec![b.reshape(input, &[Dim::product(outer), Dim::product(inner)])?])
}

pub(super) fn squeeze(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let shape = match node.ints_or_input("axes", 1)?.filter(|axes| !axes.count().is(0)) {
        Some(axes) => {
            let axes = b.sizes("axes", &axes)?;
            Reduce::without(b, &input.shape, &b.axis_mask(&axes, input.rank())?, axes.len())
        }
        None if node.op.attribute(LEADING_ONES).is_some() => with_ones_in_front(b, &input.shape),
        None => without_ones(node, b, &input.shape)?,
    };
    Ok(vec![b.reshape(input, &shape)?])
}

/// The ranks that a Squeeze can give, if it has no axes.
pub(crate) fn possible_squeezed_ranks(node: &Node) -> Option<RangeInclusive<usize>> {
    let has_axes = node.ints_or_input("axes", 1).ok()?.is_some_and(|axes| !axes.count().is(0));
    Some(ranks_without_ones(&node.optional(0).filter(|_| !has_axes)?.shape))
}

fn ranks_without_ones(shape: &[Dim]) -> RangeInclusive<usize> {
    let kept = shape.iter().filter(|dim| !dim.is(1));
    kept.clone().filter_map(Dim::fixed).count()..=kept.count()
}

/// Drops each size that is known to be 1, and moves each that turns out to be to the front.
fn with_ones_in_front(b: &TensorBuilder, shape: &[Dim]) -> Vec<Dim> {
    let append = |sizes: Vec<Dim>, size: &Dim| {
        let (behind, in_front) =
            ([&sizes[..], std::slice::from_ref(size)].concat(), [&[Dim::ONE], &sizes[..]].concat());
        let choose = |(one, other): (&Dim, &Dim)| b.select_extent(&size.equals(1), one, other);
        if sizes.is_empty() { behind } else { in_front.iter().zip(&behind).map(choose).collect() }
    };
    shape.iter().filter(|dim| !dim.is(1)).fold(Vec::new(), append)
}

/// Squeeze without `axes`. The result's rank must be known at compile time, so it is the declared rank if
/// that is possible, and otherwise assumes that no dynamic size is 1. A run-time check confirms it.
fn without_ones(node: &Node, b: &TensorBuilder, shape: &[Dim]) -> Result<Vec<Dim>> {
    let kept: Vec<_> = shape.iter().filter(|dim| !dim.is(1)).cloned().collect();
    let possible_ranks = ranks_without_ones(shape);
    let declared = node.op.results().first().and_then(|result| TensorType::of(result.ty()));
    let rank =
        declared.map(|ty| ty.shape.len()).filter(|rank| possible_ranks.contains(rank)).unwrap_or(kept.len());
    let mask: Vec<_> = kept.iter().map(|dim| dim.equals(1)).collect();
    let dropped = kept.len() - rank;
    b.require_equal(&mask.iter().fold(Dim::ZERO, |sum, flag| sum + flag), &(dropped as i64).into(), || {
        format!("without axes, shape {} must squeeze to rank {rank}", show_shape(shape))
    })?;
    Ok(if dropped == 0 { kept } else { Reduce::without(b, &kept, &mask, dropped) })
}

pub(super) fn unsqueeze(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let axes =
        b.sizes("axes", &node.ints_or_input("axes", 1)?.ok_or_else(|| invalid!("the axes are missing"))?)?;
    let (mut shape, mut position) = (Vec::new(), Dim::ZERO);
    for is_new in b.axis_mask(&axes, input.rank() + axes.len())? {
        let old =
            input.shape.iter().zip(0..).fold(Dim::ZERO, |found, (dim, n)| found + position.equals(n) * dim);
        let size = is_new.select(1, old);
        shape.push(if position.fixed().and(is_new.fixed()).is_some() { size } else { b.abbreviate(&size) });
        position = position + 1 - is_new;
    }
    Ok(vec![b.reshape(input, &shape)?])
}
