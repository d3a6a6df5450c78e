//! What differs between two configs for one model.

use std::collections::HashMap;

use serde::Serialize;

use super::explanation::{ExplainedNode, Explanation, Rule};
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
    /// Only for the page.
    #[serde(skip)]
    pub rules: Vec<Rule>,
}

impl ExplainedNode {
    /// Whether the other config runs it differently. A different reason alone is no difference.
    pub fn differs(&self) -> bool {
        self.against.as_ref().is_some_and(|twin| twin.place() != self.outcome.place())
    }
}

impl Explanation {
    /// Gives each node its outcome in `other`.
    pub fn compare(&mut self, other: Explanation) {
        let mut unpaired: HashMap<&str, &ExplainedNode> =
            other.nodes.iter().map(|node| (&*node.name, node)).collect();
        let mut only_here = Vec::new();
        for node in &mut self.nodes {
            match unpaired.remove(&*node.name) {
                Some(twin) => node.against = Some(twin.outcome.clone()),
                None => only_here.push(node.name.clone()),
            }
        }
        let names = other.nodes.iter().map(|node| &node.name);
        let only_there = names.filter(|name| unpaired.contains_key(name.as_str())).cloned().collect();
        let Explanation { config, totals, estimates, partitions, rules, .. } = other;
        self.against = Some(Comparison {
            config,
            totals,
            estimates,
            partitions: partitions.len(),
            only_here,
            only_there,
            rules,
        });
    }
}
