//! Quantization, and arithmetic on quantized tensors.

mod conv;
mod convert;
mod matmul;
mod pack;

pub(super) use convert::{dequantize, quantize, quantize_dynamically};
pub(super) use matmul::shifted_product;

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::{Result, ensure};
use crate::ir::{Element, Opcode, Scalar};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("ConvInteger", conv::integer),
    OpRecord::new("DequantizeLinear", dequantize),
    OpRecord::new("DynamicQuantizeLinear", quantize_dynamically),
    OpRecord::new("MatMulInteger", matmul::matmul_integer),
    OpRecord::new("Pack", pack::pack),
    OpRecord::new("QLinearConv", conv::linear),
    OpRecord::new("QLinearMatMul", matmul::linear),
    OpRecord::new("QuantizeLinear", quantize),
    OpRecord::new("Unpack", pack::unpack),
];

/// Rounds `steps`, adds the zero point, and keeps to the range of its type.
fn saturate<'t>(steps: Scalar<'t>, zero: Scalar<'t>) -> Scalar<'t> {
    // f32 cannot hold the greatest 32-bit integer.
    let steps = if zero.element.bits() < 32 { steps } else { steps.cast(Element::F64) };
    let (low, high) = zero.element.range();
    let shifted = steps.math(Opcode::RoundEven) + zero.cast(steps.element);
    shifted.ge(low).select(shifted, low).clamp(low, high)
}

/// Quantizes sums of products, given the scales of both factors and of the result.
pub(super) fn requantize(
    b: &TensorBuilder,
    sums: &Tensor,
    scales: [&Tensor; 3],
    zero: &Tensor,
) -> Result<Tensor> {
    expect_bytes("the result's zero point", zero)?;
    let factor = b.map(scales, Element::F32, |[left, right, result]| left * right / result)?;
    b.require_broadcasts_to("a scale", &factor, &sums.shape)?;
    b.require_broadcasts_to("the result's zero point", zero, &sums.shape)?;
    b.compute(&sums.shape, zero.element, |at| {
        saturate(at.broadcast(sums).cast(Element::F32) * at.broadcast(&factor), at.broadcast(zero))
    })
}

fn expect_bytes(role: &str, tensor: &Tensor) -> Result<()> {
    let element = tensor.element;
    ensure!(
        matches!(element, Element::I8 | Element::U8),
        "{role} has element type {element}, expected i8 or ui8"
    );
    Ok(())
}

/// The same quantized values as bytes of type `to`, with their zero point, which is in i32. CPUs
/// multiply unsigned bytes by signed ones fastest.
fn recode(b: &TensorBuilder, bytes: &Tensor, zero: &Tensor, to: Element) -> Result<(Tensor, Tensor)> {
    if bytes.element == to {
        return Ok((bytes.clone(), zero.clone()));
    }
    let shift = if to == Element::U8 { 128 } else { -128 };
    Ok((b.map([bytes], to, |[x]| x ^ 128)?, b.map([zero], Element::I32, |[zero]| zero + shift)?))
}
