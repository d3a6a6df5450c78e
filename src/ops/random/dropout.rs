//! Dropout, which draws only in training mode.

use super::generator::Draw;
use super::key::next_key;
use crate::error::Result;
use crate::ir::Element;
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let Some(ratio) = dropped_share(node, b)? else {
        let element = if node.is("DropoutV7") { input.element } else { Element::Bool };
        let mask = node.wants(1).then(|| b.fill(&input.shape, element, 1)).transpose()?;
        return Ok([input.clone()].into_iter().chain(mask).collect());
    };
    b.require_all(
        &[],
        |at| at.load(&ratio, &[]).ge(0) & at.load(&ratio, &[]).lt(1),
        || "the ratio must be at least 0 and less than 1".into(),
    )?;
    let key = next_key(node, b)?;
    let mask = b.compute(&input.shape, Element::Bool, |at| {
        Draw::at(at, &key, &input.shape).uniform(ratio.element).ge(at.load(&ratio, &[]))
    })?;
    let output = b.map([input, &mask, &ratio], input.element, |[x, is_kept, ratio]| {
        is_kept.select(x * (1.0 / (1.0 - ratio)).cast(x.element), 0)
    })?;
    Ok(vec![output, mask])
}

/// The ratio in training mode, and otherwise 0. `None` if that is known to be 0.
fn dropped_share(node: &Node, b: &TensorBuilder) -> Result<Option<Tensor>> {
    let is_zero = |tensor: &Tensor| tensor.splat().is_some_and(|number| number.as_f64() == 0.0);
    let ratio = node.optional(1).cloned().unwrap_or_else(|| Tensor::scalar(Element::F32, 0.5));
    let Some(is_training) = node.optional(2).filter(|mode| !is_zero(mode) && !is_zero(&ratio)) else {
        return Ok(None);
    };
    let (is_training, ratio) = (b.scalar("training_mode", is_training)?, b.scalar("the ratio", &ratio)?);
    b.map([&is_training, &ratio], ratio.element, |[is_training, ratio]| is_training.select(ratio, 0))
        .map(Some)
}
