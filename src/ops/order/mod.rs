//! Ops that sort.

mod sort;
mod suppress;
mod unique;

use super::{Node, OpRecord, Tensor, TensorBuilder, replaced};
use crate::error::Result;
use crate::ir::{Dim, Element};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("NonMaxSuppression", suppress::lower),
    OpRecord::new("TopK", top_k),
    OpRecord::new("Unique", unique::lower),
];

fn top_k(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let axis = node.axis(-1, input.rank())?;
    let k = match node.int("k")? {
        Some(k) => Dim::from(k),
        None => b.integer("K", node.input(1)?)?,
    };
    let length = &input.shape[axis];
    b.require_equal(&k.clamped(0, length), &k, || format!("k is {k}, expected 0 to {length}"))?;

    let mut others = input.shape.clone();
    others.remove(axis);
    let to_last: Vec<_> = (0..input.rank()).filter(|&other| other != axis).chain([axis]).collect();
    let moved = if axis + 1 == input.rank() { input.clone() } else { b.transpose(input, &to_last)? };
    let keys = b.reshape(&moved, &[Dim::product(&others), length.clone(), Dim::ONE])?;
    let order = sort::order(b, &keys, node.flag("largest", true)?)?;

    let shape = replaced(&input.shape, axis, k);
    let positions = b.compute(&shape, Element::I64, |at| {
        let mut indices = at.indices();
        let place = indices.remove(axis);
        at.load(&order, &[at.ravel(&indices, &others), place])
    })?;
    let values = b.compute(&shape, input.element, |at| {
        at.load(input, &at.indices_with(axis, at.broadcast(&positions)))
    })?;
    Ok(vec![values, positions])
}
