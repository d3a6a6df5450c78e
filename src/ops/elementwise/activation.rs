//! Activation functions.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};

use super::unary;
use crate::error::Result;
use crate::ir::Opcode;
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("Clip", clip).forms(&[(10, "ClipV6")]),
    OpRecord::new("Gelu", gelu),
    OpRecord::new("LeakyRelu", |node, b| {
        let alpha = node.float_or("alpha", 0.01)?;
        unary(node, b, |x| x.lt(0).select(x * alpha, x))
    }),
    OpRecord::new("Relu", |node, b| unary(node, b, |x| x.lt(0).select(x.like(0), x))),
    OpRecord::new("Sigmoid", |node, b| unary(node, b, |x| 1.0 / (1.0 + (-x).exp()))),
];

fn clip(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let bound = |name, position, default| -> Result<Tensor> {
        let fixed = Tensor::scalar(input.element, node.float(name)?.map_or(default, Into::into));
        b.reshape(node.optional(position).unwrap_or(&fixed), &[])
    };
    let (lowest, highest) = input.element.range();
    let (low, high) = (bound("min", 1, lowest)?, bound("max", 2, highest)?);
    Ok(vec![b.map([input, &low, &high], input.element, |[x, low, high]| x.clamp(low, high))?])
}

fn gelu(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    match node.choice("approximate", &["none", "tanh"])? {
        "tanh" => unary(node, b, |x| {
            0.5 * x * (1.0 + (FRAC_2_PI.sqrt() * (x + 0.044715 * x * x * x)).math(Opcode::Tanh))
        }),
        _ => unary(node, b, |x| 0.5 * x * (1.0 + (x * FRAC_1_SQRT_2).math(Opcode::Erf))),
    }
}
