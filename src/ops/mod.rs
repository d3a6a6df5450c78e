//! The `onnx` dialect's ops: one record each, in one folder per family.
//!
//! An op is a single function from a [`Node`] to its result tensors, written with a
//! [`TensorBuilder`]. That function is at once its shape rule, its constant folder and its lowering
//! to linalg: inference runs it on a builder that emits nothing. For example, this adds a bias to
//! each row of a matrix, and becomes one `linalg.generic`:
//!
//! ```text
//! b.compute(&x.shape, x.element, |at| at.load(x, &at.indices()) + at.load(bias, &[at.index(1)]))
//! ```
//!
//! Names that recur in this folder:
//!
//! - `b` is the [`TensorBuilder`], and `at` a [`Point`]: one iteration of the loop nest being built.
//! - A *size* or *extent* is a `Dim`: an integer expression over *symbols*, which stand for numbers
//!   that are known only at run time. A `Dim` of 0 or 1 also serves as a condition.
//! - A *role* is what an error message calls a tensor, such as "the bias".
//! - A *mask* has a 1 for each axis that an op reduces or drops, and a 0 for the others.
//! - A *form* is the dialect's name for some versions of an op, such as `SoftmaxV11`.

mod attention;
pub(crate) mod cache;
mod contrib;
mod control;
mod core;
mod elementwise;
mod image;
mod index;
pub(crate) mod linear;
mod loss;
pub(crate) mod ml;
pub(crate) mod normalize;
mod order;
mod quantize;
pub(crate) mod random;
pub(crate) mod recurrent;
pub(crate) mod reduce;
pub(crate) mod sequence;
pub(crate) mod shape;
mod signal;
pub(crate) mod text;
pub(crate) mod window;

pub(crate) use self::core::*;
pub(crate) use self::quantize::on_codes::bytes_of;

const FAMILIES: &[&[OpRecord]] = &[
    attention::OPS,
    contrib::OPS,
    contrib::OPTIMIZED,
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
    ml::OPS,
    normalize::OPS,
    order::OPS,
    quantize::OPS,
    random::OPS,
    recurrent::OPS,
    reduce::OPS,
    sequence::OPS,
    shape::OPS,
    signal::OPS,
    text::OPS,
    window::OPS,
];
