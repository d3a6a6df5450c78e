//! Turns a kernel's elements into loads, now that its sources have layouts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use index_vec::{Idx, IndexVec, index_vec};

use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, ExprGraph, GraphBuilder, Load};
use crate::cpu::fused::FusedKernel;
use crate::cpu::ids::{BufferId, Counter, ExprId, TensorId};
use crate::cpu::kernel::{Arrangement, Kernel, Update};
use crate::ir::{Dim, Element, Opcode};

/// A kernel whose loops are yet to be arranged.
#[derive(Clone)]
pub(crate) struct Draft {
    pub graph: ExprGraph,
    pub value: ExprId,
    /// The counters that are not reduced, outermost first.
    pub loops: Vec<Counter>,
    /// Where in the result the value goes.
    pub address: Affine,
    /// A further offset in the result that is not affine.
    pub indirect: Option<ExprId>,
    /// An update stores nothing where this is false.
    pub guard: Option<ExprId>,
    pub buffers: IndexVec<BufferId, TensorId>,
}

impl Lowering<'_> {
    /// Unless the kernel has a target, the result has no address yet.
    pub fn draft(&self, tensor: TensorId, kernel: &FusedKernel) -> Draft {
        let target = kernel.target.and_then(|target| match &kernel.graph[target] {
            Expr::Element { tensor, indices, guard } => Some((*tensor, indices, *guard)),
            _ => None,
        });
        let mut addresser = Addresser {
            lowering: self,
            from: &kernel.graph,
            graph: GraphBuilder::over(kernel.graph.extents.clone()),
            ids: HashMap::new(),
            buffers: index_vec![target.map_or(tensor, |(stored_to, ..)| stored_to)],
        };
        let value = addresser.copy(kernel.value);
        let Load { address, indirect, guard, .. } = match target {
            Some((stored_to, indices, guard)) => addresser.load(stored_to, indices, guard),
            None => Load::plain(BufferId::RESULT, Affine::constant(0)),
        };
        let (Addresser { graph, mut buffers, .. }, mut loops) = (addresser, kernel.axes());
        if kernel.is_placed() {
            buffers[BufferId::RESULT] = tensor;
            loops.sort_by_key(|&counter| Reverse(address.distance(counter)));
        }
        Draft { graph: graph.finish(), value, loops, address, indirect, guard, buffers }
    }
}

impl Draft {
    /// A kernel that lowering adds. Its result is row-major in the order of `loops`.
    pub(super) fn new(graph: GraphBuilder, value: ExprId, loops: Vec<Counter>, buffers: &[TensorId]) -> Self {
        let (address, buffers) = (graph.dense_address(&loops), buffers.iter().copied().collect());
        Self { graph: graph.finish(), value, loops, address, indirect: None, guard: None, buffers }
    }

    pub fn result(&self) -> TensorId {
        self.buffers[BufferId::RESULT]
    }

    /// The offsets of its loads and of its result that are not affine, and vary with `counter`.
    pub fn offsets_along(&self, counter: Counter) -> Vec<ExprId> {
        let offsets = self.graph.loads().filter_map(|(_, load)| load.indirect).chain(self.indirect);
        offsets.filter(|&offset| self.graph.counters(offset).contains(&counter)).collect()
    }

    /// Makes a load read a rearranged copy of its tensor.
    pub(super) fn repoint(&mut self, load: ExprId, copy: TensorId, address: Affine) {
        self.graph.replace(load, Expr::Load(Load::plain(self.buffers.push(copy), address)));
        self.drop_unread_buffers();
    }

    /// A tensor that nothing reads need not be passed, or even be stored.
    pub(super) fn drop_unread_buffers(&mut self) {
        let mut kept = index_vec![BufferId::RESULT];
        for id in self.graph.ids() {
            let Expr::Load(load) = self.graph[id].clone() else { continue };
            let buffer = position_or_push(&mut kept, load.buffer);
            self.graph.replace(id, Expr::Load(Load { buffer, ..load }));
        }
        self.buffers = kept.into_iter().map(|old| self.buffers[old]).collect();
    }

    /// Joins neighbours among `counters` wherever all accesses allow it, and returns those left. The inner
    /// one of a pair takes the steps of both, so none of `kept` is joined as the outer one.
    pub(super) fn merge_runs(&mut self, counters: &[Counter], kept: &[Counter]) -> Vec<Counter> {
        let mut left: Vec<Counter> = Vec::new();
        for &inner in counters {
            if let Some(&outer) = left.last()
                && !kept.contains(&outer)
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

    /// Leaves a loop with `steps` steps, and returns a new one that goes around it. Loads that repeat
    /// themselves for just those steps, as grouped heads do their keys, become affine.
    pub fn split_loop(&mut self, counter: Counter, steps: i64) -> Counter {
        let repeating = self.graph.loads().filter_map(|(id, load)| {
            let (along, repeats, step) = self.graph.repetition(load.indirect?)?;
            ((along, repeats) == (counter, steps) && load.guard.is_none()).then_some((id, step))
        });
        let repeating: Vec<_> = repeating.collect();
        let outer = self.graph.split(counter, steps);
        self.address = self.address.plus(&Affine::sum_of([(outer, self.address.step(counter) * steps)]));
        for (id, step) in repeating {
            let Load { buffer, address, .. } = self.graph.load(id);
            let load = Load::plain(*buffer, address.plus(&Affine::sum_of([(outer, step)])));
            self.graph.replace(id, Expr::Load(load));
            self.graph.forget_counter(id, counter);
        }
        outer
    }

    pub(super) fn into_launch(self, arrangement: Arrangement, task_cost: Dim) -> Launch {
        let Draft { graph, value, address, indirect, buffers, .. } = self;
        let kernel = Kernel { graph, value, address, indirect, buffers: buffers.len(), arrangement };
        Launch::new(kernel, buffers, task_cost)
    }

    /// The outer loops that keep to parts of their own are shared among threads. The last never is.
    pub(super) fn into_update(self, kernel: &FusedKernel) -> Launch {
        let around_last = &self.loops[..self.loops.len().saturating_sub(1)];
        let shared = around_last.iter().take_while(|&&counter| kernel.keeps_steps_apart(counter)).count();
        let (outer, counters) = self.loops.split_at(shared);
        let cost = self.graph.points(counters) * self.graph.loads().count().max(1) as i64;
        let update = Update { outer: outer.to_vec(), counters: counters.to_vec(), guard: self.guard };
        self.into_launch(Arrangement::Update(update), cost)
    }
}

/// Copies a fused kernel's expressions, with a load for each element.
struct Addresser<'a> {
    lowering: &'a Lowering<'a>,
    from: &'a ExprGraph,
    graph: GraphBuilder,
    ids: HashMap<ExprId, ExprId>,
    buffers: IndexVec<BufferId, TensorId>,
}

impl Addresser<'_> {
    fn copy(&mut self, old: ExprId) -> ExprId {
        if let Some(&new) = self.ids.get(&old) {
            return new;
        }
        let from = self.from;
        let expr = match &from[old] {
            Expr::Element { tensor, indices, guard } => Expr::Load(self.load(*tensor, indices, *guard)),
            other => other.map_operands(|operand| self.copy(operand)),
        };
        let new = self.graph.add(expr, from.element(old));
        self.ids.insert(old, new);
        new
    }

    fn load(&mut self, tensor: TensorId, indices: &[ExprId], guard: Option<ExprId>) -> Load {
        let (mut address, mut parts) = (Affine::constant(0), BTreeMap::new());
        for (&index, stride) in indices.iter().zip(self.lowering.strides(tensor)) {
            self.add_offset(index, stride, &mut address, &mut parts);
        }
        let mut offsets = Vec::new();
        for (part, step) in parts.into_iter().filter(|(_, step)| !step.is(0)) {
            let factors = [self.copy(part), self.graph.index(Affine::constant(step))];
            offsets.push(self.graph.apply(Opcode::MulI, &factors, Element::I64));
        }
        let indirect =
            offsets.into_iter().reduce(|a, b| self.graph.apply(Opcode::AddI, &[a, b], Element::I64));
        let buffer = position_or_push(&mut self.buffers, tensor);
        Load { buffer, address, indirect, guard: guard.map(|guard| self.copy(guard)) }
    }

    /// Adds `index · step`: what is affine to `address`, and the rest to the steps of `parts`. So a row that
    /// is chosen by data is still read as a run.
    fn add_offset(&self, index: ExprId, step: Dim, address: &mut Affine, parts: &mut BTreeMap<ExprId, Dim>) {
        let size = |id: ExprId| match &self.from[id] {
            Expr::Index(affine) if affine.steps.is_empty() => Some(&affine.offset),
            _ => None,
        };
        let is_quotient = |id: ExprId| matches!(self.from[id], Expr::Apply(Opcode::DivU, _));
        let is_leaf = |id: &ExprId| match &self.from[*id] {
            Expr::Apply(Opcode::MulI, factors) => is_quotient(factors[0]),
            other => matches!(other, Expr::Index(_)),
        };
        match &self.from[index] {
            Expr::Index(affine) => *address = address.plus(&affine.times(&step)),
            // With an addend that ends it, the recursion cannot branch.
            Expr::Apply(Opcode::AddI, addends) if addends.iter().any(is_leaf) => {
                addends.iter().for_each(|&addend| self.add_offset(addend, step.clone(), address, parts));
            }
            Expr::Apply(Opcode::MulI, factors) if size(factors[1]).is_some() => {
                let step = step * size(factors[1]).unwrap_or(&Dim::ONE);
                self.add_offset(factors[0], step, address, parts);
            }
            _ => {
                let total = parts.entry(index).or_insert(Dim::ZERO);
                *total = &*total + step;
            }
        }
    }
}

pub(super) fn position_or_push<I: Idx, T: PartialEq>(list: &mut IndexVec<I, T>, item: T) -> I {
    list.position(|known| *known == item).unwrap_or_else(|| list.push(item))
}
