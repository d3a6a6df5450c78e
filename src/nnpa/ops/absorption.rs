//! Foresees which node a plan will absorb, where that changes the time or the rounding.

use super::activation::inversion;
use super::elementwise::is_bias;
use super::graph::{Lookup, follower};
use super::matmul::Product;
use super::plan::name_of;
use crate::ffi::Op;
use crate::nnpa::level::Level;
use crate::ops::Node;

/// The node whose work the call for `node` does too, if both are on NNPA. `is_later` tells
/// whether another op is a node that comes after it.
pub(crate) fn absorbed_by(
    node: &Node,
    tensor: Lookup<'_>,
    is_later: impl Fn(Op) -> bool,
    level: Level,
) -> Option<Op> {
    match name_of(node) {
        "MatMul" | "Gemm" if node.optional(2).is_none() => {
            let add = follower(node.op, "Add")?;
            let addend = add.operands().into_iter().find(|&operand| operand != node.op.result())?;
            let is_ready = !addend.producer().is_some_and(is_later);
            let shape = Product::of_floats(node, level).ok()?.bias_shape();
            (is_bias(&tensor(addend)?.shape, &shape) && is_ready).then_some(add)
        }
        "Softmax" => follower(node.op, "Log"),
        "Sqrt" => inversion(node, tensor),
        _ => None,
    }
}
