//! Keeps together the nodes that work best on one device.
//!
//! | Group | Device |
//! | --- | --- |
//! | A spelled-out LayerNorm or RMSNorm | The CPU, where it is one kernel |
//! | A spelled-out Gelu | That of its Erf or Tanh. On NNPA it is one call |
//! | A Conv and its BatchNormalization | That of the Conv, into which NNPA folds the other |
//! | A node and the Casts that change nothing | That of the node |
//!
//! Only nodes that are left to the heuristic move. A request that sends a member elsewhere breaks its group up.

use std::collections::HashMap;

use super::spelled_norm::SpelledNorm;
use super::{Device, Heuristic, NodeId, Placed, Reason};
use crate::ffi::{Op, Value};
use crate::nnpa::{self, FoldedNorm, Level, SpelledGelu};
use crate::ops::{Shapes, Tensor, describe};

/// Runs before the heuristic, which then moves each leader with its followers.
pub(super) fn form_groups(nodes: &mut [Placed], shapes: &Shapes, level: Level, heuristic: Heuristic) {
    let index_of = nodes.iter().map(|node| node.op).zip(0..).collect();
    let tensor = |value: Value| shapes.tensor(value).cloned();
    let mut groups = Groups { nodes, index_of };
    for position in 0..groups.nodes.len() {
        let op = groups.nodes[position].op;
        SpelledNorm::around(op, shapes).into_iter().for_each(|norm| groups.keep_on_cpu(&norm));
        let gelu = SpelledGelu::around(op, &tensor, level).filter(|gelu| gelu.fits(&tensor, level));
        gelu.into_iter().for_each(|gelu| groups.join_gelu(position, &gelu.nodes, heuristic));
    }
    for position in 0..groups.nodes.len() {
        groups.follow_producer(position, &tensor);
    }
}

struct Groups<'a> {
    nodes: &'a mut [Placed],
    index_of: HashMap<Op, usize>,
}

impl Groups<'_> {
    fn positions(&self, members: &[Op]) -> Vec<usize> {
        members.iter().filter_map(|op| self.index_of.get(op).copied()).collect()
    }

    fn keep_on_cpu(&mut self, norm: &SpelledNorm) {
        let members = self.positions(&norm.nodes);
        let is_sent_away = |node: &Placed| node.device != Device::Cpu && !node.is_left_to_heuristic();
        if members.iter().any(|&member| is_sent_away(&self.nodes[member])) {
            return;
        }
        let why = format!(
            "part of the spelled-out {} around {}, which is one kernel on the CPU",
            norm.kind,
            describe(norm.mean)
        );
        for member in members {
            let node = &mut self.nodes[member];
            if node.is_left_to_heuristic() {
                (node.device, node.reason) = (Device::Cpu, Reason::InGroup(why.clone()));
            }
        }
    }

    /// `core` is the Erf or Tanh.
    fn join_gelu(&mut self, core: usize, members: &[Op], heuristic: Heuristic) {
        let members = self.positions(members);
        let may_join = |member: usize| {
            let node = &self.nodes[member];
            node.is_open_to(Device::Nnpa) && (member == core || node.device == Device::Nnpa)
        };
        if let Some(&other) = members.iter().find(|&&member| !may_join(member)) {
            let other = describe(self.nodes[other].op);
            if let Reason::Refused(refusal) = &mut self.nodes[core].reason {
                refusal.limit += &format!(", and {other} does not run there");
            }
            return;
        }
        if self.nodes[core].hazard.is_some() && self.nodes[core].device == Device::Cpu {
            return;
        }
        let requested =
            members.iter().copied().find(|&member| self.nodes[member].requested_device().is_some());
        let leader = requested.filter(|_| self.nodes[core].requested_device().is_none()).unwrap_or(core);
        let why = format!(
            "part of a spelled-out Gelu, which goes with {} and on NNPA is one call, in the tanh form",
            describe(self.nodes[leader].op)
        );
        for member in members {
            let node = &mut self.nodes[member];
            (node.device, node.suits_nnpa) = (Device::Nnpa, true);
            node.leader = (member != leader).then_some(NodeId::new(leader));
            node.reason = match node.requested_device() {
                Some(_) => Reason::Requested,
                None if member == leader => Reason::Heuristic(heuristic),
                None => Reason::InGroup(why.clone()),
            };
        }
    }

    fn follow_producer(&mut self, position: usize, tensor: &dyn Fn(Value) -> Option<Tensor>) {
        let op = self.nodes[position].op;
        if !self.nodes[position].is_left_to_heuristic() || self.nodes[position].leader.is_some() {
            return;
        }
        let producer = op
            .operands()
            .first()
            .and_then(|input| input.producer())
            .filter(|from| from.block() == op.block());
        let source = producer.and_then(|producer| Some((describe(producer), *self.index_of.get(&producer)?)));
        let why = match &source {
            Some((name, _)) if nnpa::is_identity(op) => {
                format!("it costs NNPA nothing, and goes with {name}")
            }
            None if nnpa::is_identity(op) => "it costs NNPA nothing, and its input is on the CPU".to_owned(),
            Some((name, _)) if producer.and_then(|conv| FoldedNorm::after(conv, tensor)).is_some() => {
                format!("it goes with {name}, into which NNPA can fold it")
            }
            _ => return,
        };
        let leader = source.map(|(_, source)| self.nodes[source].leader.unwrap_or(NodeId::new(source)));
        let is_on_nnpa = leader.is_some_and(|leader| self.nodes[leader.index()].device == Device::Nnpa);
        let node = &mut self.nodes[position];
        (node.reason, node.leader) = (Reason::InGroup(why), leader.filter(|_| is_on_nnpa));
        node.device = if is_on_nnpa { Device::Nnpa } else { Device::Cpu };
    }
}
