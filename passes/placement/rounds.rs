//! onnx-mlir's heuristics with conversions: clear winners go to NNPA, then draw in their neighbours.

use super::graph::Flow;
use super::{Device, Graph};

const MOST_ROUNDS: usize = 5;

/// How many times faster a node must be.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    /// On NNPA with its conversions, to go there.
    pub win: f64,
    /// On NNPA without them, to go there in the first round.
    pub seed: f64,
    /// On the CPU, to go there before the last round.
    pub give_up: f64,
}

pub(super) fn place(graph: &Graph, margins: Margins) -> Vec<Device> {
    let mut state = State::new(graph);
    for round in 1..MOST_ROUNDS {
        if !state.run_round(margins, round) && round > 1 {
            break;
        }
    }
    state.run_round(margins, MOST_ROUNDS);
    state.devices.into_iter().flatten().collect()
}

struct State<'a> {
    graph: &'a Graph,
    devices: Vec<Option<Device>>,
    /// Each node's flows, by index.
    inputs: Vec<Vec<usize>>,
    outputs: Vec<Vec<usize>>,
    /// Per flow, kept so that a tensor with many users is not scanned for each.
    has_nnpa_user: Vec<bool>,
}

impl<'a> State<'a> {
    fn new(graph: &'a Graph) -> Self {
        let devices: Vec<_> = graph.vertices.iter().map(|vertex| vertex.fixed).collect();
        let (mut inputs, mut outputs) = (vec![Vec::new(); devices.len()], vec![Vec::new(); devices.len()]);
        for (index, flow) in graph.flows.iter().enumerate() {
            flow.users.iter().for_each(|&user| inputs[user].push(index));
            flow.producer.iter().for_each(|&producer| outputs[producer].push(index));
        }
        let has_nnpa_user = |flow: &Flow| flow.users.iter().any(|&user| devices[user] == Some(Device::Nnpa));
        Self {
            graph,
            has_nnpa_user: graph.flows.iter().map(has_nnpa_user).collect(),
            devices,
            inputs,
            outputs,
        }
    }

    /// Returns whether it placed any node.
    fn run_round(&mut self, margins: Margins, round: usize) -> bool {
        let mut has_placed = false;
        for node in 0..self.devices.len() {
            if self.devices[node].is_some() {
                continue;
            }
            let times = self.graph.vertices[node].times;
            let wins = margins.win * (times.nnpa + self.added_conversions(node)) <= times.cpu;
            if wins && (round > 1 || margins.seed * times.nnpa <= times.cpu) {
                self.devices[node] = Some(Device::Nnpa);
                self.inputs[node].iter().for_each(|&flow| self.has_nnpa_user[flow] = true);
            } else if !wins && (round == MOST_ROUNDS || margins.give_up * times.cpu <= times.nnpa) {
                self.devices[node] = Some(Device::Cpu);
            }
            has_placed |= self.devices[node].is_some();
        }
        has_placed
    }

    /// What moving the node to NNPA would add in conversions. It is negative if that saves some.
    fn added_conversions(&self, node: usize) -> f64 {
        let device = |other: usize| self.devices[other].filter(|_| !self.graph.vertices[other].is_neutral);
        let mut added = 0.0;
        for &index in &self.outputs[node] {
            let flow = &self.graph.flows[index];
            if flow.is_output || flow.users.iter().any(|&user| device(user) == Some(Device::Cpu)) {
                added += flow.unstick;
            }
            if self.has_nnpa_user[index] {
                added -= flow.stick;
            }
        }
        for &index in &self.inputs[node] {
            let flow = &self.graph.flows[index];
            match flow.producer.and_then(device) {
                Some(Device::Cpu) if !self.has_nnpa_user[index] => added += flow.stick,
                Some(Device::Nnpa) => added -= flow.stick,
                _ => {}
            }
        }
        added
    }
}
