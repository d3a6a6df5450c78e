//! The tasks of kernels that go through their result in order.

use super::lanes::Scope;
use crate::cpu::expr::{Counter, Expr};
use crate::cpu::kernel::{Map, Update};
use crate::ffi::Value;
use crate::ir::Opcode;

/// `place` holds the outer counters, and then the number of the piece.
pub(super) fn task(mut scope: Scope<'_>, plan: &Map, place: &[Value]) {
    let root = scope.frame.kernel.value;
    scope.bind_all(&plan.outer, place);
    let Some(inner) = plan.inner else {
        let value = scope.value(root);
        return scope.store_result(value, None);
    };
    scope.hoist(root, inner);
    let (b, length) = (scope.b, scope.size(&scope.graph.extents[inner]));
    let range = plan.piece.map_or([scope.size(0), length], |piece| {
        let start = b.mul(place[plan.outer.len()], b.i64(piece));
        [start, b.binary(Opcode::MinS, b.add(start, b.i64(piece)), length)]
    });
    scope.each_vector(inner, range, scope.frame.target.lanes, &[], &|mut scope, _| {
        if let Some(&Expr::Reduce { value, .. }) = plan.kept.map(|kept| &scope.graph[kept]) {
            let kept = scope.load_result();
            scope.provide(value, kept);
        }
        let value = scope.value(root);
        scope.store_result(value, None);
        Vec::new()
    });
}

/// Loops over `counters`. Nothing is hoisted, since a load may see what an earlier step stored.
pub(super) fn update(mut scope: Scope<'_>, plan: &Update, counters: &[Counter]) {
    if let Some((&counter, inner)) = counters.split_first() {
        scope.each(counter, &[], |scope, _| {
            update(scope, plan, inner);
            Vec::new()
        });
        return;
    }
    let value = scope.value(scope.frame.kernel.value);
    let Some(guard) = plan.guard.map(|guard| scope.value(guard)) else {
        return scope.store_result(value, plan.indirect);
    };
    scope.b.only_if(guard, |b| scope.inside(b).store_result(value, plan.indirect));
}
