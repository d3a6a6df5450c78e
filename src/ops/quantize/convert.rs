//! Between floats and quantized integers.

use crate::error::{Result, unsupported};
use crate::ir::{Element, Opcode};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// A scale or zero point, shaped to broadcast over `input`.
fn parameter(node: &Node, b: &TensorBuilder, role: &str, given: &Tensor, input: &Tensor) -> Result<Tensor> {
    match given.count().is(1) {
        _ if node.int_or("block_size", 0)? != 0 => Err(unsupported!("blocked quantization is not supported")),
        true => b.reshape(given, &[]),
        false => b.along_axis(role, given, node.axis(1, input.rank())?, &input.shape),
    }
}

pub(super) fn dequantize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let scale = parameter(node, b, "the scale", node.input(1)?, input)?;
    let zero = node.optional(2).map_or(Ok(Tensor::scalar(input.element, 0)), |zero| {
        parameter(node, b, "the zero point", zero, input)
    })?;
    let element = node.int("output_dtype")?.and_then(Element::from_onnx).unwrap_or(scale.element);
    let output = b.map([input, &zero, &scale], element, |[x, zero, scale]| {
        (x.cast(Element::I32) - zero.cast(Element::I32)).cast(scale.element) * scale
    })?;
    Ok(vec![output])
}

pub(super) fn quantize_dynamically(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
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
    let output = b.map([input, &scale, &zero], Element::U8, |[x, scale, zero]| {
        ((x / scale).math(Opcode::RoundEven) + zero.cast(x.element)).clamp(0, 255)
    })?;
    Ok(vec![output, scale, zero])
}
