//! NumPy's matrix product.

use crate::error::Result;
use crate::ir::{Scalar, show_shape};
use crate::ops::quantize::on_codes;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (left, right) = (node.input(0)?, node.input(1)?);
    if let Some(output) = on_codes::product(node, b, left, (right, false), None)? {
        return Ok(vec![output]);
    }
    Ok(vec![b.cast(&matmul(b, &widened(b, left)?, right, |x, y| x * y)?, left.element)?])
}

/// 16-bit floats as f32. A product reads its first operand many times, so that is converted once beforehand.
pub(crate) fn widened(b: &TensorBuilder, tensor: &Tensor) -> Result<Tensor> {
    if tensor.is_constant() { Ok(tensor.clone()) } else { b.cast(tensor, tensor.element.widened()) }
}

/// Sums `product` of the matching elements. The result has the type of that product.
pub(crate) fn matmul(
    b: &TensorBuilder,
    left: &Tensor,
    right: &Tensor,
    product: impl for<'t> FnOnce(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Tensor> {
    left.expect_rank("the first matrix", 1..=usize::MAX)?;
    right.expect_rank("the second matrix", 1..=usize::MAX)?;
    let (left_batch, left_matrix) = left.shape.split_at(left.rank().saturating_sub(2));
    let (right_batch, right_matrix) = right.shape.split_at(right.rank().saturating_sub(2));
    // A vector has no rows, or no columns.
    let (rows, depth) = left_matrix.split_at(left_matrix.len() - 1);
    let columns = &right_matrix[1..];
    b.require_equal(&depth[0], &right_matrix[0], || {
        format!("cannot multiply shapes {} and {}", show_shape(&left.shape), show_shape(&right.shape))
    })?;
    let batch = b.broadcast_shapes(&[left_batch, right_batch])?;
    let depth = if depth[0].fixed().is_some() { depth } else { &right_matrix[..1] };
    b.reduce(&[&batch, rows, columns].concat(), depth, Reduction::Sum, |at| {
        let (indices, step) = (at.indices(), at.reduced());
        let (row, column) = indices[batch.len()..].split_at(rows.len());
        let x = at.load(left, &[&at.broadcast_indices(left_batch, batch.len()), row, &step].concat());
        let y =
            at.load(right, &[&at.broadcast_indices(right_batch, batch.len()), &step[..], column].concat());
        product(x, y)
    })
}

/// Swaps the last two axes, if there are two.
pub(crate) fn transposed_if(b: &TensorBuilder, matrices: &Tensor, is_transposed: bool) -> Result<Tensor> {
    let rank = matrices.rank();
    if !is_transposed || rank < 2 {
        return Ok(matrices.clone());
    }
    b.transpose(matrices, &(0..rank - 2).chain([rank - 1, rank - 2]).collect::<Vec<_>>())
}
