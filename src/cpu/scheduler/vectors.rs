//! Chooses how a kernel goes through its result a vector at a time.

use itertools::Itertools;

use super::Scheduler;
use crate::cpu::emit::CODES_PER_REGISTER;
use crate::cpu::expr::{Expr, ExprGraph, Load, TYPICAL_SIZE};
use crate::cpu::ids::Counter;
use crate::cpu::kernel::Operand;
use crate::cpu::lower::{Draft, MOST_UNROLLED_STEPS, SumOfProducts, VectorLoops};
use crate::cpu::schedule::{MOST_TOGETHER, Vectors};

/// A task runs about this long, so that starting one costs little and there are enough to share.
const TASK_CYCLES: i64 = 4096;
/// Of a row in sticks, for tasks that go down the rows.
const STRIP_STEPS: i64 = 128;
const LONGEST_WHOLE_ROW: i64 = 1024;
const WIDER_LANES: [i64; 2] = [32, 16];
const LONGEST_SHORT_AXIS: i64 = 4;
const _: () = assert!(LONGEST_SHORT_AXIS <= MOST_UNROLLED_STEPS);
const SHORTEST_LONG_REDUCTION: i64 = 32;
const FEWEST_INTERLEAVED_STEPS: i64 = 256;
/// Enough to repay a task.
const PARTIAL_TERMS: i64 = 1 << 15;
/// A larger kernel's code is not written out several times.
const MOST_REPEATED_EXPRESSIONS: usize = 40;

impl Scheduler<'_> {
    /// For a draft whose result has its address.
    pub(super) fn vectors(&mut self, mut draft: Draft) -> Vectors {
        let (together, reads_matrix) =
            (self.steps_that_share(&draft), self.matrix_in_place(&draft).is_some());
        let together = together.filter(|&(counter, steps)| draft.take_together(counter, steps).is_ok());
        let mut outer = self.lowering.merge_loops(&mut draft, &[]);
        let unrolled = self.pop_short_axis(&draft.graph, &mut outer);
        let is_scalar = outer.last().is_some_and(|&inner| self.follows_links(&draft.graph, inner));
        let inner = outer.pop_if(|&mut inner| is_scalar || !self.is_better_along_reduction(&draft, inner));
        let pack_constants = self.target.optimize
            && inner.is_some_and(|inner| self.lowering.transpose_constants(&mut draft, inner));
        let graph = &draft.graph;
        let lanes = inner.map_or(self.target.lanes, |inner| {
            self.lanes_for_sticks(&draft, inner, self.lanes_along(graph, inner, together))
        });
        let lanes = if is_scalar { 1 } else { lanes };
        let across = inner
            .filter(|_| unrolled.is_none() && !is_scalar)
            .and_then(|inner| self.transposed_loop(graph, &outer, inner));

        let cycles = self.lowering.cycles_per_vector(graph, VectorLoops { inner, lanes, across, unrolled });
        let piece = (TASK_CYCLES / cycles.estimate(TYPICAL_SIZE).max(1)).max(1) * lanes;
        let down = across.is_none() && inner.is_some_and(|inner| self.crosses_many_sticks(&draft, inner));
        let piece = if down { piece.min(STRIP_STEPS) } else { piece };
        let piece = Some(piece).filter(|&piece| !graph.points(inner.as_slice()).is_at_most(&piece.into()));
        let may_be_long =
            |loops: &[Counter], steps| graph.points(loops).fixed().is_none_or(|points| points >= steps);
        let has_long_reduction = |steps| graph.reductions().any(|(_, loops)| may_be_long(loops, steps));
        let interleaved = reads_matrix
            && match inner {
                Some(_) => has_long_reduction(FEWEST_INTERLEAVED_STEPS),
                None => may_be_long(&outer[outer.len().saturating_sub(1)..], FEWEST_INTERLEAVED_STEPS),
            };
        let is_shared =
            self.target.optimize && draft.can_be_reduced_in_pieces() && has_long_reduction(2 * PARTIAL_TERMS);
        let partial_terms = is_shared.then_some(PARTIAL_TERMS);
        Vectors {
            inner,
            lanes: inner.and(Some(lanes)),
            piece,
            down,
            across,
            unrolled,
            together,
            interleaved,
            partial_terms,
            pack_constants,
        }
    }

    /// Whether the steps of `inner` gather at addresses that they gathered, as in a walk down trees. Such a kernel is
    /// little but loads, and a CPU does those faster one by one than by its gather instructions, if it has any.
    fn follows_links(&self, graph: &ExprGraph, inner: Counter) -> bool {
        let loads_behind = |load: &Load| {
            let parts = load.indirect.into_iter().flat_map(|offset| graph.needed_by(offset, |_| true));
            let varying = parts.filter(|&id| graph.counters(id).contains(&inner));
            varying.filter(|&id| matches!(graph[id], Expr::Load(_))).map(|id| graph.load(id)).collect_vec()
        };
        let is_gather = |load: &Load| !loads_behind(load).is_empty();
        self.target.optimize && graph.loads().any(|(_, load)| loads_behind(load).into_iter().any(is_gather))
    }

    /// Whether a whole row would be in more places of memory than a CPU prefetches from.
    fn crosses_many_sticks(&self, draft: &Draft, inner: Counter) -> bool {
        let graph = &draft.graph;
        let jumps = |offset| graph.step_within_vectors(offset, inner, self.target.lanes) == Some(0);
        self.target.optimize
            && graph.length(inner) > LONGEST_WHOLE_ROW
            && draft.offsets_along(inner).into_iter().any(jumps)
    }

    /// The operand of a product that varies along the result's last axis, if it is not constant. It may be
    /// large, as a cache of keys is.
    fn matrix_in_place(&self, draft: &Draft) -> Option<Operand> {
        let (graph, sum) = (&draft.graph, SumOfProducts::of(draft).filter(|_| self.target.optimize)?);
        let last = *draft.loops.last()?;
        let matrix =
            sum.operands.into_iter().filter(|operand| operand.varies_with(graph, last)).exactly_one().ok()?;
        (!self.lowering.is_constant(draft, matrix.load_in(graph))).then_some(matrix)
    }

    /// A few steps of a product that all read the same of `matrix_in_place`.
    pub(super) fn steps_that_share(&self, draft: &Draft) -> Option<(Counter, i64)> {
        let (graph, matrix, (last, others)) =
            (&draft.graph, self.matrix_in_place(draft)?, draft.loops.split_last()?);
        let rows = others.iter().rfind(|&&counter| !matrix.varies_with(graph, counter)).and_then(|&rows| {
            let divides = |steps: &i64| graph.extents[rows].exact_quotient(&(*steps).into()).is_some();
            Some((rows, (2..=MOST_TOGETHER).rfind(divides)?))
        });
        let heads = matrix
            .repetition(graph)
            .filter(|(counter, repeats)| counter != last && *repeats <= MOST_TOGETHER);
        heads.or(rows)
    }

    /// Takes a last axis that would leave most lanes idle, such as a pixel's colours, to be unrolled.
    fn pop_short_axis(&self, graph: &ExprGraph, loops: &mut Vec<Counter>) -> Option<Counter> {
        let &[.., next, last] = loops.as_slice() else { return None };
        let is_short = graph.extents[last].fixed().is_some_and(|extent| extent <= LONGEST_SHORT_AXIS);
        let is_light = !graph.has_reduction() && graph.ids().len() <= MOST_REPEATED_EXPRESSIONS;
        let pays = self.target.optimize && self.target.has_masks && graph.length(next) >= self.target.lanes;
        loops.pop_if(|_| is_short && is_light && pays)
    }

    /// At least `fewest`. A kernel on sticks fills a register with codes, and takes several if that keeps each
    /// vector in one piece, since finding its stick costs as much as converting it.
    pub(super) fn lanes_for_sticks(&self, draft: &Draft, inner: Counter, fewest: i64) -> i64 {
        let graph = &draft.graph;
        let offsets = draft.offsets_along(inner);
        let is_on_sticks = graph.has_dlfloat16() || draft.indirect.is_some();
        let is_light = graph.ids().len() <= 2 * MOST_REPEATED_EXPRESSIONS
            && !graph.ids().any(|id| graph[id].is_costly());
        let suits = |&lanes: &i64| {
            graph.extents[inner].exact_quotient(&lanes.into()).is_some()
                && offsets.iter().all(|&offset| graph.step_within_vectors(offset, inner, lanes).is_some())
                && graph.loads().all(|(_, load)| load.address.distance(inner) <= 1)
        };
        let wider = WIDER_LANES.into_iter().find(suits).filter(|_| is_light);
        if is_on_sticks { fewest.max(wider.unwrap_or(CODES_PER_REGISTER)) } else { fewest }
    }

    /// A long reduction down the columns takes several registers at once, to read whole runs of memory.
    fn lanes_along(&self, graph: &ExprGraph, inner: Counter, together: Option<(Counter, i64)>) -> i64 {
        let lanes = self.target.lanes;
        let is_long = |loops| graph.points(loops).estimate(TYPICAL_SIZE) >= SHORTEST_LONG_REDUCTION;
        let is_gathered =
            |load: &Load| load.indirect.is_some_and(|offset| graph.counters(offset).contains(&inner));
        let is_contiguous =
            graph.loads().all(|(_, load)| load.address.distance(inner) <= 1 && !is_gathered(load));
        let pays = self.target.optimize
            && graph.reductions().any(|(_, loops)| is_long(loops))
            && is_contiguous
            && graph.ids().len() <= MOST_REPEATED_EXPRESSIONS;
        let registers = graph.extents[inner].fixed().map_or(2, |extent| extent / lanes);
        let most = self.target.registers * 3 / 4 / together.map_or(0, |(_, steps)| steps).max(3);
        if pays { lanes << registers.clamp(1, most).ilog2() } else { lanes }
    }

    /// Whether memory runs along a long reduction, and not along `inner`.
    fn is_better_along_reduction(&self, draft: &Draft, inner: Counter) -> bool {
        let graph = &draft.graph;
        let runs_along = |load: &Load, reduced: Counter| {
            load.address.distance(reduced) == 1
                && load.address.distance(inner) > 1
                && !self.lowering.is_constant(draft, load)
        };
        let mut last_loops = graph.reductions().filter_map(|(_, loops)| loops.last().copied());
        last_loops.any(|last| {
            self.fills_half_a_register(graph, last) && graph.loads().any(|(_, load)| runs_along(load, last))
        })
    }

    /// An outer loop along which a source's memory runs, where the result's runs along `inner`.
    fn transposed_loop(&self, graph: &ExprGraph, outer: &[Counter], inner: Counter) -> Option<Counter> {
        let crosses = |&across: &Counter| {
            self.fills_half_a_register(graph, across)
                && graph.loads().any(|(id, _)| graph.is_transposed(id, across, inner))
        };
        let pays = self.target.optimize && !graph.has_reduction() && self.fills_half_a_register(graph, inner);
        outer.iter().copied().rfind(crosses).filter(|_| pays)
    }

    fn fills_half_a_register(&self, graph: &ExprGraph, counter: Counter) -> bool {
        graph.length(counter) >= self.target.lanes / 2
    }
}
