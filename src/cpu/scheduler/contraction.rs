//! Chooses how a sum of products is seen as a matrix product, and the schedule that follows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Scheduler;
use super::tiles::{self, Registers, Volume};
use crate::cpu::dot::{Dot, DotKind};
use crate::cpu::expr::TYPICAL_SIZE;
use crate::cpu::ids::Counter;
use crate::cpu::kernel::Operand;
use crate::cpu::lower::{Convolution, Draft, Packed, Product, Roles, SumOfProducts, overlaps};
use crate::cpu::schedule::{FewRows, PackingTime, Tiles};
use crate::ir::Dim;

/// With fewer channels, Winograd's transforms cost more than they save.
const FEWEST_WINOGRAD_CHANNELS: i64 = 32;
/// With fewer patches, fetching weights that are four times as large does.
const FEWEST_WINOGRAD_PATCHES: i64 = 12;
const FEWEST_WINOGRAD_PATCHES_OF_BYTES: i64 = 32;
const SHORTEST_SIGNAL: i64 = 64;
/// Packing a matrix costs about as much as going through it this many times where it lies.
const MOST_PASSES_IN_PLACE: i64 = 4;
/// A convolution with strides of 2 may read a quarter of its input.
const LARGEST_WIDENED_EXCESS: i64 = 4;

impl Scheduler<'_> {
    /// `None` if the sum has no use for tiles.
    pub(super) fn roles(&self, draft: &Draft) -> Option<Roles> {
        let (graph, mut sum) = (&draft.graph, SumOfProducts::of(draft).filter(|_| self.target.optimize)?);
        // The loops that only `this` varies with, in the order of its memory.
        let own = |this: Operand, other: Operand| {
            let is_own =
                |&counter: &Counter| this.varies_with(graph, counter) && !other.varies_with(graph, counter);
            let loops = draft.loops.iter().copied().filter(is_own);
            loops
                .sorted_by_key(|&counter| Reverse(this.load_in(graph).address.distance(counter)))
                .collect_vec()
        };
        // Packing a constant is free. Packing anything else must be repaid by several rows.
        let merit = |&[left, right]: &[Operand; 2]| {
            let count = |counters: Vec<Counter>| graph.points(&counters).estimate(TYPICAL_SIZE);
            let (rows, columns) = (count(own(left, right)), count(own(right, left)));
            let load = right.load_in(graph);
            let is_constant = self.lowering.is_constant(draft, load);
            let is_possible = columns > 1
                && (is_constant || rows > 1)
                && !overlaps(graph, load)
                && left.fields(graph).next().is_none();
            is_possible.then_some((is_constant, columns.min(self.target.lanes / 2)))
        };
        let [first, second] = sum.operands;
        sum.operands = [[second, first], [first, second]].into_iter().max_by_key(merit)?;
        merit(&sum.operands)?;

        let [left, right] = sum.operands;
        let mut columns = own(right, left);
        // A few filters would leave lanes idle, while a long signal fills them.
        let (rows, count) = (own(left, right), graph.points(&columns).estimate(TYPICAL_SIZE));
        let is_signal = |&last: &Counter| {
            left.load_in(graph).address.step(last).is(1) && graph.length(last) >= SHORTEST_SIGNAL
        };
        if count < self.target.lanes
            && self.lowering.is_constant(draft, right.load_in(graph))
            && rows.last().is_some_and(is_signal)
        {
            return None;
        }
        // The last of these fills the lanes, so it must not be a short one.
        columns.sort_by_key(|&counter| graph.length(counter).min(self.target.lanes));
        if sum.total.is_none() {
            sum.depth.sort_by_key(|&counter| Reverse(left.load_in(graph).address.distance(counter)));
        }
        Some(Roles::new(draft, sum, rows, columns))
    }

    /// For a draft whose result has its address.
    pub(super) fn tiles(&mut self, mut draft: Draft, roles: Roles) -> Tiles {
        let in_place = self.in_place(&draft, &roles);
        // Storing whole vectors and transposing them afterwards is faster than scattering lanes.
        let scatters = !roles.rows.is_empty()
            && roles.columns.last().is_some_and(|&last| draft.address.distance(last) > 1);
        let copy = scatters.then(|| self.lowering.detour(&mut draft, &roles)).map(|copy| self.vectors(copy));
        let convolution = Convolution::find(&self.lowering, &draft, &roles);
        let convolution = convolution.filter(|convolution| self.winograd_pays(&draft, &roles, convolution));
        let mut product = match &convolution {
            Some(convolution) => self.lowering.winograd(&draft, convolution).1,
            None => Product::new(draft, roles.clone()),
        };

        let (graph, dot) = (&product.draft.graph, self.dot(&product));
        let (rows, columns) = (graph.points(&product.roles.rows), &graph.extents[product.column]);
        let has_weights = self.lowering.is_constant(&product.draft, product.roles.right.load_in(graph));
        let registers =
            Registers { lanes: product.lanes(self.target), dot, has_fields: roles.field.is_some() };
        let tile = match has_weights && rows.is(1) {
            true => tiles::choose_row_tile(columns, registers),
            false => tiles::choose_tile(self.target, &rows, columns, registers),
        };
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
        let streamed = may_be_at_most(&rows, 1).then(|| FewRows {
            most: 1,
            streams: Some(tiles::choose_streams(self.target, tile, dot, volume.panels)),
            in_place: None,
        });
        let (packing, short_rows, few_rows) =
            match self.lowering.pack_right(&mut product, tile.columns(), dot, true) {
                Packed::Already => (PackingTime::CompileTime, tiles::short_rows(tile, &rows), streamed),
                Packed::By(copy) => (PackingTime::RunTime(self.vectors(*copy)), None, in_place),
            };
        Tiles {
            rows: roles.rows,
            columns: roles.columns,
            depth: roles.depth.into_iter().chain(roles.field).collect(),
            tile: [tile.rows, tile.columns()],
            short_rows,
            few_rows,
            block_rows: tiles::choose_block_rows(self.target, tile, &volume),
            block_depth: tiles::choose_block_depth(self.target, &volume).filter(|_| roles.total.is_none()),
            dot: dot.map(|dot| dot.kind),
            packing,
            copy,
            winograd: convolution.is_some(),
        }
    }

    fn winograd_pays(&self, draft: &Draft, roles: &Roles, convolution: &Convolution) -> bool {
        let (graph, (patches, results_of_patch)) = (&draft.graph, convolution.patches(draft));
        let (patches, results) =
            (patches.estimate(TYPICAL_SIZE), graph.points(&roles.rows).estimate(TYPICAL_SIZE));
        let are_half_full = results / (results_of_patch / 2) >= patches;
        let has_channels =
            convolution.channels().iter().all(|&axis| graph.length(axis) >= FEWEST_WINOGRAD_CHANNELS);
        // Transformed bytes need 16 bits, so a CPU that multiplies whole bytes would lose what they gain.
        let direct_dot = || self.dot(&Product::new(draft.clone(), roles.clone())).map(|dot| dot.kind);
        let suits_type = !convolution.is_of_bytes()
            || patches >= FEWEST_WINOGRAD_PATCHES_OF_BYTES && direct_dot() != Some(DotKind::Fused);
        has_channels && patches >= FEWEST_WINOGRAD_PATCHES && are_half_full && suits_type
    }

    /// How to do without packing while there are too few rows to repay it, as for a cache of keys.
    fn in_place(&mut self, draft: &Draft, roles: &Roles) -> Option<FewRows> {
        let (graph, right) = (&draft.graph, roles.right.load_in(&draft.graph));
        let mut last_loops = [&roles.columns, &roles.depth].into_iter().filter_map(|loops| loops.last());
        let together = self.steps_that_share(draft).filter(|(counter, _)| roles.rows.contains(counter));
        let most = MOST_PASSES_IN_PLACE * together.map_or(1, |(_, steps)| steps);
        let pays = !self.lowering.is_constant(draft, right)
            && may_be_at_most(&graph.points(&roles.rows), most)
            && last_loops.any(|&last| right.address.step(last).is(1));
        pays.then(|| FewRows { most, streams: None, in_place: Some(self.vectors(draft.clone())) })
    }

    /// The fastest dot, unless it would widen a tensor of which the product reads little.
    fn dot(&self, product: &Product) -> Option<Dot> {
        let (graph, left) = (&product.draft.graph, product.roles.left.load_in(&product.draft.graph));
        let read = graph.points(&left.address.steps.keys().copied().collect_vec()).estimate(TYPICAL_SIZE);
        let whole =
            self.lowering.flow.tensors[product.draft.buffers[left.buffer]].count().estimate(TYPICAL_SIZE);
        let mut dots = product.possible_dots(&self.lowering).into_iter();
        dots.find(|&dot| !product.widens_left(dot) || whole / LARGEST_WIDENED_EXCESS <= read)
    }
}

/// Whether there are no more than `most` rows when all sizes that are not fixed are 1.
fn may_be_at_most(rows: &Dim, most: i64) -> bool {
    rows.estimate(1) <= most
}
