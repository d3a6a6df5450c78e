//! Unique node names, which depend only on the model.

use std::collections::{HashMap, HashSet};

use super::proto::{GraphProto, NodeProto};

#[derive(Default)]
pub(crate) struct NodeNames<'m> {
    /// The names in the model, which no generated name may take.
    reserved: HashSet<&'m str>,
    taken: HashSet<String>,
    next_suffix: HashMap<String, usize>,
}

impl<'m> NodeNames<'m> {
    pub fn reserving(names: impl Iterator<Item = &'m str>) -> Self {
        Self { reserved: names.collect(), ..Self::default() }
    }

    pub(super) fn reserve(&mut self, graph: &'m GraphProto) {
        for node in &graph.nodes {
            self.reserved.insert(&node.name);
            node.subgraphs().for_each(|subgraph| self.reserve(subgraph));
        }
    }

    pub(super) fn assign(&mut self, node: &NodeProto, call: Option<&str>) -> String {
        self.assign_to(&node.name, &node.op_type, call)
    }

    /// A nameless node becomes `Relu_0` and so on, and repeats of `fc` become `fc_1` and so on. The nodes
    /// of a function go under the name of its call, as in `block/fc`.
    pub fn assign_to(&mut self, given: &str, op_type: &str, call: Option<&str>) -> String {
        let own = if given.is_empty() { op_type } else { given };
        let stem = call.map_or_else(|| own.to_owned(), |call| format!("{call}/{own}"));
        let is_entitled = !given.is_empty() && (call.is_none() || !self.reserved.contains(stem.as_str()));
        if is_entitled && self.taken.insert(stem.clone()) {
            return stem;
        }
        let suffix = self.next_suffix.entry(stem.clone()).or_insert(usize::from(!given.is_empty()));
        loop {
            let name = format!("{stem}_{suffix}");
            *suffix += 1;
            if !self.reserved.contains(name.as_str()) && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
