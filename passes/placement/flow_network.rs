//! Minimum cuts by Dinic's algorithm, without recursion, since a model can be one very long chain.

use std::collections::VecDeque;

pub(super) type Capacity = u128;

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;

struct Edge {
    to: usize,
    spare: Capacity,
}

pub(super) struct FlowNetwork {
    /// In pairs: the reverse of edge `e` is `e ^ 1`.
    edges: Vec<Edge>,
    leaving: Vec<Vec<usize>>,
}

impl FlowNetwork {
    pub fn new() -> Self {
        Self { edges: Vec::new(), leaving: vec![Vec::new(); 2] }
    }

    pub fn add_point(&mut self) -> usize {
        self.leaving.push(Vec::new());
        self.leaving.len() - 1
    }

    pub fn connect(&mut self, from: usize, to: usize, capacity: Capacity) {
        for (from, to, spare) in [(from, to, capacity), (to, from, 0)] {
            self.leaving[from].push(self.edges.len());
            self.edges.push(Edge { to, spare });
        }
    }

    /// Whether each point is on the source's side of the minimum cut that is nearest to it.
    pub fn minimum_cut(mut self) -> Vec<bool> {
        loop {
            let depths = self.depths();
            if depths[SINK].is_none() {
                return depths.iter().map(Option::is_some).collect();
            }
            self.fill_shortest_paths(&depths);
        }
    }

    /// Distances from the source, along edges that are not full.
    fn depths(&self) -> Vec<Option<usize>> {
        let mut depths = vec![None; self.leaving.len()];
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

    fn fill_shortest_paths(&mut self, depths: &[Option<usize>]) {
        let mut exhausted_edges = vec![0; self.leaving.len()];
        let mut path: Vec<usize> = Vec::new();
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
                    exhausted_edges[self.edges[dead_end ^ 1].to] += 1;
                }
            }
        }
    }

    /// Sends all that the path can carry, and cuts it back to before its first full edge.
    fn fill(&mut self, path: &mut Vec<usize>) {
        let amount = path.iter().map(|&edge| self.edges[edge].spare).min().unwrap_or(0);
        for &edge in path.iter() {
            self.edges[edge].spare -= amount;
            self.edges[edge ^ 1].spare += amount;
        }
        let open = path.iter().take_while(|&&edge| self.edges[edge].spare > 0).count();
        path.truncate(open);
    }
}
