//! Ops whose result's size depends on their input's elements.

use super::{require_below, take};
use crate::error::Result;
use crate::ir::{Constant, Dim, Element, Scalar};
use crate::ops::reduce::running_counts;
use crate::ops::{Node, Point, Reduction, Store, Tensor, TensorBuilder, normalize_axis, unravel};

/// Marks are looked for in vectors, a block at a time. Only the blocks that have any are gone through singly.
const BLOCK: i64 = 64;
/// No longer list is worth cutting into blocks.
const LONGEST_SHORT_LIST: i64 = 1024;

/// The row-major positions of the elements that are not zero, in order.
pub(crate) fn positions_of(b: &TensorBuilder, marks: &Tensor) -> Result<Tensor> {
    let total = [marks.count()];
    let marks = b.reshape(&b.cast(marks, Element::Bool)?, &total)?;
    // Exporters apply NonZero to constants to make ranges, whose sizes should stay fixed.
    if let Some(constant) = marks.constant().filter(|constant| constant.count() <= Tensor::MOST_SIZES) {
        let marked = constant.numbers().zip(0_i64..).filter(|(mark, _)| mark.as_i64() != 0);
        let positions: Vec<_> = marked.map(|(_, position)| position).collect();
        return Ok(Constant::new(Element::I64, &[positions.len() as i64], positions).into());
    }
    if total[0].is_at_most(&LONGEST_SHORT_LIST.into()) {
        return scan(b, &marks);
    }
    let block_count = b.abbreviate(&total[0].ceil_div(BLOCK));
    let has_marks = b.reduce(&[block_count], &[BLOCK.into()], Reduction::Max, |at| {
        mark_in_block(at, &marks, at.index(0), at.reduced()[0]).cast(Element::U8)
    })?;
    let blocks = scan(b, &b.cast(&has_marks, Element::Bool)?)?;
    let marks = b.compute(&[blocks.count(), BLOCK.into()], Element::Bool, |at| {
        mark_in_block(at, &marks, at.load(&blocks, &[at.index(0)]), at.index(1))
    })?;
    let positions = scan(b, &b.reshape(&marks, &[marks.count()])?)?;
    b.compute(&positions.shape, Element::I64, |at| {
        let [block, step] = at.broadcast(&positions).split(&BLOCK.into());
        at.load(&blocks, &[block]) * BLOCK + step
    })
}

/// `positions_of` a list of bools, one by one.
fn scan(b: &TensorBuilder, marks: &Tensor) -> Result<Tensor> {
    let count =
        b.reduce(&[], &marks.shape, Reduction::Sum, |at| at.load(marks, &at.reduced()).cast(Element::I64))?;
    let count = b.abbreviate(&b.integer("a count", &count)?);
    let counts = running_counts(b, marks)?;
    // Every position goes to the next free slot, where a marked one comes last. So no branch is mispredicted.
    b.update(&b.fill(std::slice::from_ref(&count), Element::I64, 0)?, &marks.shape, |at| {
        let slot = at.broadcast(&counts) - at.broadcast(marks).cast(Element::I64);
        Store { indices: vec![slot], value: at.index(0), guard: Some(slot.lt(&count)) }
    })
}

fn mark_in_block<'t>(at: Point<'t>, marks: &Tensor, block: Scalar<'t>, step: Scalar<'t>) -> Scalar<'t> {
    let position = block * BLOCK + step;
    at.load_if(position.lt(&marks.shape[0]), marks, &[position])
}

pub(super) fn non_zero(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let positions = positions_of(b, input)?;
    let output = b.compute(&[Dim::from(input.rank() as i64), positions.count()], Element::I64, |at| {
        let indices = unravel(at.broadcast(&positions), &input.shape).into_iter().zip(0_i64..);
        indices.fold(at.size(0), |other, (index, axis)| at.index(0).eq(axis).select(index, other))
    })?;
    Ok(vec![output])
}

pub(super) fn compress(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let (input, axis) = match node.int("axis")? {
        Some(axis) => (input.clone(), normalize_axis(axis, input.rank())?),
        None => (b.reshape(input, &[input.count()])?, 0),
    };
    let positions = positions_of(b, node.input(1)?.expect_rank("the condition", 1..=1)?)?;
    require_below(b, "a selected position", &positions, &input.shape[axis])?;
    Ok(vec![take(b, &input, &positions, axis)?])
}
