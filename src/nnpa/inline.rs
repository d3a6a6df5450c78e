//! Conversions to and from sticks as loop nests. Unlike a call of the runtime, a nest fuses with the CPU's work
//! around it, so that the plain tensor is never in memory.

use super::call::Sticks;
use super::layout::{Arrangement, Format, StickShape};
use crate::error::Result;
use crate::ir::{Dim, Element, Opcode, Scalar, dlfloat16};
use crate::ops::{Point, Tensor, TensorBuilder};

/// What becomes of a float that is past DLFloat16's range. The numbers are those of `stickler_nnpa_stick`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Overflow {
    Nan,
    Saturate,
    /// As `Saturate`, after [`dlfloat16::with_headroom`].
    Headroom,
}

/// `source`, broadcast to `shape`. It holds floats for [`Format::Feature`], and i8 for [`Format::Int8`].
pub(super) fn stick(
    b: &TensorBuilder,
    source: &Tensor,
    shape: &[Dim],
    arrangement: &Arrangement,
    format: Format,
    overflow: Overflow,
) -> Result<Sticks> {
    let codes = b.compute(shape, format.element(), |at| match (format, overflow, at.broadcast(source)) {
        (Format::Int8, _, code) => code,
        (_, Overflow::Nan, x) => x.recode(Opcode::Encode),
        (_, Overflow::Saturate, x) => x.recode(Opcode::EncodeSaturating),
        (_, Overflow::Headroom, x) => {
            let is_masked = x.le(f64::from(-dlfloat16::TOO_LARGE));
            is_masked.select(x.like(f64::from(dlfloat16::MASKED)), x).recode(Opcode::EncodeSaturating)
        }
    })?;
    let sticks = StickShape { format, dims: arrangement.dims(shape) };
    let codes = b.place(&codes, &sticks.storage(), |at| place_of(at, shape, arrangement, format))?;
    Ok(Sticks { codes, shape: sticks, scale: None })
}

/// `sticks` must be `arrangement.feature(shape)`.
pub(super) fn unstick(
    b: &TensorBuilder,
    sticks: &Sticks,
    shape: &[Dim],
    arrangement: &Arrangement,
) -> Result<Tensor> {
    b.compute(shape, Element::F32, |at| {
        at.load(&sticks.codes, &place_of(at, shape, arrangement, Format::Feature)).recode(Opcode::Decode)
    })
}

/// The indices in [`StickShape::storage`] of a point of `shape`.
fn place_of<'t>(at: Point<'t>, shape: &[Dim], arrangement: &Arrangement, format: Format) -> Vec<Scalar<'t>> {
    let indices = at.indices();
    let [batch, height, row, column] =
        arrangement.0.clone().map(|axes| at.ravel(&indices[axes.clone()], &shape[axes]));
    let (length, lanes) = (&arrangement.dims(shape)[3], Dim::from(format.stick_extent().1));
    let [group, lane] = if length.is_at_most(&lanes) { [at.size(0), column] } else { column.split(&lanes) };
    vec![batch, group, height, row, lane]
}
