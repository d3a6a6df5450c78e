//! Mathematical functions of one number.

use super::unary;
use crate::error::Result;
use crate::ir::Opcode;
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("Abs", |node, b| unary(node, b, |x| x.abs())),
    OpRecord::new("Neg", |node, b| unary(node, b, |x| -x)),
    OpRecord::new("Reciprocal", |node, b| unary(node, b, |x| 1.0 / x)),
    OpRecord::new("Round", |node, b| function(node, b, Opcode::RoundEven)),
    OpRecord::new("Sign", |node, b| {
        unary(node, b, |x| x.gt(0).select(x.like(1), x.lt(0).select(x.like(-1), x)))
    }),
    OpRecord::new("Acos", |node, b| function(node, b, Opcode::Acos)),
    OpRecord::new("Acosh", |node, b| function(node, b, Opcode::Acosh)),
    OpRecord::new("Asin", |node, b| function(node, b, Opcode::Asin)),
    OpRecord::new("Asinh", |node, b| function(node, b, Opcode::Asinh)),
    OpRecord::new("Atan", |node, b| function(node, b, Opcode::Atan)),
    OpRecord::new("Atanh", |node, b| function(node, b, Opcode::Atanh)),
    OpRecord::new("Ceil", |node, b| function(node, b, Opcode::Ceil)),
    OpRecord::new("Cos", |node, b| function(node, b, Opcode::Cos)),
    OpRecord::new("Cosh", |node, b| function(node, b, Opcode::Cosh)),
    OpRecord::new("Erf", |node, b| function(node, b, Opcode::Erf)),
    OpRecord::new("Exp", |node, b| function(node, b, Opcode::Exp)),
    OpRecord::new("Expm1", |node, b| function(node, b, Opcode::ExpM1)),
    OpRecord::new("Floor", |node, b| function(node, b, Opcode::Floor)),
    OpRecord::new("Log", |node, b| function(node, b, Opcode::Log)),
    OpRecord::new("Log1p", |node, b| function(node, b, Opcode::Log1p)),
    OpRecord::new("Sin", |node, b| function(node, b, Opcode::Sin)),
    OpRecord::new("Sinh", |node, b| function(node, b, Opcode::Sinh)),
    OpRecord::new("Sqrt", |node, b| function(node, b, Opcode::Sqrt)),
    OpRecord::new("Tan", |node, b| function(node, b, Opcode::Tan)),
    OpRecord::new("Tanh", |node, b| function(node, b, Opcode::Tanh)),
];

fn function(node: &Node, b: &TensorBuilder, opcode: Opcode) -> Result<Vec<Tensor>> {
    unary(node, b, |x| x.math(opcode))
}
