//! Which nodes NNPA takes. The first of these that applies to an open node decides it:
//!
//! 1. If NNPA *refuses* the op, its types or its sizes, it stays on the CPU.
//! 2. A request for NNPA, or for int8, sends it to NNPA.
//! 3. A *hazard*, which is a value known to lie outside NNPA's range, keeps it on the CPU.
//! 4. The heuristic chooses, from the estimated times in the cost graph.
//!
//! Some adjustments look at several nodes at once: `fusion`, `groups`, `crossings` and [`recall_stranded`].

use std::collections::HashSet;

use itertools::{Itertools, izip};

use super::{Accelerator, Model};
use crate::error::Result;
use crate::ffi::Op;
use crate::nnpa::{self, Level, Refusal, Scales};
use crate::passes::placement::fusion::fuse_dynamic_products;
use crate::passes::placement::groups::form_groups;
use crate::passes::placement::{Device, Fits, Heuristic, Placed, Quantization, Reason, Side};

pub(super) struct Nnpa {
    pub level: Level,
    pub heuristic: Heuristic,
    pub scales: Scales,
}

impl Accelerator for Nnpa {
    fn device(&self) -> Device {
        Device::Nnpa
    }

    fn description(&self) -> String {
        format!("NNPA {}", self.level)
    }

    fn claim(&self, model: &Model<'_>, nodes: &mut [Placed]) -> Result<()> {
        let mut hazards =
            nnpa::find_range_hazards(&nodes.iter().map(|node| node.op).collect_vec(), model.shapes);
        for node in nodes.iter_mut() {
            let fit = model.node(node.op).and_then(|node| nnpa::check(&node, self.level));
            node.suits_nnpa = fit.is_ok();
            node.hazard = hazards.remove(&node.op).filter(|_| node.suits_nnpa);
            if node.is_open_to(Device::Nnpa) {
                (node.device, node.reason) = self.decide(node, fit);
            }
        }
        fuse_dynamic_products(nodes, model.shapes, self.level);
        form_groups(nodes, model.shapes, self.level, self.heuristic);
        recall_stranded(nodes);
        let fits = Fits { nodes, shapes: model.shapes, level: self.level, scales: self.scales };
        let graph = model.estimator.graph(fits, &model.estimator.sizes);
        for (node, vertex, side) in izip!(nodes.iter_mut(), &graph.vertices, self.heuristic.choose(&graph)) {
            if node.side() != side {
                node.device = Device::Cpu;
                if node.is_left_to_heuristic() && self.heuristic.prefers_nnpa(vertex) {
                    node.reason = Reason::TooLight(self.heuristic);
                }
            }
        }
        recall_stranded(nodes);
        Ok(())
    }
}

impl Nnpa {
    /// A node that is left to the heuristic is put on NNPA for now.
    fn decide(&self, node: &Placed, fit: Result<(), Refusal>) -> (Device, Reason) {
        match (fit, &node.hazard) {
            (Err(refusal), _) => (Device::Cpu, Reason::Refused(refusal)),
            _ if node.requested_device().is_some() => (Device::Nnpa, Reason::Requested),
            _ if node.quantization == Quantization::Requested => (Device::Nnpa, Reason::QuantizeRequested),
            (_, Some(hazard)) => (Device::Cpu, Reason::Refused(hazard.clone())),
            (_, None) => (Device::Nnpa, Reason::Heuristic(self.heuristic)),
        }
    }
}

/// NNPA runs some nodes only as part of a user, such as a Transpose before a MatMul. If that user is on the
/// CPU, the node goes back there too. A node that was requested for NNPA stays in its partition, so that
/// editing one rule of a saved config moves only one node.
fn recall_stranded(nodes: &mut [Placed]) {
    let on_nnpa: HashSet<Op> =
        nodes.iter().filter(|node| node.side() == Side::Nnpa).map(|node| node.op).collect();
    for node in nodes.iter_mut().filter(|node| node.side() == Side::Nnpa) {
        match nnpa::check_users(node.op, |user| on_nnpa.contains(&user)) {
            Ok(()) => {}
            Err(refusal) if node.requested_device().is_some() => node.reason = Reason::Stranded(refusal),
            Err(refusal) => (node.device, node.reason) = (Device::Cpu, Reason::Refused(refusal)),
        }
    }
}
