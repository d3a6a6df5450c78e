//! Keeps folding from removing a node whose run-time check the folded values rely on.
//!
//! An If with an excluded branch, or a Squeeze that is compiled for one of several ranks, is a *guard*. What
//! inference knows after it holds only in calls that pass its check.

use std::collections::HashSet;

use super::ranks::sources;
use crate::ffi::{Op, Value};
use crate::ir::Function;
use crate::ops::shape::possible_squeezed_ranks;
use crate::ops::{Arm, LEADING_ONES, Shapes};

/// The values that depend on a guard which would have no use if those in `folded` became constants.
pub(super) fn relying_on_lost_guards(
    function: Function,
    shapes: &Shapes,
    folded: &HashSet<Value>,
) -> HashSet<Value> {
    let mut guards: HashSet<Op> =
        function.op.descendants().into_iter().filter(|&op| is_guard(op, shapes)).collect();
    let (mut pending, mut needed) = (function.returned(), HashSet::new());
    while let Some(value) = pending.pop().filter(|_| !guards.is_empty()) {
        if let Some(op) = value.producer().filter(|&op| !folded.contains(&value) && needed.insert(op)) {
            guards.remove(&op);
            pending.extend(sources(op));
        }
    }

    let mut pending: Vec<Value> = guards.into_iter().flat_map(Op::results).collect();
    let mut relying = HashSet::new();
    while let Some(value) = pending.pop() {
        if relying.insert(value) {
            let receiver = |user: Op| user.parent().filter(|_| user.is_terminator()).unwrap_or(user);
            pending.extend(value.users().into_iter().map(receiver).flat_map(Op::results));
        }
    }
    relying
}

fn is_guard(op: Op, shapes: &Shapes) -> bool {
    if !op.name().starts_with("onnx.Squeeze") {
        return Arm::excluded_in(op).is_some();
    }
    let ranks = shapes.node(op).ok().and_then(|node| possible_squeezed_ranks(&node));
    op.attribute(LEADING_ONES).is_none() && ranks.is_some_and(|ranks| ranks.count() > 1)
}
