//! Maps whose sources run along another axis than their result. Gathering each lane would be slow,
//! so squares are loaded along the source's axis and turned in registers.

use super::cursor::Cursor;
use super::numbers::stored_as;
use crate::cpu::ids::{Counter, ExprId};
use crate::ffi::Value;
use crate::ir::Builder;

/// Computes one vector along the cursor's lanes for each of as many steps of `across` from `first`.
pub(super) fn square(cursor: &Cursor<'_>, across: Counter, first: Value) {
    let (b, graph) = (cursor.b, cursor.graph);
    let Some(lanes) = cursor.lanes else {
        // A scalar loop's square is one element.
        let mut cursor = cursor.clone();
        cursor.bind(across, first);
        return cursor.compute_result();
    };
    let (start, end) = (cursor.counter(lanes.counter), cursor.size(&graph.extents[across]));
    let turn = |id: ExprId| {
        let (element, load) = (graph.element(id), graph.load(id));
        let is_whole = graph.extents[across].fixed().is_some_and(|extent| extent % lanes.count == 0);
        let last = cursor.size(&graph.extents[lanes.counter] - 1);
        let line = |step: i64| {
            let (mut line, position) = (cursor.clone(), b.add(start, b.i64(step)));
            line.bind(lanes.counter, lanes.mask.map_or(position, |_| b.least(position, last)));
            line.enter_lanes(across, first, lanes.count, (!is_whole).then_some(end));
            line.load(id, load)
        };
        let ty = b.ty(stored_as(element)).vector(lanes.count);
        let (turned, bytes) = (cursor.frame.prologue.stack(ty, lanes.count), element.bytes());
        for (step, line) in (0..).zip(transpose(&b, (0..lanes.count).map(line).collect())) {
            b.store(line, b.offset(turned, ty, b.i64(step)), bytes);
        }
        (id, turned, ty, bytes)
    };
    let turned: Vec<_> =
        graph.ids().filter(|&id| graph.is_transposed(id, across, lanes.counter)).map(turn).collect();
    let count = b.least(b.sub(end, first), b.i64(lanes.count));
    b.for_loop([b.i64(0), count, b.i64(1)], &[], |b, step, _| {
        let mut cursor = cursor.inside(b);
        cursor.bind(across, b.add(first, step));
        for &(id, lines, ty, bytes) in &turned {
            cursor.provide(id, b.load(b.offset(lines, ty, step), ty, bytes));
        }
        cursor.compute_result();
        Vec::new()
    });
}

/// Each round swaps the corners of blocks half as large as the last.
fn transpose(b: &Builder, mut lines: Vec<Value>) -> Vec<Value> {
    let count = lines.len();
    for block in (0..count.ilog2()).map(|round| 1 << round) {
        for upper in (0..count).filter(|line| line & block == 0) {
            let pick = |shift: usize| {
                let lane =
                    |lane: usize| if lane & block == 0 { lane + shift } else { count + lane - block + shift };
                b.shuffle(
                    lines[upper],
                    lines[upper + block],
                    &(0..count).map(|n| lane(n) as i64).collect::<Vec<_>>(),
                )
            };
            (lines[upper], lines[upper + block]) = (pick(0), pick(block));
        }
    }
    lines
}
