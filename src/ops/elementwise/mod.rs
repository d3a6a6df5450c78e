//! Ops that compute each element from the matching elements of their inputs.

mod activation;
mod arithmetic;
mod conversion;
mod logic;
mod math;

pub(super) use activation::{Activation, OPS as ACTIVATIONS, gelu, sigmoid};
pub(super) use arithmetic::OPS as ARITHMETIC;
pub(super) use conversion::OPS as CONVERSIONS;
pub(super) use logic::OPS as LOGIC;
pub(super) use math::OPS as MATH;

use super::{Node, Tensor, TensorBuilder};
use crate::error::{Result, ensure};
use crate::ir::{Element, Scalar};

fn unary(
    node: &Node,
    b: &TensorBuilder,
    formula: impl for<'t> FnOnce(Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    Ok(vec![b.map([input], input.element, |[x]| formula(x))?])
}

fn binary(
    node: &Node,
    b: &TensorBuilder,
    formula: impl for<'t> FnOnce(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    binary_to(node.input(0)?.element, node, b, formula)
}

fn binary_to(
    result: Element,
    node: &Node,
    b: &TensorBuilder,
    formula: impl for<'t> FnOnce(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    let (left, right) = (node.input(0)?, node.input(1)?);
    ensure!(
        left.element == right.element,
        "inputs have element types {} and {}, expected the same",
        left.element,
        right.element
    );
    Ok(vec![b.map([left, right], result, |[x, y]| formula(x, y))?])
}
