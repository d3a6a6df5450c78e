//! The functions that the `stickler` dialect calls, with their parameters.

use Parameter::{
    Call, Data, Fixed, Float, Int, NewData, NewSticks, Nodes, Null, Optional, Probe, Size, Sizes, Sticks,
};

use super::names::PRE_COMPUTED;

/// The prefix of the functions that do what zDNN's do, on the CPU.
pub(crate) const CPU_PATH: &str = "stickler_cpu_";

/// The largest height or width of an image that NNPA pools.
pub(in crate::nnpa) const LARGEST_POOLED_SIDE: i64 = 1024;

/// Where an argument of the function comes from. `New` marks a result, and a name is an attribute's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parameter {
    Sticks,
    NewSticks,
    /// A plain tensor.
    Data,
    NewData,
    /// A plain tensor if this attribute is present, else null.
    Optional(&'static str),
    Int(&'static str),
    Float(&'static str),
    /// The one size in a list.
    Size(&'static str),
    /// The address of a list of sizes.
    Sizes(&'static str),
    /// The same number in every call.
    Fixed(i64),
    Null,
    /// The inference in progress.
    Call,
    Nodes,
    Probe,
}

pub(crate) struct Callee {
    pub name: &'static str,
    pub(super) parameters: &'static [Parameter],
    /// The prefix of the function to call in place of zDNN's when a tensor is past NNPA's limits. `None`
    /// for a function of the runtime, which has no limits.
    pub oversize_prefix: Option<&'static str>,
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

    pub(super) fn result_count(&self) -> usize {
        self.parameters.iter().filter(|parameter| matches!(parameter, NewSticks | NewData)).count()
    }

    pub(super) fn sticks_count(&self) -> usize {
        self.parameters.iter().filter(|parameter| matches!(parameter, Sticks | NewSticks)).count()
    }

    pub(super) fn has_attribute(&self, wanted: &str) -> bool {
        self.parameters.iter().any(|parameter| {
            matches!(parameter, Optional(name) | Int(name) | Float(name) | Size(name) | Sizes(name) if *name == wanted)
        })
    }
}

/// `stickler_nnpa_NAME` of `runtime/nnpa/nnpa.h`.
const fn helper(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { name, parameters, oversize_prefix: None, largest_side: 0, may_give_up: false }
}

/// `zdnn_NAME` of `runtime/nnpa/zdnn.h`.
const fn zdnn(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { oversize_prefix: Some(CPU_PATH), ..helper(name, parameters) }
}

const fn redone(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { may_give_up: true, ..zdnn(name, parameters) }
}

const fn product(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { oversize_prefix: Some("stickler_tiled_"), ..helper(name, parameters) }
}

const fn pool(name: &'static str, parameters: &'static [Parameter]) -> Callee {
    Callee { largest_side: LARGEST_POOLED_SIDE, ..zdnn(name, parameters) }
}

/// What a product does with its third matrix.
const ADDITION: Parameter = Fixed(0);
const FALSE: Parameter = Fixed(0);
const TRUE: Parameter = Fixed(1);

const UNARY: &[Parameter] = &[Sticks, NewSticks];
const BINARY: &[Parameter] = &[Sticks, Sticks, NewSticks];
const PRODUCT: &[Parameter] = &[Sticks, Sticks, Sticks, ADDITION, NewSticks];
const POOL: &[Parameter] =
    &[Sticks, Int("padding"), Int("kernel_h"), Int("kernel_w"), Int("stride_h"), Int("stride_w"), NewSticks];

#[rustfmt::skip]
pub(super) static CALLEES: &[Callee] = &[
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
