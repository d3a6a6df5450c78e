//! Activations and other unary functions. One that a level lacks is computed from those that it has.

use super::elementwise::{combine, unary};
use super::graph::{Lookup, follower};
use super::plan::{Planned, name_of};
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::Dim;
use crate::nnpa::call::Sticks;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::ops::{Node, Tensor};

/// Just above the least DLFloat16. Adding it keeps `log` away from 0, and hardly changes other numbers.
const TINY: f64 = 5e-10;

fn apply(step: &NnpaStep<'_>, name: &str, x: &Sticks) -> Sticks {
    step.call(name).sticks(x).gives(&x.shape)
}

/// `x * scale + shift`, which is all that zDNN's `batchnorm` does.
fn affine(step: &NnpaStep<'_>, x: &Sticks, scale: f64, shift: f64) -> Result<Sticks> {
    let mut row = x.shape.clone();
    row.dims[..3].fill(Dim::ONE);
    let (scale, shift) = (step.filled(&row, scale)?, step.filled(&row, shift)?);
    Ok(step.call("batchnorm").sticks(x).sticks(&scale).sticks(&shift).gives(&x.shape))
}

/// An op that zDNN has under the same name.
pub(super) fn function(node: &Node, level: Level) -> Planned<'_> {
    unary(node, level, |step, x| Ok(apply(step, &name_of(node).to_lowercase(), x)))
}

pub(super) fn gelu(node: &Node, level: Level) -> Planned<'_> {
    require!(
        node.choice("approximate", &["none", "tanh"])? == "tanh",
        remedy = "export it with approximate=tanh",
        "NNPA has only the tanh form of Gelu"
    );
    function(node, level)
}

pub(super) fn negative(node: &Node, level: Level) -> Planned<'_> {
    unary(node, level, |step, x| affine(step, x, -1.0, 0.0))
}

/// By itself. `spelled_gelu` takes it with its neighbors.
pub(super) fn erf(_: &Node, _: Level) -> Planned<'_> {
    Err(refusal!("NNPA has Erf only as part of a spelled-out Gelu"))
}

pub(super) fn leaky_relu(node: &Node, level: Level) -> Planned<'_> {
    let alpha = node.float_or("alpha", 0.01)?;
    require!((0.0..=1.0).contains(&alpha), "alpha is {}, and NNPA takes 0 to 1", alpha as f32);
    unary(node, level, move |step, x| match level {
        Level::Z16 => Ok(combine(step, "max", x, &affine(step, x, alpha, 0.0)?)),
        Level::Z17 => Ok(step.call("leaky_relu").sticks(x).float("alpha", alpha).gives(&x.shape)),
    })
}

/// `relu(x) + log(1 + exp(-|x|))`, which cannot overflow.
pub(super) fn softplus(node: &Node, level: Level) -> Planned<'_> {
    unary(node, level, |step, x| {
        let power = apply(step, "exp", &combine(step, "min", x, &affine(step, x, -1.0, 0.0)?));
        let sum = affine(step, &power, 1.0, 1.0)?;
        // Below x = -7, `1 + exp(x)` rounds to 1 and its log to 0. So add back what the rounding lost.
        let lost = combine(step, "sub", &power, &affine(step, &sum, 1.0, -1.0)?);
        let rest = combine(step, "add", &apply(step, "log", &sum), &lost);
        Ok(combine(step, "add", &apply(step, "relu", x), &rest))
    })
}

pub(super) fn reciprocal(node: &Node, level: Level) -> Planned<'_> {
    unary(node, level, |step, x| Ok(combine(step, "div", &step.filled(&x.shape, 1.0)?, x)))
}

pub(super) fn root(node: &Node, level: Level) -> Planned<'_> {
    let inverse_root = move |step: &NnpaStep<'_>, x: &Sticks| match level {
        Level::Z16 => Ok(apply(step, "exp", &affine(step, &apply(step, "log", x), -0.5, 0.0)?)),
        Level::Z17 => Ok(step.call("invsqrt").sticks(x).float("epsilon", 0.0).gives(&x.shape)),
    };
    unary(node, level, move |step, x| {
        match (inversion(node, &|value| Some(step.value(value)?.described())), level) {
            (Some(inverse), _) => {
                step.absorb(inverse);
                inverse_root(step, x)
            }
            (None, Level::Z16) => {
                Ok(combine(step, "mul", x, &inverse_root(step, &affine(step, x, 1.0, TINY)?)?))
            }
            (None, Level::Z17) => Ok(apply(step, "sqrt", x)),
        }
    })
}

/// The node that follows, if it divides 1 by the result.
pub(super) fn inversion(node: &Node, tensor: Lookup<'_>) -> Option<Op> {
    let rank = node.optional(0)?.rank();
    let is_one = |dividend: Tensor| {
        dividend.count().is(1)
            && dividend.rank() <= rank
            && dividend.splat().is_some_and(|x| x.as_f64() == 1.0)
    };
    let divides_one = |div: &Op| tensor(div.operands()[0]).is_some_and(is_one);
    follower(node.op, "Reciprocal").or_else(|| follower(node.op, "Div").filter(divides_one))
}
