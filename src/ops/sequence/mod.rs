//! Sequences and optionals.
//!
//! Neither reaches the lowered IR. A sequence is a list of *parts*, kept while compiling, and each of its
//! *items* is a tensor. A part is one item, the slices of a tensor, or a [`Run`] of items in a buffer. So a
//! sequence of fixed length costs nothing. Only what crosses an If or a Loop, or is changed at a position
//! that is not constant, is copied into a run.

mod held;
mod join;
mod list;
mod optional;
mod run;
mod slices;

pub(crate) use held::{Held, HeldNode, Optional};
pub(crate) use list::{Part, Sequence, common_type};
pub(crate) use run::Run;

use super::{OpRecord, Tensor, Walk};
use crate::error::Result;
use crate::ir::{Dim, Element};

const ONE_RANK: &str = "at a position that is not constant, the items have one rank";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::on_any_values("ConcatFromSequence", "input_sequence: any -> concat_result: any", join::concat)
        .attributes("axis!: int, new_axis: int"),
    OpRecord::on_any_values("Optional", "input?: any -> output: any", optional::wrap)
        .attributes("type: element"),
    OpRecord::on_any_values("OptionalGetElement", "input: any -> output: any", optional::get_element),
    OpRecord::on_any_values("OptionalHasElement", "input?: any -> output: bool", optional::has_element),
    OpRecord::on_any_values("SequenceAt", "input_sequence: any, position: integer -> tensor: any", at)
        .limits(ONE_RANK),
    OpRecord::on_any_values("SequenceConstruct", "inputs+: any -> output_sequence: any", construct),
    OpRecord::on_any_values("SequenceEmpty", "-> output: any", |input, _| {
        let element = input.node.element("dtype")?.unwrap_or(Element::F32);
        Ok(vec![Held::Sequence(Sequence { element, parts: Vec::new() })])
    })
    .attributes("dtype: int"),
    OpRecord::on_any_values(
        "SequenceErase",
        "input_sequence: any, position?: integer -> output_sequence: any",
        erase,
    )
    .limits(ONE_RANK),
    OpRecord::on_any_values(
        "SequenceInsert",
        "input_sequence: any, tensor: any, position?: integer -> output_sequence: any",
        insert,
    )
    .limits(ONE_RANK),
    OpRecord::on_any_values("SequenceLength", "input_sequence: any -> length: i64", |input, walk| {
        let length = Tensor::from_sizes(&[input.sequence(0)?.length()]);
        Ok(vec![Held::Tensor(walk.builder.reshape(&length, &[])?)])
    }),
    OpRecord::on_any_values(
        "SplitToSequence",
        "input: any, split?: integer -> output_sequence: any",
        slices::split,
    )
    .attributes("axis: int, keepdims: int"),
];

fn position(input: &HeldNode, walk: &Walk<'_>, operand: usize) -> Result<Option<Dim>> {
    input.optional_tensor(operand)?.map(|given| walk.builder.integer("the position", given)).transpose()
}

fn construct(input: &HeldNode, _: &mut Walk<'_>) -> Result<Vec<Held>> {
    let items = input.tensors()?;
    let mut sequence = Sequence { element: items[0].element, parts: Vec::new() };
    items.iter().try_for_each(|item| sequence.push(item))?;
    Ok(vec![Held::Sequence(sequence)])
}

fn at(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let position = walk.builder.integer("the position", input.tensor(1)?)?;
    Ok(vec![Held::Tensor(input.sequence(0)?.at(walk.builder, &position)?)])
}

fn insert(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (mut sequence, item) = (input.sequence(0)?.clone(), input.tensor(1)?);
    match position(input, walk, 2)? {
        Some(position) => sequence = sequence.inserted(walk.builder, &position, item)?,
        None => sequence.push(item)?,
    }
    Ok(vec![Held::Sequence(sequence)])
}

fn erase(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let position = position(input, walk, 1)?.unwrap_or((-1).into());
    Ok(vec![Held::Sequence(input.sequence(0)?.erased(walk.builder, &position)?)])
}
