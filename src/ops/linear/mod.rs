//! Matrix products.

mod gemm;
mod matmul;

pub(crate) use gemm::Gemm;
pub(crate) use matmul::matmul;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Gemm", gemm::lower),
    OpRecord::new("MatMul", |node, b| {
        let left = node.input(0)?;
        Ok(vec![b.cast(&matmul(b, left, node.input(1)?, |x, y| x * y)?, left.element)?])
    }),
];
