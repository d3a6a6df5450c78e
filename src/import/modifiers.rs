//! Gives each FlexAttention both of its optional subgraphs, in order, since regions have no names.

use super::proto::{AttributeProto, GraphProto, NodeProto, ValueInfoProto};

const MODIFIERS: [&str; 2] = ["score_mod", "prob_mod"];

/// One that is left out becomes a graph that returns its input.
pub(super) fn complete(nodes: &mut [NodeProto]) {
    for node in nodes {
        let graphs = node.attributes.iter_mut().filter_map(|attribute| attribute.graph.as_mut());
        graphs.for_each(|graph| complete(&mut graph.nodes));
        if (node.domain.as_str(), node.op_type.as_str()) != ("ai.onnx.preview", "FlexAttention") {
            continue;
        }
        for name in MODIFIERS {
            let given = node.attributes.iter().position(|attribute| attribute.name == name);
            let attribute = given.map_or_else(|| identity(name), |position| node.attributes.remove(position));
            node.attributes.push(attribute);
        }
    }
}

fn identity(name: &str) -> AttributeProto {
    let values = vec![ValueInfoProto { name: name.to_owned(), ty: None }];
    let graph = GraphProto { inputs: values.clone(), outputs: values, ..GraphProto::default() };
    AttributeProto { name: name.to_owned(), graph: Some(Box::new(graph)), ..AttributeProto::default() }
}
