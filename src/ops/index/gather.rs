//! Reading at given indices.

use super::{Tuples, from_front, require_below, require_elements, require_in_range};
use crate::error::{Result, ensure};
use crate::ir::Element;
use crate::ops::{Node, Tensor, TensorBuilder, normalize_axis};

pub(super) fn gather(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, chosen) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(0, data.rank())?;
    require_in_range(b, chosen, &data.shape[axis])?;
    Ok(vec![take(b, data, chosen, axis)?])
}

/// Gather, for indices that are known to be in range.
pub(crate) fn take(b: &TensorBuilder, data: &Tensor, chosen: &Tensor, axis: usize) -> Result<Tensor> {
    let shape = [&data.shape[..axis], &chosen.shape, &data.shape[axis + 1..]].concat();
    b.compute(&shape, data.element, |at| {
        let (indices, after) = (at.indices(), axis + chosen.rank());
        let index = from_front(at.load(chosen, &indices[axis..after]), &data.shape[axis]);
        at.load(data, &[&indices[..axis], &[index], &indices[after..]].concat())
    })
}

pub(super) fn elements(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, chosen) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(0, data.rank())?;
    require_elements(b, data, chosen, axis)?;
    let output = b.compute(&chosen.shape, data.element, |at| {
        at.load(data, &at.indices_with(axis, from_front(at.broadcast(chosen), &data.shape[axis])))
    })?;
    Ok(vec![output])
}

pub(super) fn tuples(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, chosen, batch) = (node.input(0)?, node.input(1)?, node.int_or("batch_dims", 0)?);
    let least_rank = data.rank().min(chosen.rank()) as i64;
    ensure!((0..least_rank).contains(&batch), "batch_dims is {batch}, expected less than both inputs' ranks");
    let batch = batch as usize;
    b.require_shape("the index tensor", chosen, &[&data.shape[..batch], &chosen.shape[batch..]].concat())?;
    let tuples = Tuples::check(b, chosen, &data.shape[batch..])?;
    let output = b.compute(&[tuples.outer, tuples.slice].concat(), data.element, |at| {
        let indices = at.indices();
        at.load(data, &[&indices[..batch], &tuples.load(at), &indices[tuples.outer.len()..]].concat())
    })?;
    Ok(vec![output])
}

pub(super) fn reverse_sequence(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, lengths) = (node.input(0)?, node.input(1)?);
    let axis = |name, default| normalize_axis(node.int_or(name, default)?, input.rank());
    let (batch, time) = (axis("batch_axis", 1)?, axis("time_axis", 0)?);
    ensure!(batch != time, "batch_axis and time_axis are both {time}");
    b.require_shape("sequence_lens", lengths, &input.shape[batch..=batch])?;
    require_below(b, "a sequence length", lengths, &(&input.shape[time] + 1))?;
    let output = b.compute(&input.shape, input.element, |at| {
        let (length, step) = (at.load(lengths, &[at.index(batch)]).cast(Element::I64), at.index(time));
        at.load(input, &at.indices_with(time, step.lt(length).select(length - step - 1, step)))
    })?;
    Ok(vec![output])
}
