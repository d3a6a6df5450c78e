//! How much work and data a node stands for.

use crate::ffi::Op;
use crate::ir::Dim;
use crate::ops::{Shapes, Tensor, standard_name};
use crate::passes::placement::Sizes;

/// Ops that only move data, or describe it.
const MOVERS: [&str; 22] = [
    "Concat",
    "ConstantOfShape",
    "DepthToSpace",
    "Dropout",
    "Expand",
    "Flatten",
    "Gather",
    "GatherElements",
    "GatherND",
    "Identity",
    "Pad",
    "Reshape",
    "Shape",
    "Size",
    "Slice",
    "SpaceToDepth",
    "Split",
    "Squeeze",
    "Tile",
    "Transpose",
    "Trilu",
    "Unsqueeze",
];

fn elements(dims: &[Dim], sizes: &Sizes) -> f64 {
    dims.iter().map(|dim| sizes.of(dim) as f64).product()
}

pub(super) fn bytes(tensor: &Tensor, sizes: &Sizes) -> u64 {
    (elements(&tensor.shape, sizes) * tensor.element.bytes() as f64) as u64
}

/// A multiply-add counts as two operations, and any other op as one for each element.
pub(super) fn operations(op: Op, shapes: &Shapes, sizes: &Sizes) -> u64 {
    let count = |dims: &[Dim]| elements(dims, sizes);
    let (operands, results) = (op.operands(), op.results());
    let shape =
        |value: Option<_>| value.and_then(|&value| shapes.tensor(value)).map_or(&[][..], |t| &t.shape);
    let (input, output) = (|position| shape(operands.get(position)), shape(results.first()));
    let after_first = |dims: &[Dim]| count(dims.get(1..).unwrap_or_default());
    let last = |dims: &[Dim]| count(&dims[dims.len().saturating_sub(1)..]);
    let operations = match standard_name(op.name()) {
        name if MOVERS.contains(&name) || op.body().is_some() => 0.0,
        "MatMul" | "MatMulInteger" | "QLinearMatMul" => 2.0 * count(output) * last(input(0)),
        "Gemm" => 2.0 * count(input(0)) * last(output),
        "Conv" | "ConvInteger" => 2.0 * count(output) * after_first(input(1)),
        "QLinearConv" => 2.0 * count(output) * after_first(input(3)),
        "ConvTranspose" => 2.0 * count(input(0)) * after_first(input(1)),
        "GRU" | "LSTM" | "RNN" => {
            let steps = count(input(0)) / last(input(0)).max(1.0);
            2.0 * steps * (count(input(1)) + count(input(2)))
        }
        _ => count(input(0)).max(count(output)),
    };
    operations as u64
}
