//! The model as a short list of blocks, in which repeated layers are folded into one.
//!
//! A decoder of 30 layers, of which a rule quantizes the first, becomes:
//!
//! ```text
//! (embeddings)   layer 0   layers 1 to 29   (norm and head)
//! ```
//!
//! A *series* is a list of layers, found by names (`named`) or else by structure (`periodic`). Its layers with the
//! same ops, types, edges and places are the *copies* of one *block*. Each layer is then searched in the same
//! way, which finds the blocks of a ResNet's stage, or the experts of a mixture.
//!
//! Nodes that only compute sizes take no part. Exporters share them between layers, which would set the first apart.

mod block;
mod graph;
mod named;
mod periodic;
mod series;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

pub(super) use self::block::Block;
use self::graph::{Graph, Vertex};
use super::dataflow::reads_only_shape;
use super::explanation::{Explanation, Outcome};
use crate::passes::placement::Device;

/// The most nodes in a block.
const MOST_DRAWN: usize = 200;

pub(super) fn outline(explanation: &Explanation) -> Vec<Block> {
    let graph = graph_of(explanation);
    let served = nodes_served_by_sizes(explanation, &graph);
    let drawn = served.iter().positions(Option::is_none).collect_vec();
    let mut blocks = block::blocks(&graph, &drawn);
    let sizes = served.iter().zip(0..).filter_map(|(&served, size)| Some((served?, size))).into_group_map();
    for copy in blocks.iter_mut().flat_map(|block| &mut block.copies) {
        copy.sizes =
            copy.nodes.iter().filter_map(|node| sizes.get(node)).flatten().copied().sorted().collect();
    }
    blocks
}

fn graph_of(explanation: &Explanation) -> Graph<'_> {
    let (mut kinds, mut places) = (HashMap::new(), HashMap::new());
    let vertices = explanation.nodes.iter().enumerate().map(|(position, node)| Vertex {
        name: &node.name,
        kind: numbered(&mut kinds, (&node.op, &node.inputs, &node.outputs)),
        place: numbered(&mut places, (node.outcome.place(), node.against.as_ref().map(Outcome::place))),
        producers: explanation.dataflow.inputs(position).filter_map(|input| input.producer).collect(),
        reads_only_constants: explanation.dataflow.inputs(position).next().is_none(),
        is_shared: false,
    });
    Graph::new(vertices.collect())
}

/// The same number for equal keys.
fn numbered<Key: Eq + Hash>(numbers: &mut HashMap<Key, usize>, key: Key) -> usize {
    let next = numbers.len();
    *numbers.entry(key).or_insert(next)
}

/// For each node that only computes sizes, on the CPU, the first other node that needs it.
fn nodes_served_by_sizes(explanation: &Explanation, graph: &Graph) -> Vec<Option<usize>> {
    let Explanation { nodes, dataflow, .. } = explanation;
    let mut is_size =
        nodes.iter().map(|node| node.outcome.device == Device::Cpu && !node.differs()).collect_vec();
    for tensor in dataflow.tensors.iter().filter(|tensor| tensor.leaves || !tensor.could_be_shape) {
        tensor.producer.into_iter().for_each(|producer| is_size[producer] = false);
    }
    for (position, node) in nodes.iter().enumerate() {
        let reads_sizes = !graph.vertices[position].reads_only_constants
            && dataflow.inputs(position).all(|input| input.producer.is_some_and(|node| is_size[node]));
        is_size[position] &= reads_sizes || reads_only_shape(&node.op);
    }
    let mut served = vec![None; nodes.len()];
    for (node, readers) in graph.readers().iter().enumerate().rev().filter(|&(node, _)| is_size[node]) {
        let later = readers.iter().filter(|&&reader| reader > node);
        served[node] = later.map(|&reader| served[reader].unwrap_or(reader)).min();
    }
    served
}
