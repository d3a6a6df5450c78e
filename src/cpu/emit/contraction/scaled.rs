//! Depth in blocks that each have their own scale, as quantized weights do.

use itertools::iproduct;

use super::{Task, TileAt};
use crate::cpu::emit::cursor::Cursor;
use crate::cpu::kernel::ScaledBlocks;
use crate::ffi::Value;

impl Task<'_> {
    /// Takes one tile through all blocks, each of which is a chunk. The sums of a block fill the registers,
    /// so the totals wait in memory throughout.
    pub(super) fn add_up_scaled(
        &self,
        cursor: &Cursor<'_>,
        at: &TileAt<'_>,
        scaled: &ScaledBlocks,
        [first, end]: [Value; 2],
    ) {
        let (b, graph, tile) = (cursor.b, cursor.graph, self.plan.tile);
        let zero = b.spread(b.number(graph.element(scaled.total), 0), Some(tile.lanes));
        (0..at.rows.len() as i64 * self.row_vectors)
            .for_each(|position| self.let_wait(&b, at.waiting, position, zero));
        let (zeros, steps) = (self.zeros(cursor, at), [b.i64(0), cursor.size(&graph.extents[self.run])]);
        b.for_loop([first, end, b.i64(1)], &[], |b, block, _| {
            let sums = self.settled(b, at, self.chunk(cursor.inside(b), at, block, steps, &zeros));
            let places = iproduct!(&at.rows, &self.panels, 0..tile.vectors);
            for ((position, sum), (row, panel, vector)) in (0..).zip(sums).zip(places) {
                let mut cursor = row.cursor.inside(b);
                cursor.bind_point(self.chunks, block);
                self.enter_columns(&mut cursor, panel.number, vector, 1);
                let strip = b.add(b.mul(panel.number, cursor.size(graph.points(self.chunks))), block);
                let index = b.add(b.mul(strip, b.i64(tile.columns())), b.i64(vector * tile.lanes));
                for &id in &scaled.packed {
                    let (element, start) = (graph.element(id), cursor.frame.buffers[graph.load(id).buffer]);
                    cursor.provide(id, self.load(&cursor, element, start, index, tile.lanes));
                }
                cursor.provide(self.plan.sum, sum);
                let so_far = self.waiting_sum(b, at.waiting, b.i64(position));
                self.let_wait(
                    b,
                    at.waiting,
                    position,
                    cursor.add_term(graph[scaled.total].operands()[0], so_far),
                );
            }
            Vec::new()
        });
    }
}
