//! Arithmetic on two or more inputs.

use super::{binary, unary};
use crate::error::Result;
use crate::ir::{Element, Opcode, Scalar};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder, floor_remainder};

const BINARY: &str = "A: number, B: A -> C: A";

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::smooth("Add", BINARY, |node, b| binary(node, b, |x, y| x + y)),
    OpRecord::smooth("Div", BINARY, |node, b| binary(node, b, |x, y| x / y)),
    OpRecord::smooth("Max", "inputs+: number -> output: inputs", |node, b| {
        variadic(node, b, |x, y| x.max(y))
    }),
    OpRecord::smooth("Mean", "inputs+: float -> output: inputs", mean),
    OpRecord::smooth("Min", "inputs+: number -> output: inputs", |node, b| {
        variadic(node, b, |x, y| x.min(y))
    }),
    OpRecord::new("Mod", BINARY, modulo).attributes("fmod: int"),
    OpRecord::smooth("Mul", BINARY, |node, b| binary(node, b, |x, y| x * y)),
    OpRecord::smooth("Pow", "X: number, Y: number -> Z: X", power),
    OpRecord::smooth("Sub", BINARY, |node, b| binary(node, b, |x, y| x - y)),
    OpRecord::smooth("Sum", "inputs+: float -> output: inputs", |node, b| variadic(node, b, |x, y| x + y)),
];

fn variadic(
    node: &Node,
    b: &TensorBuilder,
    combine: for<'t> fn(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    let inputs = node.variadic()?;
    let step =
        |so_far: Tensor, next: &&Tensor| b.map([&so_far, next], so_far.element, |[x, y]| combine(x, y));
    Ok(vec![inputs[1..].iter().try_fold(inputs[0].clone(), step)?])
}

fn mean(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let sum = variadic(node, b, |x, y| x + y)?.remove(0);
    Ok(vec![b.map([&sum], sum.element, |[sum]| sum / node.inputs.len() as i64)?])
}

fn modulo(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    match node.flag("fmod", false)? {
        true => binary(node, b, |x, y| x % y),
        false if node.input(0)?.element.is_float() => binary(node, b, |x, y| {
            let remainder = floor_remainder(x, y);
            remainder.eq(0).select(y.lt(0).select(y.like(-0.0), 0.0), remainder)
        }),
        false => binary(node, b, floor_remainder),
    }
}

fn power(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (base, exponent) = (node.input(0)?, node.input(1)?);
    let fixed = exponent.splat().filter(|_| exponent.count().is(1) && exponent.rank() <= base.rank());
    match fixed.map(|number| number.as_f64()) {
        Some(2.0) => unary(node, b, |x| x * x),
        Some(3.0) => unary(node, b, |x| x * x * x),
        _ if base.element.is_integer() && exponent.element.is_integer() => {
            Ok(vec![b.map([base, exponent], base.element, |[x, y]| integer_power(x, y))?])
        }
        _ => {
            let working = if base.element.is_float() { base.element.widened() } else { Element::F64 };
            Ok(vec![b.map([base, exponent], base.element, |[x, y]| x.cast(working).pow(y.cast(working)))?])
        }
    }
}

/// By squaring, since floats lose the low bits of large powers. A negative exponent rounds toward 0.
fn integer_power<'t>(base: Scalar<'t>, exponent: Scalar<'t>) -> Scalar<'t> {
    /// A larger exponent overflows for every base but -1, 0 and 1.
    const EXPONENT_BITS: i64 = 6;
    let exponent = exponent.cast(Element::I64);
    let bit = |n: i64| (exponent.shift(Opcode::ShiftRightS, n) & 1).eq(1);
    let (mut power, mut square) = (base.like(1), base);
    for n in 0..EXPONENT_BITS {
        power = bit(n).select(power * square, power);
        square = square * square;
    }
    let is_small = exponent.ge(0) & exponent.lt(1 << EXPONENT_BITS);
    (is_small | base.abs().eq(1)).select(power, 0)
}
