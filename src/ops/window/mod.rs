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

use super::{FLOAT_UNARY, OpRecord, Reduction, verify_operand_shapes};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("AveragePool", FLOAT_UNARY, pool::average)
        .attributes(
            "auto_pad: string, ceil_mode: int, count_include_pad: int, dilations: ints, \
             kernel_shape!: ints, pads: ints, strides: ints",
        )
        .limits(
            "not `count_include_pad` with `dilations`, if `ceil_mode` may let a window overhang the padding",
        ),
    OpRecord::new(
        "Col2Im",
        "input: any, image_shape: integer, block_shape: integer -> output: input",
        transposed::columns_to_image,
    )
    .attributes("dilations: ints, pads: ints, strides: ints"),
    OpRecord::new("Conv", "X: float, W: X, B?: X -> Y: X", conv::lower)
        .attributes(
            "auto_pad: string, dilations: ints, group: int, kernel_shape: ints, pads: ints, strides: ints",
        )
        .verified_by(verify_operand_shapes),
    OpRecord::new("ConvTranspose", "X: float, W: X, B?: X -> Y: X", transposed::convolve).attributes(
        "auto_pad: string, dilations: ints, group: int, kernel_shape: ints, output_padding: ints, \
         output_shape: ints, pads: ints, strides: ints",
    ),
    OpRecord::new("GlobalAveragePool", FLOAT_UNARY, |node, b| pool::global(node, b, Reduction::Sum)),
    OpRecord::new("GlobalLpPool", FLOAT_UNARY, pool::global_norm).attributes("p: int"),
    OpRecord::new("GlobalMaxPool", FLOAT_UNARY, |node, b| pool::global(node, b, Reduction::Max)),
    OpRecord::new("LpPool", FLOAT_UNARY, pool::norm).attributes(
        "auto_pad: string, ceil_mode: int, dilations: ints, kernel_shape!: ints, p: int, pads: ints, \
         strides: ints",
    ),
    // Import uses MaxPoolSingleOut unless the model reads the indices.
    OpRecord::new("MaxPool", "X: number -> Y: X, Indices?: i64", pool::max)
        .attributes(
            "auto_pad: string, ceil_mode: int, dilations: ints, kernel_shape!: ints, pads: ints, \
             storage_order: int, strides: ints",
        )
        .forms(&[(i64::MAX, "MaxPoolSingleOut")]),
    OpRecord::new("MaxUnpool", "X: float, I: integer, output_shape?: I -> output: X", transposed::unpool)
        .attributes("kernel_shape!: ints, pads: ints, strides: ints"),
];
