//! Ops that slide a window over the spatial axes.

mod conv;
mod geometry;
mod pool;

pub(crate) use conv::Conv;
pub(crate) use geometry::Window;

use super::{OpRecord, Reduction};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("AveragePool", pool::average),
    OpRecord::new("Conv", conv::lower),
    OpRecord::new("GlobalAveragePool", |node, b| pool::global(node, b, Reduction::Sum)),
    OpRecord::new("GlobalMaxPool", |node, b| pool::global(node, b, Reduction::Max)),
    // Import keeps the name MaxPool where the indices are asked for.
    OpRecord::new("MaxPool", pool::max).forms(&[(i64::MAX, "MaxPoolSingleOut")]),
];
