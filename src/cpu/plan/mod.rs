//! Chooses the kernels of a program, and the layout of each tensor in memory.

mod addresses;
mod chain;
mod channels;
mod contraction;
mod fusion;
mod map;
mod nature;
mod packing;
mod stage;
mod tiles;
mod winograd;

use std::collections::HashMap;

use itertools::Itertools;

use self::addresses::Draft;
use self::stage::{Anchor, Stage};
use super::expr::Load;
use super::kernel::{Kernel, RESULT, Schedule};
use super::{Home, Origin, Program, Target, TensorId, program::Tensor};
use crate::ir::{Dim, Element};

pub(crate) struct Launch {
    pub kernel: Kernel,
    /// The result comes first.
    pub buffers: Vec<TensorId>,
    /// How many of the buffers it writes.
    pub written: usize,
    /// A rough count of cycles for one task.
    pub task_cost: Dim,
    /// The nodes whose work it does.
    pub nodes: Vec<String>,
}

impl Launch {
    /// Whether it works in the memory of the tensor that it starts from.
    pub fn is_in_place(&self) -> bool {
        matches!(self.kernel.schedule, Schedule::Update(_))
    }
}

pub(crate) struct Plan {
    /// What makes each tensor that is computed into memory. Whatever else they write is temporary.
    pub launches: HashMap<TensorId, Vec<Launch>>,
}

impl Plan {
    pub fn new(program: &mut Program, target: &Target) -> Self {
        let stages = fusion::fuse(program, target.optimize);
        let channel_axes = channels::channel_axes(program, &stages);
        let mut planner =
            Planner { program, target, channel_axes, strides: HashMap::new(), packed: HashMap::new() };
        let mut launches = stages.into_iter().map(|stage| (stage.root, planner.plan(stage))).collect();
        chain::join_chains(program, &mut launches);
        Self { launches }
    }
}

struct Planner<'p> {
    program: &'p mut Program,
    target: &'p Target,
    channel_axes: HashMap<TensorId, usize>,
    /// Of the tensors whose layout has been chosen. The rest are row-major.
    strides: HashMap<TensorId, Vec<Dim>>,
    /// Constants that have been packed, so that shared weights are stored once.
    packed: HashMap<(TensorId, packing::Packing), TensorId>,
}

impl Planner<'_> {
    fn plan(&mut self, stage: Stage) -> Vec<Launch> {
        let draft = self.draft(&stage);
        let mut launches = match stage.anchor {
            Anchor::Update => vec![draft.into_update()],
            Anchor::Contraction(_) => self.contraction(draft),
            Anchor::Rows => vec![self.rows(draft)],
            Anchor::None | Anchor::Reduction => vec![self.map(draft)],
        };
        let names =
            stage.members.iter().sorted().filter_map(|&member| self.program.tensors[member].node.clone());
        let nodes: Vec<_> = names.unique().collect();
        launches.iter_mut().for_each(|launch| launch.nodes.clone_from(&nodes));
        launches
    }

    fn strides(&self, tensor: TensorId) -> Vec<Dim> {
        let chosen = self.strides.get(&tensor).cloned();
        chosen.unwrap_or_else(|| Dim::row_major_strides(&self.program.tensors[tensor].shape))
    }

    fn is_constant(&self, draft: &Draft, load: &Load) -> bool {
        self.program.tensors[draft.buffers[load.buffer]].is_constant()
    }

    /// Lays the draft's result out with its axes as near to the order `wanted` as its users allow.
    fn lay_out(&mut self, draft: &mut Draft, mut wanted: Vec<usize>) {
        let root = draft.buffers[RESULT];
        let Tensor { is_pinned, merged, .. } = &self.program.tensors[root];
        for run in merged {
            let place = |axis| {
                if Some(&axis) == run.last() {
                    run.clone()
                } else {
                    Vec::from_iter((!run.contains(&axis)).then_some(axis))
                }
            };
            wanted = wanted.into_iter().flat_map(place).collect();
        }
        if !is_pinned && merged.iter().all(|run| wanted.windows(run.len()).any(|window| window == run)) {
            draft.loops = wanted;
        }
        draft.address = draft.graph.dense_address(&draft.loops);
        let axes = 0..self.program.tensors[root].shape.len();
        self.strides.insert(root, axes.map(|axis| draft.address.step(axis)).collect());
    }

    fn add_tensor(&mut self, element: Element, shape: Vec<Dim>, origin: Origin) -> TensorId {
        let tensor = Tensor {
            element,
            shape,
            origin,
            home: Home::Own,
            is_pinned: true,
            merged: Vec::new(),
            scope: 0,
            node: None,
        };
        self.program.tensors.push(tensor);
        self.program.tensors.len() - 1
    }
}
