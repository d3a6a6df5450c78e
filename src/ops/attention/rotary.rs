//! RotaryEmbedding, as ONNX and as ONNX Runtime define it.

use super::split_heads;
use crate::error::{Result, unsupported};
use crate::ir::{Dim, Element};
use crate::ops::index::{require_below, require_in_range, take};
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = ByHead::of(node, b, || node.positive("num_heads", None))?;
    let table = |position, role| {
        let table = node.input(position)?;
        let Some(positions) = node.optional(3) else { return Ok(table.clone()) };
        require_in_range(b, positions, table.dims::<2>(role)?[0])?;
        take(b, table, positions, 0)
    };
    rotate(node, b, &input, &input.tensor.shape[3], [table(1, "cos_cache")?, table(2, "sin_cache")?])
}

/// Here the tables tell how much of a head is rotated, and one position may stand for a run that starts there.
pub(crate) fn lower_microsoft(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    if node.flag("is_packed_batching", false)? {
        return Err(unsupported!("attribute 'is_packed_batching' is not supported"));
    }
    let (given, cosines, sines) = (node.input(1)?, node.input(2)?, node.input(3)?);
    let [rows, half] = cosines.dims("cos_cache")?;
    b.require_shape("sin_cache", sines, &cosines.shape)?;
    let input = ByHead::of(node, b, || match node.int_or("num_heads", 0)? {
        0 => {
            let heads = b.divide("the last size of the input", &node.input(0)?.shape[2], &(half * 2))?;
            heads.fixed().ok_or_else(|| unsupported!("heads of a dynamic size need attribute 'num_heads'"))
        }
        _ => node.positive("num_heads", None),
    })?;
    let positions = if given.rank() < 2 {
        let first = b.scalar("position_ids", given)?;
        let time = &input.tensor.shape[input.time_axis..=input.time_axis];
        b.compute(time, Element::I64, |at| at.broadcast(&first).cast(Element::I64) + at.index(0))?
    } else {
        given.clone()
    };
    require_below(b, "a position", &positions, rows)?;
    rotate(node, b, &input, &(half * 2), [take(b, cosines, &positions, 0)?, take(b, sines, &positions, 0)?])
}

/// The node's input with rank 4.
struct ByHead {
    tensor: Tensor,
    time_axis: usize,
}

impl ByHead {
    fn of(node: &Node, b: &TensorBuilder, heads: impl FnOnce() -> Result<i64>) -> Result<Self> {
        let given = node.input(0)?.expect_rank("the input", 3..=4)?;
        Ok(match given.rank() {
            3 => Self { tensor: split_heads(b, "the input", given, heads()?)?, time_axis: 1 },
            _ => Self { tensor: given.clone(), time_axis: 2 },
        })
    }
}

/// The tables have a row for each token. `by_default` is how much of a head is rotated, unless the node says.
fn rotate(
    node: &Node,
    b: &TensorBuilder,
    &ByHead { tensor: ref input, time_axis }: &ByHead,
    by_default: &Dim,
    [cosines, sines]: [Tensor; 2],
) -> Result<Vec<Tensor>> {
    let size = &input.shape[3];
    let rotated = match node.int_or("rotary_embedding_dim", 0)? {
        0 => by_default.clone(),
        _ => node.positive("rotary_embedding_dim", None)?.into(),
    };
    b.require_at_most(&rotated, size, || {
        format!("rotary_embedding_dim is {rotated}, expected at most {size}")
    })?;
    let half = b.divide("the rotated size", &rotated, &Dim::from(2))?;
    let table_shape = [input.shape[0].clone(), input.shape[time_axis].clone(), half.clone()];
    let stretch = |role, table: &Tensor| {
        b.require_broadcasts_to(role, table, &table_shape)?;
        b.compute(&table_shape, table.element, |at| at.broadcast(table))
    };
    let (cosines, sines) = (stretch("cos_cache", &cosines)?, stretch("sin_cache", &sines)?);

    // With an axis for the two members of a pair, every load runs along memory and needs no guard.
    let (member_axis, pair_axis) = if node.flag("interleaved", false)? { (4, 3) } else { (3, 4) };
    let front = b.narrow(input, 3, &Dim::ZERO, &rotated)?;
    let mut shape = [&input.shape[..3], &[half.clone(), half]].concat();
    shape[member_axis] = 2.into();
    let pairs = b.reshape(&front, &shape)?;
    let turned = b.compute(&shape, input.element, |at| {
        let [cosine, sine] = [&cosines, &sines]
            .map(|table| at.load(table, &[0, time_axis, pair_axis].map(|axis| at.index(axis))));
        let member = at.index(member_axis);
        let partner = at.load(&pairs, &at.indices_with(member_axis, at.size(1) - member));
        cosine * at.broadcast(&pairs) + member.eq(0).select(-sine, sine) * partner
    })?;
    let mut output = b.reshape(&turned, &front.shape)?;
    if rotated != *size {
        output = b.concat(&[output, b.narrow(input, 3, &rotated, &(size - &rotated))?], 3)?;
    }
    Ok(vec![b.reshape(&output, &node.input(0)?.shape)?])
}
