//! The fast Fourier transform, of any length. Tensors are f64, with the real and imaginary parts on their first
//! axis. The signals lie side by side on the last, so that vectors run across them.

use std::f64::consts::{PI, TAU};

use crate::error::Result;
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::{MOST_ELEMENTS, Point, Reduction, Tensor, TensorBuilder};

/// A stage takes as many steps for each element as its radix. Past this, a convolution is cheaper.
const LARGEST_RADIX: i64 = 127;

/// Transforms `[part, time, signal]` along time. `sign` is that of the exponent.
pub(super) fn transform(b: &TensorBuilder, signals: &Tensor, sign: f64) -> Result<Tensor> {
    match radices(&signals.shape[1]) {
        Some(_) => in_stages(b, signals, sign),
        None => by_convolution(b, signals, sign),
    }
}

/// Small factors whose product is a fixed length, if it has such.
fn radices(length: &Dim) -> Option<Vec<i64>> {
    let (mut rest, mut radices) = (length.fixed().filter(|&length| length > 0)?, Vec::new());
    for radix in [4].into_iter().chain(2..=LARGEST_RADIX) {
        while rest % radix == 0 {
            rest /= radix;
            radices.push(radix);
        }
    }
    (rest == 1).then_some(radices)
}

/// Stockham's form of the Cooley–Tukey algorithm, for a length that has `radices` or is a power of two.
fn in_stages(b: &TensorBuilder, signals: &Tensor, sign: f64) -> Result<Tensor> {
    let length = &signals.shape[1];
    let roots = on_unit_circle(b, length, |step| sign * TAU * step.cast(Element::F64) / length)?;
    let Some(radices) = radices(length) else {
        let mut spectra = b.repeat(&levels(b, length)?, vec![signals.clone()], |level, partial| {
            Ok(vec![stage(b, &partial[0], &roots, &power_of_two(b, level)?, 2)?])
        })?;
        return Ok(spectra.remove(0));
    };
    let (mut partial, mut done) = (signals.clone(), Dim::ONE);
    for radix in radices {
        partial = stage(b, &partial, &roots, &done, radix)?;
        done = done * radix;
    }
    Ok(partial)
}

/// `partial` holds the transforms, of length `done`, of interleaved subsequences, as `[part, bin, subsequence,
/// signal]`. This joins each `radix` of them into one.
fn stage(b: &TensorBuilder, partial: &Tensor, roots: &Tensor, done: &Dim, radix: i64) -> Result<Tensor> {
    let [_, length, count] = partial.dims("the signals")?;
    let left = b.abbreviate(&length.floor_div(done * radix));
    let width = &left * count;
    let groups = b.reshape(partial, &[2.into(), done.clone(), radix.into(), width.clone()])?;
    let joined =
        b.reduce(&[2.into(), radix.into(), done.clone(), width], &[radix.into()], Reduction::Sum, |at| {
            let (bin, member) = (at.index(2), at.reduced()[0]);
            let turn = (member * bin + member * at.index(1) % radix * done) * &left;
            let turn = turn.lt(length).select(turn, turn - length);
            product(at, (&groups, &[bin, member, at.index(3)]), (roots, &[turn]))
        })?;
    b.reshape(&joined, &partial.shape)
}

/// Bluestein's algorithm. Since 2nk = n² + k² − (k − n)², a transform is a convolution between two products with
/// a chirp, and a convolution can be padded to a power of two.
fn by_convolution(b: &TensorBuilder, signals: &Tensor, sign: f64) -> Result<Tensor> {
    let [_, length, count] = signals.dims("the signals")?;
    let padded = power_of_two(b, &levels(b, &(length * 2 - 1))?)?;
    let chirp = on_unit_circle(b, length, |step| {
        sign * PI * ((step * step).cast(Element::U64) % &(length * 2)).cast(Element::F64) / length
    })?;
    let chirped = b.compute(&signals.shape, Element::F64, |at| {
        product(at, (signals, &at.indices()[1..]), (&chirp, &[at.index(1)]))
    })?;
    // The filter is transformed beside the signals, as a last one.
    let sequences = b.compute(&[2.into(), padded.clone(), count + 1], Element::F64, |at| {
        let distance = at.index(1).min(at.size(&padded) - at.index(1));
        let filter = at.load_if(distance.lt(length), &chirp, &[at.index(0), distance]) / &padded;
        let is_signal = at.index(2).lt(count);
        let signal = at.load_if(is_signal & at.index(1).lt(length), &chirped, &at.indices());
        is_signal.select(signal, at.index(0).eq(0).select(filter, -filter))
    })?;
    let spectra = in_stages(b, &sequences, 1.0)?;
    let filtered = b.compute(&[2.into(), padded, count.clone()], Element::F64, |at| {
        product(at, (&spectra, &at.indices()[1..]), (&spectra, &[at.index(1), at.size(count)]))
    })?;
    let convolved = in_stages(b, &filtered, -1.0)?;
    b.compute(&signals.shape, Element::F64, |at| {
        product(at, (&convolved, &at.indices()[1..]), (&chirp, &[at.index(1)]))
    })
}

/// A complex element: its tensor, and its indices after the part.
type Complex<'a, 't> = (&'a Tensor, &'a [Scalar<'t>]);

/// The part of `x · y` that the point's first index names.
fn product<'t>(at: Point<'t>, x: Complex<'_, 't>, y: Complex<'_, 't>) -> Scalar<'t> {
    let part = |(tensor, indices): Complex<'_, 't>, part| at.load(tensor, &[&[part], indices].concat());
    let crossed = part(y, at.size(1) - at.index(0));
    part(x, at.size(0)) * part(y, at.index(0))
        + part(x, at.size(1)) * at.index(0).eq(0).select(-crossed, crossed)
}

fn on_unit_circle(
    b: &TensorBuilder,
    count: &Dim,
    angle: impl for<'t> FnOnce(Scalar<'t>) -> Scalar<'t>,
) -> Result<Tensor> {
    b.compute(&[2.into(), count.clone()], Element::F64, |at| {
        let angle = angle(at.index(1));
        at.index(0).eq(0).select(angle.math(Opcode::Cos), angle.math(Opcode::Sin))
    })
}

/// The logarithm of `length` to base 2, rounded up.
fn levels(b: &TensorBuilder, length: &Dim) -> Result<Dim> {
    let levels = b.reduce(&[], &[i64::from(MOST_ELEMENTS.ilog2()).into()], Reduction::Sum, |at| {
        at.size(1).shift(Opcode::ShiftLeft, at.reduced()[0]).lt(length).cast(Element::I64)
    })?;
    b.integer("a count", &levels)
}

fn power_of_two(b: &TensorBuilder, exponent: &Dim) -> Result<Dim> {
    let power = b.compute(&[], Element::I64, |at| at.size(1).shift(Opcode::ShiftLeft, exponent))?;
    Ok(b.abbreviate(&b.integer("a size", &power)?))
}
