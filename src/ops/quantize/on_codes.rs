//! Conv, MatMul and Gemm on the integers behind their dequantized inputs; see `core/scaled.rs`.

use super::blocks::{self, Arithmetic, BlockedWeights};
use super::conv::{per_filter, shifted_sums};
use super::moves::is_quantizer;
use super::{DOT_GROUP, shifted_product};
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::{Dim, Element};
use crate::ops::linear::transposed_if;
use crate::ops::{Node, Scaled, Tensor, TensorBuilder};

/// More products of two differences of bytes could overflow an i32.
const MOST_PRODUCTS: i64 = i32::MAX as i64 / (255 * 255);

/// Whether `user` may have no need for the floats of `source`'s result.
pub(super) fn takes_codes(source: Op, user: Op) -> bool {
    let is_factor = user.operands().get(2).is_none_or(|bias| bias.producer() != Some(source));
    matches!(user.name(), "onnx.Conv" | "onnx.MatMul" | "onnx.Gemm") && is_factor
        || matches!(user.name(), "onnx.MaxPool" | "onnx.MaxPoolSingleOut" | "onnx.AveragePool")
}

/// The codes of an f32 tensor of bytes whose scale varies along no axis but `axis`.
pub(crate) fn bytes_of(tensor: &Tensor, axis: Option<usize>) -> Option<&Scaled> {
    let is_f32 = |scaled: &&Scaled| [tensor.element, scaled.scale.element] == [Element::F32; 2];
    tensor.scaled().filter(is_f32).filter(|scaled| scaled.has_bytes_scaled_along(axis))
}

fn fits_i32(depth: &Dim) -> bool {
    depth.fixed().is_some_and(|depth| depth <= MOST_PRODUCTS)
}

/// Sums of products as the result of `node`. A QuantizeLinear after it merges their scale with its own.
fn scaled_sums(
    node: &Node,
    b: &TensorBuilder,
    sums: Tensor,
    scale: Tensor,
    bias: Option<Tensor>,
) -> Result<Tensor> {
    b.floats_of(Scaled::of_products(sums, scale, bias), Element::F32, node.op, is_quantizer)
}

/// `None` unless the input and the weight are both dequantized.
pub(crate) fn conv(node: &Node, b: &TensorBuilder) -> Result<Option<Tensor>> {
    let (Some(input), Some(weights)) = (bytes_of(node.input(0)?, None), bytes_of(node.input(1)?, Some(0)))
    else {
        return Ok(None);
    };
    if weights.codes.rank() < 3 || !fits_i32(&Dim::product(&weights.codes.shape[1..])) {
        return Ok(None);
    }
    let list = |given: &Tensor| b.reshape(given, &[given.count()]);
    let weight_zero = list(&weights.zero)?;
    let sums =
        shifted_sums(node, b, (&input.codes, Some(&input.zero)), (&weights.codes, Some(&weight_zero)))?;
    let weight_scale = per_filter(b, "the weight's scale", &list(&weights.scale)?, 1, &sums.shape)?;
    let scale =
        b.map([&b.scalar("the input's scale", &input.scale)?, &weight_scale], Element::F32, |[x, w]| x * w)?;
    let bias = node.optional(2).map(|bias| b.along_axis("the bias", bias, 1, &sums.shape)).transpose()?;
    scaled_sums(node, b, sums, scale, bias).map(Some)
}

/// `left · right + bias`. `None` unless `right` is dequantized. If `is_transposed`, its columns come first.
pub(crate) fn product(
    node: &Node,
    b: &TensorBuilder,
    left: &Tensor,
    (right, is_transposed): (&Tensor, bool),
    bias: Option<&Tensor>,
) -> Result<Option<Tensor>> {
    let (Some(scaled), true) = (right.scaled(), left.rank() > 0 && right.rank() > 1) else { return Ok(None) };
    let [depth_axis, column_axis] =
        if is_transposed { [1, 2] } else { [2, 1] }.map(|back| right.rank() - back);
    let depth = &right.shape[depth_axis];
    // Without dot instructions, floats are faster.
    let has_dots = fits_i32(depth) && depth.fixed().is_some_and(|depth| depth % DOT_GROUP == 0);
    let checked =
        |bias: &Tensor, shape: &[Dim]| b.require_broadcasts_to("C", bias, shape).map(|()| bias.clone());

    if let (Some(input), Some(weights)) = (bytes_of(left, None), bytes_of(right, Some(column_axis)))
        && has_dots
        && left.rank() > 1
    {
        let list = |given: &Tensor| b.reshape(given, &[given.count()]);
        let (codes, zero) = (transposed_if(b, &weights.codes, is_transposed)?, list(&weights.zero)?);
        let sums = shifted_product(b, (&input.codes, Some(&input.zero)), (&codes, Some(&zero)))?;
        let scale = b.map([&list(&input.scale)?, &list(&weights.scale)?], Element::F32, |[x, w]| x * w)?;
        let bias = bias.map(|bias| checked(bias, &sums.shape)).transpose()?;
        return scaled_sums(node, b, sums, scale, bias).map(Some);
    }
    let Some(weights) = BlockedWeights::of_dequantized(b, scaled, depth_axis)? else { return Ok(None) };
    let product = blocks::product(b, left, &weights, Arithmetic::Float)?;
    match bias {
        Some(bias) => b.map([&product, &checked(bias, &product.shape)?], left.element, |[y, bias]| y + bias),
        None => b.cast(&product, left.element),
    }
    .map(Some)
}
