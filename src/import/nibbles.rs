//! Turns 4-bit initializers into tensors of bytes, where their readers cannot tell the difference.
//!
//! A table that only GatherBlockQuantized reads keeps two values in each byte, since that op can unpack them.
//! Weights that are only dequantized get a byte for each value.

use std::collections::HashMap;

use super::proto::{AttributeProto, GraphProto, NodeProto, TensorProto};
use super::tensor::TensorReader;
use crate::error::Result;
use crate::ir::Element;

/// ONNX's numbers for the 4-bit types, and the bytes that stand for each.
const NIBBLES: [(i32, Element); 2] = [(21, Element::U8), (22, Element::I8)];

/// How a tensor is stored. Of those that its readers need, the last is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Storage {
    Packed,
    Widened,
    /// It keeps its type.
    Unchanged,
}

pub(super) fn convert_initializers(graph: &mut GraphProto, reader: &mut TensorReader) -> Result<()> {
    if graph.initializers.iter().any(|tensor| byte_type(tensor).is_some()) {
        let mut needs = HashMap::new();
        survey(graph, &mut needs);
        let mut bits = HashMap::new();
        for tensor in &mut graph.initializers {
            let needed = needs.get(&tensor.name).copied().filter(|&storage| storage != Storage::Unchanged);
            if let (Some(element), Some(storage)) = (byte_type(tensor), needed) {
                let subject = format!("initializer '{}'", tensor.name.escape_debug());
                let width =
                    convert(tensor, element, storage, reader).map_err(|error| error.about(subject))?;
                bits.insert(tensor.name.clone(), width);
            }
        }
        describe_tables(graph, &bits);
    }
    graph
        .nodes
        .iter_mut()
        .flat_map(NodeProto::graphs_mut)
        .try_for_each(|nested| convert_initializers(nested, reader))
}

fn byte_type(tensor: &TensorProto) -> Option<Element> {
    NIBBLES.iter().find(|row| row.0 == tensor.element).map(|row| row.1)
}

fn is_gather(node: &NodeProto) -> bool {
    node.domain == "com.microsoft" && node.op_type == "GatherBlockQuantized"
}

fn survey(graph: &GraphProto, needs: &mut HashMap<String, Storage>) {
    needs.extend(graph.outputs.iter().map(|output| (output.name.clone(), Storage::Unchanged)));
    for node in &graph.nodes {
        let dequantizes = node.op_type == "DequantizeLinear"
            && matches!(node.domain.as_str(), "" | "ai.onnx" | "com.microsoft");
        for (position, input) in node.inputs.iter().enumerate() {
            let storage = match position {
                0 if is_gather(node) => Storage::Packed,
                3 if is_gather(node) => Storage::Widened,
                0 | 2 if dequantizes => Storage::Widened,
                _ => Storage::Unchanged,
            };
            let need = needs.entry(input.clone()).or_insert(storage);
            *need = storage.max(*need);
        }
        node.subgraphs().for_each(|nested| survey(nested, needs));
    }
}

/// Returns how many bits each value now takes.
fn convert(
    tensor: &mut TensorProto,
    element: Element,
    storage: Storage,
    reader: &mut TensorReader,
) -> Result<i64> {
    let narrow = if element.is_signed_integer() { Element::I4 } else { Element::U4 };
    tensor.element = element.onnx_number() as i32;
    // The file pads only its last byte, so rows of an odd length do not start at a byte.
    if let Some(last) = tensor.dims.last_mut().filter(|last| storage == Storage::Packed && **last % 2 == 0) {
        *last /= 2;
        return Ok(4);
    }
    let sign_bit = if element.is_signed_integer() { 8 } else { 0 };
    let mut bytes = reader.unpacked(tensor, narrow)?;
    bytes.iter_mut().for_each(|nibble| *nibble = (*nibble ^ sign_bit).wrapping_sub(sign_bit));
    tensor.raw_data = bytes.into();
    (tensor.is_external, tensor.int32_data) = (false, Vec::new());
    Ok(8)
}

/// Tells each GatherBlockQuantized what it could tell from its table's type before.
fn describe_tables(graph: &mut GraphProto, bits: &HashMap<String, i64>) {
    for node in &mut graph.nodes {
        if let Some(&width) =
            node.inputs.first().and_then(|table| bits.get(table)).filter(|_| is_gather(node))
        {
            for (name, value) in [("bits", width), ("default_zero_point", 0)] {
                node.attributes.retain(|attribute| attribute.name != name);
                node.attributes.push(AttributeProto {
                    name: name.into(),
                    int: Some(value),
                    ..Default::default()
                });
            }
        }
        node.graphs_mut().for_each(|nested| describe_tables(nested, bits));
    }
}
