//! The model as heuristics see it: the estimated time of each node and of each conversion.

use std::collections::{HashMap, HashSet};

use index_vec::{IndexSlice, IndexVec, define_index_type};
use itertools::Itertools;

use super::{Placed, Quantization};
use crate::ffi::{Op, Value};
use crate::nnpa::{self, ConversionTimes, Level, Scales, Times};
use crate::ops::{Shapes, Tensor, is_node, standard_name};

/// Ops that move no data.
const FREE: [&str; 7] = ["Flatten", "Identity", "Reshape", "Shape", "Size", "Squeeze", "Unsqueeze"];
/// Ops that take the CPU a step or two for each element. So does a Div by a constant.
const LIGHT: [&str; 11] =
    ["Add", "BatchNormalization", "LeakyRelu", "Max", "Min", "Mul", "Neg", "Pow", "Relu", "Sub", "Sum"];
/// Ops whose kernels on the CPU neither read nor write sticks.
const CONTRACTIONS: [&str; 8] = ["Conv", "ConvTranspose", "Einsum", "GRU", "Gemm", "LSTM", "MatMul", "RNN"];

define_index_type! {
    /// The position of a node in `Placement::nodes`, and of its vertex in the cost graph.
    pub(crate) struct NodeId = usize;
}

define_index_type! {
    /// The position of a tensor in `CostGraph::transfers`.
    pub(crate) struct TransferId = usize;
}

/// Whether a node works on sticks. Other accelerators take plain tensors, and nothing is known of their speed, so
/// their nodes count as the CPU's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Cpu,
    Nnpa,
}

/// A side for each node.
pub(crate) type Sides = IndexVec<NodeId, Side>;
type SideSlice = IndexSlice<NodeId, [Side]>;

/// Times are in seconds. A node in a loop's body is counted once.
pub(crate) struct CostGraph {
    pub vertices: IndexVec<NodeId, Vertex>,
    pub transfers: IndexVec<TransferId, Transfer>,
}

#[derive(Clone, Default)]
pub(crate) struct Vertex {
    /// With those of its followers.
    pub times: Times,
    /// Its time on NNPA in DLFloat16, and in int8, whichever of them `times` has.
    pub by_precision: [f64; 2],
    /// `None` if the heuristic is to choose.
    pub fixed: Option<Side>,
    /// The node that stands for it in the graph, and whose side it takes.
    pub leader: Option<NodeId>,
    /// True for Reshape and Transpose. onnx-mlir's heuristics count no conversion to or from these.
    pub is_neutral: bool,
    /// True if NNPA runs it only as part of a user, as it does a Transpose before a MatMul.
    pub needs_user: bool,
    /// True if it costs the CPU no more than a conversion would, and it touches no input or output of the graph.
    pub is_light: bool,
    /// True for an int8 product that the CPU scales. Its time includes all that it converts.
    pub takes_plain: bool,
}

/// A tensor that is not constant, and so may have to be converted between devices. It is converted once,
/// however many users it has on the other device.
#[derive(Clone, Default)]
pub(crate) struct Transfer {
    /// `None` for an input of the graph or of a region, which comes from the CPU.
    pub producer: Option<NodeId>,
    /// The nodes that read its data. Shape and Size do not.
    pub users: Vec<NodeId>,
    /// True for an output of the graph or of a region, and if the CPU is to broadcast it or find its range.
    pub is_needed_plain: bool,
    /// The time to convert it to NNPA's layout. It is less if the CPU's kernel can do that as it stores.
    pub stick: f64,
    /// The time to convert it back, likewise.
    pub unstick: f64,
    pub alone: ConversionTimes,
}

impl Vertex {
    fn new(placed: &Placed, shapes: &Shapes, level: Level, scales: Scales) -> Self {
        let (op, name) = (placed.op, standard_name(placed.op.name()));
        let node = shapes.node(op).ok().filter(|_| !FREE.contains(&name) && !nnpa::is_identity(op));
        let mut times = node.as_ref().map(|node| nnpa::node_times(node, level)).unwrap_or_default();
        if placed.is_absorbed() {
            times.nnpa = 0.0;
        }
        let is_on_codes = placed.quantization == Quantization::InModel;
        let int8_scales = if is_on_codes { Scales::Vector } else { scales };
        let in_int8 = node.as_ref().and_then(|node| nnpa::int8_time(node, level, int8_scales));
        let by_precision = [times.nnpa, in_int8.unwrap_or(times.nnpa)];
        let is_int8 = placed.quantization.is_int8() && in_int8.is_some();
        let is_constant = |value| shapes.tensor(value).is_some_and(Tensor::is_constant);
        let is_cheap =
            LIGHT.contains(&name) || name == "Div" && op.operands().into_iter().skip(1).all(is_constant);
        let is_between_nodes = op.operands().into_iter().all(|operand| operand.producer().is_some())
            && op.results().into_iter().flat_map(Value::users).all(is_node);
        Self {
            times: Times { nnpa: by_precision[usize::from(is_int8)], ..times },
            by_precision,
            fixed: (!placed.is_left_to_heuristic()).then_some(placed.side()),
            leader: placed.leader,
            is_neutral: matches!(name, "Reshape" | "Transpose"),
            needs_user: nnpa::check_users(op, |_| false).is_err(),
            is_light: is_cheap && is_between_nodes,
            takes_plain: is_int8 && int8_scales == Scales::Vector,
        }
    }

    pub fn time(&self, device: Side) -> f64 {
        match device {
            Side::Cpu => self.times.cpu,
            Side::Nnpa => self.times.nnpa,
        }
    }
}

/// The operands that the CPU reads even if the node is on NNPA, to find their range or to broadcast them.
fn plain_operands(placed: &Placed, shapes: &Shapes) -> Vec<Value> {
    if !placed.suits_nnpa {
        return Vec::new();
    }
    let operands = placed.op.operands();
    if placed.quantization.is_dynamic() {
        return operands;
    }
    let mask = shapes.node(placed.op).ok().and_then(|node| nnpa::mask_position(&node));
    Vec::from_iter(mask.map(|position| operands[position]))
}

impl CostGraph {
    pub(super) fn new(nodes: &[Placed], shapes: &Shapes, level: Level, scales: Scales) -> Self {
        let index_of: HashMap<Op, NodeId> = nodes
            .iter()
            .zip(0..)
            .map(|(node, id)| (node.op, node.leader.unwrap_or(NodeId::new(id))))
            .collect();
        let read_plain: HashSet<Value> = nodes.iter().flat_map(|node| plain_operands(node, shapes)).collect();
        let is_fusible = |op: &Op| is_node(*op) && !CONTRACTIONS.contains(&standard_name(op.name()));
        let transfer = |(value, tensor): (Value, &Tensor)| {
            let mut users = value.users();
            users.retain(|user| !matches!(standard_name(user.name()), "Shape" | "Size"));
            let (alone, producer) = (nnpa::conversion_times(tensor, level), value.producer());
            let fused = alone.when_fused();
            let source = producer.and_then(|op| index_of.get(&op).copied());
            let readers = users.iter().filter_map(|op| index_of.get(op).copied());
            Transfer {
                producer: source,
                users: readers.filter(|&user| Some(user) != source).sorted().dedup().collect(),
                is_needed_plain: read_plain.contains(&value) || users.iter().any(|&op| !is_node(op)),
                stick: if producer.as_ref().is_some_and(is_fusible) { fused.stick } else { alone.stick },
                unstick: if users.iter().all(is_fusible) { fused.unstick } else { alone.unstick },
                alone,
            }
        };
        let mut vertices: IndexVec<NodeId, _> =
            nodes.iter().map(|node| Vertex::new(node, shapes, level, scales)).collect();
        for follower in vertices.indices() {
            let Some(leader) = vertices[follower].leader else { continue };
            vertices[leader].times.cpu += std::mem::take(&mut vertices[follower].times).cpu;
            vertices[follower].by_precision = [0.0; 2];
            let op = nodes[follower.index()].op;
            let is_of_gelu = !nnpa::is_identity(op) && standard_name(op.name()) != "BatchNormalization";
            if let Some(result) = shapes.tensor(op.results()[0]).filter(|_| is_of_gelu) {
                let call = nnpa::gelu_time(result, level);
                (vertices[leader].times.nnpa, vertices[leader].by_precision) = (call, [call; 2]);
            }
        }
        Self { vertices, transfers: Self::transferred(nodes, shapes).map(transfer).collect() }
    }

    /// The device that a tensor must be converted for, if any.
    pub fn destination(&self, transfer: &Transfer, devices: &SideSlice) -> Option<Side> {
        let form = |node: NodeId| if self.vertices[node].takes_plain { Side::Cpu } else { devices[node] };
        let source = transfer.producer.map_or(Side::Cpu, form);
        let users = transfer.users.iter().copied().map(form);
        users.chain(transfer.is_needed_plain.then_some(Side::Cpu)).find(|&device| device != source)
    }

    /// The tensor of each transfer, in order. The graph does not keep them, so that it can outlive the IR.
    pub fn transferred<'a>(
        nodes: &'a [Placed],
        shapes: &'a Shapes,
    ) -> impl Iterator<Item = (Value, &'a Tensor)> {
        let values = nodes.iter().flat_map(|node| node.op.operands().into_iter().chain(node.op.results()));
        let tensors = values.unique().filter_map(|value| Some((value, shapes.tensor(value)?)));
        tensors.filter(|(_, tensor)| !tensor.is_constant())
    }

    pub fn compute_time(&self, devices: &SideSlice) -> f64 {
        self.vertices.iter().zip(devices).fold(0.0, |sum, (vertex, &device)| sum + vertex.time(device))
    }

    pub fn conversion_time(&self, devices: &SideSlice) -> f64 {
        self.transfers.iter().fold(0.0, |sum, transfer| match self.destination(transfer, devices) {
            Some(Side::Nnpa) => sum + transfer.stick,
            Some(Side::Cpu) => sum + transfer.unstick,
            None => sum,
        })
    }

    pub fn time(&self, devices: &SideSlice) -> f64 {
        self.compute_time(devices) + self.conversion_time(devices)
    }
}
