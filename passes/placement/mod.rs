//! Decides which device runs each node, and records why.
//!
//! The first of these that applies to a node decides it:
//!
//! 1. Without an accelerator, it runs on the CPU.
//! 2. A *request* for the CPU pins it there. A request is the `device` or `quantize` that the first matching
//!    rule sets, or else the attribute that the node came with.
//! 3. If NNPA *refuses* the op, its types or its sizes, it runs on the CPU. If it was requested for NNPA, that
//!    is a *fallback*, and gets a remark.
//! 4. A request for NNPA, or for int8, sends it to NNPA.
//! 5. A *hazard*, which is a value known to lie outside NNPA's range, keeps it on the CPU.
//! 6. The heuristic chooses, from the estimated times in the [`CostGraph`].
//!
//! For example, under one rule that sends `onnx.*` to NNPA, a MatMul goes there by step 4, and a Cos falls back
//! by step 3. Two adjustments look at several nodes at once: `fusion` and [`recall_stranded`].
//!
//! Attributes, the saved config, `explain` and the generated code all read the resulting [`Placement`].

mod cost_graph;
mod decision;
mod flow_network;
mod fusion;
mod heuristic;
mod marks;
mod min_cut;
mod onnx_mlir;
pub(crate) mod passes;
mod quantize;
mod rounds;
#[cfg(test)]
mod tests;
mod warnings;

use std::collections::{HashMap, HashSet};

#[cfg(test)]
pub(crate) use cost_graph::Vertex;
pub(crate) use cost_graph::{CostGraph, Devices, NodeId};
pub(crate) use decision::{Device, Placed, Reason};
pub(crate) use heuristic::Heuristic;
pub(crate) use marks::{DEVICE, QUANTIZE, marked_device};
use quantize::Quantization;

use crate::config::{self, Config, Decision, Matches, Rewrite};
use crate::error::{Error, Fault, Result};
use crate::ffi::Op;
use crate::nnpa::{self, Level, Refusal};
use crate::ops::Shapes;

/// The flags that bear on placement.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlacementSettings {
    /// `None` without `--maccel=NNPA`.
    pub level: Option<Level>,
    pub heuristic: Heuristic,
    /// `--nnpa-quant-dynamic`.
    pub quantize_by_default: bool,
    /// `--nnpa-quant-op-types`; empty if it is not given.
    pub quantized_op_types: Vec<String>,
    /// Whether an NVDLA sidecar is written. A `cpu` pin then also keeps a node out of the sidecar.
    pub has_sidecar: bool,
}

pub(crate) struct Placement {
    pub settings: PlacementSettings,
    /// In graph order, each before the nodes in its regions.
    pub nodes: Vec<Placed>,
    pub shapes: Shapes,
    /// Each node's op type, name and tensor types, which is all that rules match on.
    views: Vec<config::NodeView>,
    matched: config::Outcome,
}

/// Decides, without changing the module.
pub(crate) fn place(module: Op, config: &Config, settings: &PlacementSettings) -> Result<Placement> {
    let (ops, views) = marks::nodes_in(module);
    let shapes = Shapes::infer(module)?;
    let matches = onnx_mlir::match_nodes(config, &ops, &views)?;
    let invalid = shapes.failures.iter().filter(|failure| failure.1.fault != Fault::Unsupported);
    let invalid: HashMap<Op, &Error> = invalid.map(|(op, error)| (*op, error)).collect();

    let mut hazards = settings.level.map(|_| nnpa::find_range_hazards(&ops, &shapes)).unwrap_or_default();

    let mut nodes = Vec::with_capacity(ops.len());
    for (index, &op) in ops.iter().enumerate() {
        let node = invalid.get(&op).map_or_else(|| shapes.node(op), |&error| Err(error.clone()));
        let (marked, ruled) = (marks::read(op)?, matches.rewrite(index));
        let request =
            Rewrite { device: ruled.device.or(marked.device), quantize: ruled.quantize.or(marked.quantize) };
        let node = node.map_err(Refusal::from);
        let quantization = Quantization::decide(node.as_ref(), request, settings);
        let fit = settings.level.map(|level| nnpa::check(&node?, level));
        let suits_nnpa = fit == Some(Ok(()));
        let hazard = hazards.remove(&op).filter(|_| suits_nnpa);
        let (device, reason) = decide(fit, hazard.as_ref(), request, &quantization, settings.heuristic);
        let rule = matches.rule(index);
        nodes.push(Placed { op, rule, device, reason, suits_nnpa, hazard, ruled, request, quantization });
    }

    if let Some(level) = settings.level {
        fusion::fuse_dynamic_products(&mut nodes, &shapes, level);
    }
    recall_stranded(&mut nodes);

    let matched = matches.into_outcome();
    let mut placement = Placement { settings: settings.clone(), nodes, shapes, views, matched };
    if settings.level.is_some() && settings.heuristic != Heuristic::QualifyingOps {
        let devices = settings.heuristic.choose(&placement.graph());
        placement.nodes.iter_mut().zip(devices).for_each(|(node, device)| node.device = device);
        recall_stranded(&mut placement.nodes);
    }
    Ok(placement)
}

/// NNPA runs some nodes only as part of a user, such as a Transpose before a MatMul. If that user is on the
/// CPU, the node goes back there too. A node that was requested for NNPA stays in its partition, so that
/// editing one rule of a saved config moves only one node.
fn recall_stranded(nodes: &mut [Placed]) {
    let on_nnpa: HashSet<Op> =
        nodes.iter().filter(|node| node.device == Device::Nnpa).map(|node| node.op).collect();
    for node in nodes.iter_mut().filter(|node| node.device == Device::Nnpa) {
        match nnpa::check_users(node.op, |user| on_nnpa.contains(&user)) {
            Ok(()) => {}
            Err(refusal) if node.reason == Reason::Requested => node.reason = Reason::Stranded(refusal),
            Err(refusal) => (node.device, node.reason) = (Device::Cpu, Reason::Refused(refusal)),
        }
    }
}

/// `fit` says whether NNPA can run the node, and is `None` without an accelerator. A node that is left to the
/// heuristic is put on NNPA for now.
fn decide(
    fit: Option<Result<(), Refusal>>,
    hazard: Option<&Refusal>,
    request: Rewrite,
    quantization: &Quantization,
    heuristic: Heuristic,
) -> (Device, Reason) {
    match (fit, request.device) {
        (None, _) => (Device::Cpu, Reason::NoAccelerator),
        (_, Some(config::Device::Cpu)) => (Device::Cpu, Reason::Requested),
        (Some(Err(refusal)), _) => (Device::Cpu, Reason::Refused(refusal)),
        (_, Some(config::Device::Nnpa)) => (Device::Nnpa, Reason::Requested),
        _ if *quantization == Quantization::Requested => (Device::Nnpa, Reason::QuantizeRequested),
        _ => match hazard {
            Some(hazard) => (Device::Cpu, Reason::Refused(hazard.clone())),
            None => (Device::Nnpa, Reason::Heuristic(heuristic)),
        },
    }
}

impl Placement {
    /// Sets the `device` and `quantize` attributes and records the level, which the later passes follow.
    pub fn mark(&self, module: Op) -> Result<()> {
        for node in &self.nodes {
            marks::write(node.op, Rewrite { device: node.device_mark(), quantize: node.quantize_mark() });
        }
        self.settings.level.iter().try_for_each(|level| level.record(module))
    }

    pub fn devices(&self) -> Devices {
        self.nodes.iter().map(|node| node.device).collect()
    }

    /// The costs of nodes and conversions. Call it before partitioning, which rewires the nodes.
    pub fn graph(&self) -> CostGraph {
        CostGraph::new(&self.nodes, &self.shapes, self.settings.level.unwrap_or(Level::Z17))
    }

    /// A config with one rule per node, which gives these decisions whatever the heuristic.
    pub fn saved_config(&self, config: &Config) -> Result<String> {
        let decisions = self.nodes.iter().zip(&self.views).map(|(node, view)| Decision {
            node: view,
            rewrite: self.saved_rewrite(node),
            comment: None,
        });
        Ok(config.to_saved_json(&decisions.collect::<Vec<_>>())?)
    }

    /// A node that is on the CPU only for lack of NNPA is not saved as `cpu`. That would pin it, and so keep it
    /// out of the NVDLA sidecar, or off NNPA when the config is later used with `--maccel=NNPA`.
    fn saved_rewrite(&self, node: &Placed) -> Rewrite {
        let (device, quantize) = match node.reason {
            Reason::NoAccelerator => (node.request.device, node.request.quantize),
            Reason::Refused(_) if self.settings.has_sidecar => (None, node.saved_quantize()),
            _ => (Some(node.device.into()), node.saved_quantize()),
        };
        Rewrite { device: device.or(Some(config::Device::Auto)), quantize }
    }

    /// `config` must be the one that was placed with.
    pub fn matches<'a>(&'a self, config: &'a Config) -> Matches<'a> {
        Matches::new(config, &self.views, &self.matched)
    }
}
