//! The Add that masks attention's scores. Its mask is broadcast on the way into sticks, once for all layers.

use super::elementwise::{combine, shared_arrangement};
use super::graph::{is, real_users};
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::Dim;
use crate::nnpa::layout::with_rank;
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::Node;

/// The position of the mask, if the node adds one that broadcasts to scores that only Softmax uses.
pub(crate) fn mask_position(node: &Node) -> Option<usize> {
    let users = node.is("Add").then(|| real_users(node.op))?;
    let is_mask = |&position: &usize| {
        let (Some(mask), Some(scores)) = (node.optional(position), node.optional(1 - position)) else {
            return false;
        };
        let padded = with_rank(&mask.shape, scores.rank());
        let may_stretch = |(from, to): (&Dim, &Dim)| {
            from.is(1) || from == to || to.fixed().is_none() && from.fixed().is_none()
        };
        !mask.is_constant()
            && padded.len() == scores.rank()
            && padded.iter().zip(&scores.shape).all(may_stretch)
            && padded.iter().zip(&scores.shape).any(|(from, to)| from.is(1) && !to.is(1))
    };
    let is_softmax = !users.is_empty() && users.into_iter().all(|user| is(user, "Softmax"));
    [1, 0].into_iter().find(is_mask).filter(|_| is_softmax)
}

/// `None` if the result might be larger than the scores.
pub(super) fn add(step: &NnpaStep<'_>, scores: &NnpaValue, mask: &NnpaValue) -> Result<Option<NnpaValue>> {
    let (shape, padded) = (&scores.shape, with_rank(&mask.shape, scores.shape.len()));
    let is_settled = |axis: usize| {
        padded[axis].is(1)
            || padded[axis].broadcast(&shape[axis]) == shape[axis]
            || axis == shape.len() - 1 && weighs_as_many(step, &shape[axis])
    };
    if !(0..shape.len()).all(is_settled) {
        return Ok(None);
    }
    step.b.require_broadcasts_to("the mask", &mask.described(), shape)?;
    let arrangement = shared_arrangement(step, &[scores], shape);
    let (scores, mask) =
        (step.sticks(scores, &arrangement)?, step.broadcast_sticks(mask, shape, &arrangement)?);
    Ok(Some(NnpaValue::in_sticks(shape, arrangement, combine(step, "add", &scores, &mask))))
}

/// Whether the Softmax's result multiplies `count` rows of values. A longer mask would then fail the run anyway.
fn weighs_as_many(step: &NnpaStep<'_>, count: &Dim) -> bool {
    let has_as_many = |product: Op| {
        let values = product.operands().get(1).and_then(|&values| step.value(values));
        is(product, "MatMul") && values.is_some_and(|values| values.shape.iter().rev().nth(1) == Some(count))
    };
    real_users(step.op()).into_iter().flat_map(real_users).any(has_as_many)
}
