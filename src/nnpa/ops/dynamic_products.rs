//! What ONNX Runtime's `quantize_dynamic` makes of a MatMul, run as one quantized matmul:
//!
//! ```text
//! codes, scale, zero = DynamicQuantizeLinear(x)
//! y = Cast(MatMulInteger(codes, weights, zero, weights_zero)) * (scale * weights_scale)
//! ```
//!
//! NNPA quantizes `x` itself, by the same formula, so `codes`, `scale` and `zero` are never computed. All
//! the products that use them must therefore be fused, or none.
//!
//! NNPA takes weights with no offset, so their zero point is subtracted at compile time. That can
//! give values from -255 to 255. They are then split into two int8 matrices, with a matmul for each.

use std::collections::HashSet;

use itertools::Itertools;

use super::elementwise::{binary, combine, is_bias};
use super::graph::{Lookup, follower, is, is_made_by};
use super::matmul::Product;
use super::quantized::{multiply, offset_of, one_for_all, symmetric};
use crate::error;
use crate::ffi::{Op, Value};
use crate::ir::dlfloat16;
use crate::ir::{Constant, Dim, Element};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::Format;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::{Node, Tensor, describe};

/// A DynamicQuantizeLinear, and the products that are its only users.
pub(crate) struct DynamicProducts {
    pub quantizer: Op,
    pub products: Vec<DynamicProduct>,
}

pub(crate) struct DynamicProduct {
    /// The MatMulInteger, the Cast, the Mul of the two scales, and the Mul by that.
    pub ops: [Op; 4],
    shapes: Product,
    weights: Tensor,
    zero_point: i64,
    /// One for all the weights, or one for each column.
    scales: Vec<f64>,
}

impl DynamicProducts {
    /// `None` unless `quantizer` is a DynamicQuantizeLinear that feeds a MatMulInteger.
    pub fn find(quantizer: Op, tensor: Lookup<'_>, level: Level) -> Option<Result<Self, Refusal>> {
        let codes = *is(quantizer, "DynamicQuantizeLinear").then(|| quantizer.results())?.first()?;
        let users = codes.users().into_iter().rev().filter(|&user| is(user, "MatMulInteger"));
        let products = users.unique().collect_vec();
        (!products.is_empty()).then(|| Self::parse(quantizer, &products, tensor, level))
    }

    fn parse(quantizer: Op, products: &[Op], tensor: Lookup<'_>, level: Level) -> Result<Self, Refusal> {
        let parse = |&product: &Op| DynamicProduct::parse(quantizer, product, tensor);
        let found = Self { quantizer, products: products.iter().map(parse).try_collect()? };
        let members: HashSet<Op> = found.ops().collect();
        let inner = found.products.iter().flat_map(|product| &product.ops[..3]).chain([&quantizer]);
        for &op in inner.unique() {
            let mut users = op.results().into_iter().flat_map(Value::users);
            require!(
                users.all(|user| members.contains(&user) && user.block() == quantizer.block()),
                "something else uses a result of {}",
                describe(op)
            );
        }
        require!(level >= Level::Z17, remedy = "use --march=z17", "{level} has no int8 arithmetic");
        Ok(found)
    }

    pub fn ops(&self) -> impl Iterator<Item = Op> {
        [self.quantizer].into_iter().chain(self.products.iter().flat_map(|product| product.ops))
    }

    /// The Adds of a literal that the products' calls do too, if those Adds are on NNPA.
    pub fn biases(&self, tensor: Lookup<'_>) -> impl Iterator<Item = Op> {
        self.products.iter().filter(|product| product.has_one_scale()).filter_map(move |product| {
            let rescale = product.ops[3];
            let add = follower(rescale, "Add")?;
            let addend =
                other_operand(add, rescale.result()).filter(|&addend| is_made_by(addend, "Constant"))?;
            is_bias(&tensor(addend)?.shape, &product.shapes.row_shape()).then_some(add)
        })
    }
}

/// The operand of a binary op that is not `one`.
fn other_operand(op: Op, one: Value) -> Option<Value> {
    match op.operands()[..] {
        [first, other] | [other, first] if first == one => Some(other),
        _ => None,
    }
}

/// The ops of a product, and the scale of its weights.
fn follow(quantizer: Op, product: Op) -> Option<([Op; 4], Value)> {
    let [codes, scale, zero] = quantizer.results()[..] else { return None };
    let user = |op: Op, name| op.results().first()?.users().into_iter().find(|&user| is(user, name));
    let cast = user(product, "Cast")?;
    let rescale = user(cast, "Mul")?;
    let scales = other_operand(rescale, cast.result())?.producer().filter(|&op| is(op, "Mul"))?;
    let is_fed = matches!(product.operands()[..], [first, _, third, ..] if [first, third] == [codes, zero]);
    is_fed.then_some(([product, cast, scales, rescale], other_operand(scales, scale)?))
}

impl DynamicProduct {
    fn parse(quantizer: Op, product: Op, tensor: Lookup<'_>) -> Result<Self, Refusal> {
        let lacks = |what: &str| refusal!("{} has no {what}", describe(product));
        let (ops, scale) = follow(quantizer, product).ok_or_else(|| lacks("Cast and Mul by both scales"))?;
        // Partitions copy only literals; any other constant would reach them as an argument.
        let literal = |value: Value| {
            value.producer().filter(|&op| is(op, "Constant")).and(tensor(value)).filter(Tensor::is_constant)
        };
        let operands = product.operands();
        let weights = literal(operands[1])
            .filter(|weights| matches!(weights.element, Element::I8 | Element::U8))
            .ok_or_else(|| lacks("constant weights"))?;
        let zero_point = match operands.get(3).filter(|&&zero| tensor(zero).is_some()) {
            Some(&zero) => {
                literal(zero).and_then(|zero| one_for_all(&zero)?.splat()).map(|zero| zero.as_f64())
            }
            None => Some(0.0),
        };
        let zero_point = zero_point.ok_or_else(|| lacks("constant zero point for all its weights"))?;

        let input = quantizer.operands().first().and_then(|&input| tensor(input));
        let input = input.filter(|input| input.element == Element::F32).ok_or_else(|| lacks("f32 input"))?;
        let node = Node { op: product, inputs: vec![Some(input), Some(weights.clone())] };
        let shapes = Product::parse(&node, 1, Level::Z17)?;
        let is_row = |scale: &Tensor| {
            scale.rank() <= 1 && (scale.count().is(1) || Some(&scale.count()) == shapes.result.last())
        };
        let scales = literal(scale)
            .filter(|scale| scale.element == Element::F32 && is_row(scale))
            .and_then(|scale| Some(scale.constant()?.numbers().map(|scale| scale.as_f64()).collect_vec()))
            .filter(|scales| fit_dlfloat16(scales))
            .ok_or_else(|| lacks("constant, positive scale in DLFloat16's range"))?;
        Ok(Self { ops, shapes, zero_point: zero_point as i64, weights, scales })
    }

    /// Scales that differ by column take a further call.
    fn has_one_scale(&self) -> bool {
        self.scales.iter().all_equal()
    }

    fn has_offset(&self) -> bool {
        offset_of(self.weights.element, self.zero_point as f64) != 0.0
    }

    /// The weights less their zero point.
    fn centered(&self) -> impl Iterator<Item = i64> {
        let codes = self.weights.constant().into_iter().flat_map(Constant::numbers);
        codes.map(|code| code.as_i64() - self.zero_point)
    }

    fn needs_ninth_bit(&self) -> bool {
        self.has_offset() && self.centered().any(|weight| weight != to_int8(weight))
    }

    /// In words, for `explain`.
    pub fn calls(&self) -> String {
        let (count, cause) = match self.needs_ninth_bit() {
            true => ("two matmuls", ", as the weights less their zero point need 9 bits"),
            false => ("one matmul", ""),
        };
        let rest = if self.has_one_scale() { "" } else { ", then a scale for each column" };
        format!("{count} with its DynamicQuantizeLinear, Cast and Muls{cause}{rest}")
    }

    /// An int8 matrix with a function of each centered weight.
    fn part(&self, function: fn(i64) -> i64) -> Tensor {
        let shape = Dim::all_fixed(&self.weights.shape).unwrap_or_default();
        Constant::new(Element::I8, &shape, self.centered().map(function)).into()
    }

    /// `step` begins at the DynamicQuantizeLinear, and `input_scale` takes its input to int8.
    pub(in crate::nnpa) fn write(
        &self,
        step: &mut NnpaStep<'_>,
        input_scale: &Tensor,
    ) -> error::Result<NnpaValue> {
        let (product, input, largest) = (&self.shapes, step.input(0)?, largest(&self.scales));
        self.ops.into_iter().for_each(|op| step.absorb(op));
        product.require_agreement(step.b, &input.shape, &self.weights.shape)?;
        let bias = self.has_one_scale().then(|| product.row_bias(step)).flatten();
        let a = Sticks {
            scale: Some(input_scale.clone()),
            ..step.broadcast_sticks(&input, &product.left.shape, &product.left.arrangement())?
        };
        let rec_scale = dlfloat16::round(largest.recip() as f32);
        let times = |weights: &Tensor, bias| -> error::Result<Sticks> {
            let right = &product.right;
            let (weights, view) =
                step.view(weights, &right.shape, &right.arrangement(), Format::Int8Weights)?;
            multiply(step, product, &a, &step.stick(&weights, view, Some(&symmetric(rec_scale)))?, bias)
        };
        let main_part = if self.has_offset() { self.part(to_int8) } else { self.weights.clone() };
        let mut sums = Sticks { scale: None, ..times(&main_part, bias.as_ref())? };
        if self.needs_ninth_bit() {
            // What is left is from -127 to 128, so int8 holds its negative.
            let rest = times(&self.part(|weight| to_int8(weight) - weight), None)?;
            sums = combine(step, "sub", &sums, &Sticks { scale: None, ..rest });
        }
        let result = NnpaValue::in_sticks(&product.result, product.arrangement(), sums);
        if self.has_one_scale() {
            return Ok(result);
        }
        let rest = self.scales.iter().map(|scale| scale * f64::from(rec_scale));
        let rest = Tensor::from(Constant::new(Element::F32, &[self.scales.len() as i64], rest));
        binary(step, "mul", &result, &rest.into())
    }
}

fn to_int8(weight: i64) -> i64 {
    weight.clamp(i8::MIN.into(), i8::MAX.into())
}

fn largest(scales: &[f64]) -> f64 {
    scales.iter().copied().fold(0.0, f64::max)
}

/// Whether DLFloat16 holds the largest scale and its reciprocal, and no scale is negative or NaN.
fn fit_dlfloat16(scales: &[f64]) -> bool {
    scales.iter().all(|&scale| scale >= 0.0)
        && (dlfloat16::TOO_SMALL..dlfloat16::TOO_SMALL.recip()).contains(&(largest(scales) as f32))
}
