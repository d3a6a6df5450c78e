//! Between floats and quantized integers or narrow floats.

use super::moves::moves_codes;
use super::{on_codes, saturate};
use crate::error::{Result, ensure};
use crate::ir::{Constant, Element, Number, Opcode, Rounding};
use crate::ops::{Node, Reduction, Scaled, Tensor, TensorBuilder, replaced};

/// The axis and the length of the node's blocks, if it has any.
fn blocks(node: &Node) -> Result<Option<(usize, i64)>> {
    let is_shared = node.inputs.iter().skip(1).flatten().all(|given| given.count().is(1));
    if is_shared || node.int_or("block_size", 0)? == 0 {
        return Ok(None);
    }
    Ok(Some((node.axis(1, node.input(0)?.rank())?, node.positive("block_size", None)?)))
}

/// A scale or zero point, shaped to broadcast over the node's input, or over its blocks.
fn parameter(node: &Node, b: &TensorBuilder, role: &str, given: &Tensor) -> Result<Tensor> {
    let input = node.input(0)?;
    match blocks(node)? {
        _ if given.count().is(1) => b.reshape(given, &[]),
        Some((axis, block)) => {
            b.require_shape(role, given, &replaced(&input.shape, axis, input.shape[axis].ceil_div(block)))?;
            Ok(given.clone())
        }
        None => b.along_axis(role, given, node.axis(1, input.rank())?, &input.shape),
    }
}

/// The node's scale and zero point. The latter defaults to 0 of type `quantized`.
fn parameters(node: &Node, b: &TensorBuilder, quantized: Element) -> Result<(Tensor, Tensor)> {
    let zero = node
        .optional(2)
        .map_or(Ok(Tensor::scalar(quantized, 0)), |zero| parameter(node, b, "the zero point", zero))?;
    ensure!(
        zero.element.is_integer() || zero.element.is_narrow() && zero.element != Element::F8E8M0,
        "the quantized type is {}, expected an integer, or a narrow float with a sign",
        zero.element
    );
    Ok((decoded(b, &parameter(node, b, "the scale", node.input(1)?)?)?, zero))
}

/// Narrow integers become bytes, and so take all the ways that bytes do. Narrow floats become f32.
fn decoded(b: &TensorBuilder, tensor: &Tensor) -> Result<Tensor> {
    let element = tensor.element.decoded();
    let weights = tensor.constant().filter(|_| element.is_integer());
    let bytes = weights.and_then(|weights| weights.narrow_to_bytes(element, 1.0));
    bytes.map_or_else(|| b.cast(tensor, element), |bytes| Ok(bytes.into()))
}

/// Twice a float4 is an integer, so such weights take the ways of bytes too. Gives the codes, scale and zero point.
fn doubled(b: &TensorBuilder, [codes, scale, zero]: [&Tensor; 3]) -> Result<Option<[Tensor; 3]>> {
    let double = |tensor: &Tensor| {
        let weights = tensor.constant().filter(|weights| weights.element == Element::F4E2M1)?;
        weights.narrow_to_bytes(Element::I8, 2.0).map(Tensor::from)
    };
    let Some((codes, zero)) = double(codes).zip(double(zero)) else { return Ok(None) };
    Ok(Some([codes, b.map([scale], Element::F32, |[scale]| scale * 0.5)?, zero]))
}

/// An attribute that names an element type, where 0 means the default.
fn stated(node: &Node, name: &str) -> Result<Option<Element>> {
    if node.int_or(name, 0)? == 0 { Ok(None) } else { node.element(name) }
}

pub(crate) fn dequantize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let (scale, zero) = parameters(node, b, input.element)?;
    let element = stated(node, "output_dtype")?.unwrap_or(scale.element);
    let blocks = blocks(node)?;
    let [codes, scale, zero] = match doubled(b, [input, &scale, &zero])? {
        Some(integers) => integers,
        None if input.element.is_narrow_float() => {
            return Ok(vec![dequantize_floats(b, [input, &scale, &zero], blocks, element)?]);
        }
        None => [decoded(b, input)?, scale, decoded(b, &zero)?],
    };
    let scaled = Scaled { codes, zero, scale, offset: None, blocks, is_of_products: false };
    let takes_codes = |user| {
        let is_taker = on_codes::takes_codes(node.op, user) || !input.is_constant() && moves_codes(user);
        node.is("DequantizeLinear") && is_taker
    };
    Ok(vec![b.floats_of(scaled, element, node.op, takes_codes)?])
}

fn dequantize_floats(
    b: &TensorBuilder,
    [codes, scale, zero]: [&Tensor; 3],
    blocks: Option<(usize, i64)>,
    element: Element,
) -> Result<Tensor> {
    // The folder takes a step for each term, so it gets a table. At run time, taking the bits apart is faster.
    let values =
        codes.element.values_by_code().filter(|_| codes.constant().is_some_and(Constant::is_foldable));
    let values =
        values.map(|values| Constant::new(Element::F32, &[values.len() as i64], values.to_vec()).into());
    let zero = decoded(b, zero)?;
    b.compute(&codes.shape, element, |at| {
        let code = at.broadcast(codes);
        let value = values.as_ref().map_or(code.decoded(), |values| at.load(values, &[code.code()]));
        (value - at.parameter(&zero, blocks).cast(Element::F32))
            * at.parameter(scale, blocks).cast(Element::F32)
    })
}

pub(crate) fn quantize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, blocks) = (node.input(0)?, blocks(node)?);
    let (scale, zero) = parameters(node, b, stated(node, "output_dtype")?.unwrap_or(Element::U8))?;
    let precision = stated(node, "precision")?.unwrap_or(scale.element);
    let is_plain = [input.element, scale.element, precision] == [Element::F32; 3]
        && blocks.is_none()
        && !zero.element.is_narrow_float();
    if let Some(sums) = input.scaled().filter(|scaled| is_plain && scaled.is_of_products) {
        return Ok(vec![rescale(b, sums, &scale, &zero)?]);
    }
    if let Some(scaled) =
        on_codes::bytes_of(input, None).filter(|scaled| is_plain && is_undone_by(scaled, &scale, &zero))
    {
        return Ok(vec![scaled.codes.clone()]);
    }
    let working = if precision.is_float() { precision.widened() } else { Element::F64 };
    let rounding = Rounding { saturates: node.flag("saturate", true)?, ..Rounding::default() };
    let output = b.compute(&input.shape, zero.element, |at| {
        let steps = at.broadcast(input).cast(working) / at.parameter(&scale, blocks).cast(working);
        let steps = if precision.is_float() { steps.cast(precision).cast(working) } else { steps };
        let zero = at.parameter(&zero, blocks);
        match zero.element.is_narrow_float() {
            // Adding a zero point of 0 would lose the sign of -0.
            true => (steps - (0.0 - zero.cast(working))).narrowed(zero.element, rounding),
            false => saturate(steps, zero),
        }
    })?;
    Ok(vec![output])
}

/// Whether quantizing with these parameters gives the same bytes again.
fn is_undone_by(scaled: &Scaled, scale: &Tensor, zero: &Tensor) -> bool {
    // Under these scales, no byte's float overflows or loses bits.
    let is_moderate = |scale: Number| (1e-30..1e30).contains(&scale.as_f64());
    scale.splat().is_some_and(is_moderate)
        && zero.splat().is_some()
        && (scaled.scale.splat(), scaled.zero.splat(), scaled.codes.element)
            == (scale.splat(), zero.splat(), zero.element)
}

/// Quantizes the result of a product of integers, with one multiplication and no division for each element.
fn rescale(b: &TensorBuilder, sums: &Scaled, scale: &Tensor, zero: &Tensor) -> Result<Tensor> {
    let in_steps = |given: &Tensor| b.map([given, scale], Element::F32, |[given, scale]| given / scale);
    let (factor, offset) = (in_steps(&sums.scale)?, sums.offset.as_ref().map(in_steps).transpose()?);
    b.compute(&sums.codes.shape, zero.element, |at| {
        let (sum, factor) = (at.broadcast(&sums.codes).cast(Element::F32), at.broadcast(&factor));
        let steps = offset.as_ref().map_or(sum * factor, |offset| sum.mul_add(factor, at.broadcast(offset)));
        saturate(steps, at.broadcast(zero))
    })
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
