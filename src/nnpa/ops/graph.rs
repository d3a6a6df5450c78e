//! Looks at the ops around a node.

use crate::ffi::{Op, Value};
use crate::nnpa::layout::Arrangement;
use crate::ops::standard_name;

/// How many ops `wanted_arrangement` looks at.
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

pub(super) fn users(op: Op) -> Vec<Op> {
    op.results().into_iter().flat_map(Value::users).collect()
}

/// The image arrangement, if `op`'s result reaches an image op with no matrix op on the way. An
/// elementwise op works in any arrangement, and taking this one saves a conversion later.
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
