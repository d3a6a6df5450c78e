//! Ops that scale their input by its own statistics.

mod batch;
mod group;
mod layer;
mod norm;
mod softmax;

pub(crate) use softmax::{log_softmax, softmax, softmax_axes};

use super::reduce::mean;
use super::{Node, OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Dim;

pub(super) const OPS: &[OpRecord] = &[
    // Import keeps the name BatchNormalization where the statistics are asked for.
    OpRecord::smooth("BatchNormalization", batch::lower)
        .forms(&[(i64::MAX, "BatchNormalizationInferenceMode")])
        .aliases(&["BatchNormalizationV9"])
        .limits("no `saved_mean` or `saved_var`"),
    OpRecord::smooth("GroupNormalization", group::groups).forms(&[(20, "GroupNormalizationV18")]),
    OpRecord::new("Hardmax", |node, b| Ok(vec![softmax::hardmax(b, node.input(0)?, softmax_axes(node)?)?]))
        .forms(&[(12, "HardmaxV11")]),
    OpRecord::smooth("InstanceNormalization", group::instances),
    OpRecord::smooth("LRN", norm::local_response),
    OpRecord::smooth("LayerNormalization", layer::lower),
    OpRecord::smooth("LogSoftmax", |node, b| Ok(vec![log_softmax(b, node.input(0)?, softmax_axes(node)?)?]))
        .forms(&[(12, "LogSoftmaxV11")]),
    OpRecord::smooth("LpNormalization", norm::unit_length),
    OpRecord::smooth("MeanVarianceNormalization", group::mean_variance),
    OpRecord::smooth("RMSNormalization", layer::root_mean_square).aliases(&["RMSLayerNormalization"]),
    OpRecord::smooth("Softmax", |node, b| Ok(vec![softmax(b, node.input(0)?, softmax_axes(node)?)?]))
        .forms(&[(12, "SoftmaxV11")]),
];

/// Statistics over the axes of a mask, which stay with size 1. In f32 for 16-bit floats.
struct Moments {
    mean: Tensor,
    /// The input less its mean.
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
