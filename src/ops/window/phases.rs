//! A transposed convolution as an ordinary one, by polyphase decomposition.
//!
//! An output's *phase* is its index modulo the stride, and all outputs of one phase use the same taps. With
//! stride 2 and 4 taps, even outputs use taps 0 and 2, and odd ones taps 1 and 3. So each phase is an
//! ordinary convolution with 2 taps, and interleaving the phases gives the result.

use super::Window;
use crate::error::Result;
use crate::ir::Dim;
use crate::ops::shape::pad_with;
use crate::ops::{Reduction, Tensor, TensorBuilder};

/// Whether this method is worthwhile. Kernels are padded with zeros to a multiple of the stride, so one
/// that is smaller than the stride would mostly multiply by zeros. Dilation is not handled.
pub(super) fn pays(window: &Window) -> bool {
    window
        .axes
        .iter()
        .all(|axis| axis.dilation == 1 && axis.kernel.fixed().is_some_and(|kernel| kernel >= axis.stride))
}

/// Only for `group = 1`. `window` is the `transposed_window`, which slides over the result.
pub(super) fn convolve(
    b: &TensorBuilder,
    input: &Tensor,
    weights: &Tensor,
    window: &Window,
) -> Result<Tensor> {
    let (axes, rank) = (&window.axes, window.axes.len());
    let strides: Vec<Dim> = axes.iter().map(|axis| axis.stride.into()).collect();
    let taps: Vec<_> = axes.iter().map(|axis| axis.kernel.ceil_div(axis.stride)).collect();
    let places: Vec<_> =
        axes.iter().map(|axis| (&axis.pad_before + &axis.input).ceil_div(axis.stride)).collect();
    let each_axis = |lead: &[Dim], size: &dyn Fn(usize) -> Dim| -> Vec<Dim> {
        lead.iter().cloned().chain((0..rank).map(size)).collect()
    };
    let pad = |tensor: &Tensor, before: &dyn Fn(usize) -> Dim, size: &dyn Fn(usize) -> Dim| {
        let (before, shape) =
            (each_axis(&[Dim::ZERO, Dim::ZERO], before), each_axis(&tensor.shape[..2], size));
        pad_with(b, tensor, &before, &shape, &Tensor::scalar(tensor.element, 0))
    };
    let input = pad(input, &|n| &taps[n] - 1, &|n| &places[n] + &taps[n] - 1)?;
    let weights = pad(weights, &|_| Dim::ZERO, &|n| &taps[n] * &strides[n])?;

    let lead = [input.shape[0].clone(), weights.shape[1].clone()];
    let split = lead.iter().chain(places.iter().zip(&strides).flat_map(|(places, stride)| [places, stride]));
    let summed = [&weights.shape[..1], &taps].concat();
    let sums = b.reduce(&split.cloned().collect::<Vec<_>>(), &summed, Reduction::Sum, |at| {
        let (indices, steps) = (at.indices(), at.reduced());
        let (mut pixel, mut tap) = (vec![indices[0], steps[0]], vec![steps[0], indices[1]]);
        for n in 0..rank {
            let (place, phase, step) = (indices[2 + 2 * n], indices[3 + 2 * n], steps[1 + n]);
            pixel.push(place + step);
            tap.push((at.size(&taps[n] - 1) - step) * &strides[n] + phase);
        }
        at.load(&input, &pixel) * at.load(&weights, &tap)
    })?;
    let whole = b.reshape(&sums, &each_axis(&lead, &|n| &places[n] * &strides[n]))?;
    axes.iter()
        .zip(2..)
        .try_fold(whole, |whole, (axis, position)| b.narrow(&whole, position, &axis.pad_before, &axis.input))
}
