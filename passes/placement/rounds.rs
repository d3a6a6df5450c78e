//! onnx-mlir's heuristics that count conversions: FasterOpsWSU and MuchFasterOpsWSU.
//!
//! They visit the nodes in several rounds. The first sends to NNPA only the nodes that are much faster there.
//! A neighbour of such a node would save a conversion by following it, so it may move in a later round even if
//! it is slower on NNPA. Nodes still undecided after the last round stay on the CPU. As in onnx-mlir, each
//! conversion counts as if it stood alone.

use index_vec::{IndexVec, index_vec};

use super::cost_graph::{NodeId, Sides, Transfer, TransferId};
use super::{CostGraph, Side};

const MOST_ROUNDS: usize = 5;

/// The speed-ups that decide a node.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    /// A node goes to NNPA if it is this many times faster there, counting conversions.
    pub win: f64,
    /// In the first round, it must also be this many times faster without counting them.
    pub seed: f64,
    /// A node that does not win is fixed on the CPU at once if it is this many times faster there.
    pub give_up: f64,
}

pub(super) fn place(graph: &CostGraph, margins: Margins) -> Sides {
    let mut rounds = Rounds::new(graph);
    for round in 1..MOST_ROUNDS {
        if !rounds.run_round(margins, round) && round > 1 {
            break;
        }
    }
    rounds.run_round(margins, MOST_ROUNDS);
    rounds.devices.into_iter().flatten().collect()
}

struct Rounds<'a> {
    graph: &'a CostGraph,
    devices: IndexVec<NodeId, Option<Side>>,
    inputs: IndexVec<NodeId, Vec<TransferId>>,
    outputs: IndexVec<NodeId, Vec<TransferId>>,
    /// Cached, so that a tensor with many users is not scanned once for each of them.
    has_nnpa_user: IndexVec<TransferId, bool>,
}

impl<'a> Rounds<'a> {
    fn new(graph: &'a CostGraph) -> Self {
        let devices: IndexVec<NodeId, _> = graph.vertices.iter().map(|vertex| vertex.fixed).collect();
        let (mut inputs, mut outputs) =
            (index_vec![Vec::new(); devices.len()], index_vec![Vec::new(); devices.len()]);
        for (index, transfer) in graph.transfers.iter_enumerated() {
            transfer.users.iter().for_each(|&user| inputs[user].push(index));
            transfer.producer.iter().for_each(|&producer| outputs[producer].push(index));
        }
        let has_nnpa_user =
            |transfer: &Transfer| transfer.users.iter().any(|&user| devices[user] == Some(Side::Nnpa));
        Self {
            graph,
            has_nnpa_user: graph.transfers.iter().map(has_nnpa_user).collect(),
            devices,
            inputs,
            outputs,
        }
    }

    /// Returns whether it placed any node.
    fn run_round(&mut self, margins: Margins, round: usize) -> bool {
        let mut has_placed = false;
        for node in self.devices.indices() {
            if self.devices[node].is_some() {
                continue;
            }
            let times = self.graph.vertices[node].times;
            let wins = margins.win * (times.nnpa + self.added_conversions(node)) <= times.cpu;
            if wins && (round > 1 || margins.seed * times.nnpa <= times.cpu) {
                self.devices[node] = Some(Side::Nnpa);
                self.inputs[node].iter().for_each(|&transfer| self.has_nnpa_user[transfer] = true);
            } else if !wins && (round == MOST_ROUNDS || margins.give_up * times.cpu <= times.nnpa) {
                self.devices[node] = Some(Side::Cpu);
            }
            has_placed |= self.devices[node].is_some();
        }
        has_placed
    }

    /// What moving the node to NNPA would add in conversions. It is negative if that saves some.
    fn added_conversions(&self, node: NodeId) -> f64 {
        let device = |other: NodeId| self.devices[other].filter(|_| !self.graph.vertices[other].is_neutral);
        let mut added = 0.0;
        for &index in &self.outputs[node] {
            let transfer = &self.graph.transfers[index];
            if self.graph.is_needed_plain(transfer)
                || transfer.users.iter().any(|&user| device(user) == Some(Side::Cpu))
            {
                added += transfer.alone.unstick;
            }
            if self.has_nnpa_user[index] {
                added -= transfer.alone.stick;
            }
        }
        for &index in &self.inputs[node] {
            let transfer = &self.graph.transfers[index];
            match transfer.producer.and_then(device) {
                Some(Side::Cpu) if !self.has_nnpa_user[index] => added += transfer.alone.stick,
                Some(Side::Nnpa) => added -= transfer.alone.stick,
                _ => {}
            }
        }
        added
    }
}
