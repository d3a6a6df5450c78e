//! Quantizes matrices with a scale for each row or each column, at run time or when compiling.

use std::cell::RefCell;
use std::collections::HashMap;

use super::call::Sticks;
use super::weights::float_reader;
use crate::error::Result;
use crate::ffi::Attribute;
use crate::ir::{Constant, Dim, Element, Opcode};
use crate::ops::{Reduction, Tensor, TensorBuilder, replaced};

const LARGEST_CODE: f32 = 127.0;
/// Stands in for the largest magnitude of a row of zeros.
const LEAST_RANGE: f32 = 1e-30;

/// Signed bytes, and what one step of them is worth. `steps` has size 1 along the depth.
#[derive(Clone)]
pub(super) struct Quantized {
    pub codes: Tensor,
    pub steps: Tensor,
}

/// The first matrix of a product in sticks, with the step of each row.
#[derive(Clone)]
pub(super) struct ScaledRows {
    pub sticks: Sticks,
    pub steps: Tensor,
}

/// What the rows of a value depend on: its shape as a factor, whether it is transposed, and its smoothing.
pub(super) type RowsKey = (Vec<Dim>, bool, Option<Attribute>);

/// The address of a constant, and how a product reads it.
type ColumnsKey = (*const u8, RowsKey);

/// Quantizes each constant once, however many products use it.
#[derive(Default)]
pub(super) struct ScaledColumns {
    /// An entry keeps its constant alive, so that no other takes its address.
    known: RefCell<HashMap<ColumnsKey, (Constant, Quantized)>>,
}

impl ScaledColumns {
    pub fn of(&self, weights: &Constant, key: RowsKey, smoothing: Option<&Constant>) -> Quantized {
        let (mut known, is_transposed) = (self.known.borrow_mut(), key.1);
        let entry = known.entry((weights.bytes().as_ptr(), key));
        entry
            .or_insert_with(|| (weights.clone(), quantize_weights(weights, is_transposed, smoothing)))
            .1
            .clone()
    }
}

/// At run time. A NaN or an infinity makes its step the same, and so spoils only the results that it is part of.
pub(super) fn quantize(b: &TensorBuilder, matrices: &Tensor, depth_axis: usize) -> Result<Quantized> {
    let (shape, depth) =
        (replaced(&matrices.shape, depth_axis, Dim::ONE), &matrices.shape[depth_axis..=depth_axis]);
    let ranges = b.reduce(&shape, depth, Reduction::Max, |at| {
        at.load(matrices, &at.indices_with(depth_axis, at.reduced()[0])).abs()
    })?;
    let steps = b.map([&ranges], Element::F32, |[range]| {
        range.max(f64::from(LEAST_RANGE)) / f64::from(LARGEST_CODE)
    })?;
    let codes = b.compute(&matrices.shape, Element::I8, |at| {
        (at.broadcast(matrices) * (1.0 / at.broadcast(&steps))).math(Opcode::RoundEven)
    })?;
    Ok(Quantized { codes, steps })
}

/// As [`quantize`], for a constant of any size, each of whose rows is first multiplied by its factor.
fn quantize_weights(weights: &Constant, is_transposed: bool, smoothing: Option<&Constant>) -> Quantized {
    let (rank, float) = (weights.shape.len(), float_reader(weights));
    let [height, width] = [rank - 2, rank - 1].map(|axis| weights.shape[axis] as usize);
    let (depth, columns) = if is_transposed { (width, height) } else { (height, width) };
    let factors: Vec<f32> =
        smoothing.map_or(vec![1.0; depth], |all| all.numbers().map(|x| x.as_f64() as f32).collect());
    // Calls `visit` with each weight in order, and the number of its column among all matrices.
    let each = |visit: &mut dyn FnMut(f32, usize)| {
        for line in 0..weights.count() / width.max(1) {
            let (first_column, line_of_matrix) = (line / height * columns, line % height);
            for place in 0..width {
                let (row, column) =
                    if is_transposed { (place, line_of_matrix) } else { (line_of_matrix, place) };
                visit(float(line * width + place) * factors[row], first_column + column);
            }
        }
    };
    let shape = replaced(&weights.shape, rank - if is_transposed { 1 } else { 2 }, 1);
    let mut ranges = vec![LEAST_RANGE; shape.iter().product::<i64>() as usize];
    each(&mut |weight, column| {
        if weight.abs() > ranges[column] || weight.is_nan() {
            ranges[column] = weight.abs();
        }
    });
    let mut codes = Vec::with_capacity(weights.count());
    each(&mut |weight, column| {
        codes.push((weight / ranges[column] * LARGEST_CODE).round_ties_even() as i8 as u8)
    });
    let codes =
        Constant::from_bytes(Element::I8, &weights.shape, codes.into()).expect("each weight has a code");
    let steps =
        Constant::new(Element::F32, &shape, ranges.into_iter().map(|range| f64::from(range / LARGEST_CODE)));
    Quantized { codes: codes.into(), steps: steps.into() }
}
