//! Maps that reduce each row before they go through it, as Softmax and LayerNorm do.
//!
//! The steps for one row each wait for the last. So a few rows go through each step together, which
//! gives the CPU independent work.

use super::cursor::Cursor;
use super::map;
use crate::cpu::ids::{Counter, ExprId};
use crate::cpu::kernel::Map;
use crate::ffi::Value;
use crate::ir::Dim;

const MOST_ROWS: i64 = 8;
/// The rows of a batch hold about this many elements, and so stay in the first-level cache.
const BATCH_ELEMENTS: i64 = 2048;

/// Does the tasks for a range of the outer counter `row`. `place` holds the other counters.
pub(super) fn tasks(
    cursor: &Cursor<'_>,
    plan: &Map,
    place: &[Value],
    row: Counter,
    [first, end]: [Value; 2],
) {
    let graph = cursor.graph;
    let length = plan.inner.map_or(Dim::ONE, |inner| graph.extents[inner].greatest(1));
    let batch = cursor.size(Dim::from(BATCH_ELEMENTS).floor_div(length).clamped(1, MOST_ROWS));
    let room = |id: ExprId| (id, cursor.frame.prologue.stack(cursor.b.ty(graph.element(id)), MOST_ROWS));
    let reductions: Vec<_> = graph.reductions().map(|(id, _)| room(id)).collect();
    cursor.b.for_loop([first, end, batch], &[], |b, start, _| {
        let count = b.least(batch, b.sub(end, start));
        for step in 0..=reductions.len() {
            b.for_loop([b.i64(0), count, b.i64(1)], &[], |b, past, _| {
                let mut cursor = cursor.inside(b);
                cursor.bind_all(&plan.outer, place);
                cursor.bind(row, b.add(start, past));
                let place_of =
                    |&(id, room): &(ExprId, Value)| (id, b.offset(room, b.ty(graph.element(id)), past));
                for (id, address) in reductions[..step].iter().map(place_of) {
                    cursor.provide(id, b.load(address, b.ty(graph.element(id)), graph.element(id).bytes()));
                }
                match reductions.get(step).map(place_of) {
                    Some((id, address)) => b.store(cursor.value(id), address, graph.element(id).bytes()),
                    None => map::along_inner(cursor, plan, &[]),
                }
                Vec::new()
            });
        }
        Vec::new()
    });
}
