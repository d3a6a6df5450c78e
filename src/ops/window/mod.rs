//! Ops that slide a window over the spatial axes.

mod conv;
mod geometry;
mod phases;
mod pool;
mod transposed;

pub(crate) use conv::{Conv, add_bias};
pub(crate) use geometry::{Window, WindowAxis};
pub(crate) use pool::{average, global};
pub(crate) use transposed::transposed_window;

use super::{OpRecord, Reduction};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("AveragePool", pool::average)
        .limits("not `count_include_pad`, `ceil_mode` and `dilations` all at once"),
    OpRecord::new("Col2Im", transposed::columns_to_image),
    OpRecord::new("Conv", conv::lower),
    OpRecord::new("ConvTranspose", transposed::convolve),
    OpRecord::new("GlobalAveragePool", |node, b| pool::global(node, b, Reduction::Sum)),
    OpRecord::new("GlobalLpPool", pool::global_norm),
    OpRecord::new("GlobalMaxPool", |node, b| pool::global(node, b, Reduction::Max)),
    OpRecord::new("LpPool", pool::norm),
    // Import keeps the name MaxPool where the indices are asked for.
    OpRecord::new("MaxPool", pool::max).forms(&[(i64::MAX, "MaxPoolSingleOut")]),
    OpRecord::new("MaxUnpool", transposed::unpool),
];
