//! The tasks of kernels that go through their result in order.

use super::cursor::Cursor;
use super::regions::Regions;
use super::transpose;
use crate::cpu::expr::Expr;
use crate::cpu::ids::Counter;
use crate::cpu::kernel::{Edge, Map, Update};
use crate::ffi::Value;

/// `place` is the task's in the grid.
pub(super) fn task(mut cursor: Cursor<'_>, plan: &Map, place: &[Value]) {
    let mut place = place.to_vec();
    plan.order_tasks(&mut place);
    cursor.bind_all(&plan.outer, &place);
    along_inner(cursor, plan, &place[plan.outer.len()..]);
}

/// For a cursor in which the outer counters are bound.
pub(super) fn along_inner(mut cursor: Cursor<'_>, plan: &Map, piece_and_square: &[Value]) {
    let root = cursor.frame.kernel.value;
    let Some(inner) = plan.inner else { return results(&mut cursor, plan) };
    cursor.hoist(root, inner);
    let (b, length) = (cursor.b, cursor.size(&cursor.graph.extents[inner]));
    let range = plan.piece.map_or([cursor.size(0), length], |piece| {
        let start = b.mul(piece_and_square[0], b.i64(piece));
        [start, b.least(b.add(start, b.i64(piece)), length)]
    });
    let regions =
        if plan.across.is_none() { Regions::new(&cursor, inner, plan.lanes) } else { Regions::default() };
    let body = |mut cursor: Cursor<'_>| {
        if let Some(&Expr::Reduce { value, .. }) = plan.kept.map(|kept| &cursor.graph[kept]) {
            let kept = cursor.load_result();
            cursor.provide(value, kept);
        }
        match plan.across {
            Some((across, steps)) => {
                transpose::square(&cursor, across, cursor.b.mul(piece_and_square[1], cursor.size(steps)))
            }
            None => results(&mut cursor, plan),
        }
    };
    cursor.each_vector(inner, range, plan.lanes, &[], &|cursor, _| {
        regions.dispatch(cursor, &body);
        Vec::new()
    });
}

/// Stores the results at the cursor, for each step of the loops that are written out.
fn results(cursor: &mut Cursor<'_>, plan: &Map) {
    let (Some(counter), Some((id, _))) = (plan.together, cursor.graph.reductions().next()) else {
        return unrolled(cursor, &plan.unrolled, plan.edge);
    };
    let mut sums = cursor.reduce(id, Some(counter)).into_iter();
    cursor.unroll(counter, &mut |cursor| {
        cursor.provide(id, sums.next().expect("each step has a sum"));
        cursor.compute_result();
    });
}

fn unrolled(cursor: &mut Cursor<'_>, counters: &[Counter], edge: Option<Edge>) {
    match (counters.split_first(), edge) {
        (Some((&counter, inner)), _) => cursor.unroll(counter, &mut |cursor| unrolled(cursor, inner, edge)),
        (None, Some(Edge { is_inside, shared })) => {
            cursor.value(shared);
            let is_inside = cursor.value(is_inside);
            cursor.b.only_if(is_inside, |b| cursor.inside(b).compute_result());
        }
        (None, None) => cursor.compute_result(),
    }
}

pub(super) fn update_task(mut cursor: Cursor<'_>, plan: &Update, place: &[Value]) {
    cursor.bind_all(&plan.outer, place);
    update(cursor, plan, &plan.counters);
}

/// Loops over `counters`. Nothing is hoisted, since a load may see what an earlier step stored.
fn update(mut cursor: Cursor<'_>, plan: &Update, counters: &[Counter]) {
    if let Some((&counter, inner)) = counters.split_first() {
        cursor.each(counter, &[], |cursor, _| {
            update(cursor, plan, inner);
            Vec::new()
        });
        return;
    }
    let value = cursor.value(cursor.frame.kernel.value);
    let Some(guard) = plan.guard.map(|guard| cursor.value(guard)) else {
        return cursor.store_result(value);
    };
    cursor.b.only_if(guard, |b| cursor.inside(b).store_result(value));
}
