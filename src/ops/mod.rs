//! The `onnx` dialect's ops: one record each, in one folder per family.
//!
//! An op is a single function from a [`Node`] to its result tensors, written with a
//! [`TensorBuilder`]. That function is at once its shape rule, its constant folder and its lowering
//! to linalg: inference runs it on a builder that emits nothing.

mod attention;
mod contrib;
mod control;
mod core;
mod elementwise;
mod image;
mod index;
pub(crate) mod linear;
mod loss;
pub(crate) mod normalize;
mod order;
mod quantize;
pub(crate) mod recurrent;
pub(crate) mod reduce;
pub(crate) mod shape;
mod signal;
pub(crate) mod window;

pub(crate) use self::core::*;

const FAMILIES: &[&[OpRecord]] = &[
    attention::OPS,
    contrib::OPS,
    control::OPS,
    elementwise::ACTIVATIONS,
    elementwise::ARITHMETIC,
    elementwise::CONVERSIONS,
    elementwise::LOGIC,
    elementwise::MATH,
    image::OPS,
    index::OPS,
    linear::OPS,
    loss::OPS,
    normalize::OPS,
    order::OPS,
    quantize::OPS,
    recurrent::OPS,
    reduce::OPS,
    shape::OPS,
    signal::OPS,
    window::OPS,
];
