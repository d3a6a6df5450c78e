//! Ops that scale their input by its own statistics.

mod batch;
mod layer;
mod softmax;

pub(crate) use softmax::softmax_axes;

use super::OpRecord;
use crate::ir::Dim;

pub(super) const OPS: &[OpRecord] = &[
    // Import keeps the name BatchNormalization where the statistics are asked for.
    OpRecord::new("BatchNormalization", batch::lower)
        .forms(&[(i64::MAX, "BatchNormalizationInferenceMode")])
        .limits("inference only"),
    OpRecord::new("LayerNormalization", layer::lower),
    OpRecord::new("LogSoftmax", softmax::log_softmax).forms(&[(12, "LogSoftmaxV11")]),
    OpRecord::new("Softmax", softmax::softmax).forms(&[(12, "SoftmaxV11")]),
];

fn mask_of(axes: std::ops::Range<usize>, rank: usize) -> Vec<Dim> {
    (0..rank).map(|axis| i64::from(axes.contains(&axis)).into()).collect()
}
