//! RotaryEmbedding.

use super::split_heads;
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::index::{require_in_range, take};
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let given = node.input(0)?.expect_rank("the input", 3..=4)?;
    let (input, time_axis) = match given.rank() {
        3 => (split_heads(b, "the input", given, node.positive("num_heads", None)?)?, 1),
        _ => (given.clone(), 2),
    };
    let size = &input.shape[3];
    let rotated = match node.int_or("rotary_embedding_dim", 0)? {
        0 => size.clone(),
        _ => node.positive("rotary_embedding_dim", None)?.into(),
    };
    b.require_at_most(&rotated, size, || {
        format!("rotary_embedding_dim is {rotated}, expected at most {size}")
    })?;
    let half = b.divide("the rotated size", &rotated, &Dim::from(2))?;
    let table_shape = [input.shape[0].clone(), input.shape[time_axis].clone(), half.clone()];
    let table = |position, role| {
        let mut table = node.input(position)?.clone();
        if let Some(positions) = node.optional(3) {
            require_in_range(b, positions, table.dims::<2>(role)?[0])?;
            table = take(b, &table, positions, 0)?;
        }
        b.require_broadcasts_to(role, &table, &table_shape)?;
        b.compute(&table_shape, table.element, |at| at.broadcast(&table))
    };
    let (cosines, sines) = (table(1, "cos_cache")?, table(2, "sin_cache")?);
    let is_interleaved = node.flag("interleaved", false)?;

    let output = b.compute(&input.shape, input.element, |at| {
        let index = at.index(3);
        let (is_first, distance) =
            if is_interleaved { ((index & 1).eq(0), at.size(1)) } else { (index.lt(&half), at.size(&half)) };
        let pair = if is_interleaved { index / 2 } else { is_first.select(index, index - &half) };
        let is_rotated = index.lt(&rotated);
        let [cosine, sine] = [&cosines, &sines]
            .map(|table| at.load_if(is_rotated, table, &[at.index(0), at.index(time_axis), pair]));
        let partner = at.indices_with(3, is_first.select(index + distance, index - distance));
        let (own, other) = (at.broadcast(&input), at.load_if(is_rotated, &input, &partner));
        is_rotated.select(cosine * own + is_first.select(-sine, sine) * other, own)
    })?;
    Ok(vec![b.reshape(&output, &given.shape)?])
}
