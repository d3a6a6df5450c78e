//! Puts nodes in an order where each follows those that it reads from.

use std::collections::{HashMap, HashSet};

use super::proto::{GraphProto, NodeProto};
use crate::error::{Result, invalid};

/// The inputs that are not omitted.
pub(super) fn named_inputs(node: &NodeProto) -> impl Iterator<Item = &str> {
    node.inputs.iter().map(String::as_str).filter(|name| !name.is_empty())
}

/// The values that a node reads, including those that its subgraphs capture.
pub(super) fn reads(node: &NodeProto) -> Vec<&str> {
    named_inputs(node).chain(node.subgraphs().flat_map(captures)).collect()
}

fn captures(graph: &GraphProto) -> Vec<&str> {
    let inputs = graph.inputs.iter().map(|input| &input.name);
    let computed = graph.nodes.iter().flat_map(|node| &node.outputs);
    let own: HashSet<&str> =
        inputs.chain(computed).map(String::as_str).chain(graph.initializer_names()).collect();
    let outputs = graph.outputs.iter().map(|output| output.name.as_str());
    graph.nodes.iter().flat_map(reads).chain(outputs).filter(|name| !own.contains(name)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

/// Nodes that are already in order stay as they are.
pub(super) fn sorted(nodes: &[NodeProto]) -> Result<Vec<&NodeProto>> {
    let mut producers = HashMap::new();
    for (position, node) in nodes.iter().enumerate() {
        for output in &node.outputs {
            producers.entry(output.as_str()).or_insert(position);
        }
    }
    let (mut visits, mut order) = (vec![Visit::Ahead; nodes.len()], Vec::with_capacity(nodes.len()));
    for root in 0..nodes.len() {
        if visits[root] == Visit::Done {
            continue;
        }
        let mut path = vec![(root, reads(&nodes[root]).into_iter())];
        while let Some((position, unread)) = path.last_mut() {
            visits[*position] = Visit::Open;
            let Some(name) = unread.next() else {
                visits[*position] = Visit::Done;
                order.push(&nodes[*position]);
                path.pop();
                continue;
            };
            match producers.get(name).map(|&producer| (producer, visits[producer])) {
                Some((producer, Visit::Ahead)) => path.push((producer, reads(&nodes[producer]).into_iter())),
                Some((producer, Visit::Open)) => {
                    let (node, name) = (nodes[producer].describe(), name.escape_debug());
                    return Err(invalid!("the graph has a cycle: {node} depends on its own output '{name}'"));
                }
                _ => {}
            }
        }
    }
    Ok(order)
}
