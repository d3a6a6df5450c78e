//! The ops on optionals.

use super::{Held, HeldNode};
use crate::error::{Result, invalid};
use crate::ir::{Dim, Element};
use crate::ops::{Tensor, Walk};

pub(super) fn wrap(input: &HeldNode, _: &mut Walk<'_>) -> Result<Vec<Held>> {
    Ok(vec![input.optional(0).cloned().unwrap_or(Held::ABSENT)])
}

pub(super) fn has_element(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let is_present = match input.optional(0) {
        Some(Held::Optional(optional)) => optional.is_present.clone(),
        other => Dim::from(i64::from(other.is_some())),
    };
    let answer: Tensor = walk.builder.compute(&[], Element::Bool, |at| at.size(is_present).ne(0))?;
    Ok(vec![Held::Tensor(answer)])
}

pub(super) fn get_element(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    const EMPTY: &str = "the optional has no element";
    let Held::Optional(optional) = input.input(0)? else { return Ok(vec![input.input(0)?.clone()]) };
    walk.builder.require(&optional.is_present, || EMPTY.into())?;
    Ok(vec![*optional.content.clone().ok_or_else(|| invalid!("{EMPTY}"))?])
}
