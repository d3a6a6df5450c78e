//! Ops whose result's size depends on their input's elements.

use super::{require_below, take};
use crate::error::Result;
use crate::ir::{Constant, Dim, Element};
use crate::ops::reduce::running_counts;
use crate::ops::{Node, Reduction, Store, Tensor, TensorBuilder, normalize_axis, unravel};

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
    let count =
        b.reduce(&[], &total, Reduction::Sum, |at| at.load(&marks, &at.reduced()).cast(Element::I64))?;
    let count = b.abbreviate(&b.integer("a count", &count)?);
    let slots = running_counts(b, &marks)?;
    b.update(&b.fill(&[count], Element::I64, 0)?, &total, |at| Store {
        indices: vec![at.broadcast(&slots) - 1],
        value: at.index(0),
        guard: Some(at.broadcast(&marks)),
    })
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
