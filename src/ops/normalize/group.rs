//! Normalization within channels, groups of channels, or any axes.

use super::{Moments, inverse_deviation};
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::reduce::mask_of;
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn instances(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    by_group(node, b, &node.input(0)?.expect_rank("the input", 2..=usize::MAX)?.shape[1])
}

pub(super) fn groups(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    by_group(node, b, &node.positive("num_groups", None)?.into())
}

fn by_group(node: &Node, b: &TensorBuilder, groups: &Dim) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let (batch, channels, area) = (&input.shape[0], &input.shape[1], Dim::product(&input.shape[2..]));
    let group_size = b.divide("the number of channels", channels, groups)?;
    let grouped = b.reshape(input, &[batch.clone(), groups.clone(), group_size * area])?;
    let Moments { centered, variance, .. } = Moments::of(b, &grouped, &mask_of(2..3, 3))?;
    let inverse = inverse_deviation(node, b, &variance)?;
    let mut normal = b.map([&centered, &inverse], centered.element, |[x, inverse]| x * inverse)?;
    // Opset 18 scales each group, and later ones each channel.
    if !(node.is("GroupNormalizationV18") && node.input(1)?.count() == *groups) {
        normal = b.reshape(&normal, &input.shape)?;
    }
    let per_channel = |position, role| b.along_axis(role, node.input(position)?, 1, &normal.shape);
    let (scale, bias) = (per_channel(1, "the scale")?, per_channel(2, "the bias")?);
    let output = b.map([&normal, &scale, &bias], input.element, |[x, scale, bias]| x * scale + bias)?;
    Ok(vec![b.reshape(&output, &input.shape)?])
}

pub(super) fn mean_variance(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, epsilon) = (node.input(0)?, node.float_or("epsilon", 1e-9)?);
    let axes: Vec<Dim> = node.ints("axes")?.unwrap_or(vec![0, 2, 3]).into_iter().map(Dim::from).collect();
    let mask = if axes.is_empty() { vec![Dim::ONE; input.rank()] } else { b.axis_mask(&axes, input.rank())? };
    let Moments { centered, variance, .. } = Moments::of(b, input, &mask)?;
    Ok(vec![b.map([&centered, &variance], input.element, |[x, variance]| x / (variance.sqrt() + epsilon))?])
}
