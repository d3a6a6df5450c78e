//! Replaces the nodes whose records spell them out as standard ops.
//!
//! Each such node gets a model-local function of its own, which import then inlines like any other.

use super::proto::{AttributeProto, FunctionProto, ModelProto, NodeProto};
use crate::ops::{
    ExpandedNode, Expansion, ExpansionStep, ImportForm, OpRecord, StepAttribute, StepIndex, StepInput,
};

pub(super) fn define_functions(model: &mut ModelProto) {
    let mut defined = Vec::new();
    let bodies = model.functions.iter_mut().map(|function| &mut function.nodes);
    for nodes in model.graph.iter_mut().map(|graph| &mut graph.nodes).chain(bodies) {
        define_in(nodes, &mut defined);
    }
    model.functions.extend(defined);
}

fn define_in(nodes: &mut [NodeProto], defined: &mut Vec<FunctionProto>) {
    for node in nodes {
        for graph in node.attributes.iter_mut().filter_map(|attribute| attribute.graph.as_mut()) {
            define_in(&mut graph.nodes, defined);
        }
        // The steps depend on the attributes' values, so none may be a reference to a function's attribute.
        let is_plain =
            |given: &AttributeProto| given.reference.is_empty() && given.subgraphs().next().is_none();
        if !node.overload.is_empty() || !node.attributes.iter().all(is_plain) {
            continue;
        }
        match OpRecord::find_custom(&node.domain, &node.op_type).map(|record| record.import_form) {
            None | Some(ImportForm::Custom) => {}
            Some(ImportForm::Standard) => node.domain.clear(),
            Some(ImportForm::Expanded(expand)) => {
                let mut expansion = Expansion::of(node);
                if expand(&mut expansion).is_some() {
                    let function = function_of(node, &expansion, format!("node {}", defined.len()));
                    node.overload.clone_from(&function.overload);
                    defined.push(function);
                }
            }
        }
    }
}

impl ExpandedNode for NodeProto {
    fn input_count(&self) -> usize {
        self.inputs.len()
    }

    fn has_input(&self, position: usize) -> bool {
        self.inputs.get(position).is_some_and(|name| !name.is_empty())
    }

    fn has_attribute(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name == name)
    }

    fn is_set(&self, flag: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name == flag && attribute.int.unwrap_or(0) != 0)
    }
}

fn function_of(call: &NodeProto, expansion: &Expansion<'_>, overload: String) -> FunctionProto {
    let steps = expansion.steps.iter().enumerate();
    let mut nodes: Vec<_> = steps.map(|(index, step)| node_of(call, StepIndex(index), step)).collect();
    if let Some(last) = nodes.last_mut().filter(|_| expansion.keeps_all_outputs) {
        last.outputs = (0..call.outputs.len()).map(|position| format!("output_{position}")).collect();
    }
    FunctionProto {
        name: call.op_type.clone(),
        domain: call.domain.clone(),
        overload,
        inputs: (0..call.inputs.len()).map(|position| value_name(StepInput::Given(position))).collect(),
        outputs: nodes.last().map(|last| last.outputs.clone()).unwrap_or_default(),
        nodes,
        ..FunctionProto::default()
    }
}

fn node_of(call: &NodeProto, index: StepIndex, step: &ExpansionStep) -> NodeProto {
    NodeProto {
        op_type: step.op_type.to_owned(),
        inputs: step.inputs.iter().copied().map(value_name).collect(),
        outputs: vec![value_name(StepInput::ResultOf(index))],
        attributes: step.attributes.iter().flat_map(|&attribute| attributes_of(call, attribute)).collect(),
        ..NodeProto::default()
    }
}

fn value_name(input: StepInput) -> String {
    match input {
        StepInput::Given(position) => format!("input_{position}"),
        StepInput::ResultOf(StepIndex(index)) => format!("value_{index}"),
        StepInput::Omitted => String::new(),
    }
}

fn attributes_of(call: &NodeProto, attribute: StepAttribute) -> Vec<AttributeProto> {
    let named = |name: &str| AttributeProto { name: name.to_owned(), ..AttributeProto::default() };
    let given = call.attributes.iter().cloned();
    match attribute {
        StepAttribute::Int(name, value) => vec![AttributeProto { int: Some(value), ..named(name) }],
        StepAttribute::Ints(name, values) => vec![AttributeProto { ints: values.to_vec(), ..named(name) }],
        StepAttribute::AllBut(names) => given.filter(|given| !names.contains(&given.name.as_str())).collect(),
        StepAttribute::Renamed { from, to } => given
            .filter(|given| given.name == from)
            .map(|given| AttributeProto { name: to.to_owned(), ..given })
            .collect(),
    }
}
