//! Arranges the loops of kernels that go through their result a vector at a time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::draft::Draft;
use super::packing::Packing;
use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, ExprGraph, Load};
use crate::cpu::ids::{Counter, ExprId};
use crate::cpu::kernel::{Arrangement, Map};
use crate::cpu::schedule::{Rows, Vectors};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Opcode};

pub(crate) const MOST_UNROLLED_STEPS: i64 = 16;
/// What an exponential or the like costs, in cycles for a vector.
const FUNCTION_CYCLES: i64 = 12;

/// The roles that a `Vectors` schedule gives to loops.
#[derive(Clone, Copy)]
pub(crate) struct VectorLoops {
    pub inner: Option<Counter>,
    pub lanes: i64,
    pub across: Option<Counter>,
    pub unrolled: Option<Counter>,
}

impl Lowering<'_> {
    /// For a draft whose result has its address.
    pub(super) fn vectors(&mut self, mut draft: Draft, schedule: &Vectors) -> Result<Launch> {
        schedule.check(draft.graph.extents.len())?;
        let together = schedule.together.filter(|(counter, _)| draft.loops.contains(counter));
        let together = together.map(|(counter, steps)| draft.take_together(counter, steps)).transpose()?;
        // A loop of one step does not exist, so naming it says nothing.
        let existing = |named: Option<Counter>| named.filter(|counter| draft.loops.contains(counter));
        let inner = existing(schedule.inner);
        let [across, unrolled] = [schedule.across, schedule.unrolled].map(|named| inner.and(existing(named)));
        let loops =
            VectorLoops { inner, lanes: schedule.lanes.unwrap_or(self.target.lanes), across, unrolled };

        let named = [inner, across, unrolled].into_iter().flatten().collect_vec();
        let mut outer = self.merge_loops(&mut draft, &named);
        outer.retain(|counter| !named.contains(counter));
        let steps = draft.graph.points(unrolled.as_slice());
        ensure!(
            steps.fixed().is_some_and(|steps| steps <= MOST_UNROLLED_STEPS),
            "the unrolled loop has {steps} steps, with those merged into it, expected at most {MOST_UNROLLED_STEPS}"
        );
        if let Some(inner) = inner.filter(|_| schedule.pack_constants) {
            self.transpose_constants(&mut draft, inner);
        }

        let lanes = loops.lanes;
        let piece = inner.and(schedule.piece).map(|piece| (piece + lanes - 1) / lanes * lanes);
        let vectors = draft.graph.points(inner.as_slice()).ceil_div(lanes);
        let vectors = piece.map_or(vectors.clone(), |piece| vectors.least(piece / lanes));
        let cost =
            self.cycles_per_vector(&draft.graph, loops) * vectors * draft.graph.points(together.as_slice());
        let (across, unrolled) = (across.map(|counter| (counter, lanes)), Vec::from_iter(unrolled));
        let map = Map {
            outer,
            inner,
            lanes,
            piece,
            down: schedule.down,
            across,
            unrolled,
            together,
            interleaved: schedule.interleaved,
            ..Map::default()
        };
        Ok(draft.into_launch(Arrangement::Map(map), cost))
    }

    /// A task takes a whole row, and reduces it first.
    pub(super) fn rows(&mut self, mut draft: Draft, schedule: &Rows) -> Launch {
        let inner = *draft.loops.iter().max().expect("the verifier has found an axis");
        let outer = draft.loops.iter().copied().filter(|&counter| counter != inner).collect_vec();
        let outer = draft.merge_runs(&outer, &[]);
        let (graph, lanes) = (&draft.graph, schedule.lanes.unwrap_or(self.target.lanes));
        let kept = worth_keeping(graph, draft.value).filter(|_| schedule.keep);
        let cost =
            graph.extents[inner].ceil_div(self.target.lanes) * cycles_once(graph) + 4 * FUNCTION_CYCLES;
        let map = Map { outer, inner: Some(inner), lanes, reduces_rows: true, kept, ..Map::default() };
        draft.into_launch(Arrangement::Map(map), cost)
    }

    /// Puts each reduction's loops in the order of memory, and merges all loops that form one run, as
    /// `Draft::merge_runs` does. Returns the loops of the result that are left.
    pub fn merge_loops(&self, draft: &mut Draft, kept: &[Counter]) -> Vec<Counter> {
        for id in draft.graph.ids() {
            let Expr::Reduce { combiner, counters, value } = draft.graph[id].clone() else { continue };
            let counters = in_order_of_memory(&draft.graph, &counters, |load| !self.is_constant(draft, load));
            draft.graph.replace(id, Expr::Reduce { combiner, counters: counters.clone(), value });
            draft.merge_runs(&counters, &[]);
        }
        draft.merge_runs(&draft.loops.clone(), kept)
    }

    /// Gives each constant that `inner` reads at a stride, such as a depthwise filter, a layout that needs
    /// none. Returns whether there was any.
    pub fn transpose_constants(&mut self, draft: &mut Draft, inner: Counter) -> bool {
        let is_strided = |(_, load): &(ExprId, &Load)| load.is_plain() && load.address.distance(inner) > 1;
        let mut has_changed = false;
        for id in draft.graph.loads().filter(is_strided).map(|(id, _)| id).collect_vec() {
            let (graph, Load { buffer, address, .. }) = (&draft.graph, draft.graph.load(id));
            let others = address.steps.keys().copied().filter(|&counter| counter != inner);
            let counters = others
                .sorted_by_key(|&counter| Reverse(address.distance(counter)))
                .chain([inner])
                .collect_vec();
            let axes =
                counters.iter().map(|&counter| (graph.extents[counter].clone(), address.step(counter)));
            let source = draft.buffers[*buffer];
            if graph.points(&counters).is_at_most(&self.flow.tensors[source].count())
                && let Some(packing) = Packing::dense(&address.offset, axes.collect())
                && let Some(packed) = self.pack_constant(source, &packing)
            {
                draft.repoint(id, packed, graph.dense_address(&counters));
                has_changed = true;
            }
        }
        has_changed
    }

    /// For one step of the vector loop, or for one element if there is none.
    pub fn cycles_per_vector(&self, graph: &ExprGraph, loops: VectorLoops) -> Dim {
        let VectorLoops { inner, lanes, across, unrolled } = loops;
        let steps = graph.reductions().fold(Dim::ZERO, |steps, (_, counters)| steps + graph.points(counters));
        let steps = if inner.is_some() { steps } else { steps.ceil_div(lanes) }.greatest(1);
        let registers = if across.is_some() { lanes } else { (lanes / self.target.lanes).max(1) };
        steps * (cycles_once(graph) + 2) * graph.points(unrolled.as_slice()) * registers
    }
}

impl Draft {
    /// Splits `steps` steps off one of the result's loops, and returns the counter of those.
    pub fn take_together(&mut self, counter: Counter, steps: i64) -> Result<Counter> {
        let sums = self.graph.reductions().map(|(id, _)| &self.graph[id]).collect_vec();
        ensure!(
            matches!(sums[..], [Expr::Reduce { combiner: Opcode::AddF | Opcode::AddI, .. }]),
            "together needs a kernel with one sum"
        );
        let extent = &self.graph.extents[counter];
        ensure!(
            extent.exact_quotient(&steps.into()).is_some(),
            "{counter} has {extent} steps, expected a multiple of the {steps} that are together"
        );
        let outer = self.split_loop(counter, steps);
        self.loops.iter_mut().filter(|listed| **listed == counter).for_each(|listed| *listed = outer);
        Ok(counter)
    }
}

/// Sorts counters as they lie in the memory of a source that varies with all of them. A counter
/// that only reaches it through computed indices is taken to move far.
pub(crate) fn in_order_of_memory(
    graph: &ExprGraph,
    counters: &[Counter],
    may_lead: impl Fn(&Load) -> bool,
) -> Vec<Counter> {
    let leads = |&(id, load): &(ExprId, &Load)| {
        let is_known = |counter: &Counter| load.address.steps.contains_key(counter);
        let has_run = counters.iter().any(|&counter| load.address.distance(counter) == 1);
        may_lead(load)
            && counters.iter().all(|counter| graph.counters(id).contains(counter))
            && (has_run || counters.iter().all(is_known))
    };
    let leader: Option<&Affine> = graph.loads().find(leads).map(|(_, load)| &load.address);
    let distance = |counter| leader.map(|address| address.distance(counter)).filter(|&distance| distance > 0);
    counters
        .iter()
        .copied()
        .sorted_by_key(|&counter| Reverse(distance(counter).unwrap_or(u64::MAX)))
        .collect()
}

/// The first reduction whose terms are costly, and are used again for `result` outside any reduction.
pub(crate) fn worth_keeping(graph: &ExprGraph, result: ExprId) -> Option<ExprId> {
    let used = graph.needed_by(result, |expr| !matches!(expr, Expr::Reduce { .. }));
    graph.ids().find(|&id| {
        matches!(graph[id], Expr::Reduce { value, .. }
            if used.contains(&value) && graph[value].is_costly() && graph.element(value) == graph.element(result))
    })
}

/// To compute each expression once, for a vector.
fn cycles_once(graph: &ExprGraph) -> i64 {
    let own = |id| match &graph[id] {
        Expr::Constant(_) | Expr::Index(_) => 0,
        Expr::Load(_) => 2,
        expr if expr.is_costly() => FUNCTION_CYCLES,
        _ => 1,
    };
    graph.ids().map(own).sum()
}
