//! Matrix products.

use super::{Planned, floats};
use crate::ir::Dim;
use crate::nnpa::Level;
use crate::nnpa::layout::StickShape;
use crate::nnpa::refusal::require;
use crate::ops::Node;
use crate::ops::linear::Gemm;

fn product(a: &[Dim], b: &[Dim], level: Level) -> Planned {
    let (left, right) = (&a[..a.len() - 2], &b[..b.len() - 2]);
    let is_single = |batch: &[Dim]| batch.iter().all(|dim| dim.is(1));
    let may_be_equal = left.len() == right.len()
        && left.iter().zip(right).all(|(x, y)| x == y || x.fixed().is_none() || y.fixed().is_none());
    require!(
        is_single(right) || may_be_equal || is_single(left) && level >= Level::Z17,
        "{level} cannot broadcast these batches"
    );
    StickShape::matrices(&a[a.len() - 1..]).check("the first matrix", level)
}

pub(super) fn matmul(node: &Node, level: Level) -> Planned {
    product(&floats(node, 0, 2..=usize::MAX)?.shape, &floats(node, 1, 2..=usize::MAX)?.shape, level)
}

pub(super) fn gemm(node: &Node, level: Level) -> Planned {
    let gemm = Gemm::parse(node)?;
    require!(
        gemm.alpha == 1.0 && gemm.beta == 1.0,
        "alpha is {} and beta is {}, and NNPA takes only 1",
        gemm.alpha,
        gemm.beta
    );
    matmul(node, level)
}

pub(super) fn integer(node: &Node, level: Level) -> Planned {
    let second = if node.is("MatMulInteger") { 1 } else { 3 };
    let is_scalar = |position| node.optional(position).is_none_or(|input| input.count().is(1));
    require!(
        (1..8).all(|position| position == second || is_scalar(position)),
        "NNPA takes one scale and zero point per tensor"
    );
    let shape =
        |position| node.input(position)?.expect_rank("a matrix", 2..=usize::MAX).map(|matrix| &matrix.shape);
    product(shape(0)?, shape(second)?, level)
}
