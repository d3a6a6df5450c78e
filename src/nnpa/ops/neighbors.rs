//! Ops that are worth running on NNPA only beside certain others.
//!
//! Neighbors are judged by their names, not their devices, so that a saved config means the same
//! when it is loaded.

use super::{NnpaOp, name_of};
use crate::ffi::{Op, Value};
use crate::ir::Dim;
use crate::nnpa::layout::Arrangement;
use crate::nnpa::refusal::require;
use crate::nnpa::{Level, Refusal};
use crate::ops::{Node, standard_name};

/// How many users to look at for the layout that a result will be wanted in.
const LOOK_AHEAD: usize = 16;

const IMAGE_OPS: &[&str] =
    &["AveragePool", "BatchNormalization", "Conv", "GlobalAveragePool", "MaxPool", "ReduceMean"];
const MATRIX_OPS: &[&str] = &["LogSoftmax", "MatMul", "ReduceMax", "ReduceMin", "Softmax", "Transpose"];

pub(super) fn is(op: Op, name: &str) -> bool {
    standard_name(op.name()) == name
}

pub(super) fn is_made_by(value: Value, name: &str) -> bool {
    value.producer().is_some_and(|producer| is(producer, name))
}

/// Whether NNPA ops make `first`'s input and use `last`'s result.
fn is_enclosed(node: &Node, first: Op, last: Op, level: Level) -> bool {
    let is_taken = |op: Op| NnpaOp::find(op.name()).is_some_and(|row| row.level <= level);
    let is_static = node.optional(0).is_some_and(|input| Dim::all_fixed(&input.shape).is_some());
    let producer = first.operands().first().and_then(|operand| operand.producer());
    is_static && producer.is_some_and(is_taken) && users(last).into_iter().all(is_taken)
}

fn users(op: Op) -> Vec<Op> {
    op.results().into_iter().flat_map(Value::users).collect()
}

fn require_enclosed(node: &Node, first: Op, last: Op, level: Level) -> Result<(), Refusal> {
    require!(
        is_enclosed(node, first, last, level),
        "{level} has no {}, and other ops stand in for it only between NNPA ops, with a static shape",
        name_of(node)
    );
    Ok(())
}

pub(super) fn enclosed(node: &Node, level: Level) -> Result<(), Refusal> {
    require_enclosed(node, node.op, node.op, level)
}

pub(super) fn enclosed_on_z16(node: &Node, level: Level) -> Result<(), Refusal> {
    if level == Level::Z16 { enclosed(node, level) } else { Ok(()) }
}

/// For a Sqrt.
pub(super) fn inverted_on_z16(node: &Node, level: Level) -> Result<(), Refusal> {
    if level > Level::Z16 {
        return Ok(());
    }
    let users = users(node.op);
    require!(users.len() == 1 && is(users[0], "Reciprocal"), "{level} has no Sqrt");
    require_enclosed(node, node.op, users[0], level)
}

/// For a Reciprocal.
pub(super) fn inverts_root(node: &Node, level: Level) -> Result<(), Refusal> {
    let root = node.op.operands()[0].producer().filter(|&op| is(op, "Sqrt") && users(op).len() == 1);
    require!(root.is_some(), "NNPA has a Reciprocal only of a Sqrt that nothing else uses");
    match root {
        Some(root) if level == Level::Z16 => require_enclosed(node, root, node.op, level),
        _ => Ok(()),
    }
}

/// For a Transpose.
pub(super) fn feeds_products(node: &Node, _: Level) -> Result<(), Refusal> {
    require!(
        users(node.op).into_iter().all(|user| is(user, "MatMul")),
        "NNPA transposes only the operands of a MatMul"
    );
    Ok(())
}

/// For after placement: a Transpose is on NNPA only as part of a product there.
pub(crate) fn check_users(op: Op, is_on_nnpa: impl Fn(Op) -> bool) -> Result<(), Refusal> {
    require!(
        !is(op, "Transpose") || users(op).into_iter().any(is_on_nnpa),
        "NNPA transposes only the operands of a MatMul that runs there"
    );
    Ok(())
}

/// The image layout, if elementwise ops lead from `op` to one that needs it.
pub(super) fn wanted_arrangement(op: Op) -> Option<Arrangement> {
    let mut pending = users(op);
    for _ in 0..LOOK_AHEAD {
        let user = pending.pop()?;
        let name = standard_name(user.name());
        if IMAGE_OPS.contains(&name) {
            return Some(Arrangement::IMAGE);
        }
        if !MATRIX_OPS.contains(&name) {
            pending.extend(users(user));
        }
    }
    None
}
