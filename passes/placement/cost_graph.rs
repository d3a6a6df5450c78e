//! The model as heuristics see it: the estimated time of each node and of each conversion.

use std::collections::HashMap;

use index_vec::{IndexSlice, IndexVec, define_index_type};
use itertools::Itertools;

use super::{Placed, Reason};
use crate::ffi::{Op, Value};
use crate::nnpa::{self, Level, Times};
use crate::ops::{Shapes, Tensor, is_node, standard_name};

/// Ops that move no data.
const FREE: [&str; 7] = ["Flatten", "Identity", "Reshape", "Shape", "Size", "Squeeze", "Unsqueeze"];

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

pub(crate) struct Vertex {
    pub times: Times,
    /// `None` if the heuristic is to choose.
    pub fixed: Option<Side>,
    /// True for Reshape and Transpose. onnx-mlir's heuristics count no conversion to or from these.
    pub is_neutral: bool,
    /// True if NNPA runs it only as part of a user, as it does a Transpose before a MatMul.
    pub needs_user: bool,
}

/// A tensor that is not constant, and so may have to be converted between devices. It is converted once,
/// however many users it has on the other device.
#[derive(Default)]
pub(crate) struct Transfer {
    /// `None` for an input of the graph or of a region, which comes from the CPU.
    pub producer: Option<NodeId>,
    /// The nodes that read its data. Shape and Size do not.
    pub users: Vec<NodeId>,
    /// An output of the graph or of a region, which goes to the CPU.
    pub is_output: bool,
    /// The time to convert it to NNPA's layout.
    pub stick: f64,
    /// The time to convert it back.
    pub unstick: f64,
}

impl Vertex {
    fn new(placed: &Placed, shapes: &Shapes, level: Level) -> Self {
        let name = standard_name(placed.op.name());
        let node = shapes.node(placed.op).ok().filter(|_| !FREE.contains(&name));
        let times = node.map_or(Times { cpu: 0.0, nnpa: 0.0 }, |node| nnpa::node_times(&node, level));
        Self {
            times: if placed.is_absorbed() { Times { nnpa: 0.0, ..times } } else { times },
            fixed: (!matches!(placed.reason, Reason::Heuristic(_))).then_some(placed.side()),
            is_neutral: matches!(name, "Reshape" | "Transpose"),
            needs_user: nnpa::check_users(placed.op, |_| false).is_err(),
        }
    }

    pub fn time(&self, device: Side) -> f64 {
        match device {
            Side::Cpu => self.times.cpu,
            Side::Nnpa => self.times.nnpa,
        }
    }
}

impl Transfer {
    /// The device that the tensor must be converted for, if any.
    pub fn destination(&self, devices: &SideSlice) -> Option<Side> {
        let source = self.producer.map_or(Side::Cpu, |producer| devices[producer]);
        let users = self.users.iter().map(|&user| devices[user]);
        users.chain(self.is_output.then_some(Side::Cpu)).find(|&device| device != source)
    }

    pub fn time(&self, devices: &SideSlice) -> f64 {
        match self.destination(devices) {
            Some(Side::Nnpa) => self.stick,
            Some(Side::Cpu) => self.unstick,
            None => 0.0,
        }
    }
}

impl CostGraph {
    pub(super) fn new(nodes: &[Placed], shapes: &Shapes, level: Level) -> Self {
        let index_of: HashMap<Op, NodeId> =
            nodes.iter().map(|node| node.op).zip((0..).map(NodeId::new)).collect();
        let transfer = |(value, tensor): (Value, &Tensor)| {
            let mut users = value.users();
            users.retain(|user| !matches!(standard_name(user.name()), "Shape" | "Size"));
            Transfer {
                producer: value.producer().and_then(|op| index_of.get(&op).copied()),
                users: users.iter().filter_map(|op| index_of.get(op).copied()).sorted().dedup().collect(),
                is_output: users.iter().any(|&op| !is_node(op)),
                stick: nnpa::stick_time(tensor, level),
                unstick: nnpa::unstick_time(tensor, level),
            }
        };
        Self {
            vertices: nodes.iter().map(|node| Vertex::new(node, shapes, level)).collect(),
            transfers: Self::transferred(nodes, shapes).map(transfer).collect(),
        }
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
        self.transfers.iter().fold(0.0, |sum, transfer| sum + transfer.time(devices))
    }

    pub fn time(&self, devices: &SideSlice) -> f64 {
        self.compute_time(devices) + self.conversion_time(devices)
    }
}
