//! Nodes as rules see them, and the attributes that rules set.

use super::Device;
use crate::config::{self, DeviceName, Rewrite, expected_devices};
use crate::error::{Error, Result, invalid};
use crate::ffi::{Attribute, Op, TypeKind, Value};
use crate::ir::Element;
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
        scope_name: op.location().scope_name(),
        inputs: op.operands().into_iter().map(tensor_view).collect(),
        outputs: op.results().into_iter().map(tensor_view).collect(),
    }
}

pub(super) fn tensor_view(value: Value) -> Option<config::TensorView> {
    let TypeKind::Tensor { element, shape } = value.ty().kind() else { return None };
    let dim = |size: Option<i64>| size.unwrap_or(config::TensorView::DYNAMIC);
    let dims = shape.map(|shape| shape.into_iter().map(dim).collect());
    // MLIR's printer is slow to set up, and spells these types the same.
    let known =
        Element::of(element).filter(|known| !known.is_coded() && known.ty(element.context()) == element);
    let element_type = known.map_or_else(|| element.to_string(), |known| known.to_string());
    Some(config::TensorView { element_type, dims })
}

fn device_of(attribute: Attribute) -> Option<config::Device> {
    config::Device::from_name(&attribute.as_text()?)
}

fn wrong(op: Op, name: &str, found: Attribute, expectation: &str) -> Error {
    invalid!("attribute '{name}' is {found}, {expectation}").about(describe(op)).at(op.location())
}

fn read_device(op: Op) -> Result<Option<config::Device>> {
    let read = |found| device_of(found).ok_or_else(|| wrong(op, DEVICE, found, &expected_devices(&[])));
    op.attribute(DEVICE).map(read).transpose()
}

pub(super) fn read(op: Op) -> Result<Rewrite> {
    let read = |found: Attribute| {
        found.as_boolean().ok_or_else(|| wrong(op, QUANTIZE, found, "expected true or false"))
    };
    Ok(Rewrite { device: read_device(op)?, quantize: op.attribute(QUANTIZE).map(read).transpose()? })
}

/// The device that a node or a function names, if any.
pub(crate) fn marked_device(op: Op) -> Result<Option<Device>> {
    Ok(read_device(op)?.and_then(Device::named))
}

/// As [`marked_device`], but fails for a device that is neither built in nor declared.
pub(crate) fn declared_device(op: Op, declared: &[DeviceName]) -> Result<Option<Device>> {
    match (marked_device(op)?, op.attribute(DEVICE)) {
        (Some(Device::Own(name)), Some(found)) if !declared.contains(&name) => {
            Err(wrong(op, DEVICE, found, &expected_devices(declared)))
        }
        (device, _) => Ok(device),
    }
}

/// The device of the user's own that a node's function is for, if any.
pub(super) fn inherited_device(node: Op, declared: &[DeviceName]) -> Option<config::Device> {
    let device = device_of(node.parent().filter(|parent| !is_node(*parent))?.attribute(DEVICE)?)?;
    matches!(device, config::Device::Own(name) if declared.contains(&name)).then_some(device)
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
