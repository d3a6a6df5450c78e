//! Gives each FlexAttention both of its optional subgraphs, in order, since regions have no names.

use super::proto::{AttributeProto, GraphProto, NodeProto, ValueInfoProto};

const MODIFIERS: [&str; 2] = ["score_mod", "prob_mod"];

/// One that is left out becomes a graph that returns its input.
pub(super) fn complete(node: &mut NodeProto) {
    if (node.domain.as_str(), node.op_type.as_str()) != ("ai.onnx.preview", "FlexAttention") {
        return;
    }
    for name in MODIFIERS {
        let given = node.attributes.iter().position(|attribute| attribute.name == name);
        let attribute = given.map_or_else(|| identity(name), |position| node.attributes.remove(position));
        node.attributes.push(attribute);
    }
}

fn identity(name: &str) -> AttributeProto {
    let values = vec![ValueInfoProto { name: name.to_owned(), ty: None }];
    let graph = GraphProto { inputs: values.clone(), outputs: values, ..GraphProto::default() };
    AttributeProto { name: name.to_owned(), graph: Some(Box::new(graph)), ..AttributeProto::default() }
}
