//! Ops that repeat or regroup blocks of a tensor.

use crate::error::{Result, ensure};
use crate::ir::Dim;
use crate::ops::{Node, Tensor, TensorBuilder};

pub(super) fn tile(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, repeats) = (node.input(0)?, b.sizes("repeats", node.input(1)?)?);
    ensure!(
        repeats.len() == input.rank(),
        "repeats has {} entries, expected {}",
        repeats.len(),
        input.rank()
    );
    // Broadcasts `[A, B]` to `[repeats, A, repeats, B]` and reshapes, so that no index needs a division.
    let (mut split, mut own_axes) = (Vec::new(), Vec::new());
    for (times, dim) in repeats.iter().zip(&input.shape) {
        split.extend((!times.is(1)).then(|| times.clone()));
        own_axes.push(split.len());
        split.push(dim.clone());
    }
    let tiled = b.compute(&split, input.element, |at| {
        at.load(input, &own_axes.iter().map(|&axis| at.index(axis)).collect::<Vec<_>>())
    })?;
    let shape: Vec<_> = repeats.iter().zip(&input.shape).map(|(times, dim)| times * dim).collect();
    Ok(vec![b.reshape(&tiled, &shape)?])
}

/// The block size, and whether the mode is DCR, in which the channel is the innermost part of the depth.
fn parse(node: &Node) -> Result<(Dim, bool)> {
    Ok((node.positive("blocksize", None)?.into(), node.choice("mode", &["DCR", "CRD"])? == "DCR"))
}

pub(super) fn depth_to_space(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, (block, is_depth_first)) = (node.input(0)?, parse(node)?);
    let [batch, depth, height, width] = input.dims("the input")?;
    let channels = &b.divide("the number of channels", depth, &(&block * &block))?;
    let (split, order) = match is_depth_first {
        true => ([batch, &block, &block, channels, height, width], [0, 3, 4, 1, 5, 2]),
        false => ([batch, channels, &block, &block, height, width], [0, 1, 4, 2, 5, 3]),
    };
    let moved = b.transpose(&b.reshape(input, &split.map(Dim::clone))?, &order)?;
    Ok(vec![b.reshape(&moved, &[batch.clone(), channels.clone(), height * &block, width * &block])?])
}

pub(super) fn space_to_depth(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, (block, is_depth_first)) = (node.input(0)?, parse(node)?);
    let [batch, channels, height, width] = input.dims("the input")?;
    let (rows, columns) = (b.divide("the height", height, &block)?, b.divide("the width", width, &block)?);
    let split = b.reshape(input, &[batch, channels, &rows, &block, &columns, &block].map(Dim::clone))?;
    let moved =
        b.transpose(&split, if is_depth_first { &[0, 3, 5, 1, 2, 4] } else { &[0, 1, 3, 5, 2, 4] })?;
    Ok(vec![b.reshape(&moved, &[batch.clone(), channels * &block * &block, rows, columns])?])
}
