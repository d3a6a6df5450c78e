//! The nodes that `--node` asks for.

use serde::Serialize;

use super::Explanation;
use crate::config::NodeFilter;
use crate::error::Result;

#[derive(Serialize)]
pub(crate) struct Selection {
    pattern: String,
    /// Positions in graph order, ascending.
    nodes: Vec<usize>,
}

impl Selection {
    pub fn new(explanation: &Explanation, filter: &NodeFilter) -> Result<Self> {
        Ok(Self { pattern: filter.source().to_owned(), nodes: explanation.select(filter)? })
    }

    /// Drops the other nodes.
    pub fn narrow(&self, explanation: &mut Explanation) {
        let nodes = std::mem::take(&mut explanation.nodes).into_iter().enumerate();
        let selected = nodes.filter(|(position, _)| self.nodes.binary_search(position).is_ok());
        explanation.nodes = selected.map(|(_, node)| node).collect();
    }
}
