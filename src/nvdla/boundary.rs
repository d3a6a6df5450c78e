//! The tensors that pass between the host and NVDLA.

use super::node_name;
use crate::ffi::{Op, Value};
use crate::ir::Dim;
use crate::ops::Shapes;

pub(super) struct Boundary {
    pub name: String,
    pub shape: Vec<i64>,
}

impl Boundary {
    /// `value` has a static shape, and is an operand or result of `op`.
    pub fn new(shapes: &Shapes, op: Op, value: Value) -> Self {
        let shape = shapes.tensor(value).and_then(|tensor| Dim::all_fixed(&tensor.shape));
        let name = match value.producer() {
            Some(producer) => result_name(producer, value),
            None => argument_name(op, value),
        };
        Self { name: name.unwrap_or_default(), shape: shape.unwrap_or_default() }
    }
}

/// MLIR text does not name results, so there the node's name stands in, as in `conv1:0`.
fn result_name(producer: Op, value: Value) -> Option<String> {
    let position = producer.results().iter().position(|&result| result == value)?;
    producer.location().result_name(position).or_else(|| Some(format!("{}:{position}", node_name(producer))))
}

fn argument_name(user: Op, value: Value) -> Option<String> {
    let position = user.block()?.arguments().iter().position(|&argument| argument == value)?;
    let declared =
        || user.parent()?.attribute("arg_attrs")?.as_array()?.get(position)?.entry("onnx.name")?.as_text();
    declared().or_else(|| Some(format!("%arg{position}")))
}
