//! The tensors that pass between the host and NVDLA.

use crate::ffi::Value;
use crate::ir::Dim;
use crate::ops::{Shapes, value_name};

pub(super) struct Boundary {
    pub value: Value,
    pub name: String,
    pub shape: Vec<i64>,
}

impl Boundary {
    /// `value` has a static shape.
    pub fn new(shapes: &Shapes, value: Value) -> Self {
        let shape = shapes.tensor(value).and_then(|tensor| Dim::all_fixed(&tensor.shape));
        Self { value, name: value_name(value).unwrap_or_default(), shape: shape.unwrap_or_default() }
    }
}
