//! Layers that may be folded into one, and whether that is worth a block of their own.

use std::collections::HashSet;

use itertools::Itertools;

use super::graph::Graph;

/// How many nodes a fold must save, if each layer feeds the next.
const LEAST_SAVED_IN_SEQUENCE: usize = 6;
/// And if the layers lie side by side. A few such branches are clearer when they are drawn.
const LEAST_SAVED_IN_PARALLEL: usize = 24;
/// A layer is only split by a fold that saves one in this many of its nodes.
const LEAST_SHARE_OF_LAYER: usize = 4;

/// What a graph is: splitting a layer needs more reason than splitting the model.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Model,
    Layer,
}

pub(super) enum Stretch {
    Plain(Vec<usize>),
    Series(Series),
}

pub(super) struct Series {
    /// In the singular, as in "layer" or "stage".
    pub noun: String,
    /// By ascending number.
    pub layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub number: u64,
    pub nodes: Vec<usize>,
}

impl Series {
    pub fn node_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.nodes.len()).sum()
    }

    /// Devices do not count here, so that layers stay blocks even if each is placed differently.
    pub fn is_worth_folding(&self, graph: &Graph, scope: Scope) -> bool {
        let structures = self.layers.iter().map(|layer| graph.subgraph(&layer.nodes).structure());
        let saved = self.node_count() - structures.unique().map(|structure| structure.len()).sum::<usize>();
        let least = if self.is_sequence(graph) { LEAST_SAVED_IN_SEQUENCE } else { LEAST_SAVED_IN_PARALLEL };
        saved >= least && (scope == Scope::Model || saved * LEAST_SHARE_OF_LAYER >= graph.len())
    }

    fn is_sequence(&self, graph: &Graph) -> bool {
        self.layers.iter().tuple_windows().any(|(earlier, later)| {
            let earlier: HashSet<_> = earlier.nodes.iter().collect();
            later
                .nodes
                .iter()
                .flat_map(|&node| &graph.vertices[node].producers)
                .any(|node| earlier.contains(node))
        })
    }

    /// As in "layer 3" or "layers 0 to 9, 11, 12". The numbers ascend.
    pub fn title(&self, numbers: &[u64]) -> String {
        let runs = numbers.chunk_by(|&a, &b| b - a == 1).map(|run| match run {
            [first, _, .., last] => format!("{first} to {last}"),
            _ => run.iter().join(", "),
        });
        format!("{}{} {}", self.noun, if numbers.len() == 1 { "" } else { "s" }, { runs }.join(", "))
    }
}
