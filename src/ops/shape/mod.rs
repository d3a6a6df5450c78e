//! Ops that make tensors, or rearrange them without arithmetic.

mod blocks;
mod concat;
mod constant;
mod generate;
mod pad;
mod reshape;
mod slice;

pub(crate) use pad::pad_with;

use super::{Node, OpRecord, Tensor, TensorBuilder, normalize_axis};
use crate::error::{Result, ensure};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("CenterCropPad", pad::center_crop_pad),
    OpRecord::new("Concat", concat::concat),
    OpRecord::new("Constant", constant::constant).limits("no strings or sparse tensors"),
    OpRecord::new("ConstantOfShape", constant::constant_of_shape),
    OpRecord::new("DepthToSpace", blocks::depth_to_space),
    OpRecord::new("Expand", expand),
    OpRecord::new("EyeLike", generate::eye_like),
    OpRecord::new("Flatten", reshape::flatten),
    OpRecord::new("OneHot", generate::one_hot),
    OpRecord::new("Pad", pad::pad).aliases(&["PadV2", "PadV11", "PadV13", "PadV18"]),
    OpRecord::new("Range", generate::range),
    OpRecord::new("Reshape", reshape::reshape),
    OpRecord::new("Shape", shape).aliases(&["Dim"]),
    OpRecord::new("Size", |node, b| {
        Ok(vec![b.reshape(&Tensor::from_sizes(&[node.input(0)?.count()]), &[])?])
    }),
    OpRecord::new("Slice", slice::slice),
    OpRecord::new("SpaceToDepth", blocks::space_to_depth),
    OpRecord::new("Split", concat::split).forms(&[(12, "SplitV11"), (17, "SplitV13")]),
    OpRecord::new("Squeeze", reshape::squeeze)
        .limits("without `axes`, a run fails if its sizes would change the rank")
        .forms(&[(12, "SqueezeV11")]),
    OpRecord::new("Tile", blocks::tile),
    OpRecord::new("Transpose", |node, b| Ok(vec![b.transpose(node.input(0)?, &permutation(node)?)?])),
    OpRecord::new("Trilu", generate::triangle),
    OpRecord::new("Unsqueeze", reshape::unsqueeze).forms(&[(12, "UnsqueezeV11")]),
];

/// The axes of a Transpose's input, in the order of its result.
pub(crate) fn permutation(node: &Node) -> Result<Vec<usize>> {
    let rank = node.input(0)?.rank();
    let given = node.ints("perm")?.unwrap_or_else(|| (0..rank as i64).rev().collect());
    ensure!(given.len() == rank, "perm has {} entries, expected {rank} to match the input rank", given.len());
    let axes = given.iter().map(|&axis| normalize_axis(axis, rank)).collect::<Result<Vec<_>>>()?;
    ensure!((0..rank).all(|axis| axes.contains(&axis)), "perm is {given:?}, expected each axis once");
    Ok(axes)
}

fn expand(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let shape = b.broadcast_shapes(&[&input.shape, &b.sizes("the shape", node.input(1)?)?])?;
    Ok(vec![b.compute(&shape, input.element, |at| at.broadcast(input))?])
}

/// onnx-mlir splits a Shape into one Dim for each axis.
fn shape(node: &Node, _: &TensorBuilder) -> Result<Vec<Tensor>> {
    let shape = &node.input(0)?.shape;
    if node.op.name() == "onnx.Dim" {
        return Ok(vec![Tensor::from_sizes(&shape[node.axis(0, shape.len())?..][..1])]);
    }
    let rank = shape.len() as i64;
    let clamp =
        |position: i64| (if position < 0 { position + rank } else { position }).clamp(0, rank) as usize;
    let (start, end) = (clamp(node.int_or("start", 0)?), clamp(node.int_or("end", rank)?));
    Ok(vec![Tensor::from_sizes(&shape[start..end.max(start)])])
}
