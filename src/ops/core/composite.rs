//! Lowers an `onnx.Custom` by running the steps of its expansion, so that the op is defined only once.

use super::{
    AttributeValue, ExpandedNode, Expansion, ExpansionStep, ImportForm, Node, OpRecord, StepInput, Tensor,
    TensorBuilder,
};
use crate::error::{Result, bug};
use crate::ffi::{Op, OpParts};
use crate::ir::Element;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let Some(ImportForm::Expanded(expand)) = OpRecord::of(node.op).map(|record| record.import_form) else {
        return Err(bug!("the op has no expansion"));
    };
    let expansion = Expansion::of(outline(node), expand)?;
    let mut made: Vec<Vec<Tensor>> = Vec::new();
    let find = |made: &[Vec<Tensor>], value: &StepInput| match *value {
        StepInput::Given(position) => node.optional(position).cloned(),
        StepInput::ResultOf { step, output } => made[step].get(output).cloned(),
        StepInput::Omitted => None,
    };
    for step in &expansion.steps {
        made.push(run(node.op, step, step.inputs.iter().map(|input| find(&made, input)).collect(), b)?);
    }
    // Nothing reads a result that is omitted, so any tensor can hold its place.
    let or_any = |result| find(&made, result).map_or_else(|| node.input(0).cloned(), Ok);
    expansion.results.iter().map(or_any).collect()
}

fn outline(node: &Node) -> ExpandedNode {
    let attributes = node.op.attributes().into_iter();
    ExpandedNode {
        inputs: node.inputs.iter().map(Option::is_some).collect(),
        outputs: (0..node.output_count()).map(|position| node.wants(position)).collect(),
        attributes: attributes.filter_map(|(name, value)| Some((name, AttributeValue::of(value)?))).collect(),
    }
}

/// A lowering reads attributes from an op, so the step gets one for as long as that runs.
fn run(
    whole: Op,
    step: &ExpansionStep,
    inputs: Vec<Option<Tensor>>,
    b: &TensorBuilder,
) -> Result<Vec<Tensor>> {
    let record = OpRecord::find_custom(step.domain, step.op_type).or_else(|| OpRecord::find(step.op_type));
    let record = record.ok_or_else(|| bug!("the step {} has no record", step.op_type))?;
    let context = whole.context();
    let name = format!("onnx.{}", if step.domain.is_empty() { step.op_type } else { "Custom" });
    let attributes: Vec<_> =
        step.attributes.iter().map(|(name, value)| (name.as_str(), value.attribute(context))).collect();
    let results = vec![Element::F32.ty(context).unranked_tensor(); step.output_count];
    let parts = OpParts { results: &results, attributes: &attributes, ..OpParts::default() };
    let op = Op::new(&name, whole.location(), &parts);
    b.is_smooth.set(record.is_smooth);
    let tensors = (record.lower)(&Node { op, inputs }, b);
    op.erase();
    tensors
}
