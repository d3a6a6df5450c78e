//! Which op of the dialect a node becomes.

use super::proto::{AttributeProto, ModelProto, NodeProto, Opset};
use crate::error::{Result, ensure, unsupported};
use crate::ops::OpRecord;

pub(super) const STANDARD_DOMAIN: &str = "ai.onnx";
pub(super) const OLDEST_OPSET: i64 = 7;
const NEWEST_OPSET: i64 = 29;

pub(super) fn domain(name: &str) -> &str {
    if name.is_empty() { STANDARD_DOMAIN } else { name }
}

/// The version of the standard domain, if that is among `declared`.
pub(super) fn standard_opset(declared: &[Opset]) -> Result<Option<i64>> {
    let Some(opset) = declared.iter().rfind(|opset| domain(&opset.domain) == STANDARD_DOMAIN) else {
        return Ok(None);
    };
    let version = opset.version;
    ensure!(version > 0, "the opset is {version}, expected {OLDEST_OPSET} to {NEWEST_OPSET}");
    if version > NEWEST_OPSET {
        return Err(unsupported!(
            "the opset is {version}, and the newest supported is {NEWEST_OPSET}; export the model for an \
             older opset"
        ));
    }
    Ok(Some(version))
}

/// A model with no standard op need not state a version of that domain. It is given the newest, for the
/// standard ops that import puts in the place of others.
pub(super) fn imply_standard_opset(model: &mut ModelProto) {
    let states_standard =
        |opsets: &[Opset]| opsets.iter().any(|opset| domain(&opset.domain) == STANDARD_DOMAIN);
    if model.opsets.is_empty() || states_standard(&model.opsets) {
        return;
    }
    let functions = model.functions.iter().filter(|function| !states_standard(&function.opsets));
    let mut bodies =
        model.graph.iter().map(|graph| &graph.nodes).chain(functions.map(|function| &function.nodes));
    if !bodies.any(|nodes| has_standard_op(nodes)) {
        model.opsets.push(Opset { domain: STANDARD_DOMAIN.to_owned(), version: NEWEST_OPSET });
    }
}

fn has_standard_op(nodes: &[NodeProto]) -> bool {
    nodes.iter().any(|node| {
        domain(&node.domain) == STANDARD_DOMAIN || node.subgraphs().any(|graph| has_standard_op(&graph.nodes))
    })
}

/// The op's name without `onnx.`, or `None` if it is to be an `onnx.Custom`.
pub(super) fn standard_form<'m>(
    node: &'m NodeProto,
    attributes: &[(&str, &AttributeProto)],
    opset: i64,
    has_extra_outputs: bool,
) -> Option<&'m str> {
    let name = node.op_type.as_str();
    if opset < OLDEST_OPSET && has_retired_meaning(name, attributes, opset) {
        return None;
    }
    match OpRecord::find(name) {
        // A model cannot ask for one of the dialect's own names, such as SoftmaxV11.
        Some(record) if record.name != name => None,
        Some(_) if has_extra_outputs && has_single_output_form(name) => Some(name),
        Some(record) => Some(record.name_in(opset)),
        None if matches!(name, "Custom" | "EntryPoint" | "NoValue" | "Return" | "Yield") => None,
        None => name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(name),
    }
}

pub(super) fn has_single_output_form(op_type: &str) -> bool {
    matches!(op_type, "BatchNormalization" | "MaxPool")
}

/// Whether a node from before opset 7 may mean something else than it would in opset 7. Most ops only
/// lost a hint about memory, or gained types.
fn has_retired_meaning(op_type: &str, attributes: &[(&str, &AttributeProto)], opset: i64) -> bool {
    let int = |name| attributes.iter().find(|entry| entry.0 == name).map(|entry| entry.1.int.unwrap_or(0));
    match op_type {
        // Without an axis, the old broadcasting is a case of the new.
        "Add" | "And" | "Div" | "Equal" | "Greater" | "Less" | "Mul" | "Or" | "Pow" | "Sub" | "Xor" => {
            int("axis").is_some()
        }
        "BatchNormalization" | "Dropout" => int("is_test").unwrap_or(0) == 0,
        "GRU" | "LSTM" | "PRelu" | "RNN" | "Upsample" => true,
        "Cast" | "Selu" | "Tile" => opset < 6,
        "Reshape" => opset < 5,
        "Concat" => int("axis").is_none(),
        "GlobalLpPool" | "LpPool" | "Pad" | "Split" => opset < 2,
        _ => false,
    }
}

/// How many operands and results onnx-mlir gives an op, by padding omitted ones with `none`. Import does the
/// same, since rules can count an op's tensors from the end.
pub(super) fn least_arity(form: &str) -> (usize, usize) {
    match form {
        "Clip" | "Conv" | "ConvTranspose" | "DequantizeLinear" | "Gemm" | "QuantizeLinear" => (3, 1),
        "ConvInteger" | "MatMulInteger" | "Pad" | "Resize" => (4, 1),
        "GRU" | "RNN" => (6, 2),
        "LSTM" => (8, 3),
        "LayerNormalization" => (3, 3),
        "QLinearConv" => (9, 1),
        "Slice" => (5, 1),
        _ => (0, 0),
    }
}
