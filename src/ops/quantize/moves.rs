//! Ops that only move elements, between a DequantizeLinear and a QuantizeLinear, move the codes.

use super::on_codes::bytes_of;
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::Number;
use crate::ops::{Node, OpRecord, Scaled, Tensor, TensorBuilder};

/// Each has one result, made of the elements of its first input.
const MOVING_OPS: &[&str] = &[
    "DepthToSpace",
    "Expand",
    "Flatten",
    "Gather",
    "Pad",
    "Reshape",
    "Slice",
    "SpaceToDepth",
    "Squeeze",
    "Tile",
    "Transpose",
    "Unsqueeze",
];
const PAD_VALUE: usize = 2;

pub(crate) fn is_quantizer(op: Op) -> bool {
    op.name() == "onnx.QuantizeLinear"
}

/// Whether `op` only moves elements, for a QuantizeLinear.
pub(super) fn moves_codes(op: Op) -> bool {
    OpRecord::of(op).is_some_and(|record| MOVING_OPS.contains(&record.name))
        && op.results().iter().flat_map(|result| result.users()).all(is_quantizer)
}

/// The node's result, if it can be had by moving codes. Constants are left to be folded.
pub(crate) fn move_codes(record: &OpRecord, node: &Node, b: &TensorBuilder) -> Result<Option<Tensor>> {
    let scaled = node.optional(0).and_then(|input| bytes_of(input, None));
    let Some(scaled) = scaled.filter(|scaled| !scaled.codes.is_constant() && moves_codes(node.op)) else {
        return Ok(None);
    };
    let (scale, zero) = (b.scalar("the scale", &scaled.scale)?, b.scalar("the zero point", &scaled.zero)?);
    let mut inputs = node.inputs.clone();
    inputs[0] = Some(scaled.codes.clone());
    if record.name == "Pad" {
        let value = node.optional(PAD_VALUE).map_or(Some(node.float_or("value", 0.0)?.into()), Tensor::splat);
        if value.map(Number::as_f64) != Some(0.0) {
            return Ok(None);
        }
        inputs.resize(inputs.len().max(PAD_VALUE + 1), None);
        inputs[PAD_VALUE] = Some(zero.clone());
    }
    let codes = (record.lower)(&Node { op: node.op, inputs }, b)?.remove(0);
    b.floats_of(
        Scaled { codes, scale, zero, ..scaled.clone() },
        node.input(0)?.element,
        node.op,
        is_quantizer,
    )
    .map(Some)
}
