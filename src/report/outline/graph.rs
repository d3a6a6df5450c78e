//! The model as folding sees it: names, kinds and edges.

use std::collections::HashMap;

use itertools::Itertools;

/// A tensor that this many layers read belongs to none of them.
const FEWEST_SHARERS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Vertex<'a> {
    pub name: &'a str,
    /// Equal for nodes with the same op and tensor types.
    pub kind: usize,
    /// Equal for nodes with the same device and precision.
    pub place: usize,
    /// In the order of its operands.
    pub producers: Vec<usize>,
    pub reads_only_constants: bool,
    /// True if it only helps to make a tensor that many layers read, such as a mask.
    pub is_shared: bool,
}

/// Producers come before their readers, except that the nodes of a region follow its owner.
pub(super) struct Graph<'a> {
    pub vertices: Vec<Vertex<'a>>,
}

/// Equal for graphs that have the same ops, types and edges.
pub(super) type Structure = Vec<(usize, Vec<usize>)>;

impl<'a> Graph<'a> {
    pub fn new(vertices: Vec<Vertex<'a>>) -> Self {
        let mut graph = Self { vertices };
        graph.mark_shared();
        graph
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    /// Vertex `i` of the result is `nodes[i]`. Edges from other nodes are dropped.
    pub fn subgraph(&self, nodes: &[usize]) -> Self {
        let positions: HashMap<usize, usize> = nodes.iter().copied().zip(0..).collect();
        let vertices = nodes.iter().map(|&node| {
            let vertex = &self.vertices[node];
            let producers = vertex.producers.iter().filter_map(|producer| positions.get(producer).copied());
            Vertex { producers: producers.collect(), ..*vertex }
        });
        Self { vertices: vertices.collect() }
    }

    pub fn structure(&self) -> Structure {
        self.vertices.iter().map(|vertex| (vertex.kind, vertex.producers.clone())).collect()
    }

    pub fn places(&self) -> Vec<usize> {
        self.vertices.iter().map(|vertex| vertex.place).collect()
    }

    pub fn readers(&self) -> Vec<Vec<usize>> {
        let mut readers = vec![Vec::new(); self.len()];
        for (node, vertex) in self.vertices.iter().enumerate() {
            vertex.producers.iter().for_each(|&producer| readers[producer].push(node));
        }
        readers
    }

    /// For each position up to `len()`, how many nodes before it have a reader at it or later.
    pub fn cut_widths(&self) -> Vec<usize> {
        let mut last_read_here = vec![0; self.len()];
        let (mut widths, mut width) = (vec![0], 0);
        for (node, readers) in self.readers().iter().enumerate() {
            if let Some(&last) = readers.last().filter(|&&last| last > node) {
                last_read_here[last] += 1;
                width += 1;
            }
            width -= last_read_here[node];
            widths.push(width);
        }
        widths
    }

    /// Each node soon after its operands. Like layers come out alike, in whatever order the file has them.
    pub fn depth_first_order(&self) -> Vec<usize> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.len()]);
        let (readers, depths) = (self.readers(), self.depths());
        let sinks = (0..self.len()).filter(|&node| readers[node].is_empty());
        let mut pending = sinks.sorted_by_key(|&node| depths[node]).map(|node| (node, false)).collect_vec();
        while let Some((node, has_operands)) = pending.pop() {
            if has_operands {
                order.push(node);
            } else if !std::mem::replace(&mut is_seen[node], true) {
                pending.push((node, true));
                pending.extend(self.vertices[node].producers.iter().rev().map(|&producer| (producer, false)));
            }
        }
        // Only a cycle, which an MLIR graph region allows, is not reached from a sink.
        order.extend((0..self.len()).filter(|&node| !is_seen[node]));
        order
    }

    /// `order` with the shared nodes and all that they need first. Exporters put them inside the first layer.
    pub fn shared_first(&self, order: &[usize]) -> Vec<usize> {
        let mut is_early = self.vertices.iter().map(|vertex| vertex.is_shared).collect_vec();
        for &node in order.iter().rev() {
            if is_early[node] {
                self.vertices[node].producers.iter().for_each(|&producer| is_early[producer] = true);
            }
        }
        order.iter().copied().sorted_by_key(|&node| !is_early[node]).collect()
    }

    /// The length of the longest path to each node.
    fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.len()];
        for (node, vertex) in self.vertices.iter().enumerate() {
            depths[node] = vertex.producers.iter().map(|&producer| depths[producer] + 1).max().unwrap_or(0);
        }
        depths
    }

    /// Readers of one kind at several depths are in several layers. Those at one depth, such as the three
    /// projections of an attention, are not.
    fn mark_shared(&mut self) {
        let depths = self.depths();
        for (node, readers) in self.readers().iter().enumerate().rev() {
            let uses = readers.iter().map(|&reader| (self.vertices[reader].kind, depths[reader])).unique();
            let has_sharers = uses.counts_by(|(kind, _)| kind).values().any(|&count| count >= FEWEST_SHARERS);
            let only_helps = !readers.is_empty() && readers.iter().all(|&node| self.vertices[node].is_shared);
            self.vertices[node].is_shared = has_sharers || only_helps;
        }
    }
}
