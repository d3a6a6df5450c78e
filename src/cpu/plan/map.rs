//! Arranges the loops of kernels that go through their result a vector at a time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::addresses::Draft;
use super::packing::Packing;
use super::{Launch, Planner};
use crate::cpu::Origin;
use crate::cpu::expr::{Affine, Counter, Expr, Graph, GraphBuilder, Load, TYPICAL_SIZE};
use crate::cpu::kernel::{Map, RESULT, Schedule};
use crate::ir::{Dim, Id};

/// A task runs about this long, so that starting one costs little and there are enough to share.
const TASK_CYCLES: i64 = 4096;
/// What an exponential or the like costs, in cycles for a vector.
const FUNCTION_CYCLES: i64 = 12;
const LONGEST_SHORT_AXIS: i64 = 4;
const SHORTEST_LONG_REDUCTION: i64 = 32;
/// A larger kernel's code is not written out several times.
const MOST_REPEATED_EXPRESSIONS: usize = 40;

impl Planner<'_> {
    /// The result follows the layout of a source, so that a transpose moves nothing, unless its users
    /// want its channels last.
    pub(super) fn map(&mut self, mut draft: Draft) -> Launch {
        let mut wanted =
            in_order_of_memory(&draft.graph, &draft.loops, |load| !self.is_constant(&draft, load));
        if let Some(&channel) =
            self.channel_axes.get(&draft.buffers[RESULT]).filter(|_| !draft.graph.has_reduction())
        {
            wanted.sort_by_key(|&counter| counter == channel);
        }
        self.lay_out(&mut draft, wanted);
        self.arrange(draft)
    }

    /// For a draft whose result has its address.
    pub(super) fn arrange(&mut self, mut draft: Draft) -> Launch {
        self.order_reductions(&mut draft);
        let mut outer = draft.merge_runs(&draft.loops.clone());
        let unrolled = Vec::from_iter(self.pop_short_axis(&draft.graph, &mut outer));
        let inner = outer.pop_if(|&mut inner| !self.is_better_along_reduction(&draft, inner));
        inner.into_iter().for_each(|inner| self.transpose_constants(&mut draft, inner));
        let lanes = inner.map_or(self.target.lanes, |inner| self.lanes_along(&draft.graph, inner));
        let across = inner
            .filter(|_| unrolled.is_empty())
            .and_then(|inner| self.transposed_counter(&draft, &outer, inner));
        outer.retain(|&counter| Some(counter) != across);
        let cycles = cycles(&draft.graph, inner, lanes)
            * draft.graph.points(&unrolled)
            * across.map_or(lanes / self.target.lanes, |_| lanes);
        let vectors = (TASK_CYCLES / cycles.estimate(TYPICAL_SIZE).max(1)).max(1);
        let length = inner.map_or(Dim::ONE, |inner| draft.graph.extents[inner].clone());
        let piece = Some(vectors * lanes).filter(|&piece| !length.is_at_most(&piece.into()));
        let cost = cycles * length.ceil_div(lanes).least(vectors);
        let across = across.map(|counter| (counter, lanes));
        draft.into_launch(
            Schedule::Map(Map { outer, inner, lanes, piece, across, unrolled, ..Map::default() }),
            cost,
        )
    }

    /// Points the draft's result at a temporary in the order `wanted`. Returns the launch that copies
    /// it to where it was to go.
    pub(super) fn detour(&mut self, draft: &mut Draft, wanted: &[Counter]) -> Launch {
        let (element, address) = (draft.graph.element(draft.value), draft.graph.dense_address(wanted));
        let temporary = self.add_tensor(element, vec![draft.graph.points(wanted)], Origin::Host);
        let mut graph = GraphBuilder::over(draft.graph.extents.clone());
        let value = graph.add(
            Expr::Load(Load { buffer: 1, address: address.clone(), indirect: None, guard: None }),
            element,
        );
        let buffers = vec![std::mem::replace(&mut draft.buffers[RESULT], temporary), temporary];
        let address = std::mem::replace(&mut draft.address, address);
        self.arrange(Draft {
            graph: graph.finish(),
            value,
            loops: draft.loops.clone(),
            address,
            buffers,
            anchor: None,
        })
    }

    /// A task takes a whole row, and reduces it first.
    pub(super) fn rows(&mut self, mut draft: Draft) -> Launch {
        let in_order = draft.loops.clone();
        self.lay_out(&mut draft, in_order.clone());
        let (&inner, outer) = in_order.split_last().expect("a row is an axis");
        let outer = draft.merge_runs(outer);
        let graph = &draft.graph;
        let kept = graph.ids().find(|&id| is_worth_keeping(graph, id, draft.value));
        let cost =
            graph.extents[inner].ceil_div(self.target.lanes) * cycles_once(graph) + 4 * FUNCTION_CYCLES;
        draft.into_launch(
            Schedule::Map(Map {
                outer,
                inner: Some(inner),
                lanes: self.target.lanes,
                reduces_rows: true,
                kept,
                ..Map::default()
            }),
            cost,
        )
    }

    /// Takes a last axis that would leave most lanes idle, such as a pixel's colours, to be unrolled.
    fn pop_short_axis(&self, graph: &Graph, loops: &mut Vec<Counter>) -> Option<Counter> {
        let &[.., next, last] = loops.as_slice() else { return None };
        let is_short = graph.extents[last].fixed().is_some_and(|extent| extent <= LONGEST_SHORT_AXIS);
        let is_light = !graph.has_reduction() && graph.ids().len() <= MOST_REPEATED_EXPRESSIONS;
        let pays = self.target.optimize
            && self.target.has_masks
            && graph.extents[next].estimate(TYPICAL_SIZE) >= self.target.lanes;
        loops.pop_if(|_| is_short && is_light && pays)
    }

    /// A long reduction down the columns takes several registers at once, to read whole runs of memory.
    fn lanes_along(&self, graph: &Graph, inner: Counter) -> i64 {
        let lanes = self.target.lanes;
        let is_long = |id| matches!(&graph[id], Expr::Reduce { counters, .. } if graph.points(counters).estimate(TYPICAL_SIZE) >= SHORTEST_LONG_REDUCTION);
        let is_contiguous =
            graph.loads().all(|(_, load)| load.address.distance(inner) <= 1 && load.indirect.is_none());
        let pays = self.target.optimize
            && graph.ids().any(is_long)
            && is_contiguous
            && graph.ids().len() <= MOST_REPEATED_EXPRESSIONS;
        let registers = graph.extents[inner]
            .fixed()
            .map_or(2, |extent| extent / lanes)
            .clamp(1, self.target.registers / 4);
        if pays { lanes << registers.ilog2() } else { lanes }
    }

    /// Puts each reduction's counters in the order of memory, and joins those that form one run.
    fn order_reductions(&self, draft: &mut Draft) {
        for id in draft.graph.ids() {
            let Expr::Reduce { combiner, counters, value } = draft.graph[id].clone() else { continue };
            let counters = in_order_of_memory(&draft.graph, &counters, |load| !self.is_constant(draft, load));
            draft.graph.replace(id, Expr::Reduce { combiner, counters: counters.clone(), value });
            draft.merge_runs(&counters);
        }
    }

    /// Whether memory runs along a long reduction, and not along `inner`.
    fn is_better_along_reduction(&self, draft: &Draft, inner: Counter) -> bool {
        let graph = &draft.graph;
        let runs_along = |load: &Load, reduced: Counter| {
            load.address.distance(reduced) == 1
                && load.address.distance(inner) > 1
                && !self.is_constant(draft, load)
        };
        let last_counter = |id: Id| {
            if let Expr::Reduce { counters, .. } = &graph[id] { counters.last().copied() } else { None }
        };
        let mut long = graph
            .ids()
            .filter_map(last_counter)
            .filter(|&last| graph.extents[last].estimate(TYPICAL_SIZE) * 2 >= self.target.lanes);
        long.any(|reduced| graph.loads().any(|(_, load)| runs_along(load, reduced)))
    }

    /// Gives a constant that is read at a stride, such as a depthwise filter, a layout that needs none.
    fn transpose_constants(&mut self, draft: &mut Draft, inner: Counter) {
        for id in draft.graph.loads().map(|(id, _)| id).collect_vec() {
            let Expr::Load(load @ Load { indirect: None, guard: None, .. }) = draft.graph[id].clone() else {
                continue;
            };
            let others = load.address.steps.keys().copied().filter(|&counter| counter != inner);
            let counters = others
                .sorted_by_key(|&counter| Reverse(load.address.distance(counter)))
                .chain([inner])
                .collect_vec();
            let axes = counters
                .iter()
                .map(|&counter| (draft.graph.extents[counter].clone(), load.address.step(counter)));
            let source = draft.buffers[load.buffer];
            let is_no_larger =
                draft.graph.points(&counters).is_at_most(&self.program.tensors[source].count());
            if load.address.distance(inner) > 1
                && is_no_larger
                && self.target.optimize
                && let Some(packed) = Packing::dense(&load.address.offset, axes.collect())
                    .and_then(|packing| self.pack_constant(source, packing))
            {
                draft.repoint(id, packed, draft.graph.dense_address(&counters));
            }
        }
    }

    /// An outer counter along which a source's memory runs, where the result's runs along `inner`.
    fn transposed_counter(&self, draft: &Draft, outer: &[Counter], inner: Counter) -> Option<Counter> {
        let (graph, lanes) = (&draft.graph, self.target.lanes);
        let is_long = |counter: Counter| graph.extents[counter].estimate(TYPICAL_SIZE) * 2 >= lanes;
        let crosses = |&&across: &&Counter| {
            is_long(across) && graph.loads().any(|(id, _)| graph.is_transposed(id, across, inner))
        };
        outer
            .iter()
            .rfind(crosses)
            .copied()
            .filter(|_| self.target.optimize && !graph.has_reduction() && is_long(inner))
    }
}

/// Sorts counters as they lie in the memory of a source that varies with all of them. A counter
/// that only reaches it through computed indices is taken to move far.
fn in_order_of_memory(graph: &Graph, counters: &[Counter], may_lead: impl Fn(&Load) -> bool) -> Vec<Counter> {
    let leads = |&(id, load): &(Id, &Load)| {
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

/// Whether `id` reduces values that are costly, and that the result is directly made of.
fn is_worth_keeping(graph: &Graph, id: Id, result: Id) -> bool {
    let Expr::Reduce { value, .. } = graph[id] else { return false };
    let is_used = graph.needed_by(result, |expr| !matches!(expr, Expr::Reduce { .. })).contains(&value);
    is_used && graph[value].is_costly() && graph.element(value) == graph.element(result)
}

/// To compute each expression once, for a vector.
fn cycles_once(graph: &Graph) -> i64 {
    let own = |id| match &graph[id] {
        Expr::Constant(_) | Expr::Index(_) => 0,
        Expr::Load(_) => 2,
        expr if expr.is_costly() => FUNCTION_CYCLES,
        _ => 1,
    };
    graph.ids().map(own).sum()
}

/// For one vector along `inner`, or one element if there is no such counter.
fn cycles(graph: &Graph, inner: Option<Counter>, lanes: i64) -> Dim {
    let steps = graph.ids().fold(Dim::ZERO, |steps, id| match &graph[id] {
        Expr::Reduce { counters, .. } => steps + graph.points(counters),
        _ => steps,
    });
    (if inner.is_some() { steps } else { steps.ceil_div(lanes) }).greatest(1) * (cycles_once(graph) + 2)
}
