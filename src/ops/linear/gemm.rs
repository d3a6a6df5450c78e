//! Gemm: `alpha · A · B + beta · C`.

use super::{matmul, transposed_if, widened};
use crate::error::Result;
use crate::ir::{Element, show_shape};
use crate::ops::quantize::on_codes;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(crate) struct Gemm {
    pub alpha: f64,
    pub beta: f64,
    pub transpose_a: bool,
    pub transpose_b: bool,
}

impl Gemm {
    pub fn parse(node: &Node) -> Result<Self> {
        node.input(0)?.expect_rank("A", 2..=2)?;
        node.input(1)?.expect_rank("B", 2..=2)?;
        Ok(Self {
            alpha: node.float_or("alpha", 1.0)?,
            beta: node.float_or("beta", 1.0)?,
            transpose_a: node.flag("transA", false)?,
            transpose_b: node.flag("transB", false)?,
        })
    }
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let left = node.input(0)?.expect_rank("A", 1..=usize::MAX)?;
    let (alpha, beta) = (node.float_or("alpha", 1.0)?, node.float_or("beta", 1.0)?);
    if [alpha, beta] == [1.0; 2] && !node.flag("transA", false)? {
        let right = (node.input(1)?.expect_rank("B", 2..=2)?, node.flag("transB", false)?);
        if let Some(output) = on_codes::product(node, b, left, right, node.optional(2))? {
            return Ok(vec![output]);
        }
    }
    let product = if left.rank() == 2 { of_matrices(node, b)? } else { of_batches(node, b)? };
    // Integers are scaled in floats, unless the factors are whole.
    let is_exact = product.element.is_float() || (alpha.fract() == 0.0 && beta.fract() == 0.0);
    let working = if is_exact { product.element } else { Element::F64 };
    let result = match node.optional(2).filter(|_| beta != 0.0) {
        Some(addend) => {
            b.require_broadcasts_to("C", addend, &product.shape)?;
            b.compute(&product.shape, left.element, |at| {
                at.broadcast(&product).cast(working) * alpha + at.broadcast(addend).cast(working) * beta
            })
        }
        None => b.map([&product], left.element, |[y]| y.cast(working) * alpha),
    };
    Ok(vec![result?])
}

/// From opset 29, A may be a vector or a stack of matrices.
fn of_batches(node: &Node, b: &TensorBuilder) -> Result<Tensor> {
    let left = transposed_if(b, &widened(b, node.input(0)?)?, node.flag("transA", false)?)?;
    let right = transposed_if(b, node.input(1)?.expect_rank("B", 2..=2)?, node.flag("transB", false)?)?;
    matmul(b, &left, &right, |x, y| x * y)
}

fn of_matrices(node: &Node, b: &TensorBuilder) -> Result<Tensor> {
    let gemm = Gemm::parse(node)?;
    let (left, right) = (&widened(b, node.input(0)?)?, node.input(1)?);
    let (row_axis, column_axis) = (usize::from(gemm.transpose_a), usize::from(!gemm.transpose_b));
    let depth = &right.shape[1 - column_axis];
    b.require_equal(&left.shape[1 - row_axis], depth, || {
        format!("cannot multiply shapes {} and {}", show_shape(&left.shape), show_shape(&right.shape))
    })?;
    let shape = [left.shape[row_axis].clone(), right.shape[column_axis].clone()];
    b.reduce(&shape, std::slice::from_ref(depth), Reduction::Sum, |at| {
        let step = at.reduced()[0];
        let load =
            |matrix, axis, index| at.load(matrix, &if axis == 0 { [index, step] } else { [step, index] });
        load(left, row_axis, at.index(0)) * load(right, column_axis, at.index(1))
    })
}
