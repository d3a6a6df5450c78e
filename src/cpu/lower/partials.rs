//! Shares the reductions of a kernel with a single result among threads.
//!
//! A launch of its own reduces each whole piece. The kernel then combines those, and what was left over.
//! The pieces do not depend on the number of threads, so neither does the result.

use std::collections::HashMap;

use itertools::Itertools;

use super::draft::Draft;
use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, ExprGraph, GraphBuilder, Load, TYPICAL_SIZE};
use crate::cpu::ids::{Counter, ExprId};
use crate::cpu::schedule::Vectors;
use crate::error::{Result, ensure};
use crate::ir::Dim;

impl Draft {
    /// Whether it has one result, whose reductions are not inside one another.
    pub fn can_be_reduced_in_pieces(&self) -> bool {
        let graph = &self.graph;
        self.loops.is_empty()
            && self.indirect.is_none()
            && graph.has_reduction()
            && graph.reductions().all(|(id, _)| !is_nested(graph, id))
    }
}

fn is_nested(graph: &ExprGraph, reduction: ExprId) -> bool {
    let parts = graph.needed_by(graph[reduction].operands()[0], |_| true);
    parts.into_iter().any(|id| matches!(graph[id], Expr::Reduce { .. }))
}

impl Lowering<'_> {
    /// Returns the launches that reduce pieces of about `terms` terms, and leaves the rest in the draft.
    pub(super) fn reduce_pieces(&mut self, draft: &mut Draft, terms: i64) -> Result<Vec<Launch>> {
        ensure!(
            draft.can_be_reduced_in_pieces(),
            "partial_terms needs one result, made of separate reductions"
        );
        self.merge_loops(draft, &[]);
        let (whole, mut launches) = (draft.clone(), Vec::new());
        let (mut rest, mut totals) = (GraphBuilder::over(whole.graph.extents.clone()), HashMap::new());
        for (id, loops) in whole.graph.reductions().collect_vec() {
            let (Expr::Reduce { combiner, .. }, element) = (&whole.graph[id], whole.graph.element(id)) else {
                continue;
            };
            let (first, extent) = (loops[0], &whole.graph.extents[loops[0]]);
            let steps = (terms / whole.graph.points(&loops[1..]).estimate(TYPICAL_SIZE).max(1)).max(1);
            let pieces = extent.floor_div(steps);
            let partials = self.add_temporary(element, vec![pieces.clone()]);

            let mut graph = GraphBuilder::over(whole.graph.extents.clone());
            let piece = graph.new_counter(&pieces);
            let start = Affine::sum_of([(piece, steps.into())]);
            let value = reduce_range(&mut graph, &whole.graph, id, first, &start, steps.into());
            let mut partial =
                Draft::new(graph, value, vec![piece], &[&[partials], &whole.buffers.raw[1..]].concat());
            partial.drop_unread_buffers();
            launches.push(self.vectors(partial, &Vectors::default())?);

            let (done, piece) = (&pieces * steps, rest.new_counter(&pieces));
            let left_over =
                reduce_range(&mut rest, &whole.graph, id, first, &Affine::constant(&done), extent - &done);
            let load = Load::plain(draft.buffers.push(partials), rest.dense_address(&[piece]));
            let value = rest.add(Expr::Load(load), element);
            let combined =
                rest.add(Expr::Reduce { combiner: *combiner, counters: vec![piece], value }, element);
            totals.insert(id, rest.apply(*combiner, &[combined, left_over], element));
        }
        draft.value = rest.import(&whole.graph, whole.value, &mut totals, &Affine::clone);
        draft.graph = rest.finish();
        Ok(launches)
    }
}

/// Copies a reduction, with `counter` going through `steps` steps from `start`.
fn reduce_range(
    graph: &mut GraphBuilder,
    from: &ExprGraph,
    reduction: ExprId,
    counter: Counter,
    start: &Affine,
    steps: Dim,
) -> ExprId {
    graph.set_extent(counter, steps);
    graph.import(from, reduction, &mut HashMap::new(), &|affine| {
        affine.plus(&start.times(&affine.step(counter)))
    })
}
