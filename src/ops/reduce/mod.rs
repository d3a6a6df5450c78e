//! Reductions over whole axes.

mod axes;

pub(crate) use axes::{Reduce, axis_mask, mean, reduce_axes};

use super::{Node, OpRecord, Reduction, Tensor, TensorBuilder};
use crate::error::Result;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("ReduceMax", |node, b| plain(node, b, Reduction::Max)).forms(&[(17, "ReduceMaxV13")]),
    OpRecord::new("ReduceMean", |node, b| Reduce::parse(node, b)?.lower(node, b, |x, mask| mean(b, x, mask)))
        .forms(&[(17, "ReduceMeanV13")]),
    OpRecord::new("ReduceMin", |node, b| plain(node, b, Reduction::Min)).forms(&[(17, "ReduceMinV13")]),
    OpRecord::new("ReduceProd", |node, b| plain(node, b, Reduction::Product)).forms(&[(17, "ReduceProdV13")]),
    OpRecord::new("ReduceSum", |node, b| plain(node, b, Reduction::Sum)).forms(&[(12, "ReduceSumV11")]),
];

fn plain(node: &Node, b: &TensorBuilder, how: Reduction) -> Result<Vec<Tensor>> {
    Reduce::parse(node, b)?.lower(node, b, |input, mask| reduce_axes(b, input, mask, how, |x| x))
}
