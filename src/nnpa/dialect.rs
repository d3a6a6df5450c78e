//! The `stickler` dialect: one op for each function of zDNN or the runtime that NNPA code calls.
//!
//! An op's operands follow the function's parameters. After them comes a `tensor.empty` for each
//! result. The attribute `sticks` describes the tensors that are in sticks, in the same order. In a
//! list of sizes, -1 stands for the next operand.

use Parameter::{
    Call, Data, Fixed, Float, Int, NewData, NewSticks, Nodes, Null, Optional, Probe, Size, Sizes, Sticks,
};

use crate::ffi::{DialectTable, OpForm};

pub(crate) static STICKLER_DIALECT: DialectTable = DialectTable::new("stickler", ops, |_| Ok(()));

fn ops() -> Vec<(String, OpForm)> {
    CALLEES.iter().map(|callee| (format!("stickler.{}", callee.name), OpForm::Effectful)).collect()
}

/// A list with one dictionary per tensor in sticks, whose keys are the next three.
pub(crate) const STICKS: &str = "sticks";
pub(crate) const FORMAT: &str = "format";
pub(crate) const DIMS: &str = "dims";
/// Says that an operand with the reciprocal scale and the offset follows the dims.
pub(crate) const SCALED: &str = "scaled";
/// The names of the nodes that the op serves.
pub(crate) const NODES: &str = "nodes";
/// Says that only the run can tell whether the tensors are within NNPA's limits.
pub(crate) const MAY_EXCEED: &str = "may_exceed";
/// The probe that the op belongs to. See `runtime/nnpa/probe.h`.
pub(crate) const PROBE: &str = "probe";
/// Says that the op runs only if its probe has this choice.
pub(crate) const WHEN: &str = "when";
/// On a quantized product: 0 if zDNN is to take out the offsets itself.
pub(crate) const PRE_COMPUTED: &str = "pre_computed";
/// The prefix of the functions that do what zDNN's do, on the CPU.
pub(crate) const CPU_PATH: &str = "stickler_cpu_";
/// On the module: the level that its ops need.
pub(crate) const LEVEL: &str = "stickler.nnpa_level";
pub(crate) const DYNAMIC: i64 = -1;

/// Pools take no image that is higher or wider.
pub(super) const LARGEST_POOLED_SIDE: i64 = 1024;

/// Where an argument of the function comes from.
#[derive(Clone, Copy)]
pub(crate) enum Parameter {
    Sticks,
    NewSticks,
    /// An ordinary tensor.
    Data,
    NewData,
    /// An ordinary tensor if this attribute is present, else null.
    Optional(&'static str),
    Int(&'static str),
    Float(&'static str),
    /// The one size in a list.
    Size(&'static str),
    /// The address of a list of sizes.
    Sizes(&'static str),
    Fixed(i64),
    Null,
    /// The inference in progress.
    Call,
    Nodes,
    Probe,
}

pub(crate) struct Callee {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// For an op of zDNN, the prefix of the function that takes tensors past NNPA's limits.
    pub oversize: Option<&'static str>,
    /// A further limit on the height and width of the first tensor, or 0.
    pub largest_side: i64,
    /// Whether zDNN's results mean nothing after a range violation, so that the CPU path must redo it.
    pub may_give_up: bool,
}

impl Callee {
    /// Takes a full op name.
    pub fn find(name: &str) -> Option<&'static Callee> {
        let name = name.strip_prefix("stickler.")?;
        CALLEES.iter().find(|callee| callee.name == name)
    }
}

/// `stickler_nnpa_NAME` of `runtime/nnpa/nnpa.h`.
const fn helper(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { name, parameters, oversize: None, largest_side: 0, may_give_up: false }
}

/// `zdnn_NAME` of `runtime/nnpa/zdnn.h`.
const fn zdnn(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { oversize: Some(CPU_PATH), ..helper(name, parameters) }
}

const fn redone(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { may_give_up: true, ..zdnn(name, parameters) }
}

const fn product(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { oversize: Some("stickler_tiled_"), ..helper(name, parameters) }
}

const fn pool(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { largest_side: LARGEST_POOLED_SIDE, ..zdnn(name, parameters) }
}

const ADDITION: Parameter = Fixed(0);
const FALSE: Parameter = Fixed(0);
const TRUE: Parameter = Fixed(1);

const UNARY: &[Parameter] = &[Sticks, NewSticks];
const BINARY: &[Parameter] = &[Sticks, Sticks, NewSticks];
const PRODUCT: &[Parameter] = &[Sticks, Sticks, Sticks, ADDITION, NewSticks];
const POOL: &[Parameter] =
    &[Sticks, Int("padding"), Int("kernel_h"), Int("kernel_w"), Int("stride_h"), Int("stride_w"), NewSticks];

#[rustfmt::skip]
static CALLEES: &[Callee] = &[
    helper("stick", &[Call, NewSticks, Int("type"), Data, Sizes("strides"), Int("saturate"), Nodes]),
    helper("unstick", &[Call, Sticks, NewData, Sizes("strides"), Nodes]),
    helper("choose_scale", &[Call, Data, Size("count"), Int("symmetric"), NewData, Nodes]),
    helper("quantized_bias", &[Call, NewSticks, Sticks, Sticks, Optional("bias"), Optional("sums"), Nodes]),
    helper("inspect", &[Probe, Data, Size("count")]),
    helper("compare", &[Probe, Int("choice"), Int("type"), Data, Data, Size("count"), NewData]),
    zdnn("add", BINARY),
    zdnn("sub", BINARY),
    zdnn("mul", BINARY),
    zdnn("div", BINARY),
    zdnn("min", BINARY),
    zdnn("max", BINARY),
    zdnn("exp", UNARY),
    zdnn("log", UNARY),
    zdnn("tanh", UNARY),
    zdnn("sigmoid", UNARY),
    zdnn("gelu", UNARY),
    zdnn("sqrt", UNARY),
    zdnn("invsqrt", &[Sticks, Float("epsilon"), NewSticks]),
    zdnn("relu", &[Sticks, Null, NewSticks]),
    zdnn("leaky_relu", &[Sticks, Null, Float("alpha"), NewSticks]),
    zdnn("batchnorm", &[Sticks, Sticks, Sticks, NewSticks]),
    zdnn("softmax", &[Sticks, Null, Int("log"), NewSticks]),
    redone("reduce", &[Sticks, Null, Int("op"), NewSticks]),
    zdnn("conv2d", &[
        Sticks, Sticks, Sticks, Int("padding"), Int("stride_h"), Int("stride_w"), Int("relu"), Null, NewSticks,
    ]),
    redone("lstm", &[
        Sticks, Sticks, Sticks, Sticks, Sticks, Sticks, Sticks, Int("direction"), Null, NewSticks, NewSticks,
    ]),
    redone("gru", &[Sticks, Sticks, Sticks, Sticks, Sticks, Sticks, Int("direction"), Null, NewSticks]),
    pool("avgpool2d", POOL),
    pool("maxpool2d", POOL),
    pool("meanreduce2d", UNARY),
    product("matmul_op", PRODUCT),
    product("matmul_bcast_op", PRODUCT),
    product("matmul_transpose_op", &[
        Sticks, Sticks, Sticks, Int("transpose_a"), Int("transpose_b"), ADDITION, NewSticks,
    ]),
    // The result is neither clipped nor dequantized.
    product("quantized_matmul_op", &[
        Sticks, Sticks, Sticks, ADDITION, Fixed(-128), Fixed(127), TRUE, FALSE, Int(PRE_COMPUTED), Null,
        NewSticks,
    ]),
];
