//! Reading at given indices.

use super::{from_front, require_in_range};
use crate::error::Result;
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn gather(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, chosen) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(0, data.rank())?;
    require_in_range(b, chosen, &data.shape[axis])?;
    let shape = [&data.shape[..axis], &chosen.shape, &data.shape[axis + 1..]].concat();
    let output = b.compute(&shape, data.element, |at| {
        let (indices, after) = (at.indices(), axis + chosen.rank());
        let index = from_front(at.load(chosen, &indices[axis..after]), &data.shape[axis]);
        at.load(data, &[&indices[..axis], &[index], &indices[after..]].concat())
    })?;
    Ok(vec![output])
}
