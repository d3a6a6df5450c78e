//! The table of ops that NNPA takes.

use super::neighbors::Worthwhile;
use super::plan::Planned;
use super::{activation, conv, einsum, elementwise, matmul, pool, quantized, recurrent, rows};
use crate::ffi::Op;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, refusal, require};
use crate::ops::{Node, model_name, standard_name};

/// Checks a node against NNPA's limits, and returns its plan.
type NodePlanner = for<'n> fn(&'n Node, Level) -> Planned<'n>;

pub(crate) struct NnpaOp {
    /// The standard name, without `onnx.`.
    pub name: &'static str,
    /// The first level that takes it.
    pub level: Level,
    /// For the manual. Besides these, data is f32 or float16, and within the level's sizes.
    pub conditions: &'static str,
    plan: NodePlanner,
    /// Only placement checks this. By the time of lowering, a neighbor may be in another partition.
    worthwhile: Worthwhile,
}

const fn row(name: &'static str, level: Level, plan: NodePlanner, conditions: &'static str) -> NnpaOp {
    NnpaOp { name, level, conditions, plan, worthwhile: Worthwhile::Always }
}

const fn arithmetic(name: &'static str, plan: NodePlanner) -> NnpaOp {
    row(name, Level::Z16, plan, SAME_SHAPE).only(Worthwhile::WithoutBroadcast)
}

const ANY: &str = "rank 1 to 4";
const SAME_SHAPE: &str = "rank 1 to 4; equal shapes, or a constant that broadcasts";
const POOL: &str = "2-D; kernel up to 64, strides up to 30, image up to 1024; no dilation or `ceil_mode`; \
    no padding, or that of SAME_UPPER and not counted";
const LAST_AXIS: &str = "rank 2 or more; the last axis";

/// In alphabetical order.
#[rustfmt::skip]
static OPS: &[NnpaOp] = {
    use Level::{Z16, Z17};
    &[
        NnpaOp {
            conditions: "rank 1 to 4; equal shapes, a constant that broadcasts, the bias of a MatMul, or a mask before a Softmax",
            ..arithmetic("Add", elementwise::arithmetic)
        },
        row("AveragePool", Z16, pool::sliding, POOL),
        row("BatchNormalization", Z16, pool::batch_normalization, "rank 4; inference"),
        row("Cast", Z16, elementwise::identity, "between f32 and float16, where it costs nothing"),
        row("Conv", Z16, conv::plan,
            "one group; 2-D, or a kernel of 1. With a dilation, a kernel over 64 or a stride over 13 it \
            becomes a MatMul"),
        row("ConvTranspose", Z16, conv::transposed, "one group; 2-D"),
        arithmetic("Div", elementwise::arithmetic),
        row("Einsum", Z16, einsum::plan, "a matrix product of two inputs, with its axes in any order"),
        row("Erf", Z17, activation::erf, "only in a [spelled-out Gelu](placement.md#groups)"),
        row("Exp", Z16, activation::function, ANY),
        row("GRU", Z16, recurrent::plan,
            "up to 10880 hidden units; `linear_before_reset`; default activations; no `clip`; no \
            `sequence_lens` if bidirectional"),
        row("Gelu", Z17, activation::gelu, "rank 1 to 4; the tanh form"),
        row("Gemm", Z16, matmul::plan, "alpha and beta are 1"),
        row("GlobalAveragePool", Z16, pool::mean, "rank 4; image up to 1024"),
        row("Identity", Z16, elementwise::identity, "it costs nothing"),
        row("LSTM", Z16, recurrent::plan,
            "up to 8192 hidden units; default activations; no `clip`, `input_forget`, peepholes or \
            `sequence_lens`"),
        row("LeakyRelu", Z16, activation::leaky_relu,
            "rank 1 to 4; alpha from 0 to 1; on z16 only between NNPA ops, with a static shape")
            .only(Worthwhile::EnclosedOnZ16),
        row("Log", Z16, activation::function, ANY),
        row("LogSoftmax", Z16, rows::softmax, LAST_AXIS),
        row("MatMul", Z16, matmul::plan,
            "rank 2 or more; equal batches, or one second matrix, or on z17 one first matrix; any number \
            of rows and columns"),
        row("MatMulInteger", Z17, quantized::integer,
            "as MatMul; one zero point per tensor. It [can take in](nnpa.md#int8) a DynamicQuantizeLinear, \
            a Cast and Muls"),
        arithmetic("Max", elementwise::arithmetic),
        row("MaxPool", Z16, pool::sliding, POOL),
        arithmetic("Min", elementwise::arithmetic),
        arithmetic("Mul", elementwise::arithmetic),
        row("Neg", Z16, activation::negative, ANY),
        row("Pow", Z16, elementwise::power, "rank 1 to 4; a constant whole exponent from 1 to 64"),
        row("QLinearMatMul", Z17, quantized::integer, "as MatMul; one scale and zero point per tensor"),
        row("Reciprocal", Z16, activation::reciprocal, "rank 1 to 4; only of a Sqrt that is on NNPA")
            .only(Worthwhile::InvertingRoot),
        row("ReduceMax", Z17, rows::reduce, "rank 1 to 4; the last axis"),
        row("ReduceMean", Z16, pool::mean, "rank 4; axes 2 and 3; image up to 1024"),
        row("ReduceMin", Z17, rows::reduce, "rank 1 to 4; the last axis"),
        row("Relu", Z16, activation::function, ANY),
        row("Sigmoid", Z16, activation::function, ANY),
        row("Softmax", Z16, rows::softmax, LAST_AXIS),
        row("Softplus", Z16, activation::softplus, "rank 1 to 4; only between NNPA ops, with a static shape")
            .only(Worthwhile::Enclosed),
        row("Sqrt", Z16, activation::root,
            "rank 1 to 4; on z16 only with a Reciprocal, between NNPA ops, with a static shape")
            .only(Worthwhile::InvertedOnZ16),
        arithmetic("Sub", elementwise::arithmetic),
        arithmetic("Sum", elementwise::arithmetic),
        row("Tanh", Z16, activation::function, ANY),
        row("Transpose", Z17, matmul::transpose, "the last two axes; only MatMuls use the result")
            .only(Worthwhile::FeedingProducts),
    ]
};

impl NnpaOp {
    const fn only(self, worthwhile: Worthwhile) -> Self {
        Self { worthwhile, ..self }
    }

    /// Finds an op by any of its names, with or without `onnx.`.
    pub fn find(name: &str) -> Option<&'static NnpaOp> {
        let name = standard_name(name);
        OPS.iter().find(|row| row.name == name)
    }

    fn of(node: &Node, level: Level) -> Result<&'static NnpaOp, Refusal> {
        let row =
            Self::find(node.op.name()).ok_or_else(|| refusal!("NNPA has no {}", model_name(node.op)))?;
        require!(row.level <= level, "{level} has no {}", row.name);
        Ok(row)
    }
}

/// `quantize` is what the node's attribute says. A node that cannot be quantized is planned in DLFloat16.
pub(in crate::nnpa) fn plan(node: &Node, level: Level, quantize: Option<bool>) -> Planned<'_> {
    let on_codes = (quantize != Some(false)).then(|| quantized::dequantized(node, level).ok()).flatten();
    let in_int8 =
        on_codes.or_else(|| (quantize == Some(true)).then(|| quantized::dynamic(node, level).ok())?);
    in_int8.map_or_else(|| (NnpaOp::of(node, level)?.plan)(node, level), Ok)
}

/// Runs `attempt` at `level`. If it fails there but succeeds on z17, the refusal suggests z17.
fn at_level(level: Level, attempt: impl Fn(Level) -> Result<(), Refusal>) -> Result<(), Refusal> {
    match attempt(level) {
        Err(refusal) if level < Level::Z17 && attempt(Level::Z17).is_ok() => {
            Err(refusal.lifted_by("use --march=z17"))
        }
        outcome => outcome,
    }
}

/// Whether NNPA takes the node. Dynamic dims pass: the generated code deals with any size.
pub(crate) fn check(node: &Node, level: Level) -> Result<(), Refusal> {
    at_level(level, |level| {
        let row = NnpaOp::of(node, level)?;
        let is_nnpa_op = |op: Op| NnpaOp::find(op.name()).is_some_and(|row| row.level <= level);
        (row.plan)(node, level).and_then(|_| row.worthwhile.check(node, level, &is_nnpa_op))
    })
}

/// Whether NNPA takes a node of floats in int8. The second operand need not be constant.
pub(crate) fn check_quantized(node: &Node, level: Level) -> Result<(), Refusal> {
    at_level(level, |level| quantized::dynamic(node, level).map(drop))
}

/// Whether the node is int8 in the model itself, so that on NNPA it is quantized whatever is asked.
pub(crate) fn is_integer_product(node: &Node) -> bool {
    node.is("MatMulInteger") || node.is("QLinearMatMul")
}
