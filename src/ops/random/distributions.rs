//! The ops that draw each element by itself.

use super::generator::Draw;
use super::key::next_key;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element};
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn normal(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let ((shape, element), key) = (result_type(node)?, next_key(node, b)?);
    let (mean, scale) = (node.float_or("mean", 0.0)?, node.float_or("scale", 1.0)?);
    Ok(vec![b.compute(&shape, element, |at| Draw::at(at, &key, &shape).normal(element) * scale + mean)?])
}

pub(super) fn uniform(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let ((shape, element), key) = (result_type(node)?, next_key(node, b)?);
    let (low, high) = (node.float_or("low", 0.0)?, node.float_or("high", 1.0)?);
    let output = b.compute(&shape, element, |at| {
        let fraction = Draw::at(at, &key, &shape).uniform(element);
        // Half of the range is added twice, since all of it may be too large for the type.
        let half = fraction * ((high - low) / 2.0);
        let value = (half + low + half).cast(element).cast(fraction.element);
        // Rounding may reach the end of the range, which is not in it.
        let is_past = if low <= high { value.ge(high) } else { value.le(high) };
        is_past.select(value.like(low), value)
    })?;
    Ok(vec![output])
}

/// Gives 1 with the input's probability, as ONNX describes it. Its function body has that the other way round.
pub(super) fn bernoulli(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (chances, key) = (node.input(0)?, next_key(node, b)?);
    let element = node.element("dtype")?.unwrap_or(chances.element);
    ensure!(!element.is_coded(), "attribute 'dtype' is {element}, expected a plain number or bool");
    let ones = b.compute(&chances.shape, Element::Bool, |at| {
        Draw::at(at, &key, &chances.shape).uniform(chances.element).lt(at.broadcast(chances))
    })?;
    Ok(vec![b.cast(&ones, element)?])
}

/// From the attributes, or from the input that the result is to be like.
fn result_type(node: &Node) -> Result<(Vec<Dim>, Element)> {
    let (shape, default) = match node.optional(0) {
        Some(like) => (like.shape.clone(), like.element),
        None => {
            let sizes = node.ints("shape")?.ok_or_else(|| invalid!("attribute 'shape' is missing"))?;
            (sizes.into_iter().map(Dim::from).collect(), Element::F32)
        }
    };
    let element = node.element("dtype")?.unwrap_or(default);
    ensure!(element.is_float(), "the result would have element type {element}; set 'dtype' to a float");
    Ok((shape, element))
}
