//! A kernel in the making: the nest of one stored tensor, and the nests that have been inlined into it.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::class::lone_conversion;
use crate::cpu::dataflow::Dataflow;
use crate::cpu::expr::{Affine, Expr, GraphBuilder, TYPICAL_SIZE};
use crate::cpu::fused::{FusedKernel, KernelKind};
use crate::cpu::ids::{Counter, ExprId, TensorId, counters};
use crate::ffi::Location;
use crate::ir::{Dim, Element, LoopNest, NestKind, Opcode, Term, TermId};

/// The fields that `FusedKernel` has too mean the same here.
pub(super) struct Group {
    /// The tensor that it stores.
    pub root: TensorId,
    pub kind: KernelKind,
    pub graph: GraphBuilder,
    pub value: ExprId,
    /// The elements that a contraction multiplies. They must stay plain loads, so only views replace them.
    pub operands: HashSet<ExprId>,
    rank: usize,
    target: Option<ExprId>,
    /// What stands for each element that is not loaded.
    inlined: HashMap<ExprId, ExprId>,
    /// The tensors whose nests are in the group.
    members: Vec<TensorId>,
}

/// Where a nest is put: the indices of its result, and the condition under which it is read.
struct Site {
    indices: Vec<ExprId>,
    guard: Option<ExprId>,
}

impl Group {
    /// A group of just the nest of `root`.
    pub fn new(flow: &Dataflow, root: TensorId) -> Self {
        let extents = flow.tensors[root].nest().expect("only nests are stored by kernels").0.shape();
        let mut graph = GraphBuilder::over(extents.to_vec());
        let indices = counters(extents.len()).map(|counter| graph.counter(counter)).collect();
        let mut group = Self {
            root,
            kind: KernelKind::Map,
            graph,
            value: ExprId::new(0),
            operands: HashSet::new(),
            rank: extents.len(),
            target: None,
            inlined: HashMap::new(),
            members: Vec::new(),
        };
        group.value = group.instantiate(flow, root, Site { indices, guard: None }, None);
        group
    }

    /// Whether it stores its values at indices of their own.
    pub fn is_placed(&self) -> bool {
        self.target.is_some() && self.kind != KernelKind::Update
    }

    /// Whether it stores its values at indices that come from data, as a sort does.
    pub fn reads_its_indices(&self) -> bool {
        let reads = |id: ExprId| Some(id) != self.target && matches!(self.graph[id], Expr::Element { .. });
        self.target.is_some_and(|target| self.graph.needed_by(target, |_| true).into_iter().any(reads))
    }

    /// The root's axes that are not of size 1.
    pub fn axes(&self) -> Vec<Counter> {
        self.graph.moving(counters(self.rank))
    }

    /// Whether an element is read unguarded, at affine indices.
    pub fn is_plain(&self, element: ExprId) -> bool {
        let site = self.site(element);
        site.guard.is_none() && site.indices.iter().all(|&index| matches!(self.graph[index], Expr::Index(_)))
    }

    /// Whether `element` is an operand of a stack of matrix products, and its `axis` picks the matrix.
    pub fn stacks_along(&self, element: ExprId, axis: usize) -> bool {
        let counter = self.graph.counter_of(self.site(element).indices[axis]);
        let is_shared = |counter: Counter| {
            let varies =
                |&operand: &ExprId| self.is_plain(operand) && self.graph.counters(operand).contains(&counter);
            counter < self.rank && self.operands.iter().all(varies)
        };
        self.operands.contains(&element) && counter.is_some_and(is_shared)
    }

    /// True if the group reads each of a tensor's `count` elements exactly once, so inlining repeats no work.
    pub fn reads_each_once(&self, element: ExprId, count: &Dim) -> bool {
        let axes = self.axes();
        self.is_plain(element) && self.graph.counters(element) == axes && self.graph.points(&axes) == *count
    }

    /// About how often the kernel would compute an element's value. What does not vary along the last
    /// axis is hoisted, and so computed once a row.
    pub fn evaluations(&self, element: ExprId) -> i64 {
        let (mut loops, counters) = (self.axes(), self.graph.counters(element));
        loops.pop_if(|last| counters.iter().all(|counter| counter < last));
        loops.extend(counters.iter().filter(|&&counter| counter >= self.rank));
        self.graph.points(&loops).estimate(TYPICAL_SIZE)
    }

    /// Puts the nest of `tensor` in the place of `element`, and returns its value.
    pub fn inline(
        &mut self,
        flow: &Dataflow,
        tensor: TensorId,
        element: ExprId,
        row: Option<Counter>,
    ) -> ExprId {
        let value = self.instantiate(flow, tensor, self.site(element), row);
        self.inlined.insert(element, value);
        if self.operands.contains(&element) {
            self.operands.insert(value);
        }
        value
    }

    pub fn become_contraction(&mut self, sum: ExprId) {
        let is_element = |expr: &Expr| matches!(expr, Expr::Element { .. });
        let parts = self.graph.needed_by(sum, |expr| !is_element(expr));
        self.operands.extend(parts.into_iter().filter(|&id| is_element(&self.graph[id])));
        self.kind = KernelKind::Contract;
    }

    /// The kernel, and the locations of its nests as one.
    pub fn finish(self, flow: &Dataflow) -> (FusedKernel, Location) {
        let (mut graph, mut ids) = (GraphBuilder::over(self.graph.extents.clone()), HashMap::new());
        let value = self.resolve(self.value, &mut graph, &mut ids);
        let target = self.target.map(|target| self.resolve(target, &mut graph, &mut ids));
        let is_map = self.kind == KernelKind::Reduce && !graph.has_reduction();
        let members = self.members.iter().sorted().dedup().map(|&member| &flow.tensors[member]).collect_vec();
        let as_counters = |run: &Vec<usize>| run.iter().copied().map(Counter::new).collect();
        // A placed result is row-major in any case.
        let merged = if self.is_placed() { &[][..] } else { &flow.tensors[self.root].merged };
        let kernel = FusedKernel {
            kind: if is_map { KernelKind::Map } else { self.kind },
            graph: graph.finish(),
            rank: self.rank,
            value,
            target,
            converts: lone_conversion(flow, &members),
            merged: merged.iter().map(as_counters).collect(),
            nodes: members.iter().filter_map(|member| member.node.clone()).unique().collect(),
        };
        (
            kernel,
            Location::fused(&members.iter().filter_map(|member| Some(member.op?.location())).collect_vec()),
        )
    }

    /// Copies an expression to `graph`, with what was inlined in the place of each element.
    fn resolve(&self, old: ExprId, graph: &mut GraphBuilder, ids: &mut HashMap<ExprId, ExprId>) -> ExprId {
        if let Some(&value) = self.inlined.get(&old) {
            return self.resolve(value, graph, ids);
        }
        if let Some(&new) = ids.get(&old) {
            return new;
        }
        let expr = self.graph[old].map_operands(|operand| self.resolve(operand, graph, ids));
        let new = graph.add_folding(expr, self.graph.element(old));
        ids.insert(old, new);
        new
    }

    fn site(&self, element: ExprId) -> Site {
        let Expr::Element { indices, guard, .. } = &self.graph[element] else {
            unreachable!("only elements are inlined")
        };
        Site { indices: indices.clone(), guard: *guard }
    }

    /// Adds the nest of `tensor`, and returns its value. A reduction over a single axis runs on
    /// `shared` if that is given, so that what it has in common with the rest is computed once.
    fn instantiate(
        &mut self,
        flow: &Dataflow,
        tensor: TensorId,
        site: Site,
        shared: Option<Counter>,
    ) -> ExprId {
        let Some((nest, sources)) = flow.tensors[tensor].nest() else {
            unreachable!("only nests are inlined")
        };
        self.members.push(tensor);
        let Site { indices: mut counters, guard } = site;
        let mut reduced = Vec::new();
        for extent in &nest.extents[counters.len()..] {
            let counter = shared.filter(|_| !extent.is(1)).unwrap_or_else(|| self.graph.new_counter(extent));
            reduced.extend((!extent.is(1)).then_some(counter));
            counters.push(self.graph.counter(counter));
        }
        let ids = self.terms(nest, sources, &counters, guard);
        let (value, element) = (ids[&nest.value], nest.element());
        match (&nest.kind, guard) {
            (&NestKind::Reduce { combiner, .. }, _) if !reduced.is_empty() => {
                self.graph.add(Expr::Reduce { combiner, counters: reduced, value }, element)
            }
            (NestKind::Update { indices, .. } | NestKind::Place { indices }, _) => {
                let guard = if let NestKind::Update { guard, .. } = nest.kind { guard } else { None };
                let indices = indices.iter().map(|index| ids[index]).collect();
                let target =
                    Expr::Element { tensor: sources[0], indices, guard: guard.map(|guard| ids[&guard]) };
                self.target = Some(self.graph.add(target, element));
                value
            }
            (_, Some(guard)) if !matches!(self.graph[value], Expr::Element { .. }) => {
                let zero = self.graph.number(element, 0.into());
                self.graph.apply(Opcode::Select, &[guard, value, zero], element)
            }
            _ => value,
        }
    }

    fn terms(
        &mut self,
        nest: &LoopNest,
        sources: &[TensorId],
        counters: &[ExprId],
        outer_guard: Option<ExprId>,
    ) -> HashMap<TermId, ExprId> {
        let (graph, mut ids) = (&mut self.graph, HashMap::<TermId, ExprId>::new());
        for term in nest.live_terms() {
            let element = nest.formula.element(term);
            let all = |terms: &[TermId]| terms.iter().map(|term| ids[term]).collect::<Vec<_>>();
            let id = match &nest.formula[term] {
                Term::Constant(number) => graph.number(element, *number),
                Term::Counter(position) => counters[*position],
                Term::Size(dim) => graph.index(Affine::constant(dim)),
                Term::Apply(opcode, operands) => graph.apply(*opcode, &all(operands), element),
                Term::Load { source, indices, guard } => {
                    let guards = outer_guard.into_iter().chain(guard.map(|guard| ids[&guard]));
                    let guard = guards.reduce(|a, b| graph.apply(Opcode::And, &[a, b], Element::Bool));
                    graph.add(
                        Expr::Element { tensor: sources[*source], indices: all(indices), guard },
                        element,
                    )
                }
            };
            ids.insert(term, id);
        }
        ids
    }
}
