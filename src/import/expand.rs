//! Replaces the nodes whose records spell them out as other ops.
//!
//! Each such node gets a model-local function of its own, which import then inlines like any other.

use super::attribute;
use super::proto::{AttributeProto, FunctionProto, ModelProto, NodeProto, Opset, TensorProto};
use crate::ir::Element;
use crate::ops::{
    AttributeValue, ExpandedNode, Expansion, ExpansionStep, ImportForm, OpRecord, StepInput, ml,
};

/// For the steps of `ai.onnx.ml`. Its models may state a standard opset as old as 1, in which those mean something else.
const CLASSICAL_OPSET: i64 = 21;

pub(super) fn define_functions(model: &mut ModelProto) {
    let mut defined = Vec::new();
    model.for_each_node(|node| define_for(node, &mut defined));
    model.functions.extend(defined);
}

fn define_for(node: &mut NodeProto, defined: &mut Vec<FunctionProto>) {
    // The steps depend on the attributes' values, so none may be a reference to a function's attribute.
    let is_plain = |given: &AttributeProto| given.reference.is_empty() && given.subgraphs().next().is_none();
    if !node.overload.is_empty() || !node.attributes.iter().all(is_plain) {
        return;
    }
    match OpRecord::find_custom(&node.domain, &node.op_type).map(|record| record.import_form) {
        None | Some(ImportForm::Custom) => {}
        Some(ImportForm::Standard) => node.domain.clear(),
        Some(ImportForm::Expanded(expand)) => {
            if let Some(expansion) = outline(node).and_then(|outline| Expansion::of(outline, expand).ok()) {
                let function = function_of(node, &expansion, format!("node {}", defined.len()));
                node.overload.clone_from(&function.overload);
                defined.push(function);
            }
        }
    }
}

/// `None` if an attribute is repeated, or is of a kind that steps do not have.
fn outline(node: &NodeProto) -> Option<ExpandedNode> {
    let are_named = |names: &[String]| names.iter().map(|name| !name.is_empty()).collect();
    let attributes =
        node.attributes.iter().map(|given| Some((given.name.clone(), attribute::plain_value(given)?)));
    let outline = ExpandedNode {
        inputs: are_named(&node.inputs),
        outputs: are_named(&node.outputs),
        attributes: attributes.collect::<Option<_>>()?,
    };
    (outline.attributes.len() == node.attributes.len()).then_some(outline)
}

fn function_of(call: &NodeProto, expansion: &Expansion, overload: String) -> FunctionProto {
    // A function must give every output, so any value holds the place of one that the call omits.
    let any = StepInput::ResultOf { step: 0, output: 0 };
    let result = |&result| value_name(if matches!(result, StepInput::Omitted) { any } else { result });
    let opset =
        (call.domain == ml::DOMAIN).then(|| Opset { domain: String::new(), version: CLASSICAL_OPSET });
    FunctionProto {
        opsets: Vec::from_iter(opset),
        name: call.op_type.clone(),
        domain: call.domain.clone(),
        overload,
        inputs: (0..call.inputs.len()).map(|position| value_name(StepInput::Given(position))).collect(),
        outputs: expansion.results.iter().map(result).collect(),
        nodes: expansion.steps.iter().enumerate().map(|(index, step)| node_of(index, step)).collect(),
        ..FunctionProto::default()
    }
}

fn node_of(index: usize, step: &ExpansionStep) -> NodeProto {
    let output = |output| value_name(StepInput::ResultOf { step: index, output });
    let attribute = |(name, value): (&String, &AttributeValue)| {
        let tensor = tensor_of(value).filter(|_| step.op_type == "Constant").map(Box::new);
        match tensor {
            Some(_) => AttributeProto { name: "value".to_owned(), tensor, ..AttributeProto::default() },
            None => attribute_of(name, value.clone()),
        }
    };
    NodeProto {
        domain: step.domain.to_owned(),
        op_type: step.op_type.to_owned(),
        inputs: step.inputs.iter().copied().map(value_name).collect(),
        outputs: (0..step.output_count).map(output).collect(),
        attributes: step.attributes.iter().map(attribute).collect(),
        ..NodeProto::default()
    }
}

fn value_name(input: StepInput) -> String {
    match input {
        StepInput::Given(position) => format!("input_{position}"),
        StepInput::ResultOf { step, output: 0 } => format!("value_{step}"),
        StepInput::ResultOf { step, output } => format!("value_{step}_{output}"),
        StepInput::Omitted => String::new(),
    }
}

/// Import can give a Constant its type only if its value is a tensor.
fn tensor_of(value: &AttributeValue) -> Option<TensorProto> {
    let of =
        |element: Element| TensorProto { element: element.onnx_number() as i32, ..TensorProto::default() };
    match value {
        AttributeValue::Int(int) => Some(TensorProto { int64_data: vec![*int], ..of(Element::I64) }),
        AttributeValue::Ints(ints) => {
            Some(TensorProto { dims: vec![ints.len() as i64], int64_data: ints.clone(), ..of(Element::I64) })
        }
        AttributeValue::Float(float) => Some(TensorProto { float_data: vec![*float], ..of(Element::F32) }),
        AttributeValue::Floats(floats) => Some(TensorProto {
            dims: vec![floats.len() as i64],
            float_data: floats.clone(),
            ..of(Element::F32)
        }),
        _ => None,
    }
}

fn attribute_of(name: &str, value: AttributeValue) -> AttributeProto {
    let of_kind = |kind| AttributeProto { name: name.to_owned(), kind, ..AttributeProto::default() };
    match value {
        AttributeValue::Int(int) => AttributeProto { int: Some(int), ..of_kind(AttributeProto::INT) },
        AttributeValue::Ints(ints) => AttributeProto { ints, ..of_kind(AttributeProto::INTS) },
        AttributeValue::Float(float) => {
            AttributeProto { float: Some(float), ..of_kind(AttributeProto::FLOAT) }
        }
        AttributeValue::Floats(floats) => AttributeProto { floats, ..of_kind(AttributeProto::FLOATS) },
        AttributeValue::Text(text) => {
            AttributeProto { text: Some(text.into()), ..of_kind(AttributeProto::TEXT) }
        }
        AttributeValue::Texts(texts) => AttributeProto {
            texts: texts.into_iter().map(Into::into).collect(),
            ..of_kind(AttributeProto::TEXTS)
        },
    }
}
