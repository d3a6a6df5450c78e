//! Splits a graph into the blocks that the page draws.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::graph::Graph;
use super::series::{Layer, Scope, Series, Stretch};
use super::{MOST_DRAWN, named, periodic};

/// A model of up to this many nodes is drawn whole.
const MOST_UNFOLDED: usize = 24;

/// One drawing, which stands for each of its copies.
#[derive(Serialize)]
pub(crate) struct Block {
    /// The layers that it stands for, outermost first, as in `["stage 2", "layers 1 to 5"]`.
    pub(super) title: Vec<String>,
    pub(super) copies: Vec<BlockCopy>,
    /// The commonest block from which this one differs only in where its nodes run.
    pub(super) like: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct BlockCopy {
    /// As in `["stage 2", "layer 4"]`.
    pub title: Vec<String>,
    /// Nodes at the same position in two copies have the same op, types, place and producers in the copy.
    pub nodes: Vec<usize>,
    /// The nodes that compute sizes for these.
    pub sizes: Vec<usize>,
}

impl Block {
    fn plain(nodes: &[usize]) -> Self {
        let copy = BlockCopy { title: Vec::new(), nodes: nodes.to_vec(), sizes: Vec::new() };
        Self { title: Vec::new(), copies: vec![copy], like: None }
    }

    /// From positions in the subgraph of `nodes` to those in the whole.
    fn renumbered(mut self, nodes: &[usize]) -> Self {
        self.copies.iter_mut().flat_map(|copy| &mut copy.nodes).for_each(|node| *node = nodes[*node]);
        self
    }

    /// From a block of one layer to the same block in each of `layers`.
    fn repeated(&self, series: &Series, layers: &[&Layer]) -> Self {
        let title = |numbers: &[u64], inner: &[String]| [&[series.title(numbers)], inner].concat();
        let copies = layers.iter().cartesian_product(&self.copies).map(|(layer, copy)| BlockCopy {
            title: title(&[layer.number], &copy.title),
            nodes: copy.nodes.iter().map(|&node| layer.nodes[node]).collect(),
            sizes: Vec::new(),
        });
        let numbers = layers.iter().map(|layer| layer.number).collect_vec();
        Self { title: title(&numbers, &self.title), copies: copies.collect(), like: None }
    }
}

/// Each node is in exactly one copy of one block.
pub(super) fn blocks(graph: &Graph, nodes: &[usize]) -> Vec<Block> {
    if nodes.len() <= MOST_UNFOLDED {
        return Vec::from_iter((!nodes.is_empty()).then(|| Block::plain(nodes)));
    }
    let model = graph.subgraph(nodes);
    let orders = [(0..model.len()).collect(), model.depth_first_order()];
    let attempts = orders.map(|order| {
        let order = model.shared_first(&order);
        let blocks = fold(&model.subgraph(&order), Scope::Model);
        blocks.into_iter().map(|block| block.renumbered(&order).renumbered(nodes)).collect_vec()
    });
    let drawn = |blocks: &Vec<Block>| blocks.iter().map(|block| block.copies[0].nodes.len()).sum::<usize>();
    let mut blocks = attempts.into_iter().min_by_key(drawn).unwrap_or_default();
    pair_variants(graph, &mut blocks);
    blocks
}

/// Names come first, since they give layers the numbers that users know.
fn fold(graph: &Graph, scope: Scope) -> Vec<Block> {
    fold_stretches(graph, named::split(graph, scope), |unnamed| {
        fold_stretches(unnamed, periodic::split(unnamed, scope), cut_to_size)
    })
}

fn fold_stretches(
    graph: &Graph,
    stretches: Vec<Stretch>,
    fold_plain: impl Fn(&Graph) -> Vec<Block>,
) -> Vec<Block> {
    let blocks = stretches.into_iter().flat_map(|stretch| match stretch {
        Stretch::Series(series) => fold_series(graph, &series),
        Stretch::Plain(nodes) => {
            fold_plain(&graph.subgraph(&nodes)).into_iter().map(|block| block.renumbered(&nodes)).collect()
        }
    });
    blocks.collect()
}

fn fold_series(graph: &Graph, series: &Series) -> Vec<Block> {
    let variants = series.layers.iter().into_group_map_by(|layer| {
        let layer = graph.subgraph(&layer.nodes);
        (layer.structure(), layer.places())
    });
    let blocks = variants.into_values().sorted_by_key(|layers| layers[0].number).flat_map(|layers| {
        let inner = fold(&graph.subgraph(&layers[0].nodes), Scope::Layer);
        inner.into_iter().map(move |block| block.repeated(series, &layers))
    });
    blocks.collect()
}

/// Cuts where the fewest tensors pass.
fn cut_to_size(graph: &Graph) -> Vec<Block> {
    let (widths, mut blocks, mut start) = (graph.cut_widths(), Vec::new(), 0);
    while start < graph.len() {
        let ends = (start + MOST_DRAWN / 2).min(graph.len())..=(start + MOST_DRAWN).min(graph.len());
        let end = ends.max_by_key(|&end| Reverse(widths[end])).unwrap_or(graph.len());
        blocks.push(Block::plain(&(start..end).collect_vec()));
        start = end;
    }
    blocks
}

fn pair_variants(graph: &Graph, blocks: &mut [Block]) {
    let drawn = blocks.iter().map(|block| graph.subgraph(&block.copies[0].nodes)).collect_vec();
    let layers = (0..blocks.len()).filter(|&block| !blocks[block].title.is_empty());
    for family in layers.into_group_map_by(|&block| drawn[block].structure()).into_values() {
        let commonest = family.iter().copied().min_by_key(|&block| Reverse(blocks[block].copies.len()));
        for block in family {
            blocks[block].like = commonest.filter(|&other| drawn[other].places() != drawn[block].places());
        }
    }
}
