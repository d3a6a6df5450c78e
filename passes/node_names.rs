//! `set-onnx-node-name`: gives each node a unique name, by the same scheme as the `.onnx` importer.

use crate::ffi::{Op, PassRecord};
use crate::import::NodeNames;
use crate::ops::{NODE_NAME, is_node, standard_name};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "set-onnx-node-name",
    summary: "Names the nodes that have no name, or one that an earlier node has",
    options: &[],
    run: |module, _| {
        name_nodes(module);
        Ok(())
    },
};

fn name_nodes(module: Op) {
    let ops = module.descendants().into_iter().filter(|&op| is_node(op));
    let nodes: Vec<(Op, String)> = ops.map(|op| (op, op.text(NODE_NAME).unwrap_or_default())).collect();
    let mut names = NodeNames::reserving(nodes.iter().map(|(_, name)| name.as_str()));
    for (op, given) in &nodes {
        let name = names.assign_to(given, standard_name(op.name()), None);
        if name != *given {
            op.set_attribute(NODE_NAME, op.context().text(&name));
            op.set_location(op.location().renamed(given, &name));
        }
    }
}
