//! Products in int8 with a scale for each row of the first matrix and each column of the second.
//!
//! zDNN takes one scale for a tensor. So the CPU quantizes each row by itself, NNPA multiplies the bare codes,
//! and the CPU scales the sums. Both of the CPU's parts are loop nests, and fuse with their neighbors.

use super::matmul::{Factor, Product};
use super::quantized::{multiply_and_add, symmetric};
use crate::error::{Result, invalid};
use crate::ffi::Op;
use crate::ir::{Constant, Element};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::Format;
use crate::nnpa::scaled::{Quantized, ScaledRows, quantize};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::Tensor;
use crate::ops::linear::transposed_if;

/// On a product: a factor for each step of its depth, which divides the first matrix and multiplies the second.
pub(crate) const SMOOTHING: &str = "stickler.smoothing";

/// NNPA divides the sums by this, which is exact, and keeps those of any depth within DLFloat16.
const SUM_DIVISOR: f32 = 128.0;

pub(super) fn multiply(step: &mut NnpaStep<'_>, product: &Product) -> Result<NnpaValue> {
    let (b, left, right) = (step.b, step.input(0)?, step.plain(&step.input(1)?));
    let smoothing = smoothing(step.op(), &right, &product.right)?;
    let bias = match step.optional(2) {
        Some(addend) => Some(step.plain(&addend)),
        None => product.row_bias(step),
    };
    bias.iter().try_for_each(|bias| b.require_broadcasts_to("C", bias, &product.result))?;

    let key = |factor: &Factor| (factor.shape.clone(), factor.is_transposed, step.op().attribute(SMOOTHING));
    let rows =
        left.rows_or(key(&product.left), || scaled_rows(step, &left, &product.left, smoothing.as_ref()))?;
    let columns = match right.constant().filter(|weights| !weights.is_splat()) {
        Some(weights) => step.scaled_columns().of(weights, key(&product.right), smoothing.as_ref()),
        None => quantize(b, &right, right.rank() - if product.right.is_transposed { 1 } else { 2 })?,
    };
    let factor = &product.right;
    let (codes, view) =
        step.view(&columns.codes, &factor.shape, &factor.arrangement(), Format::Int8Weights)?;
    let weights = step.stick(&codes, view, Some(&symmetric(1.0)))?;
    let zeros = step.filled(&product.arrangement().feature(&product.bias_shape()), 0.0)?;
    let sums = multiply_and_add(step, product, &rows.sticks, &weights, &zeros);
    let sums = step.plain(&NnpaValue::in_sticks(&product.result, product.arrangement(), sums));

    let column_steps = transposed_if(b, &columns.steps, factor.is_transposed)?;
    let result = b.compute(&product.result, Element::F32, |at| {
        let row_step = at.broadcast(&rows.steps) * f64::from(SUM_DIVISOR);
        let value = at.broadcast(&sums) * at.broadcast(&column_steps) * row_step;
        bias.as_ref().map_or(value, |bias| value + at.broadcast(bias))
    })?;
    Ok(result.into())
}

/// The factors of [`SMOOTHING`], if the product has them.
fn smoothing(op: Op, weights: &Tensor, factor: &Factor) -> Result<Option<Constant>> {
    let Some(given) = op.attribute(SMOOTHING) else { return Ok(None) };
    let is_positive =
        |factors: &Constant| factors.numbers().all(|x| (x.as_f64() as f32).is_normal() && x.as_f64() > 0.0);
    let factors = Constant::read(given).filter(|factors| {
        factors.element == Element::F32
            && matches!(factors.shape[..], [depth] if factor.dims()[2].is(depth))
            && is_positive(factors)
    });
    let factors =
        factors.ok_or_else(|| invalid!("'{SMOOTHING}' is not a positive f32 for each row of the weights"))?;
    Ok(weights.constant().is_some_and(|weights| !weights.is_splat()).then_some(factors))
}

fn scaled_rows(
    step: &NnpaStep<'_>,
    value: &NnpaValue,
    factor: &Factor,
    smoothing: Option<&Constant>,
) -> Result<ScaledRows> {
    let mut rows = transposed_if(step.b, &step.plain(value), factor.is_transposed)?;
    if let Some(factors) = smoothing {
        let inverses =
            Constant::new(Element::F32, &factors.shape, factors.numbers().map(|x| x.as_f64().recip()));
        rows = step
            .b
            .compute(&rows.shape, Element::F32, |at| at.broadcast(&rows) * at.broadcast(&inverses.into()))?;
    }
    let (Quantized { codes, steps }, upright) = (quantize(step.b, &rows, rows.rank() - 1)?, factor.upright());
    let sticks = step.int8_sticks(&codes, &upright.shape, &upright.arrangement())?;
    Ok(ScaledRows { sticks: Sticks { scale: Some(symmetric(SUM_DIVISOR)), ..sticks }, steps })
}
