//! Det, by Gaussian elimination with partial pivoting.

use crate::error::Result;
use crate::ir::{Dim, show_shape};
use crate::ops::reduce::position_of_extreme;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let (batch, square) = input.shape.split_at(input.rank() - 2);
    let (size, working) = (&square[0], input.element.widened());
    b.require_equal(size, &square[1], || format!("shape {} is not square", show_shape(&input.shape)))?;
    let shape = [Dim::product(batch), size.clone(), size.clone()];
    let initial = vec![b.reshape(&b.cast(input, working)?, &shape)?, b.fill(&shape[..1], working, 1)?];
    let results = b.repeat(size, initial, |step, carried| {
        let matrices = &carried[0];
        let magnitudes = b.compute(&shape[..2], working, |at| {
            at.index(1)
                .ge(step)
                .select(at.load(matrices, &[at.index(0), at.index(1), at.size(step)]).abs(), -1)
        })?;
        let pivots = position_of_extreme(b, &magnitudes, 1, Reduction::Max, Reduction::Min)?;
        let product = b.compute(&shape[..1], working, |at| {
            let row = at.load(&pivots, &[at.index(0), at.size(0)]);
            let pivot = at.load(matrices, &[at.index(0), row, at.size(step)]);
            at.broadcast(&carried[1]) * row.eq(step).select(pivot, -pivot)
        })?;
        // Half of a row swap: row `step` moves to the pivot's row. Rows up to `step` are not read again.
        let eliminated = b.compute(&shape, working, |at| {
            let (pivot_row, column, diagonal) =
                (at.load(&pivots, &[at.index(0), at.size(0)]), at.index(2), at.size(step));
            let row = at.index(1).eq(pivot_row).select(diagonal, at.index(1));
            let entry = |row, column| at.load(matrices, &[at.index(0), row, column]);
            let pivot = entry(pivot_row, diagonal);
            entry(row, column)
                - pivot.ne(0).select(entry(row, diagonal) / pivot, 0) * entry(pivot_row, column)
        })?;
        Ok(vec![eliminated, product])
    })?;
    Ok(vec![b.reshape(&b.cast(&results[1], input.element)?, batch)?])
}
