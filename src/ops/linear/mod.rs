//! Matrix products.

mod determinant;
mod einsum;
mod gemm;
mod grouped;
mod matmul;

pub(crate) use gemm::Gemm;
pub(crate) use matmul::{matmul, transposed_if};

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Det", determinant::lower),
    OpRecord::smooth("Einsum", einsum::lower),
    OpRecord::smooth("Gemm", gemm::lower),
    OpRecord::new("GroupedMatMul", grouped::lower),
    OpRecord::smooth("MatMul", |node, b| {
        let left = node.input(0)?;
        Ok(vec![b.cast(&matmul(b, left, node.input(1)?, |x, y| x * y)?, left.element)?])
    }),
];
