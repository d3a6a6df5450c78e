//! Minimum cuts by Dinic's algorithm, without recursion, since a model can be one very long chain.

use std::collections::VecDeque;

use index_vec::{IndexSlice, IndexVec, define_index_type, index_vec};

define_index_type! {
    /// A vertex of the network.
    pub(super) struct Point = usize;
}

define_index_type! {
    struct EdgeId = usize;
}

impl EdgeId {
    /// Edges are added in pairs, one for each direction.
    fn reverse(self) -> Self {
        Self::new(self.index() ^ 1)
    }
}

pub(super) type Capacity = u128;

pub(super) const SOURCE: Point = Point::from_raw_unchecked(0);
pub(super) const SINK: Point = Point::from_raw_unchecked(1);

struct FlowEdge {
    to: Point,
    /// The capacity that the flow does not use yet.
    spare: Capacity,
}

pub(super) struct FlowNetwork {
    edges: IndexVec<EdgeId, FlowEdge>,
    leaving: IndexVec<Point, Vec<EdgeId>>,
}

impl FlowNetwork {
    pub fn new() -> Self {
        Self { edges: IndexVec::new(), leaving: index_vec![Vec::new(); 2] }
    }

    pub fn add_point(&mut self) -> Point {
        self.leaving.push(Vec::new())
    }

    pub fn connect(&mut self, from: Point, to: Point, capacity: Capacity) {
        for (from, to, spare) in [(from, to, capacity), (to, from, 0)] {
            self.leaving[from].push(self.edges.push(FlowEdge { to, spare }));
        }
    }

    /// Whether each point is on the source's side. Of several minimum cuts, it picks the smallest such side.
    pub fn minimum_cut(mut self) -> IndexVec<Point, bool> {
        loop {
            let depths = self.depths();
            if depths[SINK].is_none() {
                return depths.iter().map(Option::is_some).collect();
            }
            self.fill_shortest_paths(&depths);
        }
    }

    /// Distances from the source, along edges that are not full.
    fn depths(&self) -> IndexVec<Point, Option<usize>> {
        let mut depths = index_vec![None; self.leaving.len()];
        depths[SOURCE] = Some(0);
        let mut queue = VecDeque::from([(SOURCE, 0)]);
        while let Some((point, depth)) = queue.pop_front() {
            for edge in self.leaving[point].iter().map(|&edge| &self.edges[edge]) {
                if edge.spare > 0 && depths[edge.to].is_none() {
                    depths[edge.to] = Some(depth + 1);
                    queue.push_back((edge.to, depth + 1));
                }
            }
        }
        depths
    }

    fn fill_shortest_paths(&mut self, depths: &IndexSlice<Point, [Option<usize>]>) {
        // For each point, how many of its edges are known to lead nowhere.
        let mut exhausted_edges: IndexVec<Point, usize> = index_vec![0; self.leaving.len()];
        let mut path: Vec<EdgeId> = Vec::new();
        loop {
            let point = path.last().map_or(SOURCE, |&edge| self.edges[edge].to);
            if point == SINK {
                self.fill(&mut path);
                continue;
            }
            match self.leaving[point].get(exhausted_edges[point]) {
                Some(&edge)
                    if self.edges[edge].spare > 0 && depths[self.edges[edge].to] == Some(path.len() + 1) =>
                {
                    path.push(edge);
                }
                Some(_) => exhausted_edges[point] += 1,
                None => {
                    let Some(dead_end) = path.pop() else { return };
                    exhausted_edges[self.edges[dead_end.reverse()].to] += 1;
                }
            }
        }
    }

    /// Sends all that the path can carry, and cuts it back to before its first full edge.
    fn fill(&mut self, path: &mut Vec<EdgeId>) {
        let amount = path.iter().map(|&edge| self.edges[edge].spare).min().unwrap_or(0);
        for &edge in path.iter() {
            self.edges[edge].spare -= amount;
            self.edges[edge.reverse()].spare += amount;
        }
        let open = path.iter().take_while(|&&edge| self.edges[edge].spare > 0).count();
        path.truncate(open);
    }
}
