//! The `onnx` dialect's ops: one record each, in one folder per family.
//!
//! An op is a single function from a [`Node`] to its result tensors, written with a
//! [`TensorBuilder`]. That function is at once its shape rule, its constant folder and its lowering
//! to linalg: inference runs it on a builder that emits nothing.

mod core;
mod elementwise;
mod index;
pub(crate) mod linear;
pub(crate) mod normalize;
mod quantize;
pub(crate) mod reduce;
pub(crate) mod shape;
pub(crate) mod window;

pub(crate) use self::core::*;

const FAMILIES: &[&[OpRecord]] = &[
    elementwise::ACTIVATIONS,
    elementwise::ARITHMETIC,
    elementwise::CONVERSIONS,
    elementwise::LOGIC,
    elementwise::MATH,
    index::OPS,
    linear::OPS,
    normalize::OPS,
    quantize::OPS,
    reduce::OPS,
    shape::OPS,
    window::OPS,
];
