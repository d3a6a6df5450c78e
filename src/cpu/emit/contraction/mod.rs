//! The task of a contraction: one panel of the right operand, or a few, against one block of rows.

mod depth;
mod scaled;
mod step;

use super::cursor::{Cursor, Lanes};
use crate::cpu::dot::Dot;
use crate::cpu::ids::Counter;
use crate::cpu::kernel::Contraction;
use crate::ffi::{Type, Value};
use crate::ir::{Builder, CACHE_LINE_BYTES, Comparison, Element, Opcode};

/// `place` holds the outer counters, and then the numbers of the block and of the first panel.
pub(super) fn task(mut cursor: Cursor<'_>, plan: &Contraction, place: &[Value]) {
    cursor.bind_all(&plan.outer, place);
    let (b, graph, tile) = (cursor.b, cursor.graph, plan.tile);
    let (block, first_panel) = (place[plan.outer.len()], place[plan.outer.len() + 1]);
    let (right, first_row) = (plan.right.load_in(graph), b.mul(block, b.i64(plan.block_rows)));
    let panel = |stream: i64| {
        // A stream that has ended repeats the last panel, and its sums are dropped.
        let later = || {
            let number = b.add(first_panel, cursor.size(plan.stream_length(graph) * stream));
            b.least(number, cursor.size(plan.panels(graph) - 1))
        };
        let number = if stream == 0 { first_panel } else { later() };
        let start = b.mul(number, cursor.size(graph.points(&plan.depth) * tile.columns()));
        let start = b.add(cursor.first_index(&right.address), start);
        Panel { number, start: cursor.address(right.buffer, graph.element(plan.right.load), start) }
    };
    let (&run, chunks) = plan.depth.split_last().expect("a contraction has depth");
    let total = graph.element(plan.total());
    let (total_type, row_vectors) = (b.ty(total).vector(tile.lanes), tile.vectors * plan.streams);
    let waiting_rows = if plan.block_chunks.is_some() { plan.block_rows } else { tile.rows };
    let task = Task {
        plan,
        run,
        chunks,
        row_vectors,
        total_type,
        total_bytes: tile.lanes as usize * total.bytes(),
        totals: cursor.frame.prologue.stack(total_type, waiting_rows * row_vectors),
        first_row,
        end_row: b.least(b.add(first_row, b.i64(plan.block_rows)), cursor.size(graph.points(&plan.rows))),
        panels: (0..plan.streams).map(panel).collect(),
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
    /// How many vectors of sums each row has, in all panels.
    row_vectors: i64,
    total_type: Type,
    total_bytes: usize,
    /// Where sums wait for the next block of depth, or for the rest of the kernel's arithmetic.
    totals: Value,
    first_row: Value,
    end_row: Value,
    panels: Vec<Panel>,
}

struct Panel {
    number: Value,
    start: Value,
}

/// What one tile reads, and where its sums wait.
struct TileAt<'f> {
    rows: Vec<Row<'f>>,
    waiting: Value,
    /// The address to prefetch at step 0 of the depth, and the bytes from each step to the next.
    ahead: Value,
    ahead_step: Value,
}

struct Row<'f> {
    /// Has the row's counters bound.
    cursor: Cursor<'f>,
    left: Value,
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
            let ahead = b.offset(self.panels[0].start, b.ty(Element::I8), ahead);
            let waiting = if self.plan.block_chunks.is_some() {
                b.mul(past, b.i64(self.row_vectors))
            } else {
                b.i64(0)
            };
            let waiting = b.offset(self.totals, self.total_type, waiting);

            let add_up = |b: &Builder, height: i64| {
                let cursor = cursor.inside(b);
                let at = TileAt { rows: self.rows(&cursor, row, height), waiting, ahead, ahead_step };
                match &self.plan.scaled {
                    Some(scaled) => self.add_up_scaled(&cursor, &at, scaled, chunks),
                    None => self.add_up(&cursor, &at, chunks, is_first),
                }
                Vec::new()
            };
            match self.plan.short_rows {
                Some(short) => {
                    let is_short = b.compare(b.sub(self.end_row, row), Comparison::LessOrEqual, b.i64(short));
                    b.branch(is_short, |b, taken| add_up(b, if taken { short } else { tile.rows }))
                }
                None => add_up(b, tile.rows),
            };
            b.only_if(is_last, |b| self.finish(&cursor.inside(b), row, waiting));
            Vec::new()
        });
    }

    fn waiting_sum(&self, b: &Builder, waiting: Value, position: Value) -> Value {
        b.load(b.offset(waiting, self.total_type, position), self.total_type, self.total_bytes)
    }

    fn let_wait(&self, b: &Builder, waiting: Value, position: i64, sum: Value) {
        b.store(sum, b.offset(waiting, self.total_type, b.i64(position)), self.total_bytes);
    }

    /// Rows past the block's end repeat its last, and their sums are dropped.
    fn rows<'f>(&self, cursor: &Cursor<'f>, first: Value, height: i64) -> Vec<Row<'f>> {
        let (b, plan) = (cursor.b, self.plan);
        let (left, last) = (plan.left.load_in(cursor.graph), b.sub(self.end_row, b.i64(1)));
        let is_whole = cursor.graph.points(&plan.rows).fixed().is_some_and(|rows| rows % plan.tile.rows == 0);
        let mut start = left.address.clone();
        start.steps.retain(|counter, _| !plan.depth.contains(counter) && Some(*counter) != plan.field);
        let row = |past: i64| {
            let (mut cursor, row) = (cursor.clone(), b.add(first, b.i64(past)));
            cursor.bind_point(&plan.rows, if is_whole { row } else { b.least(row, last) });
            let element = cursor.graph.element(plan.left.load);
            Row { left: cursor.address(left.buffer, element, cursor.first_index(&start)), cursor }
        };
        (0..height).map(row).collect()
    }

    /// Puts the columns of `count` of a panel's vectors in the cursor's lanes.
    fn enter_columns(&self, cursor: &mut Cursor<'_>, panel: Value, vector: i64, count: i64) {
        let (b, tile, columns) = (cursor.b, self.plan.tile, &cursor.graph.extents[self.plan.column]);
        let end =
            columns.fixed().is_none_or(|columns| columns % tile.columns() != 0).then(|| cursor.size(columns));
        let first = b.add(b.mul(panel, b.i64(tile.columns())), b.i64(vector * tile.lanes));
        cursor.enter_lanes(self.plan.column, first, count * tile.lanes, end);
        let is_aligned = tile.vectors % count == 0 && vector % count == 0;
        cursor.lanes = cursor.lanes.map(|lanes| Lanes { is_aligned, ..lanes });
    }

    /// Does the rest of the kernel's arithmetic on a tile's sums, and stores the results.
    fn finish(&self, cursor: &Cursor<'_>, first_row: Value, waiting: Value) {
        let (b, plan, first_panel) = (cursor.b, self.plan, self.panels[0].number);
        if plan.streams == 1 {
            return self.finish_panel(cursor, first_row, first_panel, waiting);
        }
        let [end, apart] =
            [plan.panels(cursor.graph), plan.stream_length(cursor.graph)].map(|n| cursor.size(n));
        b.for_loop([first_panel, end, apart], &[waiting], |b, panel, waiting| {
            self.finish_panel(&cursor.inside(b), first_row, panel, waiting[0]);
            vec![b.offset(waiting[0], self.total_type, b.i64(plan.tile.vectors))]
        });
    }

    fn finish_panel(&self, cursor: &Cursor<'_>, first_row: Value, panel: Value, waiting: Value) {
        let (b, plan, tile) = (cursor.b, self.plan, self.plan.tile);
        let row_count = b.least(b.i64(tile.rows), b.sub(self.end_row, first_row));
        // Without instructions that store truncated lanes, results are narrowed faster in twos or fours.
        let is_narrowed = cursor.graph.element(cursor.frame.kernel.value).bits() == 8;
        let is_joined = is_narrowed && !cursor.frame.target.has_truncating_stores;
        let at_once = if is_joined { 1 << tile.vectors.trailing_zeros().min(2) } else { 1 };
        let sums_type = b.ty(cursor.graph.element(plan.total())).vector(at_once * tile.lanes);
        b.for_loop([b.i64(0), row_count, b.i64(1)], &[], |b, past, _| {
            let mut row = cursor.inside(b);
            row.bind_point(&plan.rows, b.add(first_row, past));
            for vector in (0..tile.vectors).step_by(at_once as usize) {
                let position = b.add(b.mul(past, b.i64(self.row_vectors)), b.i64(vector));
                let sums = b.load(b.offset(waiting, self.total_type, position), sums_type, self.total_bytes);
                self.enter_columns(&mut row, panel, vector, at_once);
                row.provide(plan.total(), sums);
                row.compute_result();
            }
            Vec::new()
        });
    }
}
