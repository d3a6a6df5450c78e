//! The tensors that pass between nodes, and where they cross from one device to another. Only the page shows them.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::arithmetic;
use crate::ffi::{Op, Value};
use crate::ir::Dim;
use crate::ops::{Tensor, standard_name, value_name};
use crate::passes::placement::{CostGraph, Device, Placement, Side, Sizes};

/// A longer vector is taken for data, and not for a shape.
const LONGEST_SHAPE: i64 = 8;

/// Nodes are given by their position in graph order, and tensors by theirs in `tensors`.
#[derive(Serialize)]
pub(crate) struct Dataflow {
    pub(super) tensors: Vec<Flow>,
    /// For each node, its operands, with `None` for a constant; and then what its regions yield.
    pub(super) reads: Vec<Vec<Option<usize>>>,
}

/// A tensor that is not constant.
#[derive(Serialize)]
pub(super) struct Flow {
    name: String,
    r#type: String,
    bytes: u64,
    /// `None` for an input of the graph or of a region.
    pub producer: Option<usize>,
    /// Whether the graph returns it, or an op of another dialect reads it.
    pub leaves: bool,
    #[serde(skip)]
    pub could_be_shape: bool,
    crossings: Vec<Crossing>,
}

/// There is one for each device that needs the tensor, however many nodes read it there.
#[derive(Serialize)]
struct Crossing {
    from: Device,
    to: Device,
    /// Whether the totals count it as a conversion to or from NNPA's layout.
    converted: bool,
}

impl Dataflow {
    pub(super) fn new(placement: &Placement, graph: &CostGraph, sizes: &Sizes) -> Self {
        let positions: HashMap<Op, usize> = placement.nodes.iter().map(|node| node.op).zip(0..).collect();
        let position = |op: Op| positions.get(&op).copied();
        let reader = |user: Op| position(user).or_else(|| user.ancestors().find_map(position));
        let device = |node: Option<usize>| node.map_or(Device::Cpu, |node| placement.nodes[node].device);
        let transferred = placement.transferred().collect_vec();
        let indices: HashMap<Value, usize> = transferred.iter().map(|&(value, _)| value).zip(0..).collect();
        let operands = |op: Op| op.operands().iter().map(|value| indices.get(value).copied()).collect_vec();
        let mut reads = placement.nodes.iter().map(|node| operands(node.op)).collect_vec();

        let (mut tensors, sides) = (Vec::new(), placement.sides());
        for ((value, tensor), transfer) in transferred.into_iter().zip(&graph.transfers) {
            let (producer, users) = (value.producer().and_then(position), value.users());
            for owner in
                users.iter().filter(|&&user| position(user).is_none()).filter_map(|&user| reader(user))
            {
                reads[owner].push(Some(tensors.len()));
            }
            let data_users = users.iter().filter(|user| !reads_only_shape(user.name()));
            let needed_on = data_users.map(|&user| device(reader(user)));
            tensors.push(Flow {
                name: value_name(value).unwrap_or_default(),
                r#type: value.ty().to_string(),
                bytes: arithmetic::bytes(tensor, sizes),
                producer,
                leaves: users.iter().any(|&user| reader(user).is_none()),
                could_be_shape: could_be_shape(tensor),
                crossings: crossings(device(producer), needed_on, graph.destination(transfer, &sides)),
            });
        }
        Self { tensors, reads }
    }

    pub(super) fn inputs(&self, node: usize) -> impl Iterator<Item = &Flow> {
        self.reads[node].iter().flatten().map(|&tensor| &self.tensors[tensor])
    }
}

/// Such ops move no data between devices.
pub(super) fn reads_only_shape(op: &str) -> bool {
    matches!(standard_name(op), "Shape" | "Size")
}

fn could_be_shape(tensor: &Tensor) -> bool {
    matches!(Dim::all_fixed(&tensor.shape).as_deref(), Some([] | [..=LONGEST_SHAPE]))
}

/// A tensor may be converted between two nodes on NNPA, since the CPU finds the ranges of int8 and scales its products.
fn crossings(
    home: Device,
    needed_on: impl Iterator<Item = Device>,
    conversion: Option<Side>,
) -> Vec<Crossing> {
    let plain = if home == Device::Nnpa { Device::Cpu } else { home };
    let converted = conversion.map(|side| match side {
        Side::Nnpa => Crossing { from: plain, to: Device::Nnpa, converted: true },
        Side::Cpu => Crossing { from: Device::Nnpa, to: Device::Cpu, converted: true },
    });
    let moved =
        needed_on.filter(|&to| to != home).sorted().map(|to| Crossing { from: home, to, converted: false });
    converted.into_iter().chain(moved).unique_by(|crossing| crossing.to).collect()
}
