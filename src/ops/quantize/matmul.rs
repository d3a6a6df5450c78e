//! Products of quantized matrices.

use super::{expect_bytes, recode, requantize};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::linear::matmul;
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn matmul_integer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![shifted_product(b, (node.input(0)?, node.optional(2)), (node.input(1)?, node.optional(3)))?])
}

pub(super) fn linear(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let sums = shifted_product(b, (node.input(0)?, node.optional(2)), (node.input(3)?, node.optional(5)))?;
    let scales = [per_row(b, node.input(1)?)?, per_column(b, node.input(4)?)?, per_row(b, node.input(6)?)?];
    Ok(vec![requantize(b, &sums, scales.each_ref(), &per_row(b, node.input(7)?)?)?])
}

/// `(A - a) · (B - b)` in i32, for zero points a and b. CPUs have instructions for products of bytes, so
/// this computes `A · B`, and corrects it with the row sums of A and the column sums of B.
pub(crate) fn shifted_product(
    b: &TensorBuilder,
    (left, left_zero): (&Tensor, Option<&Tensor>),
    (right, right_zero): (&Tensor, Option<&Tensor>),
) -> Result<Tensor> {
    for matrix in [left, right] {
        matrix.expect_rank("a matrix", 1..=usize::MAX)?;
        expect_bytes("a matrix", matrix)?;
    }
    let widen = |zero: Option<&Tensor>, align: fn(&TensorBuilder, &Tensor) -> Result<Tensor>| match zero {
        Some(zero) => b.cast(&align(b, zero)?, Element::I32),
        None => Ok(Tensor::scalar(Element::I32, 0)),
    };
    let (left_zero, right_zero) = (widen(left_zero, per_row)?, widen(right_zero, per_column)?);
    if left.rank() == 1 || right.rank() == 1 {
        let shifted =
            |matrix, zero| b.map([matrix, zero], Element::I32, |[x, zero]| x.cast(Element::I32) - zero);
        return matmul(b, &shifted(left, &left_zero)?, &shifted(right, &right_zero)?, |x, y| x * y);
    }
    let (left, left_zero) = &recode(b, left, &left_zero, Element::U8)?;
    let (right, right_zero) = &recode(b, right, &right_zero, Element::I8)?;
    let raw = matmul(b, left, right, |x, y| x.cast(Element::I32) * y.cast(Element::I32))?;
    b.require_broadcasts_to("the first zero point", left_zero, &raw.shape)?;
    b.require_broadcasts_to("the second zero point", right_zero, &raw.shape)?;
    let sums = |matrix: &Tensor, from_end: usize| {
        let axis = matrix.rank() - from_end;
        reduce_axes(b, matrix, &mask_of(axis..axis + 1, matrix.rank()), Reduction::Sum, |x| {
            x.cast(Element::I32)
        })
    };
    let (row_sums, column_sums, depth) = (sums(left, 1)?, sums(right, 2)?, &left.shape[left.rank() - 1]);
    b.compute(&raw.shape, Element::I32, |at| {
        let (a, z) = (at.broadcast(left_zero), at.broadcast(right_zero));
        at.broadcast(&raw) - a * at.broadcast(&column_sums) - z * (at.broadcast(&row_sums) - a * depth)
    })
}

/// A scale or zero point of the first matrix, shaped to broadcast over the product.
fn per_row(b: &TensorBuilder, given: &Tensor) -> Result<Tensor> {
    match given.shape.as_slice() {
        [rows] if !rows.is(1) => b.reshape(given, &[rows.clone(), Dim::ONE]),
        _ => per_column(b, given),
    }
}

/// A scale or zero point of the second matrix, shaped to broadcast over the product.
fn per_column(b: &TensorBuilder, given: &Tensor) -> Result<Tensor> {
    b.reshape(given, if given.count().is(1) { &[] } else { &given.shape })
}
