//! Quantization, and arithmetic on quantized tensors.

pub(super) mod blocks;
mod conv;
mod convert;
mod fields;
mod gguf;
mod matmul;
mod moves;
pub(super) mod on_codes;
mod pack;

pub(super) use convert::{dequantize, quantize, quantize_dynamically};
pub(super) use fields::unpacked;
pub(super) use matmul::shifted_product;
pub(super) use moves::{is_quantizer, move_codes};

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::{Result, ensure};
use crate::ir::{Constant, Element, Opcode, Scalar};

/// Dot instructions take this many steps of depth at once.
const DOT_GROUP: i64 = 4;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "ConvInteger",
        "x: integer, w: integer, x_zero_point?: x, w_zero_point?: w -> y: i32",
        conv::integer,
    )
    .attributes(
        "auto_pad: string, dilations: ints, group: int, kernel_shape: ints, pads: ints, strides: ints",
    ),
    OpRecord::new(
        "DequantizeLinear",
        "x: integer or narrow, x_scale: float or narrow, x_zero_point?: x -> y: float",
        dequantize,
    )
    .attributes("axis: int, block_size: int, output_dtype: int"),
    OpRecord::new("DequantizePacked", "x: ui8 -> y: float", gguf::lower)
        .attributes("format!: string, output_dtype: element, shape!: ints")
        .limits("not the formats iq1_*, iq2_* and iq3_*"),
    OpRecord::new(
        "DynamicQuantizeLinear",
        "x: float -> y: ui8, y_scale: f32, y_zero_point: ui8",
        quantize_dynamically,
    ),
    OpRecord::new(
        "MatMulInteger",
        "A: integer, B: integer, a_zero_point?: A, b_zero_point?: B -> Y: i32",
        matmul::matmul_integer,
    ),
    OpRecord::new("Pack", "X: integer -> Y: integer", pack::pack)
        .attributes("axis: int, bits: int, group_size: int, output_type: int, radix: int"),
    OpRecord::new(
        "QLinearConv",
        "x: integer, x_scale: float, x_zero_point: x, w: integer, w_scale: float, w_zero_point: w, \
         y_scale: float, y_zero_point: integer, B?: integer -> y: y_zero_point",
        conv::linear,
    )
    .attributes(
        "auto_pad: string, dilations: ints, group: int, kernel_shape: ints, pads: ints, strides: ints",
    ),
    OpRecord::new(
        "QLinearMatMul",
        "a: integer, a_scale: float, a_zero_point: a, b: integer, b_scale: float, b_zero_point: b, \
         y_scale: float, y_zero_point: integer -> y: y_zero_point",
        matmul::linear,
    ),
    OpRecord::new(
        "QuantizeLinear",
        "x: number, y_scale: number or narrow, y_zero_point?: integer or narrow -> y: y_zero_point",
        quantize,
    )
    .attributes("axis: int, block_size: int, output_dtype: int, precision: int, saturate: int"),
    OpRecord::new("Unpack", "X: integer, count: integer -> Y: ui8", pack::unpack)
        .attributes("axis: int, bits: int, group_size: int, radix: int"),
];

/// Rounds `steps`, adds the zero point, and clamps to the range of the zero point's type.
fn saturate<'t>(steps: Scalar<'t>, zero: Scalar<'t>) -> Scalar<'t> {
    let (low, high) = zero.element.range();
    if steps.element == Element::F32 && zero.element.bits() <= 16 {
        // Adding this leaves the nearest integer in the low bits, in fewer instructions than a conversion.
        const ROUNDER: f32 = (3 << 22) as f32;
        let least = steps.like(low) - zero.cast(Element::F32);
        let bits = (steps.gt(least).select(steps, least) + f64::from(ROUNDER)).bitcast(Element::I32);
        // LLVM knows this clamp, and makes it part of the narrowing or drops the narrowing.
        let code = bits + (zero.cast(Element::I32) - i64::from(ROUNDER.to_bits()));
        return code.min(high).max(low).cast(zero.element);
    }
    // f32 cannot hold the greatest 32-bit integer.
    let steps = steps.cast(Element::F64);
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

/// Converts between i8 and ui8 by moving both the bytes and their i32 zero point by 128, which keeps the
/// values that they stand for. CPUs multiply unsigned bytes by signed ones fastest.
fn recode(b: &TensorBuilder, bytes: &Tensor, zero: &Tensor, to: Element) -> Result<(Tensor, Tensor)> {
    if bytes.element == to {
        return Ok((bytes.clone(), zero.clone()));
    }
    let shift = if to == Element::U8 { 128 } else { -128 };
    // Weights may be past the limit of folding.
    let flipped = |all: &Constant| all.bytes().iter().map(|byte| byte ^ 128).collect::<Vec<_>>().into();
    let weights = bytes.constant().and_then(|all| Constant::from_bytes(to, &all.shape, flipped(all)));
    let recoded = weights.map_or_else(|| b.map([bytes], to, |[x]| x ^ 128), |weights| Ok(weights.into()))?;
    Ok((recoded, b.map([zero], Element::I32, |[zero]| zero + shift)?))
}
