//! Products in int8. A code `q` stands for `(q - offset) / rec_scale`.
//!
//! The weights' offset is always 0. The first matrix's offset adds `offset * sum(column)` to each sum, and
//! we cancel that through the bias, which NNPA adds before it rounds the sums to DLFloat16. zDNN can
//! subtract offsets itself, but only after the rounding, which by then has lost most of the true result.

use itertools::Itertools;

use super::matmul::{Factor, Product};
use super::plan::{Planned, planned};
use super::vector_scales;
use crate::error::Result;
use crate::ir::{Constant, Dim, Element, Opcode};
use crate::nnpa::call::Sticks;
use crate::nnpa::dialect::PRE_COMPUTED;
use crate::nnpa::layout::Format;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{refusal, require};
use crate::nnpa::step::{NnpaStep, Scales};
use crate::nnpa::value::NnpaValue;
use crate::nnpa::weights::column_sums;
use crate::ops::{Node, Scaled, Tensor, TensorBuilder, bytes_of};

/// NNPA has only signed codes, so this is subtracted from a ui8 and from its zero point.
const UNSIGNED_SHIFT: f64 = 128.0;

/// A constant scale with no offset.
pub(super) fn symmetric(rec_scale: f32) -> Tensor {
    Constant::new(Element::F32, &[2], [f64::from(rec_scale), 0.0]).into()
}

/// A MatMul or Gemm of floats. The first matrix is quantized by NNPA, to the range of each run.
pub(super) fn dynamic(node: &Node, level: Level) -> Planned<'_> {
    require!(node.is("MatMul") || node.is("Gemm"), "only MatMul and Gemm can be quantized");
    require!(level >= Level::Z17, "{level} has no int8 arithmetic");
    let product = Product::of_floats(node, level)?;
    planned(move |step| {
        let (left, right) = (step.input(0)?, step.input(1)?);
        product.require_agreement(step.b, &left.shape, &right.shape)?;
        if step.settings().scales == Scales::Vector {
            return vector_scales::multiply(step, &product);
        }
        let bias = product.row_bias(step);
        let a = Sticks {
            scale: Some(step.activation_scale(&left)?),
            ..step.broadcast_sticks(&left, &product.left.shape, &product.left.arrangement())?
        };
        let b = float_weights(step, &product.right, &step.plain(&right))?;
        let result = multiply(step, &product, &a, &b, bias.as_ref())?;
        product.finish(step, result, bias.is_some())
    })
}

fn float_weights(step: &NnpaStep<'_>, factor: &Factor, weights: &Tensor) -> Result<Sticks> {
    let (weights, view) = step.view(weights, &factor.shape, &factor.arrangement(), Format::Int8Weights)?;
    let scale = match step.packed(&weights, &view) {
        Some(packed) => symmetric(packed.rec_scale),
        None => step.choose_scale(&weights, true)?,
    };
    step.stick(&weights, view, Some(&scale))
}

fn known_column_sums(weights: &Sticks) -> Option<Tensor> {
    let codes = weights.codes.constant().filter(|codes| !codes.is_splat())?;
    Some(column_sums(codes, &weights.shape).into())
}

/// The bias, less what the offset of `a` adds to each column. `b` must have no offset.
fn corrected_bias(
    step: &NnpaStep<'_>,
    product: &Product,
    a: &Sticks,
    b: &Sticks,
    bias: Option<&Tensor>,
) -> Result<Sticks> {
    let bias = bias.map(|bias| step.widened(bias)).transpose()?;
    let sums = known_column_sums(b);
    let shape = product.arrangement().feature(&product.bias_shape());
    let call = step.call("quantized_bias").new_sticks(&shape, None).sticks(a).sticks(b);
    Ok(call.optional("bias", bias.as_ref()).optional("sums", sums.as_ref()).emit_sticks().remove(0))
}

/// `b` must have no offset.
pub(super) fn multiply(
    step: &NnpaStep<'_>,
    product: &Product,
    a: &Sticks,
    b: &Sticks,
    bias: Option<&Tensor>,
) -> Result<Sticks> {
    Ok(multiply_and_add(step, product, a, b, &corrected_bias(step, product, a, b, bias)?))
}

pub(super) fn multiply_and_add(
    step: &NnpaStep<'_>,
    product: &Product,
    a: &Sticks,
    b: &Sticks,
    c: &Sticks,
) -> Sticks {
    let call = step.call("quantized_matmul_op").sticks(a).sticks(b).sticks(c);
    let call = call.int(PRE_COMPUTED, true);
    call.new_sticks(&product.arrangement().feature(&product.result), Some(&symmetric(1.0)))
        .emit_sticks()
        .remove(0)
}

/// MatMulInteger and QLinearMatMul. NNPA gives the sums in DLFloat16, so large ones are rounded.
pub(super) fn integer(node: &Node, level: Level) -> Planned<'_> {
    let (second, zero_points) = if node.is("MatMulInteger") { (1, [2, 3]) } else { (3, [2, 5]) };
    let is_scalar = |position| match node.optional(position) {
        Some(input) if zero_points.contains(&position) => one_for_all(input).is_some(),
        input => input.is_none_or(|input| input.count().is(1)),
    };
    require!(
        (1..node.inputs.len()).all(|position| position == second || is_scalar(position)),
        remedy = "quantize the model per tensor",
        "NNPA takes one scale and zero point per tensor"
    );
    for matrix in [node.input(0)?, node.input(second)?] {
        require!(
            matches!(matrix.element, Element::I8 | Element::U8),
            "a matrix is {}, and NNPA takes i8 and ui8",
            matrix.element
        );
    }
    let product = Product::parse(node, second, level)?;
    planned(move |step| {
        let left = Codes::new(step.b, node.input(0)?.clone(), node.optional(zero_points[0]))?;
        let right = Codes::new(step.b, node.input(second)?.clone(), node.optional(zero_points[1]))?;
        product.require_agreement(step.b, &left.matrix.shape, &right.matrix.shape)?;
        let has_known_sums = right.matrix.shape == product.right.shape
            && right.matrix.constant().is_some_and(|codes| !codes.is_splat());
        let sums = if right.has_no_offset() && (left.has_no_offset() || has_known_sums) {
            sums_in_int8(step, &product, &left, &right)?
        } else {
            // Codes less their zero point need 9 bits, so DLFloat16 holds them exactly.
            let (left, right) = (left.centered(step.b)?.into(), right.centered(step.b)?.into());
            unstick(step, &product, &product.result, product.in_dlfloat16(step, &left, &right, None)?)
        };
        Ok(to_integers(step.b, node, &sums)?.into())
    })
}

/// Whether the node is a product of dequantized bytes, which z17 multiplies as they are.
pub(crate) fn is_dequantized_product(node: &Node, level: Level) -> bool {
    dequantized(node, level).is_ok()
}

/// A MatMul or Gemm whose first matrix is dequantized by one scale, and whose second is dequantized from centered
/// constants by one scale or by one for each column. The CPU applies the scales and the bias.
pub(super) fn dequantized(node: &Node, level: Level) -> Planned<'_> {
    require!((node.is("MatMul") || node.is("Gemm")) && level >= Level::Z17, "it is no product on z17");
    let (product, weights) = (Product::of_floats(node, level)?, node.input(1)?);
    let column_axis = weights.rank() - if product.right.is_transposed { 2 } else { 1 };
    let (Some(left), Some(right)) = (bytes_of(node.input(0)?, None), bytes_of(weights, Some(column_axis)))
    else {
        return Err(refusal!("its matrices are not dequantized bytes"));
    };
    let is_centered = |zero: Tensor| Codes { matrix: right.codes.clone(), zero_point: zero }.has_no_offset();
    require!(
        one_for_all(&right.zero).is_some_and(is_centered)
            && weights.shape == product.right.shape
            && right.codes.constant().is_some_and(|codes| !codes.is_splat()),
        "its weights are not centered constants"
    );
    planned(move |step| {
        let b = step.b;
        let codes = |scaled: &Scaled| Codes::new(b, scaled.codes.clone(), Some(&scaled.zero));
        product.require_agreement(b, &left.codes.shape, &right.codes.shape)?;
        let bias = node.optional(2);
        bias.iter().try_for_each(|bias| b.require_broadcasts_to("C", bias, &product.result))?;
        let sums = sums_in_int8(step, &product, &codes(left)?, &codes(right)?)?;
        let list = |given: &Tensor| b.reshape(given, &[given.count()]);
        let scale = b.map([&list(&left.scale)?, &list(&right.scale)?], Element::F32, |[x, w]| x * w)?;
        let bias = step.optional(2).map(|bias| step.plain(&bias));
        let result = b.compute(&product.result, Element::F32, |at| {
            let value = at.broadcast(&sums) * at.broadcast(&scale);
            bias.as_ref().map_or(value, |bias| value + at.broadcast(bias))
        })?;
        Ok(result.into())
    })
}

/// A matrix of an integer product.
struct Codes {
    matrix: Tensor,
    /// Of rank 0.
    zero_point: Tensor,
}

impl Codes {
    fn new(b: &TensorBuilder, matrix: Tensor, zero_points: Option<&Tensor>) -> Result<Self> {
        let zero_point = zero_points.and_then(one_for_all);
        let zero_point = b.reshape(&zero_point.unwrap_or(Tensor::scalar(matrix.element, 0)), &[])?;
        Ok(Self { matrix, zero_point })
    }

    fn has_no_offset(&self) -> bool {
        self.zero_point.splat().is_some_and(|zero| offset_of(self.matrix.element, zero.as_f64()) == 0.0)
    }

    /// With a reciprocal scale of 1, and the zero point as an offset in int8.
    fn sticks(&self, step: &NnpaStep<'_>, factor: &Factor, format: Format) -> Result<Sticks> {
        let scale = step.b.compute(&[Dim::from(2)], Element::F32, |at| {
            let offset =
                at.load(&self.zero_point, &[]).cast(Element::F32) + offset_of(self.matrix.element, 0.0);
            at.index(0).eq(1).select(offset, 1.0)
        })?;
        if format == Format::Int8 && !self.matrix.is_constant() {
            let shift = offset_of(self.matrix.element, 0.0) as i64;
            let signed = step.b.map([&self.matrix], Element::I8, |[code]| code.cast(Element::I8) + shift)?;
            let sticks = step.int8_sticks(&signed, &factor.shape, &factor.arrangement())?;
            return Ok(Sticks { scale: Some(scale), ..sticks });
        }
        let (matrix, view) = step.view(&self.matrix, &factor.shape, &factor.arrangement(), format)?;
        step.stick(&matrix, view, Some(&scale))
    }

    /// The codes less the zero point, in f32.
    fn centered(&self, b: &TensorBuilder) -> Result<Tensor> {
        // Done here, since the builder leaves large constants to be computed at run time.
        if let (Some(codes), Some(zero)) = (self.matrix.constant(), self.zero_point.splat()) {
            let numbers = codes.numbers().map(|code| code.as_f64() - zero.as_f64());
            return Ok(Constant::new(Element::F32, &codes.shape, numbers).into());
        }
        b.map([&self.matrix, &self.zero_point], Element::F32, |[code, zero]| {
            code.cast(Element::F32) - zero.cast(Element::F32)
        })
    }
}

fn unstick(step: &NnpaStep<'_>, product: &Product, shape: &[Dim], sticks: Sticks) -> Tensor {
    step.plain(&NnpaValue::in_sticks(shape, product.arrangement(), sticks))
}

/// `right` must have no offset.
fn sums_in_int8(step: &NnpaStep<'_>, product: &Product, left: &Codes, right: &Codes) -> Result<Tensor> {
    let a = left.sticks(step, &product.left, Format::Int8)?;
    let b = right.sticks(step, &product.right, Format::Int8Weights)?;
    let c = corrected_bias(step, product, &a, &b, None)?;
    let sums = unstick(step, product, &product.result, multiply_and_add(step, product, &a, &b, &c));
    let (Some(column_sums), Some(scale)) = (known_column_sums(&b), &a.scale) else { return Ok(sums) };
    // The bias `c` can be far larger than the sums, so its own rounding matters. The CPU adds the error back.
    let shape = product.bias_shape();
    let (column_sums, rounded) = (step.b.reshape(&column_sums, &shape)?, unstick(step, product, &shape, c));
    step.b.compute(&product.result, Element::F32, |at| {
        let column_sum = at.broadcast(&column_sums).cast(Element::F32);
        let exact = -at.load(scale, &[at.size(1)]) * column_sum;
        at.broadcast(&sums) + (exact - at.broadcast(&rounded))
    })
}

/// The zero point of a whole matrix, if there is only one or they are constants that are all equal.
pub(super) fn one_for_all(zero_points: &Tensor) -> Option<Tensor> {
    if zero_points.count().is(1) {
        return Some(zero_points.clone());
    }
    let numbers = zero_points.constant()?.numbers().map(|number| number.as_f64());
    Some(Tensor::scalar(zero_points.element, numbers.dedup().exactly_one().ok()?))
}

/// A zero point of this type, as NNPA sees it in int8.
pub(super) fn offset_of(element: Element, zero_point: f64) -> f64 {
    if element == Element::U8 { zero_point - UNSIGNED_SHIFT } else { zero_point }
}

/// The scales of a QLinearMatMul are applied here, since NNPA would round them.
fn to_integers(b: &TensorBuilder, node: &Node, sums: &Tensor) -> Result<Tensor> {
    if node.is("MatMulInteger") {
        return b.map([sums], Element::I32, |[sum]| sum.math(Opcode::RoundEven));
    }
    let scalar = |position| b.cast(&b.reshape(node.input(position)?, &[])?, Element::F32);
    let factor = b.map([&scalar(1)?, &scalar(4)?, &scalar(6)?], Element::F32, |[a, b, y]| a * b / y)?;
    let element = node.input(7)?.element;
    let (low, high) = element.range();
    b.map([sums, &factor, &scalar(7)?], element, |[sum, factor, zero_point]| {
        ((sum * factor).math(Opcode::RoundEven) + zero_point).clamp(low.as_f64(), high.as_f64())
    })
}
