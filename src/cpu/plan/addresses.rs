//! Turns a stage's elements into loads, now that its sources have layouts.

use std::collections::HashMap;

use super::stage::{Anchor, Stage};
use super::{Launch, Planner};
use crate::cpu::TensorId;
use crate::cpu::expr::{Affine, Counter, Expr, Graph, GraphBuilder, Load};
use crate::cpu::kernel::{Kernel, RESULT, Schedule, Update};
use crate::ir::{Dim, Element, Id, Opcode};

/// A kernel whose loops are yet to be arranged.
pub(super) struct Draft {
    pub graph: Graph,
    pub value: Id,
    /// The counters that are not reduced, outermost first.
    pub loops: Vec<Counter>,
    pub address: Affine,
    pub buffers: Vec<TensorId>,
    /// The sum of a contraction, or the element that an update stores to.
    pub anchor: Option<Id>,
}

impl Planner<'_> {
    pub(super) fn draft(&self, stage: &Stage) -> Draft {
        let mut lowering = Lowering {
            planner: self,
            stage,
            graph: GraphBuilder::over(stage.graph.extents.clone()),
            ids: HashMap::new(),
            buffers: vec![stage.root],
        };
        if let Some(Expr::Element { tensor, .. }) = stage.target.map(|target| &stage.graph[target]) {
            lowering.buffers[RESULT] = *tensor;
        }
        let value = lowering.lower(stage.value);
        let anchor = if let Anchor::Contraction(sum) = stage.anchor { Some(sum) } else { stage.target };
        let anchor = anchor.map(|anchor| lowering.lower(anchor));
        let Lowering { graph, buffers, .. } = lowering;
        Draft {
            graph: graph.finish(),
            value,
            loops: stage.axes(),
            address: Affine::constant(0),
            buffers,
            anchor,
        }
    }
}

impl Draft {
    /// Makes a load read a rearranged copy of its tensor.
    pub fn repoint(&mut self, load: Id, copy: TensorId, address: Affine) {
        self.graph.replace(
            load,
            Expr::Load(Load { buffer: self.buffers.len(), address, indirect: None, guard: None }),
        );
        self.buffers.push(copy);
        self.drop_unread_buffers();
    }

    /// A tensor that nothing reads need not be passed, or even be stored.
    pub fn drop_unread_buffers(&mut self) {
        let mut kept = vec![RESULT];
        for id in self.graph.ids() {
            let Expr::Load(load) = self.graph[id].clone() else { continue };
            let buffer = position_or_push(&mut kept, load.buffer);
            self.graph.replace(id, Expr::Load(Load { buffer, ..load }));
        }
        self.buffers = kept.into_iter().map(|old| self.buffers[old]).collect();
    }

    /// Joins neighbours among `counters` wherever all accesses allow it, and returns those left.
    pub fn merge_runs(&mut self, counters: &[Counter]) -> Vec<Counter> {
        let mut left: Vec<Counter> = Vec::new();
        for &inner in counters {
            if let Some(&outer) = left.last()
                && self.graph.can_merge(outer, inner)
                && self.graph.is_run(&self.address, outer, inner)
            {
                self.graph.merge(outer, inner);
                self.address.steps.remove(&outer);
                left.pop();
            }
            left.push(inner);
        }
        left
    }

    pub fn into_launch(self, schedule: Schedule, task_cost: Dim) -> Launch {
        let Draft { graph, value, address, buffers, .. } = self;
        let kernel = Kernel { graph, value, address, buffers: buffers.len(), schedule };
        Launch { kernel, buffers, written: 1, task_cost, nodes: Vec::new() }
    }

    pub fn into_update(mut self) -> Launch {
        let Some(Expr::Load(target)) = self.anchor.map(|target| self.graph[target].clone()) else {
            unreachable!("an update has a target")
        };
        self.address = target.address;
        let update = Update { counters: self.loops.clone(), indirect: target.indirect, guard: target.guard };
        self.into_launch(Schedule::Update(update), Dim::ONE)
    }
}

struct Lowering<'a> {
    planner: &'a Planner<'a>,
    stage: &'a Stage,
    graph: GraphBuilder,
    ids: HashMap<Id, Id>,
    buffers: Vec<TensorId>,
}

impl Lowering<'_> {
    fn lower(&mut self, old: Id) -> Id {
        if let Some(&new) = self.ids.get(&old) {
            return new;
        }
        let stage = self.stage;
        let element = stage.graph.element(old);
        let new = match (stage.inlined.get(&old), &stage.graph[old]) {
            (Some(&value), _) => self.lower(value),
            (None, Expr::Apply(opcode, operands)) => {
                let operands: Vec<_> = operands.iter().map(|&operand| self.lower(operand)).collect();
                self.graph.apply(*opcode, &operands, element)
            }
            (None, Expr::Element { tensor, indices, guard }) => {
                let load = self.load(*tensor, indices, *guard);
                self.graph.add(Expr::Load(load), element)
            }
            (None, Expr::Reduce { combiner, counters, value }) => {
                let reduce = Expr::Reduce {
                    combiner: *combiner,
                    counters: counters.clone(),
                    value: self.lower(*value),
                };
                self.graph.add(reduce, element)
            }
            (None, leaf) => self.graph.add(leaf.clone(), element),
        };
        self.ids.insert(old, new);
        new
    }

    fn load(&mut self, tensor: TensorId, indices: &[Id], guard: Option<Id>) -> Load {
        let (mut address, mut offsets) = (Affine::constant(0), Vec::new());
        for (&index, stride) in indices.iter().zip(self.planner.strides(tensor)) {
            if let Expr::Index(affine) = &self.stage.graph[index] {
                address = address.plus(&affine.times(&stride));
            } else {
                let factors = [self.lower(index), self.graph.index(Affine::constant(stride))];
                offsets.push(self.graph.apply(Opcode::MulI, &factors, Element::I64));
            }
        }
        let indirect =
            offsets.into_iter().reduce(|a, b| self.graph.apply(Opcode::AddI, &[a, b], Element::I64));
        let buffer = position_or_push(&mut self.buffers, tensor);
        Load { buffer, address, indirect, guard: guard.map(|guard| self.lower(guard)) }
    }
}

pub(super) fn position_or_push(list: &mut Vec<usize>, item: usize) -> usize {
    list.iter().position(|&known| known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
