//! Ops that read or write at indices held in a tensor.

mod gather;

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element, Scalar};

pub(super) const OPS: &[OpRecord] = &[OpRecord::new("Gather", gather::gather)];

/// Fails the run unless every index lies in `-extent..extent`.
fn require_in_range(b: &TensorBuilder, indices: &Tensor, extent: &Dim) -> Result<()> {
    ensure!(
        indices.element.is_integer(),
        "the indices have element type {}, expected an integer",
        indices.element
    );
    b.require_all(
        &indices.shape,
        |at| from_front(at.broadcast(indices), extent).is_within(extent),
        || format!("an index is out of range for an axis of size {extent}"),
    )
}

/// Counts a negative index from the end.
fn from_front<'t>(index: Scalar<'t>, extent: &Dim) -> Scalar<'t> {
    let index = index.cast(Element::I64);
    index.lt(0).select(index + extent, index)
}
