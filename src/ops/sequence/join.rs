//! ConcatFromSequence.

use super::{Held, HeldNode, Part, Run};
use crate::error::{Result, invalid};
use crate::ir::{Dim, Element, show_shape};
use crate::ops::{Reduction, Store, Tensor, TensorBuilder, Walk, normalize_axis, replaced};

pub(super) fn concat(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (b, stacks) = (walk.builder, input.node.flag("new_axis", false)?);
    let sequence = input.sequence(0)?.separated(b)?;
    let first = sequence.parts.first().ok_or_else(|| invalid!("the sequence is empty"))?;
    let rank = first.item_type().shape.len() + usize::from(stacks);
    let axis = normalize_axis(input.node.required_int("axis")?, rank)?;
    let joined = match sequence.parts.iter().map(Part::as_item).collect::<Option<Vec<_>>>() {
        Some(items) => {
            let part = |item: &Tensor| {
                let mut shape =
                    item.expect_rank("an item", first.item_type().shape.len()..=rank)?.shape.clone();
                shape.splice(axis..axis, stacks.then_some(Dim::ONE));
                b.reshape(item, &shape)
            };
            b.concat(&items.into_iter().map(part).collect::<Result<Vec<_>>>()?, axis)?
        }
        None => concat_run(b, &sequence.packed(b)?, axis, stacks)?,
    };
    Ok(vec![Held::Tensor(joined)])
}

fn concat_run(b: &TensorBuilder, run: &Run, axis: usize, stacks: bool) -> Result<Tensor> {
    b.require_at_most(&Dim::ONE, &run.length, || "the sequence is empty".into())?;
    let shape = run.locate(b, &Dim::ZERO, &Dim::ONE)?.shape;
    let sizes_on = |axis: usize| {
        b.compute(std::slice::from_ref(&run.length), Element::I64, |at| {
            at.load(&run.table, &[at.index(0) + &run.first, at.size(axis as i64 + 1)])
        })
    };
    for other in
        (0..shape.len()).filter(|&other| run.item.shape[other].is_none() && (stacks || other != axis))
    {
        let sizes = sizes_on(other)?;
        b.require_all(
            &sizes.shape,
            |at| at.broadcast(&sizes).eq(&shape[other]),
            || {
                format!(
                    "the first item has shape {}, and another differs on axis {other}",
                    show_shape(&shape)
                )
            },
        )?;
    }
    if !stacks && run.item.shape[axis].is_none() {
        let sizes = sizes_on(axis)?;
        let total = b.reduce(&[], &sizes.shape, Reduction::Sum, |at| at.load(&sizes, &at.reduced()))?;
        return concat_uneven(
            b,
            run,
            axis,
            &replaced(&shape, axis, b.abbreviate(&b.integer("a sum", &total)?)),
        );
    }
    let mut stacked = shape.clone();
    stacked.insert(axis, run.length.clone());
    let result = b.compute(&stacked, run.item.element, |at| {
        let mut indices = at.indices();
        let position = indices.remove(axis);
        at.load(&run.data, &[position * &Dim::product(&shape) + at.ravel(&indices, &shape) + &run.start])
    })?;
    if stacks { Ok(result) } else { b.reshape(&result, &replaced(&shape, axis, &run.length * &shape[axis])) }
}

/// Stores the items one by one in a result of `shape`.
fn concat_uneven(b: &TensorBuilder, run: &Run, axis: usize, shape: &[Dim]) -> Result<Tensor> {
    let per_index = Dim::product(&replaced(shape, axis, Dim::ONE));
    let mut results =
        b.repeat(&run.length, vec![b.fill(shape, run.item.element, 0)?], |position, result| {
            let item = run.locate(b, position, &Dim::ONE)?;
            let before = b.abbreviate(&(&item.start - &run.start).floor_div(&per_index));
            let stored = b.update(&result[0], &item.shape, |at| Store {
                indices: at.indices_with(axis, at.index(axis) + &before),
                value: at.load(&run.data, &[at.ravel(&at.indices(), &item.shape) + &item.start]),
                guard: None,
            })?;
            Ok(vec![stored])
        })?;
    Ok(results.remove(0))
}
