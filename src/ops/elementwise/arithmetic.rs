//! Arithmetic on two or more inputs.

use super::{binary, unary};
use crate::error::Result;
use crate::ir::{Element, Scalar};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("Add", |node, b| binary(node, b, |x, y| x + y)),
    OpRecord::new("Div", |node, b| binary(node, b, |x, y| x / y)),
    OpRecord::new("Max", |node, b| variadic(node, b, |x, y| x.max(y))),
    OpRecord::new("Min", |node, b| variadic(node, b, |x, y| x.min(y))),
    OpRecord::new("Mul", |node, b| binary(node, b, |x, y| x * y)),
    OpRecord::new("Pow", power),
    OpRecord::new("Sub", |node, b| binary(node, b, |x, y| x - y)),
    OpRecord::new("Sum", |node, b| variadic(node, b, |x, y| x + y)),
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

fn power(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (base, exponent) = (node.input(0)?, node.input(1)?);
    let fixed = exponent.splat().filter(|_| exponent.count().is(1) && exponent.rank() <= base.rank());
    match fixed.map(|number| number.as_f64()) {
        Some(2.0) => unary(node, b, |x| x * x),
        Some(3.0) => unary(node, b, |x| x * x * x),
        _ => {
            let working = if base.element.is_float() { base.element.widened() } else { Element::F64 };
            Ok(vec![b.map([base, exponent], base.element, |[x, y]| x.cast(working).pow(y.cast(working)))?])
        }
    }
}
