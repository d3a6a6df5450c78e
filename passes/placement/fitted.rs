//! Makes the cost graph of a model, with the times that onnx-mlir's fits give.

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;
use itertools::Itertools;

use super::cost_graph::{Int8Form, Transfer, Vertex};
use super::{CostGraph, NodeId, Placed, Sizes};
use crate::ffi::{Op, Value};
use crate::nnpa::{self, Level, Scales};
use crate::ops::{Node, Shapes, Tensor, is_node, standard_name};

/// Ops that move no data.
const FREE: [&str; 7] = ["Flatten", "Identity", "Reshape", "Shape", "Size", "Squeeze", "Unsqueeze"];
/// Ops that take the CPU a step or two for each element. So does a Div by a constant.
const LIGHT: [&str; 11] =
    ["Add", "BatchNormalization", "LeakyRelu", "Max", "Min", "Mul", "Neg", "Pow", "Relu", "Sub", "Sum"];
/// Ops whose kernels on the CPU neither read nor write sticks.
const CONTRACTIONS: [&str; 8] = ["Conv", "ConvTranspose", "Einsum", "GRU", "Gemm", "LSTM", "MatMul", "RNN"];

#[derive(Clone, Copy)]
pub(super) struct Fits<'a> {
    pub nodes: &'a [Placed],
    pub shapes: &'a Shapes,
    pub level: Level,
    pub scales: Scales,
}

impl Fits<'_> {
    pub fn graph(self, sizes: &Sizes) -> CostGraph {
        let Self { nodes, shapes, level, .. } = self;
        let own_ids: HashMap<Op, NodeId> =
            nodes.iter().map(|node| node.op).zip((0..).map(NodeId::new)).collect();
        let vertex_of = |op: &Op| own_ids.get(op).map(|&id| nodes[id.index()].leader.unwrap_or(id));
        let masks: HashSet<Value> = nodes.iter().filter_map(|node| self.mask_of(node)).collect();
        let is_fusible = |op: &Op| is_node(*op) && !CONTRACTIONS.contains(&standard_name(op.name()));
        let transfer = |(value, tensor): (Value, &Tensor)| {
            let mut users = value.users();
            users.retain(|user| !matches!(standard_name(user.name()), "Shape" | "Size"));
            let (alone, producer) = (nnpa::conversion_times(&sizes.tensor(tensor), level), value.producer());
            let (fused, source) = (alone.when_fused(), producer.as_ref().and_then(vertex_of));
            let readers = users.iter().filter_map(vertex_of);
            Transfer {
                producer: source,
                users: readers.filter(|&user| Some(user) != source).sorted().dedup().collect(),
                is_needed_plain: masks.contains(&value) || users.iter().any(|&op| !is_node(op)),
                stick: if producer.as_ref().is_some_and(is_fusible) { fused.stick } else { alone.stick },
                unstick: if users.iter().all(is_fusible) { fused.unstick } else { alone.unstick },
                alone,
            }
        };
        let mut vertices: IndexVec<NodeId, _> = nodes.iter().map(|node| self.vertex(node, sizes)).collect();
        for (id, node) in vertices.indices().zip(nodes) {
            let is_later = |op: Op| own_ids.get(&op) > Some(&id);
            if let Some(leader) = node.leader {
                self.merge(&mut vertices, id, leader, sizes);
            } else if let Some(&absorbed) = self.absorbed_by(node, is_later).and_then(|op| own_ids.get(&op)) {
                let other = &nodes[absorbed.index()];
                let is_free = other.suits_nnpa && other.leader.is_none();
                vertices[absorbed].absorber = is_free.then_some(id);
            }
        }
        CostGraph { vertices, transfers: transferred(nodes, shapes).map(transfer).collect() }
    }

    fn vertex(self, placed: &Placed, sizes: &Sizes) -> Vertex {
        let Self { shapes, level, .. } = self;
        let (op, name) = (placed.op, standard_name(placed.op.name()));
        let node = shapes.node(op).ok().filter(|_| !FREE.contains(&name) && !nnpa::is_identity(op));
        let is_on_codes = node.as_ref().is_some_and(|node| nnpa::is_dequantized_product(node, level));
        let scales = if is_on_codes { Scales::Vector } else { self.scales };
        let sized: Option<Node> = node.map(|node| sizes.node(&node));
        let times = sized.as_ref().map(|node| nnpa::node_times(node, level)).unwrap_or_default();
        let in_dlfloat16 = if placed.is_absorbed() { 0.0 } else { times.nnpa };
        let in_int8 = sized.and_then(|node| nnpa::int8_time(&node, level, scales));
        let is_constant = |value| shapes.tensor(value).is_some_and(Tensor::is_constant);
        let is_cheap =
            LIGHT.contains(&name) || name == "Div" && op.operands().into_iter().skip(1).all(is_constant);
        let is_between_nodes = op.operands().into_iter().all(|operand| operand.producer().is_some())
            && op.results().into_iter().flat_map(Value::users).all(is_node);
        let mut vertex = Vertex {
            times,
            by_precision: [in_dlfloat16, in_int8.unwrap_or(in_dlfloat16)],
            fixed: (!placed.is_left_to_heuristic()).then_some(placed.side()),
            leader: placed.leader,
            is_neutral: matches!(name, "Reshape" | "Transpose"),
            needs_user: nnpa::check_users(op, |_| false).is_err(),
            is_light: is_cheap && is_between_nodes,
            int8: in_int8.map(|_| Int8Form { finds_ranges: !is_on_codes, scales: scales == Scales::Vector }),
            ..Vertex::default()
        };
        vertex.quantize(placed.quantization.is_int8());
        vertex
    }

    /// Leaves the follower no time of its own.
    fn merge(self, vertices: &mut IndexVec<NodeId, Vertex>, follower: NodeId, leader: NodeId, sizes: &Sizes) {
        vertices[leader].times.cpu += std::mem::take(&mut vertices[follower].times).cpu;
        vertices[follower].by_precision = [0.0; 2];
        let op = self.nodes[follower.index()].op;
        let is_of_gelu = !nnpa::is_identity(op) && standard_name(op.name()) != "BatchNormalization";
        if let Some(result) = self.shapes.tensor(op.results()[0]).filter(|_| is_of_gelu) {
            let call = nnpa::gelu_time(&sizes.tensor(result), self.level);
            (vertices[leader].times.nnpa, vertices[leader].by_precision) = (call, [call; 2]);
        }
    }

    /// The operand that the CPU broadcasts even if the node is on NNPA.
    fn mask_of(self, placed: &Placed) -> Option<Value> {
        let node = self.shapes.node(placed.op).ok().filter(|_| placed.suits_nnpa)?;
        nnpa::mask_position(&node).map(|position| placed.op.operands()[position])
    }

    fn absorbed_by(self, placed: &Placed, is_later: impl Fn(Op) -> bool) -> Option<Op> {
        let node = self.shapes.node(placed.op).ok().filter(|_| placed.suits_nnpa)?;
        nnpa::absorbed_by(&node, &|value| self.shapes.tensor(value).cloned(), is_later, self.level)
    }
}

/// The tensor of each transfer, in order. The graph does not keep them, so that it can outlive the IR.
pub(super) fn transferred<'a>(
    nodes: &'a [Placed],
    shapes: &'a Shapes,
) -> impl Iterator<Item = (Value, &'a Tensor)> {
    let values = nodes.iter().flat_map(|node| node.op.operands().into_iter().chain(node.op.results()));
    let tensors = values.unique().filter_map(|value| Some((value, shapes.tensor(value)?)));
    tensors.filter(|(_, tensor)| !tensor.is_constant())
}
