//! Lays constants out in sticks at compile time.

use std::cell::RefCell;
use std::collections::HashMap;

use super::layout::{Format, StickShape};
use crate::ffi::{Bytes, Context};
use crate::ir::dlfloat16;
use crate::ir::{Constant, Dim, Element, Number};

/// How a row-major tensor is read to fill sticks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct StickView {
    pub shape: StickShape,
    /// The stride of each dim of the sticks, in elements of the tensor.
    pub strides: [Dim; 4],
    /// Whether floats go through [`dlfloat16::with_headroom`].
    pub leaves_headroom: bool,
}

impl StickView {
    pub fn new(shape: StickShape, strides: [Dim; 4]) -> Self {
        Self { shape, strides, leaves_headroom: false }
    }

    /// The distance from one gate to the next, which follows it along the last dim. So in a view of gates,
    /// that dim must have its real stride even if its size is 1.
    pub fn gate_stride(&self) -> Dim {
        &self.shape.dims[3] * &self.strides[3]
    }
}

/// A constant in sticks.
#[derive(Clone)]
pub(super) struct Packed {
    pub codes: Constant,
    /// What floats were multiplied by on their way to int8.
    pub rec_scale: f32,
}

/// What tells constants apart.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Address(*const u8),
    Splat(Element, Number),
}

type PackingKey = (Identity, StickView);

/// Packs each constant once, however many partitions use it.
pub(super) struct PackedWeights {
    /// Each entry keeps its constant alive, so that no other takes its address.
    packed: RefCell<HashMap<PackingKey, (Constant, Packed)>>,
    /// Whether zeros stand in for DLFloat16, since the code will only be looked at.
    is_sketch: bool,
}

impl PackedWeights {
    pub fn new(is_sketch: bool) -> Self {
        Self { packed: RefCell::default(), is_sketch }
    }

    pub fn pack(&self, constant: &Constant, view: StickView, context: Context) -> Packed {
        if self.is_sketch && view.shape.format.element() == Element::I16 {
            let storage = fixed(&view.shape.storage()).map(|size| size as i64);
            return Packed { codes: Constant::new(Element::I16, &storage, [0]), rec_scale: 1.0 };
        }
        let identity = match constant.is_splat() {
            true => Identity::Splat(constant.element, constant.reader()(0)),
            false => Identity::Address(constant.bytes().as_ptr()),
        };
        let mut packed = self.packed.borrow_mut();
        let entry = packed.entry((identity, view)).or_insert_with_key(|(_, view)| {
            let made = pack(constant, view);
            Bytes::page_out(constant.bytes());
            // As an attribute, so that its users share one resource.
            let codes = Constant::read(made.codes.attribute(context)).unwrap_or(made.codes);
            (constant.clone(), Packed { codes, ..made })
        });
        entry.1.clone()
    }
}

/// `constant` is in f32, f16, i8 or ui8. If it is a splat, the view's strides must be 0.
pub(super) fn pack(constant: &Constant, view: &StickView) -> Packed {
    let (bytes, float) = (constant.bytes(), float_reader(constant));
    let mut rec_scale = 1.0;
    let codes = match (constant.element.widened(), view.shape.format.element()) {
        (Element::F32, Element::I16) if view.leaves_headroom => {
            lay_out(view, |at| dlfloat16::encode(dlfloat16::with_headroom(float(at))).to_le_bytes())
        }
        (Element::F32, Element::I16) => lay_out(view, |at| dlfloat16::encode(float(at)).to_le_bytes()),
        (Element::F32, _) => {
            rec_scale = symmetric_scale((0..bytes.len() / constant.element.bytes()).map(float));
            lay_out(view, |at| [((float(at) * rec_scale).round_ties_even() as i8).max(-i8::MAX) as u8])
        }
        (Element::U8, _) => lay_out(view, |at| [bytes[at].wrapping_sub(128)]),
        _ => lay_out(view, |at| [bytes[at]]),
    };
    Packed { codes, rec_scale }
}

/// Reads a constant of f32 or f16 by the position of a stored element.
pub(crate) fn float_reader(constant: &Constant) -> impl Fn(usize) -> f32 + Copy {
    let (bytes, is_half) = (constant.bytes(), constant.element == Element::F16);
    let (floats, halves) = (bytes.as_chunks().0, bytes.as_chunks().0);
    move |position| match is_half {
        true => half::f16::from_le_bytes(halves[position]).to_f32(),
        false => f32::from_le_bytes(floats[position]),
    }
}

/// The factor that takes the largest magnitude to 127, rounded to DLFloat16 as NNPA will round it.
fn symmetric_scale(floats: impl Iterator<Item = f32>) -> f32 {
    let largest = floats.map(f32::abs).fold(0.0, f32::max);
    if largest == 0.0 {
        return 1.0;
    }
    dlfloat16::round(f32::from(i8::MAX) / largest.min(dlfloat16::LARGEST))
}

fn fixed<const N: usize>(dims: &[Dim; N]) -> [usize; N] {
    dims.each_ref().map(|dim| dim.fixed().expect("a constant's sizes are fixed") as usize)
}

/// `code` converts the element at a position of the constant. Padding is zero.
fn lay_out<const BYTES: usize>(view: &StickView, code: impl Fn(usize) -> [u8; BYTES]) -> Constant {
    let (format, storage) = (view.shape.format, fixed(&view.shape.storage()));
    let ([batch, height, rows, length], strides) = (fixed(&view.shape.dims), fixed(&view.strides));
    let (stick_rows, stick_columns) = format.stick_extent();
    let (stick_rows, stick_columns) = (stick_rows as usize, stick_columns as usize);
    let groups = length.div_ceil(stick_columns);
    let [gate_stride] = fixed(&[view.gate_stride()]);
    let [.., plane_sticks, stick_codes] = storage;

    let mut codes = vec![[0; BYTES]; storage.iter().product()];
    let parts = format.gate_order().iter().enumerate();
    for (item, (part, &gate), group, y) in itertools::iproduct!(0..batch, parts, 0..groups, 0..height) {
        let image = match format {
            Format::Kernel => group * batch + item,
            _ => item * storage[1] + part * groups + group,
        };
        let column = group * stick_columns;
        let corner = item * strides[0] + y * strides[1] + gate * gate_stride + column * strides[3];
        for row in 0..rows {
            let stick = (image * height + y) * plane_sticks + row / stick_rows;
            let (from, to) = (corner + row * strides[2], stick * stick_codes + row % stick_rows);
            for lane in 0..stick_columns.min(length - column) {
                codes[to + lane * stick_rows] = code(from + lane * strides[3]);
            }
        }
    }
    let shape = storage.map(|size| size as i64);
    Constant::from_bytes(format.element(), &shape, codes.into_flattened().into())
        .expect("the codes fill their shape")
}

/// The sum of each column of each matrix, from the codes of int8 weights whose padding is zero.
pub(super) fn column_sums(codes: &Constant, shape: &StickShape) -> Constant {
    let ([batch, .., length], [_, groups, _, sticks, stick_codes]) =
        (fixed(&shape.dims), fixed(&shape.storage()));
    let mut sums = Vec::with_capacity(batch * length);
    for (number, group) in codes.bytes().chunks(sticks * stick_codes).enumerate() {
        let mut lanes = vec![0; stick_codes / 2];
        for stick in group.chunks(stick_codes) {
            for (sum, &[first, second]) in lanes.iter_mut().zip(stick.as_chunks().0) {
                *sum += i64::from(first as i8) + i64::from(second as i8);
            }
        }
        let first_column = number % groups * lanes.len();
        sums.extend(lanes.into_iter().take(length - first_column));
    }
    Constant::new(Element::I32, &[sums.len() as i64], sums)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use serde_json::Value;

    use super::*;
    use crate::nnpa::layout::{Arrangement, NO_AXES};

    fn vectors() -> Value {
        serde_json::from_str(include_str!("../../test/runtime/Inputs/nnpa-vectors.json")).unwrap()
    }

    fn integers(list: &Value) -> Vec<i64> {
        list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
    }

    #[test]
    fn constants_round_as_in_onnx_mlir() {
        for row in vectors()["dlfloat16"]["rows"].as_array().unwrap() {
            let column = |number: usize| u32::from_str_radix(row[number].as_str().unwrap(), 16).unwrap();
            let value = f32::from_bits(column(0));
            assert_eq!(u32::from(dlfloat16::encode(value)), column(4), "{row}");
            if value.abs() < dlfloat16::TOO_LARGE {
                assert_eq!(dlfloat16::round(value).to_bits(), column(2), "{row}");
                assert_eq!(dlfloat16::round(value) == 0.0, value.abs() < dlfloat16::TOO_SMALL, "{row}");
            }
        }
    }

    /// `None` for a layout that the compiler never asks for.
    fn view_of(case: &Value) -> Option<(StickView, Vec<Dim>)> {
        let shape = integers(&case["shape"]).into_iter().map(Dim::from).collect_vec();
        let layout = case["layout"].as_str()?;
        let arrangement = match layout {
            "1D" | "2D" | "3DS" => Arrangement::matrices(shape.len()),
            "2DS" => Arrangement([0..1, NO_AXES, NO_AXES, 1..2]),
            "3D" => Arrangement([NO_AXES, 0..1, 1..2, 2..3]),
            "NCHW" => Arrangement::IMAGE,
            _ => Arrangement::IN_ORDER,
        };
        let format = match (case["kind"].as_str()?, case["concat_info"].as_i64()) {
            ("dlfloat16", _) if layout == "HWCK" => Format::Kernel,
            ("dlfloat16", _) => Format::Feature,
            (_, Some(0 | 0x200)) => Format::LstmGates,
            (_, Some(0x100_0100)) => Format::GruGates,
            (kind, _) => Format::from_name(kind)?,
        };
        let mut stored = shape.clone();
        stored[shape.len() - 1] = &shape[shape.len() - 1] * format.gate_order().len() as i64;
        let dims = arrangement.dims(&shape);
        Some((StickView::new(StickShape { format, dims }, arrangement.strides(&stored)), stored))
    }

    #[test]
    fn elements_go_where_zdnn_puts_them() {
        let vectors = vectors();
        let cases = vectors["layouts"].as_array().unwrap().iter();
        let cases = cases.filter_map(|case| Some((case, view_of(case)?))).collect_vec();
        assert_eq!(cases.len(), 21);
        for (case, (view, stored)) in cases {
            let format = view.shape.format;
            // Each code is the low bytes of the position that it came from.
            let codes = match format.element() {
                Element::I8 => lay_out(&view, |position| [position as u8]),
                _ => lay_out(&view, |position| (position as u16).to_le_bytes()),
            };
            assert_eq!(codes.bytes().len() as u64, case["buffer_size"], "{}", case["shape"]);
            for sample in case["samples"].as_array().unwrap() {
                let (mut indices, mut position) = (integers(&sample[0]), 0);
                if format.gate_order().len() > 1 {
                    position = format.gate_order()[indices.remove(0) as usize] as i64
                        * view.gate_stride().estimate(0);
                }
                let steps = indices.iter().zip(Dim::row_major_strides(&stored));
                position += steps.map(|(index, stride)| index * stride.estimate(0)).sum::<i64>();
                let (offset, width) = (sample[1].as_u64().unwrap() as usize, format.element().bytes());
                assert_eq!(codes.bytes()[offset..][..width], position.to_le_bytes()[..width], "{sample}");
            }
        }
    }
}
