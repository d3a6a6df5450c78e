//! The model as heuristics see it: the estimated time of each node and of each conversion.

use index_vec::{IndexSlice, IndexVec, define_index_type};

use crate::nnpa::{Choice, ConversionTimes, Times};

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
#[derive(Clone)]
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
    /// The ways to run it whose times come from a profile.
    pub measured: Vec<Choice>,
    /// `None` if the heuristic is to choose.
    pub fixed: Option<Side>,
    /// The node whose side it takes.
    pub leader: Option<NodeId>,
    /// The node whose call does its work too if both are on NNPA, as a product adds its bias.
    pub absorber: Option<NodeId>,
    /// True for Reshape and Transpose. onnx-mlir's heuristics count no conversion to or from these.
    pub is_neutral: bool,
    /// True if NNPA runs it only as part of a user, as it does a Transpose before a MatMul.
    pub needs_user: bool,
    /// True if it costs the CPU no more than a conversion would, and it touches no input or output of the graph.
    pub is_light: bool,
    /// `None` unless it is a product of floats, which can be quantized.
    pub int8: Option<Int8Form>,
    pub is_int8: bool,
}

/// What the CPU does for a product in int8.
#[derive(Clone, Copy, Default)]
pub(crate) struct Int8Form {
    /// It reads the operands, to find their range.
    pub finds_ranges: bool,
    /// It scales the operands and the result. The product's time includes all that it converts.
    pub scales: bool,
}

/// A tensor that is not constant, and so may have to be converted between devices. It is converted once,
/// however many users it has on the other device.
#[derive(Clone, Default)]
pub(crate) struct Transfer {
    /// `None` for an input of the graph or of a region, which comes from the CPU.
    pub producer: Option<NodeId>,
    /// The nodes that read its data. Shape and Size do not.
    pub users: Vec<NodeId>,
    /// True for an output of the graph or of a region, and if the CPU is to broadcast it.
    pub is_needed_plain: bool,
    /// The time to convert it to NNPA's layout. It is less if the CPU's kernel can do that as it stores.
    pub stick: f64,
    /// The time to convert it back, likewise.
    pub unstick: f64,
    pub alone: ConversionTimes,
}

impl Vertex {
    pub fn quantize(&mut self, is_int8: bool) {
        self.is_int8 = is_int8 && self.int8.is_some();
        self.times.nnpa = self.by_precision[usize::from(self.is_int8)];
    }

    pub fn seconds(&self, choice: Choice) -> f64 {
        match choice {
            Choice::Cpu => self.times.cpu,
            Choice::DlFloat16 => self.by_precision[0],
            Choice::Int8 => self.by_precision[1],
        }
    }

    pub(super) fn set_measured(&mut self, choice: Choice, seconds: f64) {
        match choice {
            Choice::Cpu => self.times.cpu = seconds,
            Choice::DlFloat16 => self.by_precision[0] = seconds,
            Choice::Int8 => self.by_precision[1] = seconds,
        }
        self.measured.push(choice);
        self.quantize(self.is_int8);
    }

    /// Whether it takes and gives plain tensors even on NNPA.
    pub fn takes_plain(&self) -> bool {
        self.is_int8 && self.int8.is_some_and(|form| form.scales)
    }
}

impl CostGraph {
    /// Whether the CPU reads the tensor wherever its users run.
    pub(super) fn is_needed_plain(&self, transfer: &Transfer) -> bool {
        let finds_range = |user: &Vertex| user.is_int8 && user.int8.is_some_and(|form| form.finds_ranges);
        transfer.is_needed_plain || transfer.users.iter().any(|&user| finds_range(&self.vertices[user]))
    }

    /// Whether the CPU does the node's work on either side, as it adds the bias of a product that it scales.
    pub fn is_absorbed_by_cpu(&self, node: NodeId, devices: &SideSlice) -> bool {
        let is_scaled =
            |absorber: NodeId| devices[absorber] == Side::Nnpa && self.vertices[absorber].takes_plain();
        self.vertices[node].absorber.is_some_and(is_scaled)
    }

    /// The device that a tensor must be converted for, if any.
    pub fn destination(&self, transfer: &Transfer, devices: &SideSlice) -> Option<Side> {
        let is_plain =
            |node: NodeId| self.vertices[node].takes_plain() || self.is_absorbed_by_cpu(node, devices);
        let form = |node: NodeId| if is_plain(node) { Side::Cpu } else { devices[node] };
        let source = transfer.producer.map_or(Side::Cpu, form);
        let users = transfer.users.iter().copied().map(form);
        users.chain(self.is_needed_plain(transfer).then_some(Side::Cpu)).find(|&device| device != source)
    }

    /// The node's time on `side`, while the others are on `devices`.
    pub fn node_time(&self, node: NodeId, side: Side, devices: &SideSlice) -> f64 {
        let Vertex { times, absorber, .. } = self.vertices[node];
        match side {
            Side::Cpu => times.cpu,
            Side::Nnpa if self.is_absorbed_by_cpu(node, devices) => times.cpu,
            Side::Nnpa if absorber.is_some_and(|absorber| devices[absorber] == Side::Nnpa) => 0.0,
            Side::Nnpa => times.nnpa,
        }
    }

    pub fn compute_time(&self, devices: &SideSlice) -> f64 {
        devices.iter_enumerated().fold(0.0, |sum, (node, &side)| sum + self.node_time(node, side, devices))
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

    pub fn cpu_only_time(&self) -> f64 {
        self.time(&self.vertices.iter().map(|_| Side::Cpu).collect::<Sides>())
    }
}
