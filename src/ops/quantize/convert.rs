//! Between floats and quantized integers.

use super::saturate;
use crate::error::{Result, ensure};
use crate::ir::{Element, Opcode};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, replaced};

/// A scale or zero point, shaped to broadcast over the node's input.
fn parameter(node: &Node, b: &TensorBuilder, role: &str, given: &Tensor) -> Result<Tensor> {
    let input = node.input(0)?;
    if given.count().is(1) {
        return b.reshape(given, &[]);
    }
    let axis = node.axis(1, input.rank())?;
    if node.int_or("block_size", 0)? == 0 {
        return b.along_axis(role, given, axis, &input.shape);
    }
    let block = node.positive("block_size", None)?;
    b.require_shape(role, given, &replaced(&input.shape, axis, input.shape[axis].ceil_div(block)))?;
    b.compute(&input.shape, given.element, |at| {
        at.load(given, &at.indices_with(axis, at.index(axis) / block))
    })
}

/// The node's scale and zero point. The latter defaults to 0 of type `quantized`.
fn parameters(node: &Node, b: &TensorBuilder, quantized: Element) -> Result<(Tensor, Tensor)> {
    let zero = node
        .optional(2)
        .map_or(Ok(Tensor::scalar(quantized, 0)), |zero| parameter(node, b, "the zero point", zero))?;
    ensure!(zero.element.is_integer(), "the quantized type is {}, expected an integer", zero.element);
    Ok((parameter(node, b, "the scale", node.input(1)?)?, zero))
}

/// An attribute that names an element type, where 0 means the default.
fn stated(node: &Node, name: &str) -> Result<Option<Element>> {
    if node.int_or(name, 0)? == 0 { Ok(None) } else { node.element(name) }
}

pub(crate) fn dequantize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let (scale, zero) = parameters(node, b, input.element)?;
    let element = stated(node, "output_dtype")?.unwrap_or(scale.element);
    let output = b.map([input, &zero, &scale], element, |[x, zero, scale]| {
        (x.cast(Element::I32) - zero.cast(Element::I32)).cast(scale.element) * scale
    })?;
    Ok(vec![output])
}

pub(crate) fn quantize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (scale, zero) = parameters(node, b, stated(node, "output_dtype")?.unwrap_or(Element::U8))?;
    let precision = stated(node, "precision")?.unwrap_or(scale.element);
    let working = if precision.is_float() { precision.widened() } else { Element::F64 };
    let output = b.map([node.input(0)?, &scale, &zero], zero.element, |[x, scale, zero]| {
        let steps = x.cast(working) / scale.cast(working);
        saturate(if precision.is_float() { steps.cast(precision).cast(working) } else { steps }, zero)
    })?;
    Ok(vec![output])
}

pub(crate) fn quantize_dynamically(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let extreme = |how| b.reduce(&[], &input.shape, how, |at| at.load(input, &at.reduced()));
    let (low, high) = (extreme(Reduction::Min)?, extreme(Reduction::Max)?);
    let scale = b.map([&low, &high], Element::F32, |[low, high]| {
        let width = high.max(0) - low.min(0);
        width.eq(0).select(width.like(1), width / 255)
    })?;
    let zero = b.map([&low, &scale], Element::U8, |[low, scale]| {
        (-low.min(0) / scale).clamp(0, 255).math(Opcode::RoundEven)
    })?;
    let output = b.map([input, &scale, &zero], Element::U8, |[x, scale, zero]| saturate(x / scale, zero))?;
    Ok(vec![output, scale, zero])
}
