//! Pooling.

use super::Window;
use crate::error::Result;
use crate::ir::{Dim, Number};
use crate::ops::reduce::{mean, reduce_axes};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

fn slide(b: &TensorBuilder, input: &Tensor, window: &Window, how: Reduction, fill: Number) -> Result<Tensor> {
    let padded = window.pad(b, input, fill)?;
    b.reduce(&[&input.shape[..2], &window.output()].concat(), &window.kernel(), how, |at| {
        let indices = at.indices();
        at.load(&padded, &[&indices[..2], &window.padded_indices(&indices[2..], &at.reduced())].concat())
    })
}

pub(super) fn max(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let greatest = slide(b, input, &Window::of_pool(node)?, Reduction::Max, input.element.range().0)?;
    Ok(vec![b.cast(&greatest, input.element)?])
}

pub(super) fn average(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, window) = (node.input(0)?, Window::of_pool(node)?);
    let counts_padding = node.flag("count_include_pad", false)?;
    let sums = slide(b, input, &window, Reduction::Sum, 0.into())?;
    let counts = b.reduce(&window.output(), &window.kernel(), Reduction::Sum, |at| {
        let padded = window.padded_indices(&at.indices(), &at.reduced());
        let declared = window
            .axes
            .iter()
            .zip(&padded)
            .map(|(axis, index)| index.lt(&(&axis.input + &axis.pad_before + &axis.pad_after)));
        let is_counted = if counts_padding {
            declared.fold(at.size(0).eq(0), |all, one| all & one)
        } else {
            window.unpadded(at, &padded).1
        };
        is_counted.cast(sums.element)
    })?;
    Ok(vec![b.map([&sums, &counts], input.element, |[sum, count]| sum / count)?])
}

/// A sum stands for the average.
pub(super) fn global(node: &Node, b: &TensorBuilder, how: Reduction) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let spatial: Vec<Dim> = (0..input.rank()).map(|axis| i64::from(axis >= 2).into()).collect();
    let pooled = if how == Reduction::Sum {
        mean(b, input, &spatial)?
    } else {
        reduce_axes(b, input, &spatial, how, |x| x)?
    };
    Ok(vec![b.cast(&pooled, input.element)?])
}
