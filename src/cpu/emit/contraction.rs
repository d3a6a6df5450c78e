//! The task of a contraction: one panel of the right operand against one block of rows.

use super::cursor::Cursor;
use super::{dot, numbers};
use crate::cpu::expr::{Affine, Expr};
use crate::cpu::ids::Counter;
use crate::cpu::kernel::{Contraction, Operand};
use crate::cpu::target::Dot;
use crate::ffi::{Type, Value};
use crate::ir::{Builder, CACHE_LINE_BYTES, Comparison, Dim, Element, Opcode};

/// Runs of depth this short are written out in full, and longer ones two steps at a time.
const LONGEST_UNROLLED: i64 = 4;

/// A sum in f32 of many products rounds the later ones away. So a longer depth is added up in spans of
/// this many steps, each from zero.
const LONGEST_F32_SPAN: i64 = 4096;

/// `place` holds the outer counters, and then the numbers of the block and of the panel.
pub(super) fn task(mut cursor: Cursor<'_>, plan: &Contraction, place: &[Value]) {
    cursor.bind_all(&plan.outer, place);
    let (b, graph, tile) = (cursor.b, cursor.graph, plan.tile);
    let (block, panel) = (place[plan.outer.len()], place[plan.outer.len() + 1]);
    let (right, first_row) = (plan.right.load_in(graph), b.mul(block, b.i64(plan.block_rows)));
    let panel_start = b.mul(panel, cursor.size(graph.points(&plan.depth) * tile.columns()));
    let panel_start = b.add(cursor.first_index(&right.address), panel_start);
    let (&run, chunks) = plan.depth.split_last().expect("a contraction has depth");
    let sum_type = b.ty(graph.element(plan.sum)).vector(tile.lanes);
    let waiting_rows = if plan.block_chunks.is_some() { plan.block_rows } else { tile.rows };
    let task = Task {
        plan,
        run,
        chunks,
        sum_type,
        sum_bytes: tile.lanes as usize * graph.element(plan.sum).bytes(),
        sums: cursor.frame.prologue.stack(sum_type, waiting_rows * tile.vectors),
        first_row,
        end_row: b.least(b.add(first_row, b.i64(plan.block_rows)), cursor.size(graph.points(&plan.rows))),
        first_column: b.mul(panel, b.i64(tile.columns())),
        panel: cursor.address(right.buffer, graph.element(plan.right.load), panel_start),
    };
    let chunk_count = cursor.size(graph.points(chunks));
    let Some(block_chunks) = plan.block_chunks.map(|count| b.i64(count)) else {
        return task.tiles(&cursor, [b.i64(0), chunk_count]);
    };
    b.for_loop([b.i64(0), chunk_count, block_chunks], &[], |b, first, _| {
        task.tiles(&cursor.inside(b), [first, b.least(b.add(first, block_chunks), chunk_count)]);
        Vec::new()
    });
}

struct Task<'p> {
    plan: &'p Contraction,
    /// The innermost counter of depth, and the others.
    run: Counter,
    chunks: &'p [Counter],
    sum_type: Type,
    sum_bytes: usize,
    /// Where sums wait for the next block of depth, or for the rest of the kernel's arithmetic.
    sums: Value,
    first_row: Value,
    end_row: Value,
    first_column: Value,
    panel: Value,
}

/// Where one tile reads.
struct Streams {
    rows: Vec<Value>,
    /// The address to prefetch at step 0 of the depth, and the bytes from each step to the next.
    ahead: Value,
    ahead_step: Value,
}

impl Task<'_> {
    /// Takes every tile of the block through a range of chunks.
    fn tiles(&self, cursor: &Cursor<'_>, chunks: [Value; 2]) {
        let (b, tile) = (cursor.b, self.plan.tile);
        let is_first = b.compare(chunks[0], Comparison::Equal, b.i64(0));
        let is_last = b.compare(chunks[1], Comparison::Equal, cursor.size(cursor.graph.points(self.chunks)));
        let row_count = b.sub(self.end_row, self.first_row);
        let tile_count = b.binary(Opcode::DivU, b.add(row_count, b.i64(tile.rows - 1)), b.i64(tile.rows));
        let step_bytes = b.i64(tile.columns() * cursor.graph.element(self.plan.right.load).bytes() as i64);
        let share = b.binary(Opcode::DivU, b.add(step_bytes, b.sub(tile_count, b.i64(1))), tile_count);
        let ahead_step = b.least(share, b.i64(CACHE_LINE_BYTES / Dot::group(self.plan.dot)));
        let [first_step, end_step] =
            chunks.map(|chunk| b.mul(chunk, cursor.size(&cursor.graph.extents[self.run])));

        b.for_loop([b.i64(0), tile_count, b.i64(1)], &[], |b, number, _| {
            let (cursor, past) = (cursor.inside(b), b.mul(number, b.i64(tile.rows)));
            let row = b.add(self.first_row, past);
            // The weights that follow these are fetched meanwhile, a share by each tile.
            let share_start = b.sub(b.mul(number, b.sub(end_step, first_step)), first_step);
            let ahead = b.add(b.mul(end_step, step_bytes), b.mul(share_start, ahead_step));
            let ahead = b.offset(self.panel, b.ty(Element::I8), ahead);
            let waiting =
                if self.plan.block_chunks.is_some() { b.mul(past, b.i64(tile.vectors)) } else { b.i64(0) };
            let waiting = b.offset(self.sums, self.sum_type, waiting);

            let add_up = |b: &Builder, height: i64| {
                let cursor = cursor.inside(b);
                let streams = Streams { rows: self.row_addresses(&cursor, row, height), ahead, ahead_step };
                self.add_up(&cursor, &streams, chunks, waiting, is_first);
                Vec::new()
            };
            match self.plan.short_rows {
                Some(short) => {
                    let is_short = b.compare(b.sub(self.end_row, row), Comparison::LessOrEqual, b.i64(short));
                    b.branch(is_short, |b, taken| add_up(b, if taken { short } else { tile.rows }))
                }
                None => add_up(b, tile.rows),
            };
            b.only_if(is_last, |b| self.finish(cursor.inside(b), row, waiting));
            Vec::new()
        });
    }

    fn waiting_sum(&self, b: &Builder, waiting: Value, position: Value) -> Value {
        b.load(b.offset(waiting, self.sum_type, position), self.sum_type, self.sum_bytes)
    }

    /// Rows past the block's end repeat its last, and their sums are dropped.
    fn row_addresses(&self, cursor: &Cursor<'_>, first: Value, height: i64) -> Vec<Value> {
        let (b, plan) = (cursor.b, self.plan);
        let (left, last) = (plan.left.load_in(cursor.graph), b.sub(self.end_row, b.i64(1)));
        let is_whole = cursor.graph.points(&plan.rows).fixed().is_some_and(|rows| rows % plan.tile.rows == 0);
        let mut start = left.address.clone();
        start.steps.retain(|counter, _| !plan.depth.contains(counter));
        let address = |past: i64| {
            let (mut cursor, row) = (cursor.clone(), b.add(first, b.i64(past)));
            cursor.bind_point(&plan.rows, if is_whole { row } else { b.least(row, last) });
            cursor.address(left.buffer, cursor.graph.element(plan.left.load), cursor.first_index(&start))
        };
        (0..height).map(address).collect()
    }

    /// Takes one tile through a range of chunks, and leaves its sums at `waiting`. Unless the range
    /// `is_first`, they are added to those that are there.
    fn add_up(
        &self,
        cursor: &Cursor<'_>,
        streams: &Streams,
        chunks: [Value; 2],
        waiting: Value,
        is_first: Value,
    ) {
        let (b, graph, tile) = (cursor.b, cursor.graph, self.plan.tile);
        let (element, length) = (graph.element(self.plan.sum), &graph.extents[self.run]);
        let zero = b.spread(b.number(element, 0), Some(tile.lanes));
        let zeros = vec![zero; streams.rows.len() * tile.vectors as usize];
        let sums_over = |b: &Builder, [first, end]: [Value; 2], steps: [Value; 2]| {
            b.for_loop([first, end, b.i64(1)], &zeros, |b, chunk, sums| {
                self.chunk(cursor.inside(b), streams, chunk, steps, sums)
            })
        };
        let put = |b: &Builder, sums: &[Value]| {
            for (position, &sum) in (0..).zip(sums) {
                b.store(sum, b.offset(waiting, self.sum_type, b.i64(position)), self.sum_bytes);
            }
        };
        let add = |b: &Builder, sums: &[Value]| {
            let opcode = if element.is_float() { Opcode::AddF } else { Opcode::AddI };
            let total =
                |(position, &sum)| b.binary(opcode, self.waiting_sum(b, waiting, b.i64(position)), sum);
            put(b, &(0..).zip(sums).map(total).collect::<Vec<_>>());
        };

        let chunk_count = self.plan.block_chunks.map_or_else(|| graph.points(self.chunks), Dim::from);
        let is_short = element != Element::F32 || (chunk_count * length).is_at_most(&LONGEST_F32_SPAN.into());
        let end = cursor.size(length);
        if is_short && self.plan.block_chunks.is_none() {
            return put(&b, &sums_over(&b, chunks, [b.i64(0), end]));
        }
        b.only_if(is_first, |b| put(b, &zeros));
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

    /// Adds a range of the steps of one chunk to `sums`.
    fn chunk(
        &self,
        mut cursor: Cursor<'_>,
        streams: &Streams,
        chunk: Value,
        [start, end]: [Value; 2],
        sums: &[Value],
    ) -> Vec<Value> {
        let (b, group, length) = (cursor.b, Dot::group(self.plan.dot), &cursor.graph.extents[self.run]);
        cursor.bind_point(self.chunks, chunk);
        let left = &self.plan.left.load_in(cursor.graph).address;
        let within_row = Affine::sum_of(self.plan.depth.iter().map(|&counter| (counter, left.step(counter))));
        let first_step = b.mul(chunk, cursor.size(length));
        let step = |b: &Builder, index: Value, sums: &[Value]| {
            let mut cursor = cursor.inside(b);
            cursor.bind(self.run, index);
            self.step(&cursor, streams, cursor.first_index(&within_row), b.add(first_step, index), sums)
        };
        let steps = length.fixed().map(|length| length / group);
        let is_even = |steps: &i64| steps % 2 == 0;
        let unrolled = steps.filter(|steps| (1..=LONGEST_UNROLLED).contains(steps));
        let at_once = unrolled.or(steps.filter(is_even).map(|_| 2)).unwrap_or(1);
        b.for_loop([start, end, b.i64(at_once * group)], sums, |b, first, sums| {
            (0..at_once).fold(sums.to_vec(), |sums, n| step(b, b.add(first, b.i64(n * group)), &sums))
        })
    }

    /// Adds one product, or one group of them, to each sum.
    fn step(
        &self,
        cursor: &Cursor<'_>,
        streams: &Streams,
        within_row: Value,
        depth: Value,
        sums: &[Value],
    ) -> Vec<Value> {
        let (b, Contraction { left, right, tile, dot, .. }) = (cursor.b, self.plan);
        let start = b.mul(depth, b.i64(tile.columns()));
        let column = |vector: i64| {
            let index = b.add(start, b.i64(vector * tile.lanes * Dot::group(*dot)));
            self.factor(cursor, *right, self.panel, index, Some(tile.lanes))
        };
        let columns: Vec<_> = (0..tile.vectors).map(column).collect();
        b.prefetch(b.offset(streams.ahead, b.ty(Element::I8), b.mul(depth, streams.ahead_step)));
        let mut next = Vec::new();
        for (&row, sums) in streams.rows.iter().zip(sums.chunks(columns.len())) {
            let repeated = self.factor(cursor, *left, row, within_row, None);
            next.extend(
                sums.iter()
                    .zip(&columns)
                    .map(|(&sum, column)| self.multiply_add(cursor, &repeated, column, sum)),
            );
        }
        next
    }

    /// Loads `lanes` of an operand, or one to repeat, in the parts that `multiply_add` takes.
    fn factor(
        &self,
        cursor: &Cursor<'_>,
        operand: Operand,
        start: Value,
        index: Value,
        lanes: Option<i64>,
    ) -> Vec<Value> {
        let (b, graph, element) = (cursor.b, cursor.graph, cursor.graph.element(operand.load));
        let address = b.offset(start, b.ty(numbers::stored_as(element)), index);
        let lane = b.ty(self.plan.dot.map_or(numbers::stored_as(element), |_| Element::I32));
        let loaded = b.load(address, lanes.map_or(lane, |lanes| lane.vector(lanes)), element.bytes());
        let loaded = b.spread(loaded, Some(self.plan.tile.lanes));
        match (&graph[operand.factor], self.plan.dot) {
            (&Expr::Apply(widening, _), Some(dot)) => dot::unpack(&b, dot, loaded, widening),
            (&Expr::Apply(widening, _), None) => {
                vec![numbers::apply(
                    &b,
                    cursor.frame.target,
                    widening,
                    &[loaded],
                    element,
                    graph.element(operand.factor),
                )]
            }
            _ => vec![loaded],
        }
    }

    fn multiply_add(&self, cursor: &Cursor<'_>, left: &[Value], right: &[Value], sum: Value) -> Value {
        let b = cursor.b;
        match self.plan.dot {
            Some(dot) => dot::multiply_add(&b, dot, left, right, sum),
            None if cursor.graph.element(self.plan.sum).is_float() => {
                numbers::multiply_add(&b, cursor.frame.target, left[0], right[0], sum)
            }
            None => b.add(sum, b.mul(left[0], right[0])),
        }
    }

    /// Does the rest of the kernel's arithmetic on a tile's sums, and stores the results.
    fn finish(&self, cursor: Cursor<'_>, first_row: Value, waiting: Value) {
        let (b, plan, tile) = (cursor.b, self.plan, self.plan.tile);
        let columns = &cursor.graph.extents[plan.column];
        let end =
            columns.fixed().is_none_or(|columns| columns % tile.columns() != 0).then(|| cursor.size(columns));
        let row_count = b.least(b.i64(tile.rows), b.sub(self.end_row, first_row));
        b.for_loop([b.i64(0), row_count, b.i64(1)], &[], |b, past, _| {
            let mut row = cursor.inside(b);
            row.bind_point(&plan.rows, b.add(first_row, past));
            for vector in 0..tile.vectors {
                let sum =
                    self.waiting_sum(b, waiting, b.add(b.mul(past, b.i64(tile.vectors)), b.i64(vector)));
                row.enter_lanes(
                    plan.column,
                    b.add(self.first_column, b.i64(vector * tile.lanes)),
                    tile.lanes,
                    end,
                );
                row.provide(plan.sum, sum);
                row.compute_result();
            }
            Vec::new()
        });
    }
}
