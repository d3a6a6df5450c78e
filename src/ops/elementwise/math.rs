//! Mathematical functions of one number.

use super::unary;
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::Opcode;
use crate::ops::reduce::{Reduce, log_of_sum};
use crate::ops::{FLOAT_UNARY, NUMBER_UNARY, Node, OpRecord, Tensor, TensorBuilder, Walk, standard_name};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::smooth("Abs", NUMBER_UNARY, |node, b| unary(node, b, |x| x.abs())),
    OpRecord::smooth("Neg", NUMBER_UNARY, |node, b| unary(node, b, |x| -x)),
    OpRecord::smooth("Reciprocal", FLOAT_UNARY, |node, b| unary(node, b, |x| 1.0 / x)),
    OpRecord::new("Round", FLOAT_UNARY, |node, b| function(node, b, Opcode::RoundEven)),
    OpRecord::new("Sign", NUMBER_UNARY, |node, b| {
        unary(node, b, |x| x.gt(0).select(x.like(1), x.lt(0).select(x.like(-1), x)))
    }),
    OpRecord::smooth("Acos", FLOAT_UNARY, |node, b| function(node, b, Opcode::Acos)),
    OpRecord::smooth("Acosh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Acosh)),
    OpRecord::smooth("Asin", FLOAT_UNARY, |node, b| function(node, b, Opcode::Asin)),
    OpRecord::smooth("Asinh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Asinh)),
    OpRecord::smooth("Atan", FLOAT_UNARY, |node, b| function(node, b, Opcode::Atan)),
    OpRecord::smooth("Atanh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Atanh)),
    OpRecord::new("Ceil", FLOAT_UNARY, |node, b| function(node, b, Opcode::Ceil)),
    OpRecord::smooth("Cos", FLOAT_UNARY, |node, b| function(node, b, Opcode::Cos)),
    OpRecord::smooth("Cosh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Cosh)),
    OpRecord::smooth("Erf", NUMBER_UNARY, |node, b| function(node, b, Opcode::Erf)),
    OpRecord::smooth("Exp", FLOAT_UNARY, |node, b| function(node, b, Opcode::Exp)),
    OpRecord::smooth("Expm1", FLOAT_UNARY, |node, b| unary(node, b, |x| x.exp_m1())),
    OpRecord::new("Floor", FLOAT_UNARY, |node, b| function(node, b, Opcode::Floor)),
    OpRecord::smooth("Log", FLOAT_UNARY, |node, b| function(node, b, Opcode::Log)).in_graph(log),
    OpRecord::smooth("Log1p", FLOAT_UNARY, |node, b| unary(node, b, |x| x.log_1p())),
    OpRecord::smooth("Sin", FLOAT_UNARY, |node, b| function(node, b, Opcode::Sin)),
    OpRecord::smooth("Sinh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Sinh)),
    OpRecord::smooth("Sqrt", FLOAT_UNARY, |node, b| function(node, b, Opcode::Sqrt)),
    OpRecord::smooth("Tan", FLOAT_UNARY, |node, b| function(node, b, Opcode::Tan)),
    OpRecord::smooth("Tanh", FLOAT_UNARY, |node, b| function(node, b, Opcode::Tanh)),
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
