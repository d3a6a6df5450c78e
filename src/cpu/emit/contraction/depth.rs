//! The loops that take a tile through the depth.

use super::{Task, TileAt};
use crate::cpu::dot::Dot;
use crate::cpu::emit::cursor::Cursor;
use crate::cpu::emit::dot;
use crate::ffi::Value;
use crate::ir::{Builder, CACHE_LINE_BYTES, Dim, Element, Opcode};

/// Runs of depth this short are written out in full, and longer ones two steps at a time.
const LONGEST_UNROLLED: i64 = 4;

/// A sum in f32 of many products rounds the later ones away. So a longer depth is added up in spans of
/// this many steps, each from zero.
const LONGEST_F32_SPAN: i64 = 4096;

impl Task<'_> {
    /// Takes one tile through a range of chunks, and lets its sums wait. Unless the range `is_first`, they
    /// are added to those that wait already.
    pub(super) fn add_up(&self, cursor: &Cursor<'_>, at: &TileAt<'_>, chunks: [Value; 2], is_first: Value) {
        let (b, graph) = (cursor.b, cursor.graph);
        let (element, length) = (graph.element(self.plan.sum), &graph.extents[self.run]);
        let zeros = self.zeros(cursor, at);
        let sums_over = |b: &Builder, [first, end]: [Value; 2], steps: [Value; 2]| {
            let sums = b.for_loop([first, end, b.i64(1)], &zeros, |b, chunk, sums| {
                self.chunk(cursor.inside(b), at, chunk, steps, sums)
            });
            self.settled(b, at, sums)
        };
        let put = |b: &Builder, sums: &[Value]| {
            (0..).zip(sums).for_each(|(position, &sum)| self.let_wait(b, at.waiting, position, sum));
        };
        let add = |b: &Builder, sums: &[Value]| {
            let opcode = if element.is_float() { Opcode::AddF } else { Opcode::AddI };
            let total =
                |(position, &sum)| b.binary(opcode, self.waiting_sum(b, at.waiting, b.i64(position)), sum);
            put(b, &(0..).zip(sums).map(total).collect::<Vec<_>>());
        };

        let chunk_count = self.plan.block_chunks.map_or_else(|| graph.points(self.chunks), Dim::from);
        let is_short = element != Element::F32 || (chunk_count * length).is_at_most(&LONGEST_F32_SPAN.into());
        let end = cursor.size(length);
        if is_short && self.plan.block_chunks.is_none() {
            return put(&b, &sums_over(&b, chunks, [b.i64(0), end]));
        }
        b.only_if(is_first, |b| put(b, &zeros[..at.rows.len() * self.row_vectors as usize]));
        if is_short {
            return add(&b, &sums_over(&b, chunks, [b.i64(0), end]));
        }
        let span = b.i64(LONGEST_F32_SPAN);
        let span_chunks = cursor.size(Dim::from(LONGEST_F32_SPAN).floor_div(length.greatest(1)).greatest(1));
        b.for_loop([chunks[0], chunks[1], span_chunks], &[], |b, first, _| {
            let chunks = [first, b.least(b.add(first, span_chunks), chunks[1])];
            b.for_loop([b.i64(0), end, span], &[], |b, start, _| {
                add(b, &sums_over(b, chunks, [start, b.least(b.add(start, span), end)]));
                Vec::new()
            })
        });
    }

    /// What a tile's sums start from, row by row. See `Dot::shifts_left` for the further row.
    pub(super) fn zeros(&self, cursor: &Cursor<'_>, at: &TileAt<'_>) -> Vec<Value> {
        let (b, rows) = (cursor.b, at.rows.len() + usize::from(self.plan.dot.is_some_and(Dot::shifts_left)));
        let zero = b.spread(b.number(cursor.graph.element(self.plan.sum), 0), Some(self.plan.tile.lanes));
        vec![zero; rows * self.row_vectors as usize]
    }

    /// Takes any further row of sums off the others.
    pub(super) fn settled(&self, b: &Builder, at: &TileAt<'_>, mut sums: Vec<Value>) -> Vec<Value> {
        let further = sums.split_off(at.rows.len() * self.row_vectors as usize);
        sums.iter_mut().zip(further.iter().cycle()).for_each(|(sum, &excess)| *sum = b.sub(*sum, excess));
        sums
    }

    /// Adds a range of the steps of one chunk to `sums`.
    pub(super) fn chunk(
        &self,
        mut cursor: Cursor<'_>,
        at: &TileAt<'_>,
        chunk: Value,
        [start, end]: [Value; 2],
        sums: &[Value],
    ) -> Vec<Value> {
        let (b, group, length) = (cursor.b, Dot::group(self.plan.dot), &cursor.graph.extents[self.run]);
        cursor.bind_point(self.chunks, chunk);
        let (first_step, at_once) =
            (b.mul(chunk, cursor.size(length)), self.steps_at_once(&cursor, at.rows.len()));
        let step_bytes =
            self.plan.tile.columns() * group * cursor.graph.element(self.plan.right.load).bytes() as i64;
        let steps_per_line = (CACHE_LINE_BYTES / step_bytes).max(1);
        let step = |b: &Builder, index: Value, prefetches: bool, sums: Vec<Value>| {
            let (mut cursor, depth) = (cursor.inside(b), b.add(first_step, index));
            // With several streams, the CPU's own prefetcher does better than any hint.
            if prefetches && self.plan.streams == 1 {
                b.prefetch(b.offset(at.ahead, b.ty(Element::I8), b.mul(depth, at.ahead_step)));
            }
            cursor.bind(self.run, index);
            self.step(cursor, at, depth, sums)
        };
        let steps = |b: &Builder, first: Value, sums: Vec<Value>| {
            (0..at_once)
                .fold(sums, |sums, n| step(b, b.add(first, b.i64(n * group)), n % steps_per_line == 0, sums))
        };
        let pass = |b: &Builder, first: Value, sums: &[Value]| {
            let Some(dot) = self.narrow_dot() else { return steps(b, first, sums.to_vec()) };
            let zeros = vec![dot::narrow_zero(b, sums[0]); sums.len()];
            // If the steps of several rows are written out, LLVM reorders them by row, and spills the weights.
            let narrow = match at.rows.len() == 1 {
                true => steps(b, first, zeros),
                false => b.for_loop(
                    [first, b.add(first, b.i64(at_once * group)), b.i64(group)],
                    &zeros,
                    |b, index, sums| step(b, index, true, sums.to_vec()),
                ),
            };
            narrow
                .into_iter()
                .zip(sums)
                .map(|(narrow, &sum)| dot::add_narrow_sum(b, dot, narrow, sum))
                .collect()
        };
        if length.is(at_once * group) {
            return pass(&b, b.i64(0), sums);
        }
        b.for_loop([start, end, b.i64(at_once * group)], sums, pass)
    }

    /// How many steps are written out in the body of a chunk's loop.
    fn steps_at_once(&self, cursor: &Cursor<'_>, rows: usize) -> i64 {
        let Some(length) = cursor.graph.extents[self.run].fixed().filter(|&length| length > 0) else {
            return 1;
        };
        let steps = length / Dot::group(self.plan.dot);
        let most = match self.narrow_dot() {
            Some(dot) => LONGEST_UNROLLED.min(dot.room / self.plan.fields(cursor.graph)),
            // Such a step needs every register.
            None if rows > 1 && self.plan.field.is_some() => 1,
            None if steps <= LONGEST_UNROLLED => steps,
            None => 2,
        };
        (1..=most).rfind(|at_once| steps % at_once == 0).unwrap_or(1)
    }

    fn narrow_dot(&self) -> Option<Dot> {
        self.plan.dot.filter(|dot| dot.has_narrow_sums())
    }
}
