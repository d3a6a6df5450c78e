//! Ops that scale their input by its own statistics.

mod batch;
mod group;
mod layer;
mod norm;
mod softmax;

pub(crate) use softmax::{log_softmax, softmax, softmax_axes};

use super::reduce::mean;
use super::{FLOAT_UNARY, Node, OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Dim;

pub(super) const OPS: &[OpRecord] = &[
    // Import uses the inference form unless the node has outputs for the running statistics.
    OpRecord::smooth(
        "BatchNormalization",
        "X: float, scale: float, B: scale, mean: float, var: mean -> Y: X, running_mean?: mean, \
         running_var?: mean, saved_mean?: X, saved_var?: X",
        batch::lower,
    )
    .attributes("epsilon: float, momentum: float, spatial: int, training_mode: int")
    .forms(&[(i64::MAX, "BatchNormalizationInferenceMode")])
    .aliases(&["BatchNormalizationV9"])
    .limits("no `saved_mean` or `saved_var`"),
    OpRecord::smooth("GroupNormalization", "X: float, scale: X, bias: X -> Y: X", group::groups)
        .attributes("epsilon: float, num_groups!: int, stash_type: int")
        .forms(&[(20, "GroupNormalizationV18")]),
    OpRecord::new("Hardmax", FLOAT_UNARY, |node, b| {
        Ok(vec![softmax::hardmax(b, node.input(0)?, softmax_axes(node)?)?])
    })
    .attributes("axis: int")
    .forms(&[(12, "HardmaxV11")]),
    OpRecord::smooth(
        "InstanceNormalization",
        "input: float, scale: input, B: input -> output: input",
        group::instances,
    )
    .attributes("epsilon: float"),
    OpRecord::smooth("LRN", FLOAT_UNARY, norm::local_response)
        .attributes("alpha: float, beta: float, bias: float, size!: int"),
    OpRecord::smooth(
        "LayerNormalization",
        "X: float, Scale: X, B?: X -> Y: X, Mean?: float, InvStdDev?: float",
        layer::lower,
    )
    .attributes("axis: int, epsilon: float, stash_type: int"),
    OpRecord::smooth("LogSoftmax", FLOAT_UNARY, |node, b| {
        Ok(vec![log_softmax(b, node.input(0)?, softmax_axes(node)?)?])
    })
    .attributes("axis: int")
    .forms(&[(12, "LogSoftmaxV11")]),
    OpRecord::smooth("LpNormalization", FLOAT_UNARY, norm::unit_length).attributes("axis: int, p: int"),
    OpRecord::smooth("MeanVarianceNormalization", FLOAT_UNARY, group::mean_variance)
        .attributes("axes: ints, epsilon: float"),
    OpRecord::smooth(
        "RMSNormalization",
        "X: float, scale: float, B?: float -> Y: float, InvStdDev?: float",
        layer::root_mean_square,
    )
    .attributes("axis: int, epsilon: float, stash_type: int")
    .aliases(&["RMSLayerNormalization"]),
    // ONNX Runtime's older name for RMSNormalization, which it puts in the standard domain.
    OpRecord::smooth(
        "SimplifiedLayerNormalization",
        "X: float, scale: float -> Y: scale, inv_std_var?: float",
        layer::root_mean_square,
    )
    .attributes("axis: int, epsilon: float, stash_type: int"),
    OpRecord::smooth("Softmax", FLOAT_UNARY, |node, b| {
        Ok(vec![softmax(b, node.input(0)?, softmax_axes(node)?)?])
    })
    .attributes("axis: int")
    .forms(&[(12, "SoftmaxV11")]),
];

/// Statistics over the axes that a mask marks. Those axes are kept, with size 1. 16-bit floats give f32.
struct Moments {
    mean: Tensor,
    /// The input minus its mean.
    centered: Tensor,
    variance: Tensor,
}

impl Moments {
    fn of(b: &TensorBuilder, input: &Tensor, mask: &[Dim]) -> Result<Self> {
        let mean = mean(b, input, mask)?;
        let centered = b.map([input, &mean], mean.element, |[x, mean]| x - mean)?;
        Ok(Self { variance: mean_square(b, &centered, mask)?, mean, centered })
    }
}

fn mean_square(b: &TensorBuilder, input: &Tensor, mask: &[Dim]) -> Result<Tensor> {
    mean(b, &b.map([input], input.element.widened(), |[x]| x * x)?, mask)
}

/// `1 / √(variance + epsilon)`, with the node's epsilon.
fn inverse_deviation(node: &Node, b: &TensorBuilder, variance: &Tensor) -> Result<Tensor> {
    let epsilon = node.float_or("epsilon", 1e-5)?;
    b.map([variance], variance.element, |[variance]| 1.0 / (variance + epsilon).sqrt())
}
