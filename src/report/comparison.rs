//! What differs between two configs for one model.

use std::collections::HashMap;

use serde::Serialize;

use super::explanation::{ExplainedNode, Explanation};
use super::totals::{Estimates, Totals};

/// The outcome of the other config.
#[derive(Serialize)]
pub(crate) struct Comparison {
    pub config: Option<String>,
    pub totals: Totals,
    pub estimates: Option<Estimates>,
    pub partitions: usize,
    /// Nodes that exist under only one of the configs, since `compile_options` can fix shapes and so let
    /// nodes be folded away.
    pub only_here: Vec<String>,
    pub only_there: Vec<String>,
}

impl Explanation {
    /// Keeps only the nodes that `other` runs differently. A different reason alone is no difference.
    pub fn compare(&mut self, other: Explanation) {
        let mut unpaired: HashMap<&str, &ExplainedNode> =
            other.nodes.iter().map(|node| (&*node.name, node)).collect();
        let mut only_here = Vec::new();
        self.nodes.retain_mut(|node| {
            let Some(twin) = unpaired.remove(&*node.name) else {
                only_here.push(node.name.clone());
                return false;
            };
            node.against = Some(twin.outcome.clone());
            node.outcome.place() != twin.outcome.place()
        });
        let names = other.nodes.iter().map(|node| &node.name);
        let only_there = names.filter(|name| unpaired.contains_key(name.as_str())).cloned().collect();
        let Explanation { config, totals, estimates, partitions, .. } = other;
        self.against = Some(Comparison {
            config,
            totals,
            estimates,
            partitions: partitions.len(),
            only_here,
            only_there,
        });
    }
}
