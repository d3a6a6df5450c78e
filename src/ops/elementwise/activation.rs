//! Activation functions.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LN_2};

use super::{binary, unary};
use crate::error::{Result, invalid};
use crate::ir::{Element, Opcode, Scalar};
use crate::ops::{FLOAT_UNARY, NUMBER_UNARY, Node, OpRecord, Tensor, TensorBuilder, standard_name};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::smooth("Celu", FLOAT_UNARY, |node, b| {
        let alpha = node.float_or("alpha", 1.0)?;
        unary(node, b, |x| x.lt(0).select(alpha * (x / alpha).exp_m1(), x))
    })
    .attributes("alpha: float"),
    OpRecord::smooth("Clip", "input: number, min?: input, max?: input -> output: input", clip)
        .attributes("max: float, min: float")
        .forms(&[(10, "ClipV6")])
        .aliases(&["ClipV11", "ClipV12"]),
    OpRecord::smooth("Elu", FLOAT_UNARY, activate).attributes("alpha: float"),
    OpRecord::smooth("GeGLU", "A: float, B: A -> Y: A", |node, b| {
        let is_approximate = is_approximate(node)?;
        gated(node, b, |gate| gelu(gate, is_approximate))
    })
    .attributes("approximate: string"),
    OpRecord::smooth("Gelu", FLOAT_UNARY, |node, b| {
        let is_approximate = is_approximate(node)?;
        unary(node, b, |x| gelu(x, is_approximate))
    })
    .attributes("approximate: string"),
    OpRecord::smooth("HardSigmoid", FLOAT_UNARY, activate).attributes("alpha: float, beta: float"),
    OpRecord::smooth("HardSwish", FLOAT_UNARY, |node, b| {
        unary(node, b, |x| x * Activation::HardSigmoid(1.0 / 6.0, 0.5).apply(x))
    }),
    OpRecord::smooth("LeakyRelu", FLOAT_UNARY, activate).attributes("alpha: float"),
    OpRecord::smooth("Mish", FLOAT_UNARY, |node, b| {
        unary(node, b, |x| x * Activation::Softplus.apply(x).math(Opcode::Tanh))
    }),
    OpRecord::smooth("PRelu", "X: number, slope: X -> Y: X", |node, b| {
        b.require_broadcasts_to("the slope", node.input(1)?, &node.input(0)?.shape)?;
        binary(node, b, |x, slope| x.lt(0).select(x * slope, x))
    }),
    OpRecord::smooth("Relu", NUMBER_UNARY, activate),
    OpRecord::smooth("Selu", FLOAT_UNARY, |node, b| {
        let (alpha, gamma) = (node.float_or("alpha", 1.673_263_2)?, node.float_or("gamma", 1.050_701)?);
        unary(node, b, |x| gamma * Activation::Elu(alpha).apply(x))
    })
    .attributes("alpha: float, gamma: float"),
    OpRecord::new("Shrink", NUMBER_UNARY, shrink).attributes("bias: float, lambd: float"),
    OpRecord::smooth("Sigmoid", FLOAT_UNARY, activate),
    OpRecord::smooth("Softplus", FLOAT_UNARY, activate),
    OpRecord::smooth("Softsign", FLOAT_UNARY, activate),
    OpRecord::smooth("SwiGLU", "A: float, B: A -> Y: A", |node, b| {
        let alpha = node.float_or("alpha", 1.0)?;
        gated(node, b, |gate| gate * sigmoid(alpha * gate))
    })
    .attributes("alpha: float"),
    OpRecord::smooth("Swish", FLOAT_UNARY, |node, b| {
        let alpha = node.float_or("alpha", 1.0)?;
        unary(node, b, |x| x * sigmoid(alpha * x))
    })
    .attributes("alpha: float"),
    OpRecord::new("ThresholdedRelu", FLOAT_UNARY, activate).attributes("alpha: float"),
];

/// The functions that recurrent ops can name, with their alpha and beta.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activation {
    Affine(f64, f64),
    Elu(f64),
    HardSigmoid(f64, f64),
    LeakyRelu(f64),
    Relu,
    ScaledTanh(f64, f64),
    Sigmoid,
    Softplus,
    Softsign,
    Tanh,
    ThresholdedRelu(f64),
}

impl Activation {
    /// Consumes an alpha and a beta only if the function has that parameter, as ONNX's lists require.
    pub fn named(
        name: &str,
        alphas: &mut impl Iterator<Item = f64>,
        betas: &mut impl Iterator<Item = f64>,
    ) -> Result<Self> {
        let mut alpha = |default: f32| alphas.next().unwrap_or(default.into());
        let mut beta = |default: f32| betas.next().unwrap_or(default.into());
        Ok(match name.to_ascii_lowercase().as_str() {
            "affine" => Self::Affine(alpha(1.0), beta(0.0)),
            "elu" => Self::Elu(alpha(1.0)),
            "hardsigmoid" => Self::HardSigmoid(alpha(0.2), beta(0.5)),
            "leakyrelu" => Self::LeakyRelu(alpha(0.01)),
            "relu" => Self::Relu,
            "scaledtanh" => Self::ScaledTanh(alpha(1.0), beta(1.0)),
            "sigmoid" => Self::Sigmoid,
            "softplus" => Self::Softplus,
            "softsign" => Self::Softsign,
            "tanh" => Self::Tanh,
            "thresholdedrelu" => Self::ThresholdedRelu(alpha(1.0)),
            _ => return Err(invalid!("there is no activation named {name:?}")),
        })
    }

    pub fn apply(self, x: Scalar<'_>) -> Scalar<'_> {
        match self {
            Self::Affine(alpha, beta) => alpha * x + beta,
            Self::Elu(alpha) => x.lt(0).select(alpha * x.exp_m1(), x),
            Self::HardSigmoid(alpha, beta) => (alpha * x + beta).clamp(0, 1),
            Self::LeakyRelu(alpha) => x.lt(0).select(x * alpha, x),
            Self::Relu => x.lt(0).select(x.like(0), x),
            Self::ScaledTanh(alpha, beta) => alpha * (beta * x).math(Opcode::Tanh),
            Self::Sigmoid => sigmoid(x),
            // In this form the exponential cannot overflow.
            Self::Softplus => x.max(0) + (-x.abs()).exp().log_1p(),
            Self::Softsign => x / (1.0 + x.abs()),
            Self::Tanh => x.math(Opcode::Tanh),
            Self::ThresholdedRelu(alpha) => x.gt(alpha).select(x, 0),
        }
    }
}

pub(crate) fn sigmoid(x: Scalar<'_>) -> Scalar<'_> {
    1.0 / (1.0 + (-x).exp())
}

pub(crate) fn gelu(x: Scalar<'_>, is_approximate: bool) -> Scalar<'_> {
    match is_approximate {
        true => 0.5 * x * (1.0 + (FRAC_2_PI.sqrt() * (x + 0.044715 * x * x * x)).math(Opcode::Tanh)),
        false if x.element == Element::F64 => 0.5 * x * (1.0 + (x * FRAC_1_SQRT_2).math(Opcode::Erf)),
        // In f32, `1 + erf` would keep few digits of the results for negative x.
        false => {
            x.lt(0).select(x.like(0), x)
                - x.abs().gt(LAST_TAIL).select(x.like(0), x.abs() * normal_tail(x.abs()))
        }
    }
}

/// Past this the normal distribution's tail is under 1e-9.
const LAST_TAIL: f64 = 6.0;

/// The probability that a standard normal variable exceeds `x`, for x from 0 to `LAST_TAIL`. A minimax
/// polynomial gives its logarithm. The absolute error is under 3e-7, and the relative error under 5e-4.
fn normal_tail(x: Scalar<'_>) -> Scalar<'_> {
    const HIGHEST_POWER_FIRST: [f64; 7] =
        [2.089_364_4e-5, -5.060_728e-4, 5.486_061_3e-3, -0.036_815_69, -0.318_160_33, -0.797_899_54, -LN_2];
    let first = x.like(HIGHEST_POWER_FIRST[0]);
    HIGHEST_POWER_FIRST[1..].iter().fold(first, |sum, &coefficient| sum * x + coefficient).exp()
}

fn is_approximate(node: &Node) -> Result<bool> {
    Ok(node.choice("approximate", &["none", "tanh"])? == "tanh")
}

fn activate(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (mut alpha, mut beta) = (node.float("alpha")?.into_iter(), node.float("beta")?.into_iter());
    let activation = Activation::named(standard_name(node.op.name()), &mut alpha, &mut beta)?;
    unary(node, b, |x| activation.apply(x))
}

fn gated(
    node: &Node,
    b: &TensorBuilder,
    activation: impl for<'t> FnOnce(Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    b.require_shape("B", node.input(1)?, &node.input(0)?.shape)?;
    binary(node, b, |gate, value| activation(gate) * value)
}

fn clip(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let bound = |name, position, default| -> Result<Tensor> {
        let fixed = Tensor::scalar(input.element, node.float(name)?.map_or(default, Into::into));
        b.scalar(name, node.optional(position).unwrap_or(&fixed))
    };
    let (lowest, highest) = input.element.range();
    let (low, high) = (bound("min", 1, lowest)?, bound("max", 2, highest)?);
    Ok(vec![b.map([input, &low, &high], input.element, |[x, low, high]| x.clamp(low, high))?])
}

fn shrink(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (bias, threshold) = (node.float_or("bias", 0.0)?, node.float_or("lambd", 0.5)?);
    unary(node, b, |x| {
        let x = if x.element.is_float() { x } else { x.cast(Element::F64) };
        x.lt(-threshold).select(x + bias, x.gt(threshold).select(x - bias, 0))
    })
}
