//! Ops whose elements follow from their indices.

use crate::error::Result;
use crate::ir::{Dim, Element, Opcode};
use crate::ops::{MOST_ELEMENTS, Node, Tensor, TensorBuilder, to_index};

pub(super) fn range(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let scalar = |position, role| b.scalar(role, node.input(position)?);
    let (start, limit, delta) = (scalar(0, "start")?, scalar(1, "limit")?, scalar(2, "delta")?);
    let element = start.element;
    b.require_all(&[], |at| at.broadcast(&delta).ne(0), || "delta is 0".into())?;
    if element.is_float() {
        let length = b.measure(|at| {
            let distance = (at.broadcast(&limit) - at.broadcast(&start)).cast(Element::F64);
            (distance / at.broadcast(&delta).cast(Element::F64)).math(Opcode::Ceil)
        })?;
        let output = b.compute(&[length], element, |at| {
            at.broadcast(&start) + at.index(0).cast(element.widened()) * at.broadcast(&delta)
        })?;
        return Ok(vec![output]);
    }
    let (start, delta) = (b.integer("start", &start)?, b.integer("delta", &delta)?);
    let length = (b.integer("limit", &limit)? - &start).ceil_div(&delta).greatest(0);
    Ok(vec![b.compute(&[length], element, |at| at.index(0) * &delta + &start)?])
}

pub(super) fn eye_like(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=2)?;
    let (element, diagonal) = (node.element("dtype")?.unwrap_or(input.element), node.int_or("k", 0)?);
    Ok(vec![b.compute(&input.shape, element, |at| (at.index(1) - at.index(0)).eq(diagonal))?])
}

pub(super) fn triangle(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let diagonal = node.optional(1).map_or(Ok(Dim::ZERO), |k| b.integer("k", k))?;
    let is_upper = node.flag("upper", true)?;
    let output = b.compute(&input.shape, input.element, |at| {
        let offset = at.index(input.rank() - 1) - at.index(input.rank() - 2);
        let is_kept = if is_upper { offset.ge(&diagonal) } else { offset.le(&diagonal) };
        is_kept.select(at.broadcast(input), 0)
    })?;
    Ok(vec![output])
}

pub(super) fn one_hot(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (chosen, values) = (node.input(0)?, node.input(2)?);
    b.require_shape("values", values, &[2.into()])?;
    let depth = b.extent("the depth", &b.integer("the depth", &b.cast(node.input(1)?, Element::I64)?)?)?;
    let axis = node.axis(-1, chosen.rank() + 1)?;
    let mut shape = chosen.shape.clone();
    shape.insert(axis, depth.clone());
    let output = b.compute(&shape, values.element, |at| {
        let mut indices = at.indices();
        let class = indices.remove(axis);
        let index = at.load(chosen, &indices);
        let index = match index.element.is_float() {
            true => to_index(index, -2 * MOST_ELEMENTS, MOST_ELEMENTS),
            false => index.cast(Element::I64),
        };
        let is_hot = index.eq(class) | index.eq(class - &depth);
        is_hot.select(at.load(values, &[at.size(1)]), at.load(values, &[at.size(0)]))
    })?;
    Ok(vec![output])
}
