//! Decides which device runs each node, and records why.
//!
//! A *request* is the `device` or `quantize` that the first matching rule sets, or else the attribute that the
//! node came with. Every node starts on the CPU. Each of the [`accelerators`] in turn then claims nodes that
//! request it or request nothing: the user's own devices, then NVDLA, then NNPA. A node whose requested
//! accelerator refuses it stays on the CPU. That is a *fallback*, and gets a remark.
//!
//! For example, under one rule that sends `onnx.*` to NNPA, a MatMul goes there, and a Cos falls back.
//!
//! Attributes, the saved config, `explain` and the generated code all read the resulting [`Placement`].

mod accelerators;
mod cost_graph;
mod crossings;
mod decision;
mod device;
mod estimator;
mod fitted;
mod flow_network;
mod fusion;
mod groups;
mod heuristic;
mod marks;
mod min_cut;
mod onnx_mlir;
pub(crate) mod passes;
mod profile;
mod quantize;
mod rounds;
mod saved;
mod sizes;
mod spelled_norm;
#[cfg(test)]
mod tests;
mod warnings;

pub(crate) use accelerators::{
    DEVICES, Nvdla, declare_devices, recorded_devices, sidecar_exclusion, with_handlers,
};
use accelerators::{Model, record_devices};
#[cfg(test)]
pub(crate) use cost_graph::Vertex;
pub(crate) use cost_graph::{CostGraph, NodeId, Side, Sides};
pub(crate) use decision::{Placed, Reason};
pub(crate) use device::Device;
use estimator::Estimator;
pub(crate) use estimator::{Measurements, Workload};
use fitted::Fits;
pub(crate) use heuristic::Heuristic;
use itertools::Itertools;
pub(crate) use marks::{DEVICE, QUANTIZE, declared_device, marked_device};
pub(crate) use profile::Profile;
use quantize::Quantization;
pub(crate) use saved::SavedRules;
pub(crate) use sizes::{ASSUMED_DIM, InputSizes, ShapeFlags, SizeSource, Sizes};

use crate::config::{self, Config, DeviceName, Matches, Rewrite};
use crate::error::Result;
use crate::ffi::{Op, Value};
use crate::nnpa::{Level, Scales};
use crate::nvdla::Hardware;
use crate::ops::{Shapes, Tensor};

/// The flags that bear on placement.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlacementSettings {
    /// `None` without `--maccel=NNPA`.
    pub level: Option<Level>,
    /// `None` without `--maccel=NVDLA`.
    pub nvdla: Option<Hardware>,
    /// `--devices`.
    pub devices: Vec<DeviceName>,
    pub heuristic: Heuristic,
    /// `--nnpa-quant-dynamic`.
    pub quantize_by_default: bool,
    /// `--nnpa-quant-op-types`; empty if it is not given.
    pub quantized_op_types: Vec<String>,
    /// `--nnpa-quant-scales`, if a flag chooses them.
    pub scales: Option<Scales>,
    /// Whether an NVDLA sidecar is written. A `cpu` pin then also keeps a node out of the sidecar.
    pub has_sidecar: bool,
    pub workload: Workload,
}

pub(crate) struct Placement {
    pub settings: PlacementSettings,
    /// In graph order, each before the nodes in its regions.
    pub nodes: Vec<Placed>,
    pub shapes: Shapes,
    estimator: Estimator,
    /// Each node's op type, name and tensor types, which is all that rules match on.
    pub views: Vec<config::NodeView>,
    matched: config::Outcome,
}

/// What placement needs of a module, whatever the rules are.
struct Survey {
    module: Op,
    ops: Vec<Op>,
    views: Vec<config::NodeView>,
    shapes: Shapes,
}

impl Survey {
    fn of(module: Op) -> Result<Self> {
        let (ops, views) = marks::nodes_in(module);
        Ok(Self { module, ops, views, shapes: Shapes::infer(module)? })
    }
}

/// Decides, without changing the module.
pub(crate) fn place(module: Op, config: &Config, settings: &PlacementSettings) -> Result<Placement> {
    decide(Survey::of(module)?, config, settings)
}

fn decide(survey: Survey, config: &Config, settings: &PlacementSettings) -> Result<Placement> {
    let Survey { module, ops, views, shapes } = survey;
    let matches = onnx_mlir::match_nodes(config, &ops, &views)?;
    let devices = [&recorded_devices(module)?, &settings.devices, config.devices()].concat();
    let settings = PlacementSettings { devices: devices.into_iter().unique().collect(), ..settings.clone() };
    let estimator = Estimator::new(module, &views, &shapes, &settings.workload)?;
    let (model, accelerators) = (Model::new(module, &shapes, &estimator), settings.accelerators());

    let mut nodes = Vec::with_capacity(ops.len());
    for (index, &op) in ops.iter().enumerate() {
        declared_device(op, &settings.devices)?;
        let (marked, ruled) = (marks::read(op)?, matches.rewrite(index));
        let device =
            ruled.device.or(marked.device).or_else(|| marks::inherited_device(op, &settings.devices));
        let request = Rewrite { device, quantize: ruled.quantize.or(marked.quantize) };
        let is_pinned = device == Some(config::Device::Cpu) && !accelerators.is_empty();
        nodes.push(Placed {
            op,
            rule: matches.rule(index),
            device: Device::Cpu,
            reason: if is_pinned { Reason::Requested } else { Reason::NoAccelerator },
            suits_nnpa: false,
            leader: None,
            hazard: None,
            left_out_of_chains: None,
            ruled,
            request,
            quantization: Quantization::decide(model.node(op).as_ref(), request, &settings),
        });
    }
    accelerators.iter().try_for_each(|accelerator| accelerator.claim(&model, &mut nodes))?;
    let matched = matches.into_outcome();
    Ok(Placement { settings, nodes, shapes, estimator, views, matched })
}

impl Placement {
    /// Sets the `device` and `quantize` attributes and records the target, which the later passes follow.
    pub fn mark(&self, module: Op) -> Result<()> {
        for node in &self.nodes {
            marks::write(node.op, Rewrite { device: node.device_mark(), quantize: node.quantize_mark() });
        }
        self.record_target(module)
    }

    fn record_target(&self, module: Op) -> Result<()> {
        record_devices(module, &self.settings.devices)?;
        Nvdla::record(self.settings.nvdla, module);
        self.settings.level.iter().try_for_each(|level| level.record(module))
    }

    pub fn sides(&self) -> Sides {
        self.nodes.iter().map(Placed::side).collect()
    }

    /// The sizes at which the heuristic chose.
    pub fn sizes(&self) -> &Sizes {
        &self.estimator.sizes
    }

    /// The costs of nodes and conversions. Call it before partitioning, which rewires the nodes.
    pub fn graph(&self, sizes: &Sizes) -> CostGraph {
        let (level, scales) =
            (self.settings.level.unwrap_or(Level::Z17), self.settings.scales.unwrap_or_default());
        self.estimator.graph(Fits { nodes: &self.nodes, shapes: &self.shapes, level, scales }, sizes)
    }

    /// The tensor of each of the graph's transfers.
    pub fn transferred(&self) -> impl Iterator<Item = (Value, &Tensor)> {
        fitted::transferred(&self.nodes, &self.shapes)
    }

    /// `config` must be the one that was placed with.
    pub fn matches<'a>(&'a self, config: &'a Config) -> Matches<'a> {
        Matches::new(config, &self.views, &self.matched)
    }
}
