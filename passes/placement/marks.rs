//! Nodes as rules see them, and the attributes that rules set.

use super::Device;
use crate::config::{self, Rewrite};
use crate::error::{Result, invalid};
use crate::ffi::{Attribute, Op, TypeKind, Value};
use crate::ops::{NODE_NAME, describe, is_node, standard_name};

pub(crate) const DEVICE: &str = "device";
pub(crate) const QUANTIZE: &str = "quantize";

/// Each node's op, and what rules see of it.
pub(super) fn nodes_in(module: Op) -> (Vec<Op>, Vec<config::NodeView>) {
    module.descendants().into_iter().filter(|&op| is_node(op)).map(|op| (op, view(op))).unzip()
}

fn view(op: Op) -> config::NodeView {
    let standard = format!("onnx.{}", standard_name(op.name()));
    config::NodeView {
        op: op.name().to_owned(),
        standard_op: (standard != op.name()).then_some(standard),
        name: op.text(NODE_NAME),
        inputs: op.operands().into_iter().map(tensor_view).collect(),
        outputs: op.results().into_iter().map(tensor_view).collect(),
    }
}

pub(super) fn tensor_view(value: Value) -> Option<config::TensorView> {
    let TypeKind::Tensor { element, shape } = value.ty().kind() else { return None };
    let dim = |size: Option<i64>| size.unwrap_or(config::TensorView::DYNAMIC);
    let dims = shape.map(|shape| shape.into_iter().map(dim).collect());
    Some(config::TensorView { element_type: element.to_string(), dims })
}

fn device_of(attribute: Attribute) -> Option<config::Device> {
    config::Device::from_name(&attribute.as_text()?)
}

fn read_one<T>(op: Op, name: &str, wanted: &str, convert: fn(Attribute) -> Option<T>) -> Result<Option<T>> {
    let Some(attribute) = op.attribute(name) else { return Ok(None) };
    let wrong = || invalid!("attribute '{name}' is {attribute}, expected {wanted}").about(describe(op));
    convert(attribute).map(Some).ok_or_else(|| wrong().at(op.location()))
}

fn read_device(op: Op) -> Result<Option<config::Device>> {
    read_one(op, DEVICE, r#""cpu", "nnpa" or """#, device_of)
}

pub(super) fn read(op: Op) -> Result<Rewrite> {
    let quantize = read_one(op, QUANTIZE, "true or false", Attribute::as_boolean)?;
    Ok(Rewrite { device: read_device(op)?, quantize })
}

/// The device that a node or a function names, if any.
pub(crate) fn marked_device(op: Op) -> Result<Option<Device>> {
    Ok(match read_device(op)? {
        Some(config::Device::Cpu) => Some(Device::Cpu),
        Some(config::Device::Nnpa) => Some(Device::Nnpa),
        Some(config::Device::Auto) | None => None,
    })
}

/// Sets only the attributes that `marks` has. A device that differs only in letter case keeps its spelling.
pub(super) fn write(op: Op, marks: Rewrite) {
    if let Some(device) = marks.device.filter(|_| op.attribute(DEVICE).and_then(device_of) != marks.device) {
        op.set_attribute(DEVICE, op.context().text(device.as_str()));
    }
    if let Some(quantize) = marks.quantize {
        op.set_attribute(QUANTIZE, op.context().boolean(quantize));
    }
}
