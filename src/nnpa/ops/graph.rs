//! Looks at the ops around a node.

use crate::ffi::{Op, TypeKind, Value};
use crate::ir::Element;
use crate::nnpa::layout::Arrangement;
use crate::ops::{Tensor, standard_name};

/// How many ops `wanted_arrangement` looks at.
const LOOK_AHEAD: usize = 16;

const IMAGE_OPS: &[&str] =
    &["AveragePool", "BatchNormalization", "Conv", "GlobalAveragePool", "MaxPool", "ReduceMean"];
const MATRIX_OPS: &[&str] =
    &["Einsum", "LogSoftmax", "MatMul", "ReduceMax", "ReduceMin", "Softmax", "Transpose"];

/// Gives what is known of a value.
pub(super) type Lookup<'a> = &'a dyn Fn(Value) -> Option<Tensor>;

pub(super) fn is(op: Op, name: &str) -> bool {
    standard_name(op.name()) == name
}

pub(super) fn is_made_by(value: Value, name: &str) -> bool {
    value.producer().is_some_and(|producer| is(producer, name))
}

pub(super) fn users(op: Op) -> Vec<Op> {
    op.results().into_iter().flat_map(Value::users).collect()
}

/// The only user of the op's result, if it has this op name and is in the same block.
pub(super) fn follower(op: Op, name: &str) -> Option<Op> {
    op.result().only_user().filter(|&user| is(user, name) && user.block() == op.block())
}

/// Whether the op changes nothing that DLFloat16 holds: an Identity, or a Cast between f32 and float16.
pub(crate) fn is_identity(op: Op) -> bool {
    let is_float = |value: Value| {
        matches!(value.ty().kind(), TypeKind::Tensor { element, .. }
            if matches!(Element::of(element), Some(Element::F32 | Element::F16)))
    };
    (is(op, "Cast") || is(op, "Identity")) && op.operands().into_iter().chain(op.results()).all(is_float)
}

/// The users of the op's results, with those of each identity in its place.
pub(super) fn real_users(op: Op) -> Vec<Op> {
    let (mut pending, mut found) = (users(op), Vec::new());
    while let Some(user) = pending.pop() {
        if is_identity(user) { pending.extend(users(user)) } else { found.push(user) }
    }
    found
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
