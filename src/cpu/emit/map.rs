//! The tasks of kernels that go through their result in order.

use super::lanes::Scope;
use super::transpose;
use crate::cpu::expr::{Counter, Expr};
use crate::cpu::kernel::{Edge, Map, Update};
use crate::ffi::Value;

/// `place` holds the outer counters, and then the numbers of the piece and of the square.
pub(super) fn task(mut scope: Scope<'_>, plan: &Map, place: &[Value]) {
    scope.bind_all(&plan.outer, place);
    along_inner(scope, plan, &place[plan.outer.len()..]);
}

/// For a scope in which the outer counters are bound.
pub(super) fn along_inner(mut scope: Scope<'_>, plan: &Map, piece_and_square: &[Value]) {
    let root = scope.frame.kernel.value;
    let Some(inner) = plan.inner else { return scope.compute_result() };
    scope.hoist(root, inner);
    let (b, length) = (scope.b, scope.size(&scope.graph.extents[inner]));
    let range = plan.piece.map_or([scope.size(0), length], |piece| {
        let start = b.mul(piece_and_square[0], b.i64(piece));
        [start, b.least(b.add(start, b.i64(piece)), length)]
    });
    scope.each_vector(inner, range, plan.lanes, &[], &|mut scope, _| {
        if let Some(&Expr::Reduce { value, .. }) = plan.kept.map(|kept| &scope.graph[kept]) {
            let kept = scope.load_result();
            scope.provide(value, kept);
        }
        match plan.across {
            Some((across, steps)) => {
                transpose::square(&scope, across, scope.b.mul(piece_and_square[1], scope.size(steps)))
            }
            None => unrolled(&mut scope, &plan.unrolled, plan.edge),
        }
        Vec::new()
    });
}

fn unrolled(scope: &mut Scope<'_>, counters: &[Counter], edge: Option<Edge>) {
    match (counters.split_first(), edge) {
        (Some((&counter, inner)), _) => scope.unroll(counter, &mut |scope| unrolled(scope, inner, edge)),
        (None, Some(Edge { is_inside, shared })) => {
            scope.value(shared);
            let is_inside = scope.value(is_inside);
            scope.b.only_if(is_inside, |b| scope.inside(b).compute_result());
        }
        (None, None) => scope.compute_result(),
    }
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
