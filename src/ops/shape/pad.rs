//! Padding and cropping.

use itertools::izip;

use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{MOST_ELEMENTS, Node, Tensor, TensorBuilder, floor_remainder};

pub(super) fn pad(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let pads =
        b.sizes("pads", &node.ints_or_input("pads", 1)?.ok_or_else(|| invalid!("the pads are missing"))?)?;
    let axes = listed_axes(node, b, 3)?;
    ensure!(pads.len() == 2 * axes.len(), "pads has {} entries, expected {}", pads.len(), 2 * axes.len());
    let pads: Vec<_> = pads.iter().map(|pad| pad.clamped(-2 * MOST_ELEMENTS, 2 * MOST_ELEMENTS)).collect();
    let none = vec![Dim::ZERO; input.rank()];
    let (before, after) =
        (b.spread(&none, &axes, &pads[..axes.len()])?, b.spread(&none, &axes, &pads[axes.len()..])?);
    let shape: Vec<_> = izip!(&input.shape, &before, &after)
        .map(|(dim, before, after)| as_one_term(dim + before + after))
        .collect();

    let mode = node.choice("mode", &["constant", "edge", "reflect", "wrap"])?;
    if mode == "constant" {
        let fill = match node.optional(2).filter(|fill| !fill.count().is(0)) {
            Some(fill) => b.scalar("the constant value", fill)?,
            None => Tensor::scalar(input.element, node.float_or("value", 0.0)?),
        };
        return Ok(vec![pad_with(b, input, &before, &shape, &fill)?]);
    }
    // Negative pads crop first, and what is left is repeated.
    let kept: Vec<_> = izip!(&input.shape, &before, &after)
        .map(|(dim, before, after)| dim + before.least(0) + after.least(0))
        .collect();
    for (kept, padded) in kept.iter().zip(&shape).filter(|(kept, padded)| kept != padded) {
        b.require_at_most(&padded.least(1), kept, || format!("mode '{mode}' cannot pad an empty axis"))?;
    }
    // Source indices need divisions, so they are computed once for each padded axis, not for each element.
    let list = |axis: usize| {
        let (added, cropped) = (before[axis].greatest(0), before[axis].least(0));
        b.compute(&shape[axis..=axis], Element::I64, |at| {
            fold_back(mode, at.index(0) - &added, &kept[axis]) - &cropped
        })
    };
    let is_padded = |axis: usize| !before[axis].is(0) || !after[axis].is(0);
    let lists = (0..input.rank())
        .map(|axis| is_padded(axis).then(|| list(axis)).transpose())
        .collect::<Result<Vec<_>>>()?;
    let output = b.compute(&shape, input.element, |at| {
        let source = |axis: usize| {
            lists[axis].as_ref().map_or(at.index(axis), |list| at.load(list, &[at.index(axis)]))
        };
        at.load(input, &(0..input.rank()).map(source).collect::<Vec<_>>())
    })?;
    Ok(vec![output])
}

/// Wraps a sum that depends on data in a `max`, so that a product of such sizes is not multiplied out. A
/// negative size stays negative, and so is still refused.
fn as_one_term(size: Dim) -> Dim {
    if size.depends_on_data() { size.greatest(-1) } else { size }
}

/// Maps any index into `0..extent`.
fn fold_back<'t>(mode: &str, index: Scalar<'t>, extent: &Dim) -> Scalar<'t> {
    match mode {
        "edge" => index.clamp(0, &(extent - 1)),
        "wrap" => floor_remainder(index, index.like(extent)),
        _ => {
            let period = index.like(&((extent - 1) * 2));
            let phase = index.abs() % period;
            phase.min(period - phase)
        }
    }
}

/// A tensor of `shape` with `input` at the offsets `before`, which may be negative, and `fill` elsewhere.
pub(crate) fn pad_with(
    b: &TensorBuilder,
    input: &Tensor,
    before: &[Dim],
    shape: &[Dim],
    fill: &Tensor,
) -> Result<Tensor> {
    if shape == input.shape && before.iter().all(|offset| offset.is(0)) {
        return Ok(input.clone());
    }
    b.compute(shape, input.element, |at| {
        let indices: Vec<_> =
            at.indices().into_iter().zip(before).map(|(index, offset)| index - offset).collect();
        let changed =
            (0..shape.len()).filter(|&axis| !before[axis].is(0) || shape[axis] != input.shape[axis]);
        let inside = at.all(changed.map(|axis| indices[axis].is_within(&input.shape[axis])));
        inside.select(at.load_if(inside, input, &indices), at.broadcast(fill))
    })
}

pub(super) fn center_crop_pad(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let shape = b.spread(&input.shape, &listed_axes(node, b, 2)?, &b.sizes("the shape", node.input(1)?)?)?;
    let offset = |(new, old): (&Dim, &Dim)| {
        (new - old).greatest(0).floor_div(2) - (old - new).greatest(0).floor_div(2)
    };
    let before: Vec<_> = shape.iter().zip(&input.shape).map(offset).collect();
    Ok(vec![pad_with(b, input, &before, &shape, &Tensor::scalar(input.element, 0))?])
}

/// The node's `axes`, which default to all of its input's.
fn listed_axes(node: &Node, b: &TensorBuilder, position: usize) -> Result<Vec<Dim>> {
    match node.ints_or_input("axes", position)? {
        Some(axes) => b.sizes("axes", &axes),
        None => Ok((0..node.input(0)?.rank() as i64).map(Dim::from).collect()),
    }
}
