//! Chooses how a sum of products is seen as a matrix product, and the schedule that follows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Scheduler;
use super::tiles::{self, Volume};
use crate::cpu::expr::TYPICAL_SIZE;
use crate::cpu::ids::Counter;
use crate::cpu::kernel::Operand;
use crate::cpu::lower::{Convolution, Draft, Packed, Product, Roles, SumOfProducts, overlaps};
use crate::cpu::schedule::{PackingTime, Tiles};

/// With fewer channels, Winograd's transforms cost more than they save.
const FEWEST_WINOGRAD_CHANNELS: i64 = 32;
/// With fewer patches, fetching weights that are four times as large does.
const FEWEST_WINOGRAD_PATCHES: i64 = 12;

impl Scheduler<'_> {
    /// `None` if the sum has no use for tiles.
    pub(super) fn roles(&self, draft: &Draft) -> Option<Roles> {
        let (graph, mut sum) = (&draft.graph, SumOfProducts::of(draft).filter(|_| self.target.optimize)?);
        // The loops that only `this` varies with, in the order of its memory.
        let own = |this: Operand, other: Operand| {
            let (this, other) = (&this.load_in(graph).address, &other.load_in(graph).address);
            let is_own =
                |counter: &Counter| this.steps.contains_key(counter) && !other.steps.contains_key(counter);
            let loops = draft.loops.iter().copied().filter(is_own);
            loops.sorted_by_key(|&counter| Reverse(this.distance(counter))).collect_vec()
        };
        // Packing a constant is free. Packing anything else must be repaid by several rows.
        let merit = |&[left, right]: &[Operand; 2]| {
            let count = |counters: Vec<Counter>| graph.points(&counters).estimate(TYPICAL_SIZE);
            let (rows, columns) = (count(own(left, right)), count(own(right, left)));
            let load = right.load_in(graph);
            let is_constant = self.lowering.is_constant(draft, load);
            let is_possible = columns > 1 && (is_constant || rows > 1) && !overlaps(graph, load);
            is_possible.then_some((is_constant, columns.min(self.target.lanes / 2)))
        };
        let [first, second] = sum.operands;
        sum.operands = [[second, first], [first, second]].into_iter().max_by_key(merit)?;
        merit(&sum.operands)?;

        let [left, right] = sum.operands;
        let mut columns = own(right, left);
        // The last of these fills the lanes, so it must not be a short one.
        columns.sort_by_key(|&counter| graph.length(counter).min(self.target.lanes));
        sum.depth.sort_by_key(|&counter| Reverse(left.load_in(graph).address.distance(counter)));
        Some(Roles::new(draft, sum, own(left, right), columns))
    }

    /// For a draft whose result has its address.
    pub(super) fn tiles(&mut self, mut draft: Draft, roles: Roles) -> Tiles {
        // Storing whole vectors and transposing them afterwards is faster than scattering lanes.
        let scatters = !roles.rows.is_empty()
            && roles.columns.last().is_some_and(|&last| draft.address.distance(last) > 1);
        let copy = scatters.then(|| self.lowering.detour(&mut draft, &roles)).map(|copy| self.vectors(copy));
        let convolution = Convolution::find(&self.lowering, &draft, &roles);
        let convolution = convolution.filter(|convolution| winograd_pays(&draft, &roles, convolution));
        let mut product = match &convolution {
            Some(convolution) => self.lowering.winograd(&draft, convolution).1,
            None => Product::new(draft, roles.clone()),
        };

        let (graph, dot) = (&product.draft.graph, product.possible_dots(self.target).first().copied());
        let (rows, columns) = (graph.points(&product.roles.rows), &graph.extents[product.column]);
        let tile = tiles::choose_tile(self.target, &rows, columns, product.lanes(self.target), dot);
        let [left_bytes, right_bytes] = [product.roles.left, product.roles.right]
            .map(|operand| graph.element(operand.load).bytes() as i64);
        let volume = Volume {
            outer: graph.points(&product.roles.outer).estimate(TYPICAL_SIZE),
            rows: rows.estimate(TYPICAL_SIZE),
            panels: columns.ceil_div(tile.columns()).estimate(TYPICAL_SIZE),
            depth: graph.points(&product.roles.depth),
            left_bytes,
            step_bytes: tile.columns() * right_bytes,
        };
        let (packing, short_rows) = match self.lowering.pack_right(&mut product, tile.columns(), dot, true) {
            Packed::Already => (PackingTime::CompileTime, tiles::short_rows(tile, &rows)),
            Packed::By(copy) => (PackingTime::RunTime(self.vectors(*copy)), None),
        };
        Tiles {
            rows: roles.rows,
            columns: roles.columns,
            depth: roles.depth,
            tile: [tile.rows, tile.columns()],
            short_rows,
            block_rows: tiles::choose_block_rows(self.target, tile, &volume),
            block_depth: tiles::choose_block_depth(self.target, &volume),
            dot: dot.map(|dot| dot.kind),
            packing,
            copy,
            winograd: convolution.is_some(),
        }
    }
}

fn winograd_pays(draft: &Draft, roles: &Roles, convolution: &Convolution) -> bool {
    let (graph, (patches, results_of_patch)) = (&draft.graph, convolution.patches(draft));
    let (patches, results) =
        (patches.estimate(TYPICAL_SIZE), graph.points(&roles.rows).estimate(TYPICAL_SIZE));
    let are_half_full = results / (results_of_patch / 2) >= patches;
    let has_channels =
        convolution.channels().iter().all(|&axis| graph.length(axis) >= FEWEST_WINOGRAD_CHANNELS);
    has_channels && patches >= FEWEST_WINOGRAD_PATCHES && are_half_full
}
