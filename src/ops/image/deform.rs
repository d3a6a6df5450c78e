//! DeformConv: samples each window at its offsets, then multiplies by the weights.

use super::linear_terms;
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::linear::matmul;
use crate::ops::window::{Conv, add_bias};
use crate::ops::{Node, Tensor, TensorBuilder, unravel};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, weights, offsets) = (node.input(0)?.expect_rank("X", 3..=5)?, node.input(1)?, node.input(2)?);
    let Conv { window, groups } = Conv::parse(node, weights)?;
    let (batch, channels, filters) = (&input.shape[0], &input.shape[1], &weights.shape[0]);
    let (kernel, places, rank) = (window.kernel(), window.output(), window.axes.len() as i64);
    let (taps, offset_groups) = (Dim::product(&kernel), Dim::from(node.positive("offset_group", Some(1))?));
    let per_place = |depth: &[Dim]| [std::slice::from_ref(batch), depth, &places].concat();
    b.require_shape("the offset", offsets, &per_place(&[&offset_groups * &taps * rank]))?;
    let mask_shape = per_place(&[&offset_groups * &taps]);
    let mask = node.optional(4).cloned().map_or_else(|| b.fill(&mask_shape, input.element, 1), Ok)?;
    b.require_shape("the mask", &mask, &mask_shape)?;
    b.require_equal(channels, &(&weights.shape[1] * groups), || {
        format!("X and W do not make {groups} groups: they have {channels} and {} channels", weights.shape[1])
    })?;
    let sharing = b.divide("the number of channels", channels, &offset_groups)?;

    let samples = b.compute(&per_place(&[channels.clone(), taps.clone()]), input.element, |at| {
        let (indices, tap) = (at.indices(), at.index(2));
        let (place, row) = (&indices[3..], at.index(1) / &sharing * &taps + tap);
        let load = |table, row| at.load(table, &[&[at.index(0), row], place].concat());
        let (regular, _) = window.unpadded(at, &window.padded_indices(place, &unravel(tap, &kernel)));
        let mut coordinates = Vec::new();
        for (index, axis) in regular.into_iter().zip(0_i64..) {
            coordinates.push(index.cast(input.element.widened()) + load(offsets, row * rank + axis));
        }
        let terms = linear_terms(at, input, [at.index(0), at.index(1)], &coordinates);
        terms[1..].iter().fold(terms[0], |sum, &term| sum + term) * load(&mask, row)
    })?;
    let (groups, depth) = (Dim::from(groups), &weights.shape[1] * &taps);
    let left = b.reshape(
        weights,
        &[groups.clone(), b.divide("the number of filters", filters, &groups)?, depth.clone()],
    )?;
    let right = b.reshape(&samples, &[batch.clone(), groups, depth, Dim::product(&places)])?;
    let sums =
        b.reshape(&matmul(b, &left, &right, |w, x| w * x)?, &per_place(std::slice::from_ref(filters)))?;
    Ok(vec![add_bias(b, &sums, node.optional(3), input.element)?])
}
