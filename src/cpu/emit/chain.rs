//! The task of a chain: one block of rows through each kernel in turn.

use super::cursor::Cursor;
use super::frame::Frame;
use super::numbers::stored_as;
use crate::cpu::kernel::{Arrangement, Chain};
use crate::ffi::Value;

/// `place` holds the numbers of the matrix and of the block. All tasks of one call pass their rows
/// through the room of the first, `first_task`, which no other thread has and which stays cached.
pub(super) fn task(cursor: &Cursor<'_>, chain: &Chain, place: &[Value], first_task: Value) {
    let (b, frame, block_rows) = (cursor.b, cursor.frame, cursor.size(chain.block_rows));
    let (rows, past) = (cursor.size(&chain.rows), b.mul(place[1], block_rows));
    let matrix_start = b.mul(place[0], rows);
    let row_range = [past, b.least(b.add(past, block_rows), rows)].map(|row| b.add(matrix_start, row));
    let shift = b.mul(b.sub(b.mul(first_task, block_rows), row_range[0]), cursor.size(&chain.width));
    let mut buffers = frame.buffers.clone();
    for (buffer, &element) in buffers.iter_mut().skip(1).zip(&chain.temporaries) {
        *buffer = b.offset(*buffer, b.ty(stored_as(element)), shift);
    }

    let block = b.add(b.mul(place[0], cursor.size(chain.rows.ceil_div(chain.block_rows))), place[1]);
    for link in &chain.links {
        let (grid, next) = (link.kernel.grid(), b.add(block, b.i64(1)));
        let range = match (&link.kernel.arrangement, grid.last()) {
            (Arrangement::Contraction(_), Some(panels)) => {
                [block, next].map(|block| b.mul(block, cursor.size(panels)))
            }
            _ => row_range.map(|row| b.mul(row, cursor.size(chain.width.least(1)))),
        };
        let own = link.buffers.iter().map(|&buffer| buffers[buffer]).collect();
        let frame = Frame { kernel: &link.kernel, buffers: own, ..*frame };
        super::tasks(&Cursor::new(&frame, b), range);
    }
}
