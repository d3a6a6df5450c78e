//! The choices that `tune` has, and the estimated time on IBM Z of any set of them.
//!
//! Nodes that a build computes in one call move as one unit. A product and its bias are one, for example: in int8
//! the call rounds the bias too, so a trial of the two apart would not show what the build does.

use std::collections::HashMap;

use index_vec::IndexVec;
use itertools::Itertools;

use super::bench::{Probed, choice_of};
use crate::ffi::Op;
use crate::nnpa::{self, Choice, DynamicProducts, Level};
use crate::ops::Tensor;
use crate::passes::placement::{CostGraph, Device, Heuristic, NodeId, Placed, Placement, Side, Sides, Sizes};

/// How each node runs.
pub(super) type Choices = IndexVec<NodeId, Choice>;

/// Who decides where a node runs.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Freedom {
    /// The search does. These are its forms on NNPA, the most exact first.
    Free(Vec<Choice>),
    /// It goes with the head of its unit, and has this form on NNPA.
    Follows(Choice),
    /// A rule or an attribute does.
    Given(Choice),
    /// It is on NVDLA or a further device.
    Elsewhere(Device),
    /// NNPA takes it, but a number of its own is out of range there, as the text says.
    Hazard(String),
    /// NNPA does not take it.
    Refused,
}

pub(super) struct Space {
    pub freedoms: IndexVec<NodeId, Freedom>,
    /// Each vertex's leader is the head of its unit.
    pub graph: CostGraph,
}

impl Freedom {
    /// Of a node alone.
    fn of(node: &Placed, placement: &Placement, level: Level) -> Self {
        if node.device.takes_handlers() {
            return Self::Elsewhere(node.device);
        } else if node.refusal().is_some() {
            let hazard =
                node.hazard.as_ref().map(|hazard| format!("'{}' is on the CPU: {hazard}", node.name()));
            return hazard.map_or(Self::Refused, Self::Hazard);
        } else if node.requested_device().is_some()
            || node.asks_for_int8() == Some(true) && node.is_quantized()
        {
            return Self::Given(choice_of(node));
        }
        let is_movable = node.is_left_to_heuristic() || node.device == Device::Nnpa || node.leader.is_some();
        let Some(shaped) = placement.shapes.node(node.op).ok().filter(|_| is_movable) else {
            return Self::Refused;
        };
        // onnx-mlir quantizes only constant weights.
        let has_weights = shaped.optional(1).is_some_and(Tensor::is_constant);
        let may_quantize = node.asks_for_int8().is_none()
            && nnpa::check_quantized(&shaped, level).is_ok()
            && (has_weights || nnpa::is_dequantized_product(&shaped, level));
        Self::Free(match () {
            _ if nnpa::is_integer_product(&shaped) => vec![Choice::Int8],
            _ if may_quantize => vec![Choice::DlFloat16, Choice::Int8],
            _ => vec![Choice::DlFloat16],
        })
    }

    fn is_free(&self) -> bool {
        matches!(self, Self::Free(_))
    }

    /// How it runs before the search moves anything.
    fn start(&self) -> Choice {
        if let Self::Given(choice) = *self { choice } else { Choice::Cpu }
    }
}

impl Space {
    /// `placement` must be by the default heuristic, which takes from NNPA no node that another depends on.
    pub fn new(placement: &Placement, sizes: &Sizes) -> Self {
        let level = placement.settings.level.unwrap_or(Level::Z17);
        let freedoms = placement.nodes.iter().map(|node| Freedom::of(node, placement, level)).collect();
        let mut space = Self { freedoms, graph: placement.graph(sizes) };
        space.tie_absorbed_nodes();
        space.tie_dynamic_products(placement, level);
        for node in space.freedoms.indices() {
            let Some(mut head) = space.graph.vertices[node].leader else { continue };
            while let Some(further) = space.graph.vertices[head].leader {
                head = further;
            }
            space.graph.vertices[node].leader = Some(head);
            if let Freedom::Free(forms) = &space.freedoms[node] {
                space.freedoms[node] = Freedom::Follows(forms[0]);
            }
        }
        space
    }

    fn tie_absorbed_nodes(&mut self) {
        let is_on_nnpa = |node: NodeId| self.freedoms[node].start() != Choice::Cpu;
        for (node, vertex) in self.graph.vertices.iter_mut_enumerated() {
            let may_tie = |&absorber: &NodeId| match self.freedoms[absorber].is_free() {
                true => self.freedoms[node].is_free(),
                false => is_on_nnpa(absorber) && (self.freedoms[node].is_free() || is_on_nnpa(node)),
            };
            vertex.leader = vertex.leader.or(vertex.absorber.filter(may_tie));
        }
    }

    /// The products of one DynamicQuantizeLinear are fused together or not at all.
    fn tie_dynamic_products(&mut self, placement: &Placement, level: Level) {
        let ids: HashMap<Op, NodeId> =
            placement.nodes.iter().map(|node| node.op).zip(self.freedoms.indices()).collect();
        let tensor = |value| placement.shapes.tensor(value).cloned();
        for node in placement.nodes.iter().filter(|node| node.is_absorbed()) {
            let Some(Ok(found)) = DynamicProducts::find(node.op, &tensor, level) else { continue };
            let biases = found.biases(&tensor).map(|add| ids[&add]);
            let is_open =
                |&add: &NodeId| self.freedoms[add].is_free() || self.freedoms[add].start() != Choice::Cpu;
            let members = found.ops().map(|op| ids[&op]).chain(biases.filter(is_open)).collect_vec();
            if !found.ops().all(|op| self.freedoms[ids[&op]].is_free()) {
                self.freedoms[members[0]] = Freedom::Given(Choice::DlFloat16);
            }
            members[1..].iter().for_each(|&member| self.graph.vertices[member].leader = Some(members[0]));
        }
    }

    pub fn probed(&self) -> Vec<Probed> {
        let probed = |(node, freedom): (NodeId, &Freedom)| Probed {
            head: self.head(node),
            forms: match freedom {
                Freedom::Free(forms) => forms.clone(),
                _ => Vec::from_iter(Some(freedom.start()).filter(|&start| start != Choice::Cpu)),
            },
        };
        self.freedoms.iter_enumerated().map(probed).collect()
    }

    pub fn head(&self, node: NodeId) -> NodeId {
        self.graph.vertices[node].leader.unwrap_or(node)
    }

    /// Each free unit gets the form that `pick` takes from its forms, or else the CPU.
    pub fn with_each(&self, pick: impl Fn(&[Choice]) -> Option<&Choice>) -> Choices {
        let choose = |freedom: &Freedom| match freedom {
            Freedom::Free(forms) => pick(forms).copied().unwrap_or(Choice::Cpu),
            _ => freedom.start(),
        };
        self.freedoms.iter().map(choose).collect()
    }

    /// Makes each follower go with its head.
    pub fn followed(&self, mut choices: Choices) -> Choices {
        for (node, freedom) in self.freedoms.iter_enumerated() {
            if let Freedom::Follows(form) = *freedom {
                choices[node] = if choices[self.head(node)] == Choice::Cpu { Choice::Cpu } else { form };
            }
        }
        choices
    }

    /// What remains of `allowed` once the free units that gain no time on NNPA are back on the CPU.
    pub fn fastest(&mut self, allowed: &Choices) -> Choices {
        self.quantize(allowed);
        for (vertex, freedom, side) in
            itertools::izip!(&mut self.graph.vertices, &self.freedoms, sides(allowed))
        {
            vertex.fixed = (side == Side::Cpu || !freedom.is_free()).then_some(side);
        }
        let mut chosen = Heuristic::MinCut.choose(&self.graph);
        for transfer in &self.graph.transfers {
            let is_stranded = |&producer: &NodeId| {
                self.graph.vertices[producer].needs_user
                    && self.freedoms[producer].is_free()
                    && transfer.users.iter().all(|&user| chosen[user] == Side::Cpu)
            };
            if let Some(stranded) = transfer.producer.filter(is_stranded) {
                chosen[stranded] = Side::Cpu;
            }
        }
        let kept = |(&choice, side)| if side == Side::Nnpa { choice } else { Choice::Cpu };
        self.followed(allowed.iter().zip(chosen).map(kept).collect())
    }

    pub fn seconds(&mut self, choices: &Choices) -> f64 {
        self.quantize(choices);
        self.graph.time(&sides(choices))
    }

    fn quantize(&mut self, choices: &Choices) {
        for (vertex, &choice) in self.graph.vertices.iter_mut().zip(choices) {
            vertex.quantize(choice == Choice::Int8);
        }
    }
}

fn sides(choices: &Choices) -> Sides {
    choices.iter().map(|&choice| if choice == Choice::Cpu { Side::Cpu } else { Side::Nnpa }).collect()
}

pub(super) fn count(choices: &Choices, wanted: Choice) -> usize {
    choices.iter().filter(|&&choice| choice == wanted).count()
}
