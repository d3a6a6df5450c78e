//! Everything that `explain` knows. The JSON, the text and the page all show this one value.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use index_vec::{IndexVec, define_index_type};
use itertools::Itertools;
use serde::Serialize;

use super::arithmetic;
use super::comparison::Comparison;
use super::dataflow::Dataflow;
use super::handler_calls::{HandlerCall, HandlerCalls};
use super::totals::{Estimates, Tally, Totals};
use crate::config::{Config, NodeFilter, RuleId};
use crate::driver::{Job, LoneConversions};
use crate::error::{Error, Result, invalid};
use crate::ffi::{Op, Value};
use crate::ir::Function;
use crate::nnpa::Choice;
use crate::nvdla::{ChainId, Sidecar};
use crate::ops::standard_name;
use crate::passes::partition::{call_order, partition};
use crate::passes::placement::{
    ASSUMED_DIM, CostGraph, Device, InputSizes, Measurements, NodeId, Placed, Placement, Side, Sides, Sizes,
};
use crate::samples;

define_index_type! {
    /// The position of a partition in the order that they run.
    pub(crate) struct PartitionId = usize;
    DISPLAY_FORMAT = "{}";
}

#[derive(Serialize)]
pub(crate) struct Explanation {
    pub model: String,
    pub config: Option<String>,
    /// `None` without `--maccel=NNPA`.
    pub nnpa: Option<NnpaTarget>,
    /// The accelerators that are on, besides NNPA.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub devices: Vec<OtherTarget>,
    /// The sizes at which operations, bytes and times are counted.
    pub sizes: InputSizes,
    /// What a dynamic dim counts as, if the model has any whose size nothing gives.
    pub assumed_dim: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Measurements>,
    pub totals: Totals,
    /// `None` until they are counted, without NNPA, and if the model cannot be compiled.
    pub stand_alone_conversions: Option<LoneConversions>,
    pub estimates: Option<Estimates>,
    pub op_types: Vec<OpType>,
    pub rules: Vec<Rule>,
    /// In the order that they run.
    pub partitions: IndexVec<PartitionId, Partition>,
    /// Nodes that were folded into constants, or unused.
    pub removed: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Comparison>,
    /// In graph order. Once the page is written, a filter or a comparison leaves only some.
    pub nodes: Vec<ExplainedNode>,
    /// Only for the page. It gives nodes by position, and so needs all of `nodes`.
    #[serde(skip)]
    pub dataflow: Dataflow,
}

#[derive(Serialize)]
pub(crate) struct OtherTarget {
    pub name: Device,
    pub description: String,
}

#[derive(Serialize)]
pub(crate) struct NnpaTarget {
    pub level: String,
    pub emulated: bool,
    pub heuristic: &'static str,
}

#[derive(Serialize)]
pub(crate) struct OpType {
    pub op: String,
    pub cpu: usize,
    pub nnpa: usize,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub devices: BTreeMap<Device, usize>,
    pub quantized: usize,
    pub operations: u64,
}

#[derive(Serialize)]
pub(crate) struct Rule {
    pub line: usize,
    pub summary: String,
    /// Its `_comment`.
    pub comment: Option<String>,
    /// How many nodes it took.
    pub matches: usize,
}

#[derive(Serialize)]
pub(crate) struct Partition {
    pub name: String,
    pub device: Device,
    #[serde(flatten)]
    pub tally: Tally,
    /// The partitions whose results it reads.
    pub reads: BTreeSet<PartitionId>,
    /// Only for a device that takes handlers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handler: Option<HandlerCall>,
}

#[derive(Serialize)]
pub(crate) struct ExplainedNode {
    pub name: String,
    pub op: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The limit of NNPA that keeps it on the CPU.
    pub limit: Option<String>,
    pub remedy: Option<String>,
    pub partition: Option<PartitionId>,
    pub operations: u64,
    /// Leaves out the time to convert tensors between the devices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_seconds: Option<DeviceTimes>,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// Why it cannot be compiled at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nvdla: Option<NvdlaVerdict>,
    /// Its outcome under the config of `--against`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Outcome>,
}

/// Where a node runs under one config, and why.
#[derive(Clone, Serialize)]
pub(crate) struct Outcome {
    pub device: Device,
    pub quantized: bool,
    pub rule: Option<RuleId>,
    pub reason: String,
}

#[derive(Serialize)]
pub(crate) struct DeviceTimes {
    pub cpu: f64,
    /// `None` if NNPA does not take the node.
    pub nnpa: Option<f64>,
    /// Those of the two that come from a profile.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub measured: Vec<Device>,
}

#[derive(Serialize)]
pub(crate) struct NvdlaVerdict {
    pub chain: Option<ChainId>,
    pub reason: String,
}

impl Outcome {
    fn new(node: &Placed) -> Self {
        Self {
            device: node.device,
            quantized: node.is_quantized(),
            rule: node.rule,
            reason: node.explanation(),
        }
    }

    /// As in `cpu` or `nnpa int8`.
    pub(super) fn place(&self) -> String {
        format!("{}{}", self.device, if self.quantized { " int8" } else { "" })
    }
}

impl DeviceTimes {
    fn new(node: &Placed, id: NodeId, graph: &CostGraph, sides: &Sides) -> Self {
        let vertex = &graph.vertices[id];
        let on_nnpa = if vertex.is_int8 { Choice::Int8 } else { Choice::DlFloat16 };
        let ways = [(Device::Cpu, Choice::Cpu), (Device::Nnpa, on_nnpa)].into_iter();
        Self {
            cpu: vertex.times.cpu,
            nnpa: node.suits_nnpa.then(|| graph.node_time(id, Side::Nnpa, sides)),
            measured: ways
                .filter(|(_, way)| vertex.measured.contains(way))
                .map(|(device, _)| device)
                .collect(),
        }
    }
}

impl Explanation {
    /// Places and partitions the model as compiling would. Any `samples` give the sizes of the figures.
    pub fn new(job: &Job, samples: &[PathBuf]) -> Result<Self> {
        job.with_module(|_, module| module.with_op(|module| Self::of_module(job, module, samples)))
    }

    /// This lowers the model, so it is only for a report that shows the count.
    pub fn count_conversions(&mut self, job: &Job) {
        self.stand_alone_conversions = self.nnpa.as_ref().and_then(|_| job.lone_conversions().ok());
    }

    fn of_module(job: &Job, module: Op, samples: &[PathBuf]) -> Result<Self> {
        let samples = match samples {
            [] => Vec::new(),
            paths => samples::read(paths, &samples::input_names(Function::entry(module)?))?,
        };
        let simplified = job.simplify(module)?;
        let placement = job.place(module, &simplified)?;
        let sidecar = job.plan_sidecar(module, &placement)?;
        let sizes = placement.sizes().of_samples(&samples)?;
        let graph = placement.graph(&sizes);
        let mut nodes = describe_nodes(&placement, &graph, &sizes, &simplified.unsupported, sidecar.as_ref());
        let assumes_dims =
            placement.transferred().flat_map(|(_, tensor)| &tensor.shape).any(|dim| sizes.assumes(dim));
        let totals = Totals::new(&nodes, &placement, &graph, &sizes);
        let estimates = placement.settings.level.map(|_| Estimates::new(&placement, &graph));
        let dataflow = Dataflow::new(&placement, &graph, &sizes);
        placement.mark(module)?;
        job.step("partitioning", || partition(module))?;
        let partitions = describe_partitions(module, &placement, &graph, &mut nodes)?;
        let nnpa = placement.settings.level.map(|level| NnpaTarget {
            level: level.to_string(),
            emulated: job.target.is_emulated,
            heuristic: placement.settings.heuristic.name(),
        });
        let others =
            placement.settings.accelerators().into_iter().filter(|other| other.device().takes_handlers());
        Ok(Self {
            devices: others
                .map(|other| OtherTarget { name: other.device(), description: other.description() })
                .collect(),
            model: job.model.display().to_string(),
            config: job.options.config_file.as_ref().map(|path| path.display().to_string()),
            estimates,
            profile: nnpa.as_ref().and_then(|_| Measurements::new(&placement, &graph)),
            nnpa,
            sizes: sizes.of_inputs(),
            assumed_dim: assumes_dims.then_some(ASSUMED_DIM),
            totals,
            stand_alone_conversions: None,
            op_types: describe_op_types(&nodes),
            rules: describe_rules(&job.config, &placement),
            partitions,
            warnings: placement.warnings(&job.config, &simplified.removed),
            removed: simplified.removed,
            against: None,
            nodes,
            dataflow,
        })
    }

    /// The positions of the nodes whose name or op type matches. It is an error if there are none.
    pub fn select(&self, filter: &NodeFilter) -> Result<Vec<usize>> {
        let standard_ops: Vec<_> =
            self.nodes.iter().map(|node| format!("onnx.{}", standard_name(&node.op))).collect();
        let texts =
            self.nodes.iter().zip(&standard_ops).map(|(node, standard)| [&*node.name, &node.op, standard]);
        let selected = filter.select(texts).map_err(|message| invalid!("{message}"))?;
        match selected.is_empty() {
            true => Err(invalid!(
                "{:?} matches no node; it must match a whole name, or a whole op type such as onnx.MatMul",
                filter.source()
            )),
            false => Ok(selected),
        }
    }
}

fn describe_nodes(
    placement: &Placement,
    graph: &CostGraph,
    sizes: &Sizes,
    unsupported: &[(Op, Error)],
    sidecar: Option<&Sidecar>,
) -> Vec<ExplainedNode> {
    let unsupported: HashMap<Op, &Error> = unsupported.iter().map(|(op, error)| (*op, error)).collect();
    let types = |values: Vec<Value>| values.into_iter().map(|value| value.ty().to_string()).collect();
    let sides = placement.sides();
    let nodes = placement.nodes.iter().zip(graph.vertices.indices()).map(|(node, id)| {
        let verdict = sidecar.and_then(|sidecar| sidecar.verdict(node.op));
        ExplainedNode {
            name: node.name(),
            op: node.op.name().to_owned(),
            outcome: Outcome::new(node),
            limit: node.refusal().map(|refusal| refusal.limit.clone()),
            remedy: node.refusal().and_then(|refusal| refusal.remedy.clone()),
            partition: None,
            operations: arithmetic::operations(node.op, &placement.shapes, sizes),
            estimated_seconds: placement.settings.level.map(|_| DeviceTimes::new(node, id, graph, &sides)),
            inputs: types(node.op.operands()),
            outputs: types(node.op.results()),
            unsupported: unsupported.get(&node.op).map(ToString::to_string),
            nvdla: verdict
                .map(|verdict| NvdlaVerdict { chain: verdict.chain, reason: verdict.reason.clone() }),
            against: None,
        }
    });
    nodes.collect()
}

/// Also tells each node its partition.
fn describe_partitions(
    module: Op,
    placement: &Placement,
    graph: &CostGraph,
    nodes: &mut [ExplainedNode],
) -> Result<IndexVec<PartitionId, Partition>> {
    let (mut partitions, mut index_of) = (IndexVec::new(), HashMap::new());
    let handlers = HandlerCalls::new(module, &placement.shapes);
    for (function, device) in call_order(module)? {
        index_of.insert(function.op, partitions.next_idx());
        partitions.push(Partition {
            name: function.name(),
            device,
            tally: Tally::default(),
            reads: BTreeSet::new(),
            handler: handlers.describe(function, device),
        });
    }
    for (node, placed) in nodes.iter_mut().zip(&placement.nodes) {
        node.partition = placed.op.ancestors().find_map(|op| index_of.get(&op).copied());
        node.partition.iter().for_each(|&index| partitions[index].tally.add(node));
    }
    for transfer in &graph.transfers {
        let Some(source) = transfer.producer.and_then(|producer| nodes[producer.index()].partition) else {
            continue;
        };
        for reader in transfer.users.iter().filter_map(|&user| nodes[user.index()].partition) {
            partitions[reader].reads.extend((reader != source).then_some(source));
        }
    }
    Ok(partitions)
}

/// Those with the most arithmetic come first.
fn describe_op_types(nodes: &[ExplainedNode]) -> Vec<OpType> {
    let groups = nodes.iter().into_group_map_by(|node| &node.op).into_iter();
    let op_types = groups.map(|(op, nodes)| OpType {
        op: op.clone(),
        cpu: nodes.iter().filter(|node| node.outcome.device == Device::Cpu).count(),
        nnpa: nodes.iter().filter(|node| node.outcome.device == Device::Nnpa).count(),
        devices: (nodes.iter().map(|node| node.outcome.device).filter(|device| device.takes_handlers()))
            .counts()
            .into_iter()
            .collect(),
        quantized: nodes.iter().filter(|node| node.outcome.quantized).count(),
        operations: nodes.iter().map(|node| node.operations).fold(0, u64::saturating_add),
    });
    let weight = |op_type: &OpType| {
        (op_type.operations, op_type.cpu + op_type.nnpa + op_type.devices.values().sum::<usize>())
    };
    op_types.sorted_by(|a, b| weight(b).cmp(&weight(a)).then_with(|| a.op.cmp(&b.op))).collect()
}

fn describe_rules(config: &Config, placement: &Placement) -> Vec<Rule> {
    let counts = placement.matches(config).counts().into_iter_enumerated();
    let describe = |(rule, matches)| Rule {
        line: config.rule_line(rule),
        summary: config.rule_summary(rule),
        comment: config.rule_comment(rule).map(str::to_owned),
        matches,
    };
    counts.map(describe).collect()
}
