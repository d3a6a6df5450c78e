//! Unique node names, which depend only on the model.

use std::collections::{HashMap, HashSet};

use super::proto;

#[derive(Default)]
pub(super) struct Names<'m> {
    /// The names that the model itself gives, which no made-up name may take.
    reserved: HashSet<&'m str>,
    taken: HashSet<String>,
    next_suffix: HashMap<String, usize>,
}

impl<'m> Names<'m> {
    pub fn reserve(&mut self, graph: &'m proto::Graph) {
        for node in &graph.nodes {
            self.reserved.insert(&node.name);
            node.subgraphs().for_each(|subgraph| self.reserve(subgraph));
        }
    }

    /// A nameless node becomes `Relu_0` and so on, and repeats of `fc` become `fc_1` and so on. The nodes
    /// of a function go under the name of its call, as in `block/fc`.
    pub fn assign(&mut self, node: &proto::Node, call: Option<&str>) -> String {
        let own = if node.name.is_empty() { &node.op_type } else { &node.name };
        let stem = call.map_or_else(|| own.clone(), |call| format!("{call}/{own}"));
        let is_entitled = !node.name.is_empty() && (call.is_none() || !self.reserved.contains(stem.as_str()));
        if is_entitled && self.taken.insert(stem.clone()) {
            return stem;
        }
        let suffix = self.next_suffix.entry(stem.clone()).or_insert(usize::from(!node.name.is_empty()));
        loop {
            let name = format!("{stem}_{suffix}");
            *suffix += 1;
            if !self.reserved.contains(name.as_str()) && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
