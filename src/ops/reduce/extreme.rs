//! ArgMax and ArgMin.

use super::{mask_of, reduce_axes};
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// Where the `Min` or `Max` along `axis` is, with that axis kept. `tie` chooses among equal elements, by
/// position. NaN is more extreme than any number.
pub(crate) fn position_of_extreme(
    b: &TensorBuilder,
    input: &Tensor,
    axis: usize,
    extreme: Reduction,
    tie: Reduction,
) -> Result<Tensor> {
    let peak = reduce_axes(b, input, &mask_of(axis..axis + 1, input.rank()), extreme, |x| x)?;
    let length = &input.shape[axis];
    let loser = if tie == Reduction::Min { length - 1 } else { Dim::ZERO };
    b.reduce(&peak.shape, std::slice::from_ref(length), tie, |at| {
        let position = at.reduced()[0];
        let x = at.load(input, &at.indices_with(axis, position));
        (x.eq(at.broadcast(&peak)) | x.ne(x)).select(position, &loser)
    })
}

pub(super) fn lower(node: &Node, b: &TensorBuilder, extreme: Reduction) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let axis = node.axis(0, input.rank())?;
    let tie = if node.flag("select_last_index", false)? { Reduction::Max } else { Reduction::Min };
    let positions = position_of_extreme(b, input, axis, extreme, tie)?;
    b.require_at_most(&positions.count().least(1), &input.shape[axis], || format!("axis {axis} is empty"))?;
    let mut shape = positions.shape.clone();
    if !node.flag("keepdims", true)? {
        shape.remove(axis);
    }
    Ok(vec![b.reshape(&positions, &shape)?])
}
