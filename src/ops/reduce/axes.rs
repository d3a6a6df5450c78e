//! Which axes are reduced. A mask holds 1 or 0 per axis, which may be known only at run time.

use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(crate) struct Reduce {
    pub mask: Vec<Dim>,
    pub keeps_axes: bool,
    /// How many axes are reduced.
    count: usize,
}

impl Reduce {
    pub fn parse(node: &Node, b: &TensorBuilder) -> Result<Self> {
        let (rank, keeps_axes) = (node.input(0)?.rank(), node.flag("keepdims", true)?);
        let axes = node.ints_or_input("axes", 1)?.map_or(Ok(Vec::new()), |axes| b.sizes("axes", &axes))?;
        if axes.is_empty() && !node.flag("noop_with_empty_axes", false)? {
            return Ok(Self { mask: vec![Dim::ONE; rank], keeps_axes, count: rank });
        }
        let mask = b.axis_mask(&axes, rank)?;
        let count = mask
            .iter()
            .fold(Dim::ZERO, |sum, flag| sum + flag)
            .fixed()
            .map_or(axes.len(), |count| count as usize);
        Ok(Self { mask, keeps_axes, count })
    }

    /// `reduce` takes the input and the mask, and keeps the reduced axes.
    pub fn lower(
        &self,
        node: &Node,
        b: &TensorBuilder,
        reduce: impl FnOnce(&Tensor, &[Dim]) -> Result<Tensor>,
    ) -> Result<Vec<Tensor>> {
        let input = node.input(0)?;
        let reduced = b.cast(&reduce(input, &self.mask)?, input.element)?;
        let shape = if self.keeps_axes {
            reduced.shape.clone()
        } else {
            Self::without(b, &reduced.shape, &self.mask, self.count)
        };
        Ok(vec![b.reshape(&reduced, &shape)?])
    }

    /// `shape` without the `count` axes that `mask` marks.
    pub fn without(b: &TensorBuilder, shape: &[Dim], mask: &[Dim], count: usize) -> Vec<Dim> {
        let (mut kept, mut position) = (vec![Dim::ZERO; shape.len().saturating_sub(count)], Dim::ZERO);
        for (dim, is_dropped) in shape.iter().zip(mask) {
            let is_kept = Dim::ONE - is_dropped;
            kept.iter_mut()
                .zip(0..)
                .for_each(|(slot, n)| *slot = &*slot + position.equals(n).least(&is_kept) * dim);
            position = position + is_kept;
        }
        if Dim::all_fixed(mask).is_some() { kept } else { kept.iter().map(|dim| b.abbreviate(dim)).collect() }
    }
}

/// The mask that marks `axes`.
pub(crate) fn mask_of(axes: std::ops::Range<usize>, rank: usize) -> Vec<Dim> {
    (0..rank).map(|axis| i64::from(axes.contains(&axis)).into()).collect()
}

/// Combines `formula` of each element. The reduced axes stay, with size 1.
pub(crate) fn reduce_axes(
    b: &TensorBuilder,
    input: &Tensor,
    mask: &[Dim],
    how: Reduction,
    formula: impl for<'t> FnOnce(Scalar<'t>) -> Scalar<'t>,
) -> Result<Tensor> {
    let shape: Vec<_> = mask
        .iter()
        .zip(&input.shape)
        .map(|(is_reduced, dim)| b.select_extent(is_reduced, &Dim::ONE, dim))
        .collect();
    let axes: Vec<_> = (0..mask.len()).filter(|&axis| !mask[axis].is(0)).collect();
    let extents: Vec<_> =
        axes.iter().map(|&axis| b.select_extent(&mask[axis], &input.shape[axis], &Dim::ONE)).collect();
    b.reduce(&shape, &extents, how, |at| {
        let mut indices = at.indices();
        axes.iter().zip(at.reduced()).for_each(|(&axis, step)| indices[axis] = indices[axis] + step);
        formula(at.load(input, &indices))
    })
}

/// The mean over the axes that `mask` marks, which stay with size 1. 16-bit floats give f32. An integer
/// mean is exact, and rounded toward 0.
pub(crate) fn mean(b: &TensorBuilder, input: &Tensor, mask: &[Dim]) -> Result<Tensor> {
    let extents =
        mask.iter().zip(&input.shape).map(|(is_reduced, dim)| b.select_extent(is_reduced, dim, &Dim::ONE));
    let count = extents.fold(Dim::ONE, |count, extent| count * extent);
    let wide = match input.element {
        Element::I64 | Element::U64 => return mean_of_words(b, input, mask, &count),
        element if element.is_integer() => Element::I64,
        element => element.widened(),
    };
    let sums = reduce_axes(b, input, mask, Reduction::Sum, |x| x.cast(wide))?;
    b.map([&sums], input.element.widened(), |[sum]| sum / &count)
}

/// A sum of 64-bit integers could overflow, so each is divided by `count` first, and the quotients and
/// remainders are summed separately.
fn mean_of_words(b: &TensorBuilder, input: &Tensor, mask: &[Dim], count: &Dim) -> Result<Tensor> {
    let quotients = reduce_axes(b, input, mask, Reduction::Sum, |x| x / count)?;
    let remainders = reduce_axes(b, input, mask, Reduction::Sum, |x| x % count)?;
    b.map([&quotients, &remainders], input.element, |[quotients, remainders]| {
        let (whole, rest) = (quotients + remainders / count, remainders % count);
        let toward_zero = (whole.gt(0) & rest.lt(0)).select(whole - 1, whole);
        (whole.lt(0) & rest.gt(0)).select(whole + 1, toward_zero)
    })
}
