//! BatchNormalization.

use crate::error::{Result, unsupported};
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    if node.flag("training_mode", false)? {
        return Err(unsupported!("training mode is not supported"));
    }
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let (epsilon, working) = (node.float_or("epsilon", 1e-5)?, input.element.widened());
    let per_channel =
        |position, role| b.cast(&b.along_axis(role, node.input(position)?, 1, &input.shape)?, working);
    let (scale, bias) = (per_channel(1, "the scale")?, per_channel(2, "the bias")?);
    let (mean, variance) = (per_channel(3, "the mean")?, per_channel(4, "the variance")?);
    let factor =
        b.map([&scale, &variance], working, |[scale, variance]| scale / (variance + epsilon).sqrt())?;
    Ok(vec![b.map([input, &mean, &factor, &bias], input.element, |[x, mean, factor, bias]| {
        (x - mean) * factor + bias
    })?])
}
