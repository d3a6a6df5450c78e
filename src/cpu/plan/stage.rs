//! The expressions that compute one tensor in memory, with other tensors' nests inlined.

use std::collections::{HashMap, HashSet};

use crate::cpu::expr::{Counter, Expr, GraphBuilder};
use crate::cpu::{Program, TensorId};
use crate::ir::{Dim, Element, Id, LoopNest, NestKind, Opcode, Term};

/// The reductions in a stage, which settle how its loops are arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    None,
    /// One sum of products for each element. The id is the sum's.
    Contraction(Id),
    /// Other reductions, one for each element.
    Reduction,
    /// Reductions along the last axis, one for each row, as in Softmax.
    Rows,
    Update,
}

pub(super) struct Stage {
    pub root: TensorId,
    /// The first counters are the root's axes, except in an update.
    pub graph: GraphBuilder,
    pub rank: usize,
    pub value: Id,
    /// In an update, where the value goes, as an element of the root.
    pub target: Option<Id>,
    pub anchor: Anchor,
    /// What stands for each element that is not loaded.
    pub inlined: HashMap<Id, Id>,
    /// Elements that must stay plain loads.
    pub operands: HashSet<Id>,
    /// The tensors whose nests are in the stage.
    pub members: Vec<TensorId>,
}

/// Where a nest is put: the ids of its result's indices, and the condition under which it is read.
#[derive(Clone)]
pub(super) struct Site {
    pub indices: Vec<Id>,
    pub guard: Option<Id>,
}

impl Stage {
    /// A stage whose value is yet to be set.
    pub fn over(root: TensorId, extents: &[Dim]) -> (Self, Site) {
        let mut graph = GraphBuilder::over(extents.to_vec());
        let indices = (0..extents.len()).map(|counter| graph.counter(counter)).collect();
        let stage = Self {
            root,
            graph,
            rank: extents.len(),
            value: 0,
            target: None,
            anchor: Anchor::None,
            inlined: HashMap::new(),
            operands: HashSet::new(),
            members: Vec::new(),
        };
        (stage, Site { indices, guard: None })
    }

    /// The root's axes that are not of size 1.
    pub fn axes(&self) -> Vec<Counter> {
        (0..self.rank).filter(|&axis| !self.graph.extents[axis].is(1)).collect()
    }

    pub fn site(&self, element: Id) -> Site {
        let Expr::Element { indices, guard, .. } = &self.graph[element] else {
            unreachable!("only elements are inlined")
        };
        Site { indices: indices.clone(), guard: *guard }
    }

    /// Adds the nest of `tensor`, and returns its value. A reduction over a single axis runs on
    /// `shared` if that is given, so that what it has in common with the rest is computed once.
    pub fn instantiate(
        &mut self,
        program: &Program,
        tensor: TensorId,
        site: Site,
        shared: Option<Counter>,
    ) -> Id {
        let Some((nest, sources)) = program.tensors[tensor].nest() else {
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
            (NestKind::Update { indices, guard }, _) => {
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
        counters: &[Id],
        outer_guard: Option<Id>,
    ) -> HashMap<Id, Id> {
        let (graph, mut ids) = (&mut self.graph, HashMap::<Id, Id>::new());
        for term in nest.live_terms() {
            let element = nest.formula.element(term);
            let all = |terms: &[Id]| terms.iter().map(|term| ids[term]).collect::<Vec<_>>();
            let id = match &nest.formula[term] {
                Term::Constant(number) => graph.number(element, *number),
                Term::Counter(position) => counters[*position],
                Term::Size(dim) => graph.index(crate::cpu::expr::Affine::constant(dim)),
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
