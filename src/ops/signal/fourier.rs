//! Discrete Fourier transforms. A last axis of size 2 holds the real and imaginary parts.

use std::f64::consts::TAU;

use super::{fast, length};
use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element, Opcode, show_shape};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// No longer transform is computed by its definition.
const LONGEST_DIRECT: i64 = 16;

/// The DFT along the second axis of `signal`, which is `[outer, time, inner, part]` and is cut or padded to
/// `period`. Gives `[outer, bins, inner, parts]`. `sign` is -1 for the forward transform, 1 for the inverse.
fn sums(
    b: &TensorBuilder,
    signal: &Tensor,
    period: &Dim,
    sign: f64,
    bins: &Dim,
    parts: i64,
) -> Result<Tensor> {
    let [outer, time, inner, given_parts] = signal.dims("the signal")?;
    b.require_equal(&given_parts.clamped(1, 2), given_parts, || {
        format!("the last axis has size {given_parts}, expected 1 or 2")
    })?;
    b.require_at_most(&Dim::ONE, period, || "the transform's length is 0".into())?;
    let shape = [outer.clone(), bins.clone(), inner.clone(), parts.into()];
    if !period.is_at_most(&LONGEST_DIRECT.into()) {
        let signals = b.compute(&[&2.into(), period, outer, inner].map(Dim::clone), Element::F64, |at| {
            let exists = at.index(0).lt(given_parts) & at.index(1).lt(time);
            at.load_if(exists, signal, &[at.index(2), at.index(1), at.index(3), at.index(0)])
        })?;
        let spectra =
            fast::transform(b, &b.reshape(&signals, &[2.into(), period.clone(), outer * inner])?, sign)?;
        return b.compute(&shape, Element::F64, |at| {
            at.load(&spectra, &[at.index(3), at.index(1), at.index(0) * inner + at.index(2)])
        });
    }
    // Each root of unity as a 2×2 rotation matrix, which makes the complex product a real one.
    let roots = b.compute(&[period.clone(), 2.into(), 2.into()], Element::F64, |at| {
        let angle = sign * TAU * at.index(0).cast(Element::F64) / period;
        let off_diagonal = (at.index(1) - at.index(2)).cast(Element::F64);
        off_diagonal.eq(0).select(angle.math(Opcode::Cos), off_diagonal * angle.math(Opcode::Sin))
    })?;
    b.reduce(&shape, &[time.least(period), given_parts.clone()], Reduction::Sum, |at| {
        let (step, part) = (at.reduced()[0], at.reduced()[1]);
        let turn = (step * at.index(1)).cast(Element::U64) % period;
        at.load(signal, &[at.index(0), step, at.index(2), part]).cast(Element::F64)
            * at.load(&roots, &[turn, at.index(3), part])
    })
}

pub(super) fn transform(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let (is_inverse, is_one_sided) = (node.flag("inverse", false)?, node.flag("onesided", false)?);
    let axis = match node.optional(2) {
        Some(axis) => b.integer("the axis", axis)?,
        None => node.int_or("axis", if node.is("DFTV17") { 1 } else { -2 })?.into(),
    };
    let (last, mask) = (input.rank() - 1, b.axis_mask(std::slice::from_ref(&axis), input.rank())?);
    b.require(&(Dim::ONE - &mask[last]), || "the axis is the last, which holds the complex parts".into())?;
    let [outer, time, inner] = b.around(&input.shape[..last], &(&axis + axis.less_than(0)))?;
    let period = match node.optional(1) {
        Some(_) => length(node, b, 1, "dft_length")?,
        None if is_inverse && is_one_sided => (&time - 1) * 2,
        None => time.clone(),
    };
    let mut signal = b.reshape(input, &[outer, time, inner, input.shape[last].clone()])?;
    if is_inverse {
        signal = b.compute(&signal.shape, Element::F64, |at| {
            let (share, twice) = (at.broadcast(&signal).cast(Element::F64) / &period, at.index(1) * 2);
            // A bin of a one-sided spectrum stands for its mirror image too, if it has one.
            let copies =
                twice.le(&period).cast(Element::F64) + (twice.gt(0) & twice.lt(&period)).cast(Element::F64);
            if is_one_sided { share * copies } else { share }
        })?;
    }
    let bins = if is_one_sided && !is_inverse { period.floor_div(2) + 1 } else { period.clone() };
    let parts = if is_one_sided && is_inverse { 1 } else { 2 };
    let spectrum = sums(b, &signal, &period, if is_inverse { 1.0 } else { -1.0 }, &bins, parts)?;
    let mut shape: Vec<_> =
        mask.iter().zip(&input.shape).map(|(is_axis, dim)| is_axis.select(&bins, dim)).collect();
    shape[last] = parts.into();
    Ok(vec![b.reshape(&b.cast(&spectrum, input.element)?, &shape)?])
}

pub(super) fn short_time(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let mut signal = node.input(0)?.clone();
    // PyTorch exports a real signal without its last axis of size 1.
    if signal.rank() == 2 {
        signal = b.reshape(&signal, &[signal.shape.as_slice(), &[Dim::ONE]].concat())?;
    }
    let ([batch, time, parts], hop) = (signal.dims("the signal")?, length(node, b, 1, "frame_step")?);
    let window = match (node.optional(2), node.optional(3)) {
        (Some(window), _) => window.clone(),
        (None, Some(_)) => b.fill(&[length(node, b, 3, "frame_length")?], signal.element, 1)?,
        (None, None) => return Err(invalid!("there is neither a window nor a frame_length")),
    };
    ensure!(window.rank() == 1, "the window has shape {}, expected rank 1", show_shape(&window.shape));
    let period = &window.shape[0];
    b.require_at_most(&Dim::ONE, &hop, || "frame_step is 0".into())?;
    b.require_at_most(period, time, || {
        format!("the signal is shorter than one frame: {time} against {period}")
    })?;
    let count = (time - period).floor_div(&hop) + 1;
    let frames = b.compute(&[batch, period, &count, parts].map(Dim::clone), Element::F64, |at| {
        let sample = at.load(&signal, &[at.index(0), at.index(2) * &hop + at.index(1), at.index(3)]);
        sample.cast(Element::F64) * at.load(&window, &[at.index(1)]).cast(Element::F64)
    })?;
    let bins = if node.flag("onesided", true)? { period.floor_div(2) + 1 } else { period.clone() };
    let spectra = b.cast(&sums(b, &frames, period, -1.0, &bins, 2)?, signal.element)?;
    Ok(vec![b.transpose(&spectra, &[0, 2, 1, 3])?])
}
