//! Products of quantized matrices.

use crate::error::{Result, ensure};
use crate::ir::{Dim, Element};
use crate::ops::linear::matmul;
use crate::ops::reduce::reduce_axes;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn matmul_integer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![shifted_product(b, (node.input(0)?, node.optional(2)), (node.input(1)?, node.optional(3)))?])
}

/// `(A - a) · (B - b)` in i32. The bytes are multiplied as they are, which CPUs have instructions
/// for, and the zero points' share is taken off afterwards.
fn shifted_product(
    b: &TensorBuilder,
    (left, left_zero): (&Tensor, Option<&Tensor>),
    (right, right_zero): (&Tensor, Option<&Tensor>),
) -> Result<Tensor> {
    for matrix in [left, right] {
        matrix.expect_rank("a matrix", 1..=usize::MAX)?;
        ensure!(
            matches!(matrix.element, Element::I8 | Element::U8),
            "a matrix has element type {}, expected i8 or ui8",
            matrix.element
        );
    }
    let (left_zero, right_zero) = (zero_point(b, left_zero, true)?, zero_point(b, right_zero, false)?);
    if left.rank() == 1 || right.rank() == 1 {
        let shifted =
            |matrix, zero| b.map([matrix, zero], Element::I32, |[x, zero]| x.cast(Element::I32) - zero);
        return matmul(b, &shifted(left, &left_zero)?, &shifted(right, &right_zero)?, |x, y| x * y);
    }
    let raw = matmul(b, left, right, |x, y| x.cast(Element::I32) * y.cast(Element::I32))?;
    b.require_broadcasts_to("the first zero point", &left_zero, &raw.shape)?;
    b.require_broadcasts_to("the second zero point", &right_zero, &raw.shape)?;
    let sums = |matrix: &Tensor, from_end: usize| {
        let mask: Vec<Dim> =
            (0..matrix.rank()).map(|axis| i64::from(axis + from_end == matrix.rank()).into()).collect();
        reduce_axes(b, matrix, &mask, Reduction::Sum, |x| x.cast(Element::I32))
    };
    let (row_sums, column_sums, depth) = (sums(left, 1)?, sums(right, 2)?, &left.shape[left.rank() - 1]);
    b.compute(&raw.shape, Element::I32, |at| {
        let (a, z) = (at.broadcast(&left_zero), at.broadcast(&right_zero));
        at.broadcast(&raw) - a * at.broadcast(&column_sums) - z * (at.broadcast(&row_sums) - a * depth)
    })
}

/// In i32, shaped to broadcast over the product.
fn zero_point(b: &TensorBuilder, given: Option<&Tensor>, is_per_row: bool) -> Result<Tensor> {
    let Some(given) = given else { return Ok(Tensor::scalar(Element::I32, 0)) };
    let shape = match given.shape.as_slice() {
        _ if given.count().is(1) => Vec::new(),
        [rows] if is_per_row => vec![rows.clone(), Dim::ONE],
        shape => shape.to_vec(),
    };
    b.cast(&b.reshape(given, &shape)?, Element::I32)
}
