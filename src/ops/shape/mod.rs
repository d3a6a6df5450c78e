//! Ops that make tensors, or rearrange them without arithmetic.

mod blocks;
mod concat;
mod constant;
mod generate;
mod pad;
mod reshape;
mod slice;

pub(crate) use concat::split_into;
pub(crate) use pad::pad_with;
pub(crate) use reshape::possible_squeezed_ranks;

use super::{Node, OpRecord, Tensor, TensorBuilder, disagreement, normalize_axis, replaced};
use crate::error::{Result, ensure, invalid};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "CenterCropPad",
        "input_data: any, shape: integer -> output_data: input_data",
        pad::center_crop_pad,
    )
    .attributes("axes: ints"),
    OpRecord::new("Concat", "inputs+: any -> output: inputs", concat::concat).attributes("axis!: int"),
    OpRecord::new("Constant", "-> output: any", constant::constant)
        .attributes(
            "sparse_value: tensor, value: tensor, value_float: float, value_floats: floats, \
             value_int: int, value_ints: ints, value_string: string, value_strings: strings",
        )
        .verified_by(constant::verify)
        .limits("no sparse tensors in a .mlir file"),
    OpRecord::new("ConstantOfShape", "input: integer -> output: any", constant::constant_of_shape)
        .attributes("value: tensor"),
    OpRecord::new("DepthToSpace", "input: any -> output: input", blocks::depth_to_space)
        .attributes("blocksize!: int, mode: string"),
    OpRecord::new("Expand", "input: any, shape: integer -> output: input", expand),
    OpRecord::new("EyeLike", "input: any -> output: any", generate::eye_like)
        .attributes("dtype: int, k: int"),
    OpRecord::new("Flatten", "input: any -> output: input", reshape::flatten).attributes("axis: int"),
    OpRecord::new(
        "OneHot",
        "indices: number, depth: number, values: any -> output: values",
        generate::one_hot,
    )
    .attributes("axis: int"),
    OpRecord::new(
        "Pad",
        "data: any, pads?: integer, constant_value?: data, axes?: integer -> output: data",
        pad::pad,
    )
    .attributes("mode: string, pads: ints, value: float")
    .aliases(&["PadV2", "PadV11", "PadV13", "PadV18"]),
    OpRecord::new("Range", "start: number, limit: start, delta: start -> output: start", generate::range)
        .attributes("stash_type: int"),
    OpRecord::new("Reshape", "data: any, shape: integer -> reshaped: data", reshape::reshape)
        .attributes("allowzero: int"),
    OpRecord::step("SameSize", "data: any, like: any -> output: data", same_size)
        .attributes("axis!: int, dim_name!: string, like_axis!: int, places!: strings"),
    OpRecord::new("Shape", "data: any -> shape: i64", shape)
        .attributes("axis: int, end: int, start: int")
        .aliases(&["Dim"]),
    OpRecord::new("Size", "data: any -> size: i64", |node, b| {
        Ok(vec![b.reshape(&Tensor::from_sizes(&[node.input(0)?.count()]), &[])?])
    }),
    OpRecord::new(
        "Slice",
        "data: any, starts?: integer, ends?: starts, axes?: starts, steps?: starts -> output: data",
        slice::slice,
    )
    .attributes("axes: ints, ends: ints, starts: ints"),
    OpRecord::new("SpaceToDepth", "input: any -> output: input", blocks::space_to_depth)
        .attributes("blocksize!: int, mode: string"),
    OpRecord::new("Split", "input: any, split?: integer -> outputs+: input", concat::split)
        .attributes("axis: int, num_outputs: int, split: ints")
        .forms(&[(12, "SplitV11"), (17, "SplitV13")]),
    OpRecord::new("Squeeze", "data: any, axes?: integer -> squeezed: data", reshape::squeeze)
        .attributes("axes: ints")
        .limits("without `axes`, a run fails if its sizes change the rank and later nodes can tell")
        .forms(&[(12, "SqueezeV11")]),
    OpRecord::new("Tile", "input: any, repeats: integer -> output: input", blocks::tile),
    OpRecord::new("Transpose", "data: any -> transposed: data", |node, b| {
        Ok(vec![b.transpose(node.input(0)?, &permutation(node)?)?])
    })
    .attributes("perm: ints"),
    OpRecord::new("Trilu", "input: any, k?: integer -> output: input", generate::triangle)
        .attributes("upper: int"),
    OpRecord::new("Unsqueeze", "data: any, axes?: integer -> expanded: data", reshape::unsqueeze)
        .attributes("axes: ints")
        .forms(&[(12, "UnsqueezeV11")]),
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

/// Checks that an axis has the size of another tensor's, and makes that known to the nodes that follow.
fn same_size(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, like) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(0, data.rank())?;
    let (found, wanted) =
        (&data.shape[axis], &like.shape[normalize_axis(node.required_int("like_axis")?, like.rank())?]);
    let places = node.texts("places")?.and_then(|places| places.try_into().ok());
    let places = places.ok_or_else(|| invalid!("attribute 'places' must have 2 entries"))?;
    let [first, second] = disagreement(&node.text("dim_name")?.unwrap_or_default(), &places);
    b.require_equal(found, wanted, || format!("{first}{wanted}{second}{found}"))?;
    Ok(vec![b.compute(&replaced(&data.shape, axis, wanted.clone()), data.element, |at| {
        at.load(data, &at.indices())
    })?])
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
