//! The table of ops that NNPA takes.

mod elementwise;
mod matmul;
mod rows;
mod window;

use super::refusal::{refusal, require};
use super::{Level, Refusal};
use crate::ir::Element;
use crate::ops::{Node, Tensor, standard_name};

type Planned = Result<(), Refusal>;

pub(crate) struct NnpaOp {
    /// The standard name, without `onnx.`.
    pub name: &'static str,
    /// The first level that takes it.
    pub level: Level,
    /// For the manual. Besides these, data is f32 and within the level's sizes.
    pub conditions: &'static str,
    plan: fn(&Node, Level) -> Planned,
}

const fn row(
    name: &'static str,
    level: Level,
    plan: fn(&Node, Level) -> Planned,
    conditions: &'static str,
) -> NnpaOp {
    NnpaOp { name, level, conditions, plan }
}

const ANY: &str = "rank 1 to 4";
const SAME_SHAPE: &str = "rank 1 to 4; equal shapes, or a constant that broadcasts";
const POOL: &str =
    "2-D; kernel up to 64, strides up to 30, image up to 1024; no padding, or that of SAME_UPPER";
const LAST_AXIS: &str = "rank 2 or more; the last axis";
const INTEGERS: &str = "as MatMul; one scale and zero point per tensor";

/// In alphabetical order.
pub(crate) static OPS: &[NnpaOp] = {
    use Level::{Z16, Z17};
    &[
        row("Add", Z16, elementwise::plan, SAME_SHAPE),
        row("AveragePool", Z16, window::pool, POOL),
        row("BatchNormalization", Z16, window::batch_normalization, "rank 4; inference"),
        row("Conv", Z16, window::conv, "one group"),
        row("Div", Z16, elementwise::plan, SAME_SHAPE),
        row("Exp", Z16, elementwise::plan, ANY),
        row("Gelu", Z17, elementwise::gelu, "rank 1 to 4; the tanh form"),
        row("Gemm", Z16, matmul::gemm, "alpha and beta are 1"),
        row("GlobalAveragePool", Z16, window::mean, "rank 4; image up to 1024"),
        row("LeakyRelu", Z17, elementwise::leaky_relu, "rank 1 to 4; alpha from 0 to 1"),
        row("Log", Z16, elementwise::plan, ANY),
        row("LogSoftmax", Z16, rows::softmax, LAST_AXIS),
        row(
            "MatMul",
            Z16,
            matmul::matmul,
            "rank 2 or more; equal batches, or one second matrix, or on z17 one first matrix",
        ),
        row("MatMulInteger", Z17, matmul::integer, INTEGERS),
        row("Max", Z16, elementwise::plan, SAME_SHAPE),
        row("MaxPool", Z16, window::pool, POOL),
        row("Min", Z16, elementwise::plan, SAME_SHAPE),
        row("Mul", Z16, elementwise::plan, SAME_SHAPE),
        row("Pow", Z16, elementwise::power, "rank 1 to 4; a constant whole exponent from 1 to 64"),
        row("QLinearMatMul", Z17, matmul::integer, INTEGERS),
        row("ReduceMax", Z17, rows::reduce, "rank 1 to 4; the last axis"),
        row("ReduceMean", Z16, window::mean, "rank 4; axes 2 and 3; image up to 1024"),
        row("ReduceMin", Z17, rows::reduce, "rank 1 to 4; the last axis"),
        row("Relu", Z16, elementwise::plan, ANY),
        row("Sigmoid", Z16, elementwise::plan, ANY),
        row("Softmax", Z16, rows::softmax, LAST_AXIS),
        row("Sqrt", Z17, elementwise::plan, ANY),
        row("Sub", Z16, elementwise::plan, SAME_SHAPE),
        row("Sum", Z16, elementwise::plan, SAME_SHAPE),
        row("Tanh", Z16, elementwise::plan, ANY),
    ]
};

impl NnpaOp {
    /// Finds an op by any of its names, with or without `onnx.`.
    pub fn find(name: &str) -> Option<&'static NnpaOp> {
        OPS.iter().find(|row| row.name == standard_name(name))
    }
}

fn plan(node: &Node, level: Level) -> Planned {
    let name = node.op.name();
    let row = NnpaOp::find(name).ok_or_else(|| refusal!("NNPA has no {}", standard_name(name)))?;
    require!(row.level <= level, "{level} has no {}", row.name);
    (row.plan)(node, level)
}

/// Adds the remedy of a later level, if that is one.
fn at_level(level: Level, attempt: impl Fn(Level) -> Planned) -> Result<(), Refusal> {
    match attempt(level) {
        Err(refusal) if level < Level::Z17 && attempt(Level::Z17).is_ok() => {
            Err(refusal.lifted_by("use --march=z17"))
        }
        outcome => outcome.map(drop),
    }
}

/// Whether NNPA takes the node. Dynamic dims pass: the generated code deals with any size.
pub(crate) fn check(node: &Node, level: Level) -> Result<(), Refusal> {
    at_level(level, |level| plan(node, level))
}

/// Whether NNPA takes a node of floats in int8. The second operand need not be constant.
pub(crate) fn check_quantized(node: &Node, level: Level) -> Result<(), Refusal> {
    require!(node.is("MatMul") || node.is("Gemm"), "only MatMul and Gemm can be quantized");
    at_level(level, |level| {
        require!(level >= Level::Z17, "{level} has no int8 arithmetic");
        plan(node, level)
    })
}

/// Whether the node is int8 in the model itself, so that on NNPA it is quantized whatever is asked.
pub(crate) fn is_integer_product(node: &Node) -> bool {
    node.is("MatMulInteger") || node.is("QLinearMatMul")
}

/// An input that must be f32, with a rank in `ranks`.
fn floats(node: &Node, position: usize, ranks: std::ops::RangeInclusive<usize>) -> Result<&Tensor, Refusal> {
    let input = node.input(position)?;
    require!(input.element == Element::F32, "input {position} is {}, and NNPA takes f32", input.element);
    Ok(input.expect_rank(&format!("input {position}"), ranks)?)
}
