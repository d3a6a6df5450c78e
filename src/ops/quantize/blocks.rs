//! Products with weights that have a scale for each block of their depth. The weights stay as narrow as
//! they are stored:
//!
//! ```text
//! y[row, column] = Σ over blocks of  scale[column, block] · (Σ x · code - zero[column, block] · Σ x)
//! ```
//!
//! The inner sums are one loop nest, and the outer sum is another. Fusion makes one kernel of them.

use super::{fields, saturate};
use crate::error::Result;
use crate::ir::{Dim, Element, Number, Scalar, show_shape};
use crate::ops::{Point, Reduction, Scaled, Tensor, TensorBuilder};

/// A longer block's sum of products of bytes could overflow an i32.
const LONGEST_INTEGER_BLOCK: i64 = 1 << 16;

/// The matrix of `depth` rows whose elements are `(code - zero) · scale`.
pub(crate) struct BlockedWeights {
    /// Bytes, by column, block and position. Each holds `8 / bits` codes, from the low bits up.
    pub codes: Tensor,
    pub bits: i64,
    pub block: i64,
    pub depth: i64,
    /// By column and block.
    pub scales: Tensor,
    /// The same, of any type.
    pub zeros: Tensor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Float,
    /// The input is rounded to int8, with a scale for each block of each row.
    Integer,
}

impl BlockedWeights {
    /// `None` unless `scaled` is a constant matrix of bytes, whose scales suit a sum along `depth_axis`.
    pub(super) fn of_dequantized(
        b: &TensorBuilder,
        scaled: &Scaled,
        depth_axis: usize,
    ) -> Result<Option<Self>> {
        let Some(codes) = scaled.codes.constant().filter(|codes| codes.shape.len() == 2 && !codes.is_splat())
        else {
            return Ok(None);
        };
        let (depth, columns) = (codes.shape[depth_axis], codes.shape[1 - depth_axis]);
        let block = match scaled.blocks {
            Some((axis, block)) if axis == depth_axis && codes.element.bits() == 8 => block.min(depth),
            None if scaled.has_bytes_scaled_along(Some(1 - depth_axis)) => depth,
            _ => return Ok(None),
        };
        let (Some(scales), Some(zeros)) = (scaled.scale.constant(), scaled.zero.constant()) else {
            return Ok(None);
        };
        if depth * columns == 0 || scales.element.widened() != Element::F32 {
            return Ok(None);
        }
        let packing = fields::Packing::of(codes, block);
        let shape = [columns, (depth + block - 1) / block];
        let table = |given| fields::by_column(given, depth_axis, shape);
        // Inference needs only the shapes.
        let packed = match b.ir() {
            Some(_) => packing.apply(codes, depth_axis).into(),
            None => {
                let shape = [shape[0], shape[1], block * packing.bits / 8].map(Dim::from);
                Tensor::from_value(packing.element(), &shape, None)
            }
        };
        let zeros = packing.zeros(&table(zeros)).into();
        Ok(Some(Self {
            codes: packed,
            bits: packing.bits,
            block,
            depth,
            scales: table(scales).into(),
            zeros,
        }))
    }

    fn codes_per_byte(&self) -> i64 {
        8 / self.bits
    }

    /// The loops over one block: the fields of a byte, and the bytes.
    fn block_loops(&self) -> [Dim; 2] {
        [self.codes_per_byte(), self.block / self.codes_per_byte()].map(Dim::from)
    }

    /// The input's element at `step` of the point's block, whose number follows the row. Past the depth,
    /// it is zero.
    fn partner<'t>(&self, at: Point<'t>, input: &Tensor, step: Scalar<'t>) -> Scalar<'t> {
        let last = input.rank() - 1;
        let step = at.index(last) * self.block + step;
        let indices = [&at.indices()[..last], &[step]].concat();
        let is_whole = self.depth % self.block == 0;
        if is_whole { at.load(input, &indices) } else { at.load_if(step.lt(self.depth), input, &indices) }
    }
}

/// The input of a product, cut into the weights' blocks.
struct BlockedInput {
    /// By row, block, field and byte, so that each field of a run of bytes meets a run of these.
    factors: Tensor,
    /// If those are integers, what one of them is worth, by row and block.
    steps: Option<Tensor>,
}

impl BlockedInput {
    /// `shape` has the rows and the blocks.
    fn of_floats(b: &TensorBuilder, input: &Tensor, weights: &BlockedWeights, shape: &[Dim]) -> Result<Self> {
        let factors = b.compute(&[shape, &weights.block_loops()].concat(), Element::F32, |at| {
            let (field, byte) = (at.index(shape.len()), at.index(shape.len() + 1));
            weights.partner(at, input, byte * weights.codes_per_byte() + field)
        })?;
        Ok(Self { factors, steps: None })
    }

    fn of_integers(
        b: &TensorBuilder,
        input: &Tensor,
        weights: &BlockedWeights,
        shape: &[Dim],
    ) -> Result<Self> {
        let largest = b.reduce(shape, &[weights.block.into()], Reduction::Max, |at| {
            weights.partner(at, input, at.reduced()[0]).cast(Element::F32).abs()
        })?;
        let steps = b.map([&largest], Element::F32, |[largest]| largest / i64::from(i8::MAX))?;
        let floats = Self::of_floats(b, input, weights, shape)?.factors;
        let factors = b.compute(&floats.shape, Element::I8, |at| {
            // A block of zeros gives NaN here and so any code, which its step then makes zero again.
            let inverse = 1.0 / at.load(&steps, &at.indices()[..shape.len()]);
            saturate(at.broadcast(&floats) * inverse, at.number(Element::I8, 0))
        })?;
        Ok(Self { factors, steps: Some(steps) })
    }

    /// What each block adds up to, times `factor`.
    fn sums(&self, b: &TensorBuilder, factor: f64) -> Result<Tensor> {
        let (shape, loops) = self.factors.shape.split_at(self.factors.rank() - 2);
        let sums = b.reduce(shape, loops, Reduction::Sum, |at| {
            let x = at.load(&self.factors, &[at.indices(), at.reduced()].concat());
            if self.steps.is_some() { x.cast(Element::I32) } else { x }
        })?;
        b.compute(shape, Element::F32, |at| {
            let sum = at.broadcast(&sums).cast(Element::F32) * factor;
            self.steps.as_ref().map_or(sum, |steps| sum * at.broadcast(steps))
        })
    }
}

/// `input · weights`, in f32.
pub(crate) fn product(
    b: &TensorBuilder,
    input: &Tensor,
    weights: &BlockedWeights,
    arithmetic: Arithmetic,
) -> Result<Tensor> {
    let rows = &input.expect_rank("the first matrix", 1..=usize::MAX)?.shape[..input.rank() - 1];
    let [columns, blocks] = weights.scales.dims("the scales")?.map(Dim::clone);
    b.require_equal(&input.shape[rows.len()], &weights.depth.into(), || {
        format!("cannot multiply shapes {} and [{}, {columns}]", show_shape(&input.shape), weights.depth)
    })?;
    let by_block = [rows, std::slice::from_ref(&blocks)].concat();
    let input = match arithmetic == Arithmetic::Integer && weights.block <= LONGEST_INTEGER_BLOCK {
        true => BlockedInput::of_integers(b, input, weights, &by_block)?,
        false => BlockedInput::of_floats(b, input, weights, &by_block)?,
    };
    let shape = [rows, &[columns, blocks]].concat();
    let sums = block_sums(b, &input, weights, &shape)?;

    let shared_zero = weights.zeros.splat().map(Number::as_f64);
    let input_sums =
        (shared_zero != Some(0.0)).then(|| input.sums(b, -shared_zero.unwrap_or(1.0))).transpose()?;
    let (result, blocks) = shape.split_at(rows.len() + 1);
    b.reduce(result, blocks, Reduction::Sum, |at| {
        let indices = [at.indices(), at.reduced()].concat();
        let (row, place) = indices.split_at(rows.len());
        let of_input = |table: &Tensor| at.load(table, &[row, &place[1..]].concat());
        let of_weights = |table: &Tensor| at.load(table, place).cast(Element::F32);
        let sum = at.load(&sums, &indices).cast(Element::F32);
        let step = input.steps.as_ref().map(of_input);
        let correction = input_sums.as_ref().map(of_input).map(|sum| match shared_zero {
            Some(_) => sum,
            None => sum * of_weights(&weights.zeros),
        });
        let corrected = match (step, correction) {
            (Some(step), Some(correction)) => sum.mul_add(step, correction),
            (Some(step), None) => sum * step,
            (None, Some(correction)) => sum + correction,
            (None, None) => sum,
        };
        corrected * of_weights(&weights.scales)
    })
}

/// `Σ x · code` for each row, column and block, which `shape` has.
fn block_sums(
    b: &TensorBuilder,
    input: &BlockedInput,
    weights: &BlockedWeights,
    shape: &[Dim],
) -> Result<Tensor> {
    b.reduce(shape, &weights.block_loops(), Reduction::Sum, |at| {
        let (indices, steps) = (at.indices(), at.reduced());
        let (row, place) = indices.split_at(shape.len() - 2);
        let x = at.load(&input.factors, &[row, &place[1..], &steps].concat());
        let byte = at.load(&weights.codes, &[place, &steps[1..]].concat());
        // Integers are multiplied as bytes. Floats are converted from whole lanes.
        match input.steps {
            Some(_) => x.cast(Element::I32) * byte.field(steps[0], weights.bits).cast(Element::I32),
            None if weights.bits == 8 => x * byte.cast(Element::I32).cast(Element::F32),
            None => x * byte.cast(Element::I32).field(steps[0], weights.bits).cast(Element::F32),
        }
    })
}
