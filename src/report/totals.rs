//! The sums of an explanation: nodes and arithmetic by device, conversions, and estimated times.

use std::collections::BTreeMap;

use serde::Serialize;

use super::arithmetic;
use super::explanation::ExplainedNode;
use crate::passes::placement::{CostGraph, Device, Heuristic, Placement, Side, Sizes};

#[derive(Clone, Default, Serialize)]
pub(crate) struct Totals {
    pub cpu: Tally,
    pub nnpa: Tally,
    /// For the other devices that have nodes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub devices: BTreeMap<Device, Tally>,
    /// The nodes in int8, which `nnpa` counts too.
    pub quantized: Tally,
    pub to_nnpa: Traffic,
    pub from_nnpa: Traffic,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Tally {
    pub nodes: usize,
    pub operations: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Traffic {
    pub tensors: usize,
    pub bytes: u64,
}

/// Seconds on IBM Z, from the cost model.
#[derive(Clone, Serialize)]
pub(crate) struct Estimates {
    pub seconds: f64,
    pub conversion_seconds: f64,
    pub cpu_only_seconds: f64,
    /// What each heuristic would give under the same rules.
    pub heuristics: Vec<HeuristicEstimate>,
}

#[derive(Clone, Serialize)]
pub(crate) struct HeuristicEstimate {
    pub name: &'static str,
    pub seconds: f64,
}

impl Tally {
    pub(super) fn add(&mut self, node: &ExplainedNode) {
        self.nodes += 1;
        self.operations = self.operations.saturating_add(node.operations);
    }
}

impl Totals {
    pub(super) fn new(
        nodes: &[ExplainedNode],
        placement: &Placement,
        graph: &CostGraph,
        sizes: &Sizes,
    ) -> Self {
        let mut totals = Self::default();
        for node in nodes {
            match node.outcome.device {
                Device::Cpu => totals.cpu.add(node),
                Device::Nnpa => totals.nnpa.add(node),
                other => totals.devices.entry(other).or_default().add(node),
            }
            if node.outcome.quantized {
                totals.quantized.add(node);
            }
        }
        let devices = placement.sides();
        for (transfer, (_, tensor)) in graph.transfers.iter().zip(placement.transferred()) {
            let traffic = match graph.destination(transfer, &devices) {
                Some(Side::Nnpa) => &mut totals.to_nnpa,
                Some(Side::Cpu) => &mut totals.from_nnpa,
                None => continue,
            };
            traffic.tensors += 1;
            traffic.bytes = traffic.bytes.saturating_add(arithmetic::bytes(tensor, sizes));
        }
        totals
    }

    pub fn on(&self, device: Device) -> Tally {
        self.by_device().find(|(other, _)| *other == device).map(|(_, tally)| tally).unwrap_or_default()
    }

    pub fn by_device(&self) -> impl Iterator<Item = (Device, Tally)> {
        [(Device::Cpu, self.cpu), (Device::Nnpa, self.nnpa)].into_iter().chain(self.devices.clone())
    }

    /// The fraction of the model's arithmetic.
    pub fn share(&self, operations: u64) -> f64 {
        operations as f64 / self.by_device().map(|(_, tally)| tally.operations as f64).sum::<f64>().max(1.0)
    }
}

impl Estimates {
    pub(super) fn new(placement: &Placement, graph: &CostGraph) -> Self {
        let devices = placement.sides();
        // Compiling sees no samples, so a heuristic chooses without their sizes.
        let as_compiled = placement.graph(placement.sizes());
        let estimate = |rival: Heuristic| HeuristicEstimate {
            name: rival.name(),
            seconds: graph.time(&rival.choose(&as_compiled)),
        };
        Self {
            seconds: graph.time(&devices),
            conversion_seconds: graph.conversion_time(&devices),
            cpu_only_seconds: graph.cpu_only_time(),
            heuristics: Heuristic::ALL.map(estimate).into(),
        }
    }
}
