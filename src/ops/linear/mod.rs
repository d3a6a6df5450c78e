//! Matrix products.

mod determinant;
mod einsum;
mod gemm;
mod grouped;
mod matmul;

pub(crate) use einsum::{EinsumProduct, MatrixAxes};
pub(crate) use gemm::Gemm;
pub(crate) use matmul::{matmul, transposed_if, widened};

use super::{FLOAT_UNARY, OpRecord, verify_operand_shapes};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Det", FLOAT_UNARY, determinant::lower),
    OpRecord::smooth("Einsum", "inputs+: number -> output: inputs", einsum::lower)
        .attributes("equation!: string"),
    OpRecord::smooth("Gemm", "A: number, B: A, C?: A -> Y: A", gemm::lower)
        .attributes("alpha: float, beta: float, transA: int, transB: int")
        .verified_by(verify_operand_shapes),
    OpRecord::new(
        "GroupedMatMul",
        "input: float, weights: input, group_indices: integer, bias?: input -> output: input",
        grouped::lower,
    )
    .attributes("transB: int"),
    OpRecord::smooth("MatMul", "A: number, B: A -> Y: A", matmul::lower).verified_by(verify_operand_shapes),
];
