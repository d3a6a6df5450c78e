//! TopK.

use super::sort::{Codes, pick};
use crate::error::Result;
use crate::ir::{Dim, Element, Number};
use crate::ops::shape::pad_with;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, replaced};

/// With smaller blocks, one sort of everything is as quick.
const SMALLEST_BLOCK: i64 = 4;
/// So it is for rows up to this length.
const LONGEST_SHORT_ROW: i64 = 64;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let axis = node.axis(-1, input.rank())?;
    let k = match node.int("k")? {
        Some(k) => Dim::from(k),
        None => b.integer("K", node.input(1)?)?,
    };
    let length = &input.shape[axis];
    b.require_equal(&k.clamped(0, length), &k, || format!("k is {k}, expected 0 to {length}"))?;
    let k = b.abbreviate(&k);

    let mut others = input.shape.clone();
    others.remove(axis);
    let to_last: Vec<_> = (0..input.rank()).filter(|&other| other != axis).chain([axis]).collect();
    let moved = if axis + 1 == input.rank() { input.clone() } else { b.transpose(input, &to_last)? };
    let lanes = b.reshape(&moved, &[Dim::product(&others), length.clone()])?;
    let is_largest = node.flag("largest", true)?;
    let has_blocks = (&k * SMALLEST_BLOCK.pow(2)).greatest(LONGEST_SHORT_ROW).less_than(length);
    let best = b.either(&has_blocks, |has_blocks| match has_blocks {
        true => best_positions(b, &lanes, &k, is_largest),
        false => first_in_order(b, &lanes, &k, is_largest),
    })?;

    let shape = replaced(&input.shape, axis, k);
    let positions = b.compute(&shape, Element::I64, |at| {
        let mut indices = at.indices();
        let place = indices.remove(axis);
        at.load(&best, &[at.ravel(&indices, &others), place])
    })?;
    let values = b.compute(&shape, input.element, |at| {
        at.load(input, &at.indices_with(axis, at.broadcast(&positions)))
    })?;
    Ok(vec![values, positions])
}

/// Avoids sorting whole rows. Each row of `lanes` is cut into blocks, and its top k elements must lie in the
/// k blocks that have the best extremes. With blocks of √(length / k) elements, that takes one pass to find
/// the extremes, and sorts of only √(length · k) elements.
fn best_positions(b: &TensorBuilder, lanes: &Tensor, k: &Dim, is_largest: bool) -> Result<Tensor> {
    let [count, length] = lanes.dims("the input")?;
    let size = b.measure(|at| (at.size(length).cast(Element::F64) / &k.greatest(1)).sqrt().max(1))?;
    let size = b.abbreviate(&size);
    let blocks = b.abbreviate(&length.ceil_div(&size));
    // The filler loses every comparison, since ties go to the earlier position.
    let (lowest, highest) = lanes.element.range();
    let filler = match is_largest {
        true => lowest,
        false if lanes.element.is_float() => Number::Float(f64::NAN),
        false => highest,
    };
    let filler = Tensor::scalar(lanes.element, filler);
    let padded = pad_with(b, lanes, &[Dim::ZERO, Dim::ZERO], &[count.clone(), &blocks * &size], &filler)?;

    let how = if is_largest { Reduction::Max } else { Reduction::Min };
    let peaks = b.reduce(&[count.clone(), blocks], std::slice::from_ref(&size), how, |at| {
        let x = at.load(&padded, &[at.index(0), at.index(1) * &size + at.reduced()[0]]);
        if is_largest { x } else { x.eq(x).select(x, highest) }
    })?;
    let best_blocks = first_in_order(b, &peaks, k, is_largest)?;
    let best_blocks =
        pick(b, &best_blocks, &Codes::of_positions(b, &best_blocks, &peaks.shape[1])?.order(b)?)?;
    let candidates = b.compute(&[count.clone(), k.clone(), size.clone()], Element::I64, |at| {
        at.load(&best_blocks, &at.indices()[..2]) * &size + at.index(2)
    })?;
    let candidates = b.reshape(&candidates, &[count.clone(), k * &size])?;
    pick(b, &candidates, &first_in_order(b, &pick(b, &padded, &candidates)?, k, is_largest)?)
}

/// The positions of each lane's first k elements in sorted order.
fn first_in_order(b: &TensorBuilder, lanes: &Tensor, k: &Dim, is_descending: bool) -> Result<Tensor> {
    b.narrow(&Codes::of(b, lanes, is_descending)?.order(b)?, 1, &Dim::ZERO, k)
}
