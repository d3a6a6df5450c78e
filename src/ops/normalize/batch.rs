//! BatchNormalization.

use super::Moments;
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::{Node, Tensor, TensorBuilder, replaced};

const MEAN: usize = 3;
const VARIANCE: usize = 4;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let given = node.input(0)?.expect_rank("the input", 1..=usize::MAX)?;
    // An input of rank 1 has one channel. With `spatial = 0`, before opset 9, each position is a channel.
    let is_spatial = node.flag("spatial", true)?;
    let input = match given.rank() == 1 || !is_spatial {
        true => b.reshape(given, &[given.shape[0].clone(), Dim::product(&given.shape[1..])])?,
        false => given.clone(),
    };
    let (epsilon, working) = (node.float_or("epsilon", 1e-5)?, input.element.widened());
    let per_channel = |position, role| {
        let list = node.input(position)?;
        let list = if is_spatial { list.clone() } else { b.reshape(list, &[list.count()])? };
        b.cast(&b.along_axis(role, &list, 1, &input.shape)?, working)
    };
    let (scale, bias) = (per_channel(1, "the scale")?, per_channel(2, "the bias")?);
    let (mut mean, mut variance) = (per_channel(MEAN, "the mean")?, per_channel(VARIANCE, "the variance")?);

    let mut running = Vec::new();
    // Before opset 14, asking for the statistics is what selects training.
    if node.flag("training_mode", node.wants(1))? {
        let moments = Moments::of(b, &input, &replaced(&vec![Dim::ONE; input.rank()], 1, Dim::ZERO))?;
        let momentum = node.float_or("momentum", 0.9)?;
        for (position, old, new) in [(MEAN, &mean, &moments.mean), (VARIANCE, &variance, &moments.variance)] {
            let like = node.input(position)?;
            let blend =
                b.map([old, new], like.element, |[old, new]| old * momentum + new * (1.0 - momentum))?;
            running.push(b.reshape(&blend, &like.shape)?);
        }
        (mean, variance) = (moments.mean, moments.variance);
    }
    let factor =
        b.map([&scale, &variance], working, |[scale, variance]| scale / (variance + epsilon).sqrt())?;
    let output = b.map([&input, &mean, &factor, &bias], input.element, |[x, mean, factor, bias]| {
        (x - mean) * factor + bias
    })?;
    Ok([vec![b.reshape(&output, &given.shape)?], running].concat())
}
