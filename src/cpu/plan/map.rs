//! Arranges the loops of kernels that go through their result a vector at a time.

use std::cmp::Reverse;

use super::addresses::Draft;
use super::{Launch, Planner};
use crate::cpu::expr::{Affine, Counter, Expr, Graph, TYPICAL_SIZE};
use crate::cpu::kernel::{Map, Schedule};
use crate::ir::{Dim, Id, Opcode};

/// A task runs about this long, so that starting one costs little and there are enough to share.
const TASK_CYCLES: i64 = 4096;
/// What an exponential or the like costs, in cycles for a vector.
const FUNCTION_CYCLES: i64 = 12;

impl Planner<'_> {
    /// The result follows the layout of a source, so that a transpose moves nothing.
    pub(super) fn map(&mut self, mut draft: Draft) -> Launch {
        let mut wanted = draft.loops.clone();
        if let Some(leader) = leading_address(&draft.graph, &wanted) {
            wanted.sort_by_key(|&counter| Reverse(leader.distance(counter)));
        }
        self.lay_out(&mut draft, wanted);
        self.arrange(draft)
    }

    /// For a draft whose result has its address.
    pub(super) fn arrange(&self, mut draft: Draft) -> Launch {
        order_reductions(&mut draft);
        let mut outer = draft.merge_runs(&draft.loops.clone());
        let inner =
            outer.pop_if(|&mut inner| !is_better_along_reduction(&draft.graph, inner, self.target.lanes));
        let lanes = self.target.lanes;
        let cycles = cycles(&draft.graph, inner, lanes);
        let vectors = (TASK_CYCLES / cycles.estimate(TYPICAL_SIZE).max(1)).max(1);
        let length = inner.map_or(Dim::ONE, |inner| draft.graph.extents[inner].clone());
        let piece = Some(vectors * lanes).filter(|&piece| !length.is_at_most(&piece.into()));
        let cost = cycles * length.ceil_div(lanes).least(vectors);
        draft.into_launch(Schedule::Map(Map { outer, inner, piece, kept: None }), cost)
    }

    /// A task takes a whole row, and reduces it first.
    pub(super) fn rows(&mut self, mut draft: Draft) -> Launch {
        let in_order = draft.loops.clone();
        self.lay_out(&mut draft, in_order.clone());
        let (&inner, outer) = in_order.split_last().expect("a row is an axis");
        let outer = draft.merge_runs(outer);
        let graph = &draft.graph;
        let kept = graph.ids().find(|&id| is_worth_keeping(graph, id, draft.value));
        let each: i64 = graph.ids().map(|id| own_cycles(&graph[id])).sum();
        let cost = graph.extents[inner].ceil_div(self.target.lanes) * each + 4 * FUNCTION_CYCLES;
        draft.into_launch(Schedule::Map(Map { outer, inner: Some(inner), piece: None, kept }), cost)
    }
}

/// The address of a load that moves with all of `counters`.
fn leading_address(graph: &Graph, counters: &[Counter]) -> Option<Affine> {
    let mut addresses = graph.loads().map(|(_, load)| &load.address);
    addresses.find(|address| counters.iter().all(|counter| address.steps.contains_key(counter))).cloned()
}

/// Puts each reduction's counters in the order of memory, and joins those that form one run.
fn order_reductions(draft: &mut Draft) {
    for id in draft.graph.ids() {
        let Expr::Reduce { combiner, mut counters, value } = draft.graph[id].clone() else { continue };
        if let Some(leader) = leading_address(&draft.graph, &counters) {
            counters.sort_by_key(|&counter| Reverse(leader.distance(counter)));
        }
        draft.graph.replace(id, Expr::Reduce { combiner, counters: counters.clone(), value });
        draft.merge_runs(&counters);
    }
}

/// Whether memory runs along a long reduction, and not along `inner`.
fn is_better_along_reduction(graph: &Graph, inner: Counter, lanes: i64) -> bool {
    let is_better = |reduced: Counter| {
        let is_long = graph.extents[reduced].estimate(TYPICAL_SIZE) * 2 >= lanes;
        is_long
            && graph
                .loads()
                .any(|(_, load)| load.address.distance(reduced) == 1 && load.address.distance(inner) > 1)
    };
    graph.ids().any(|id| matches!(&graph[id], Expr::Reduce { counters, .. } if counters.last().copied().is_some_and(is_better)))
}

/// Whether `id` reduces values that are costly, and that the result is directly made of.
fn is_worth_keeping(graph: &Graph, id: Id, result: Id) -> bool {
    let Expr::Reduce { value, .. } = graph[id] else { return false };
    let mut pending = vec![result];
    let mut is_used = false;
    let mut seen = vec![false; graph.ids().len()];
    while let Some(next) = pending.pop() {
        is_used |= next == value;
        if !std::mem::replace(&mut seen[next], true)
            && next != value
            && !matches!(graph[next], Expr::Reduce { .. })
        {
            pending.extend(graph[next].operands());
        }
    }
    is_used && own_cycles(&graph[value]) >= FUNCTION_CYCLES && graph.element(value) == graph.element(result)
}

fn own_cycles(expr: &Expr) -> i64 {
    match expr {
        Expr::Constant(_) | Expr::Index(_) => 0,
        Expr::Apply(Opcode::Abs | Opcode::Floor | Opcode::Ceil | Opcode::RoundEven, _) => 1,
        Expr::Apply(opcode, _) if opcode.name().starts_with("math.") => FUNCTION_CYCLES,
        Expr::Load(_) => 2,
        _ => 1,
    }
}

/// For one vector along `inner`, or one element if there is no such counter.
fn cycles(graph: &Graph, inner: Option<Counter>, lanes: i64) -> Dim {
    let each: i64 = graph.ids().map(|id| own_cycles(&graph[id])).sum();
    let steps = graph.ids().fold(Dim::ZERO, |steps, id| match &graph[id] {
        Expr::Reduce { counters, .. } => steps + graph.points(counters),
        _ => steps,
    });
    (if inner.is_some() { steps } else { steps.ceil_div(lanes) }).greatest(1) * (each + 2)
}
