//! Mathematical functions of one number.

use super::unary;
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::Opcode;
use crate::ops::reduce::{Reduce, log_of_sum};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder, Walk, standard_name};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::smooth("Abs", |node, b| unary(node, b, |x| x.abs())),
    OpRecord::smooth("Neg", |node, b| unary(node, b, |x| -x)),
    OpRecord::smooth("Reciprocal", |node, b| unary(node, b, |x| 1.0 / x)),
    OpRecord::new("Round", |node, b| function(node, b, Opcode::RoundEven)),
    OpRecord::new("Sign", |node, b| {
        unary(node, b, |x| x.gt(0).select(x.like(1), x.lt(0).select(x.like(-1), x)))
    }),
    OpRecord::smooth("Acos", |node, b| function(node, b, Opcode::Acos)),
    OpRecord::smooth("Acosh", |node, b| function(node, b, Opcode::Acosh)),
    OpRecord::smooth("Asin", |node, b| function(node, b, Opcode::Asin)),
    OpRecord::smooth("Asinh", |node, b| function(node, b, Opcode::Asinh)),
    OpRecord::smooth("Atan", |node, b| function(node, b, Opcode::Atan)),
    OpRecord::smooth("Atanh", |node, b| function(node, b, Opcode::Atanh)),
    OpRecord::new("Ceil", |node, b| function(node, b, Opcode::Ceil)),
    OpRecord::smooth("Cos", |node, b| function(node, b, Opcode::Cos)),
    OpRecord::smooth("Cosh", |node, b| function(node, b, Opcode::Cosh)),
    OpRecord::smooth("Erf", |node, b| function(node, b, Opcode::Erf)),
    OpRecord::smooth("Exp", |node, b| function(node, b, Opcode::Exp)),
    OpRecord::smooth("Expm1", |node, b| unary(node, b, |x| x.exp_m1())),
    OpRecord::new("Floor", |node, b| function(node, b, Opcode::Floor)),
    OpRecord::smooth("Log", |node, b| function(node, b, Opcode::Log)).in_graph(log),
    OpRecord::smooth("Log1p", |node, b| unary(node, b, |x| x.log_1p())),
    OpRecord::smooth("Sin", |node, b| function(node, b, Opcode::Sin)),
    OpRecord::smooth("Sinh", |node, b| function(node, b, Opcode::Sinh)),
    OpRecord::smooth("Sqrt", |node, b| function(node, b, Opcode::Sqrt)),
    OpRecord::smooth("Tan", |node, b| function(node, b, Opcode::Tan)),
    OpRecord::smooth("Tanh", |node, b| function(node, b, Opcode::Tanh)),
];

fn function(node: &Node, b: &TensorBuilder, opcode: Opcode) -> Result<Vec<Tensor>> {
    unary(node, b, |x| x.math(opcode))
}

/// A LogSoftmax that is spelled out ends in `Log(ReduceSum(Exp(x)))`, and gets the same precision as the op.
fn log(node: &Node, walk: &mut Walk<'_>) -> Result<Vec<Tensor>> {
    let producer =
        |op: Op, name| op.operands().first()?.producer().filter(|op| standard_name(op.name()) == name);
    let sum = producer(node.op, "ReduceSum").filter(|&sum| producer(sum, "Exp").is_some());
    let b = walk.builder;
    match sum.and_then(|sum| walk.node(sum).ok()) {
        Some(sum) => Reduce::parse(&sum, b)?.lower(&sum, b, |terms, mask| log_of_sum(b, terms, mask)),
        None => function(node, b, Opcode::Log),
    }
}
