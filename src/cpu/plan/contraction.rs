//! Arranges a sum of products, such as a matrix product or convolution, around a register tile.

use std::cmp::Reverse;

use super::addresses::Draft;
use super::nature::is_widening;
use super::packing::Packing;
use super::tiles::{self, Volume};
use super::{Launch, Planner};
use crate::cpu::expr::{Affine, Counter, Expr, Graph, Load, TYPICAL_SIZE};
use crate::cpu::kernel::{Contraction, Operand, Schedule, Tile};
use crate::cpu::target::Dot;
use crate::ir::{Dim, Element, Id, Opcode};

/// The parts of a sum of products, by their roles.
pub(super) struct Roles {
    pub sum: Id,
    pub left: Operand,
    pub right: Operand,
    pub outer: Vec<Counter>,
    pub rows: Vec<Counter>,
    pub columns: Vec<Counter>,
    pub depth: Vec<Counter>,
}

fn operand(graph: &Graph, factor: Id) -> Option<Operand> {
    let load = match &graph[factor] {
        Expr::Apply(opcode, operands) if is_widening(*opcode) => operands[0],
        _ => factor,
    };
    let is_plain = matches!(graph[load], Expr::Load(Load { indirect: None, guard: None, .. }));
    (is_plain && graph.element(load) != Element::Bool).then_some(Operand { load, factor })
}

/// The type that an operand is loaded in and how it is widened, if that is to i32.
fn extension(graph: &Graph, operand: Operand) -> Option<(Element, Opcode)> {
    let Expr::Apply(opcode, _) = graph[operand.factor] else { return None };
    (graph.element(operand.factor) == Element::I32).then(|| (graph.element(operand.load), opcode))
}

/// Whether a load goes through sliding windows. Packing would store each apart, at many times the size.
fn overlaps(graph: &Graph, load: &Load) -> bool {
    let (address, length) =
        (&load.address, |counter: Counter| graph.extents[counter].estimate(TYPICAL_SIZE).unsigned_abs());
    let counters = address.steps.keys().copied();
    let span = counters
        .clone()
        .map(|counter| address.distance(counter).saturating_mul(length(counter)))
        .fold(0, u64::saturating_add);
    counters.map(length).fold(1, u64::saturating_mul) / 2 > span
}

impl Planner<'_> {
    pub(super) fn contraction(&mut self, mut draft: Draft) -> Vec<Launch> {
        let Some(roles) = self.roles(&draft) else { return vec![self.map(draft)] };
        let wanted = [&roles.outer[..], &roles.rows, &roles.columns].concat();
        self.lay_out(&mut draft, wanted.clone());
        // Storing whole vectors and transposing them afterwards is faster than scattering lanes.
        let scatters =
            !roles.rows.is_empty() && wanted.last().is_some_and(|&last| draft.address.distance(last) > 1);
        let copy = scatters.then(|| self.detour(&mut draft, &wanted));
        let winograd = self.find_convolution(&draft, &roles).and_then(|found| self.winograd(&draft, &found));
        let mut launches = winograd.unwrap_or_else(|| self.tile(draft, roles));
        launches.extend(copy);
        launches
    }

    fn tile(&mut self, mut draft: Draft, mut roles: Roles) -> Vec<Launch> {
        roles.outer = draft.merge_runs(&roles.outer);
        roles.rows = draft.merge_runs(&roles.rows);
        roles.columns = draft.merge_runs(&roles.columns);
        let column = roles.columns.pop().expect("the right operand has a counter of its own");
        roles.outer.append(&mut roles.columns);

        let graph = &draft.graph;
        let lanes = self.target.lanes * 4 / graph.element(roles.sum).bytes().max(4) as i64;
        let dot = self.dot(graph, &roles);
        let tile =
            tiles::choose_tile(self.target, &graph.points(&roles.rows), &graph.extents[column], lanes, dot);
        let group = Dot::group(dot);
        let mut launches = self.pack_right(&mut draft, &roles, column, tile, group);
        let step_bytes = tile.columns() * draft.graph.element(roles.right.load).bytes() as i64;
        let block_chunks = self.block_depth(&mut draft, &mut roles, step_bytes, group);

        let (graph, Roles { sum, left, right, outer, rows, depth, .. }) = (&draft.graph, roles);
        let estimate = |counters: &[Counter]| graph.points(counters).estimate(TYPICAL_SIZE);
        let volume = Volume {
            outer: estimate(&outer),
            rows: estimate(&rows),
            panels: graph.extents[column].ceil_div(tile.columns()).estimate(TYPICAL_SIZE),
            row_bytes: estimate(&depth).saturating_mul(graph.element(left.load).bytes() as i64),
            panel_bytes: estimate(&depth).saturating_mul(step_bytes),
        };
        let block_rows = tiles::choose_block_rows(self.target, tile, &volume);
        let steps = graph.points(&depth).floor_div(2 * group) + graph.ids().len() as i64;
        let cost = (graph.points(&rows).least(block_rows) + tile.rows) * steps * tile.vectors;
        let has_weights = self.is_constant(&draft, right.load_in(graph));
        let short_rows = tiles::short_rows(tile, &graph.points(&rows)).filter(|_| has_weights);
        let plan = Contraction {
            outer,
            rows,
            column,
            depth,
            sum,
            left,
            right,
            tile,
            short_rows,
            block_rows,
            block_chunks,
            dot,
        };
        launches.push(draft.into_launch(Schedule::Contraction(plan), cost));
        launches
    }

    /// `None` if the sum turns out to have no use for tiles.
    fn roles(&self, draft: &Draft) -> Option<Roles> {
        let (graph, sum) = (&draft.graph, draft.anchor?);
        let Expr::Reduce { counters: depth, value, .. } = &graph[sum] else { return None };
        let Expr::Apply(_, factors) = &graph[*value] else { return None };
        let (first, second) = (operand(graph, factors[0])?, operand(graph, factors[1])?);
        let own = |this: Operand, other: Operand| {
            let (this, other) = (&this.load_in(graph).address, &other.load_in(graph).address);
            let is_own =
                |counter: &Counter| this.steps.contains_key(counter) && !other.steps.contains_key(counter);
            let mut counters: Vec<_> = draft.loops.iter().copied().filter(is_own).collect();
            counters.sort_by_key(|&counter| Reverse(this.distance(counter)));
            counters
        };
        // Packing a constant is free. Packing anything else must be repaid by several rows.
        let merit = |&(left, right): &(Operand, Operand)| {
            let count = |counters: Vec<Counter>| graph.points(&counters).estimate(TYPICAL_SIZE);
            let (rows, columns) = (count(own(left, right)), count(own(right, left)));
            let load = right.load_in(graph);
            let is_constant = self.is_constant(draft, load);
            let is_possible = columns > 1 && (is_constant || rows > 1) && !overlaps(graph, load);
            is_possible.then_some((is_constant, columns.min(self.target.lanes / 2)))
        };
        let (left, right) = [(second, first), (first, second)].into_iter().max_by_key(merit)?;
        merit(&(left, right))?;
        let (rows, mut columns) = (own(left, right), own(right, left));
        // The last of these fills the lanes, so it must not be a short one.
        columns.sort_by_key(|&counter| graph.extents[counter].estimate(TYPICAL_SIZE).min(self.target.lanes));
        let outer = draft
            .loops
            .iter()
            .copied()
            .filter(|counter| !rows.contains(counter) && !columns.contains(counter));
        let (outer, mut depth, along_left) = (outer.collect(), depth.clone(), &left.load_in(graph).address);
        depth.sort_by_key(|&counter| Reverse(along_left.distance(counter)));
        Some(Roles { sum, left, right, outer, rows, columns, depth })
    }

    fn dot(&self, graph: &Graph, roles: &Roles) -> Option<Dot> {
        use {
            Element::{I8, I16},
            Opcode::{ExtendS, ExtendU},
        };
        let (fused, pairs) = (self.target.fused_dot.map(Dot::Fused), self.target.pair_dot);
        let dot = match (extension(graph, roles.left)?, extension(graph, roles.right)?) {
            ((I8, ExtendU), (I8, ExtendS)) if fused.is_some() => fused,
            ((I8, _), (I8, _)) => pairs.map(Dot::Widened),
            ((I16, ExtendS), (I16, ExtendS)) => pairs.map(Dot::Pairs),
            _ => None,
        };
        let last = *roles.depth.last()?;
        let is_whole = graph.extents[last].fixed()? % Dot::group(dot) == 0;
        dot.filter(|_| is_whole && roles.left.load_in(graph).address.step(last).is(1))
    }

    /// Points the right operand at a packed copy, and returns any launch that makes it.
    fn pack_right(
        &mut self,
        draft: &mut Draft,
        roles: &Roles,
        column: Counter,
        tile: Tile,
        group: i64,
    ) -> Vec<Launch> {
        let (graph, load) = (&draft.graph, roles.right.load_in(&draft.graph).clone());
        let stacked: Vec<_> =
            roles.outer.iter().copied().filter(|counter| load.address.steps.contains_key(counter)).collect();
        let axis = |&counter: &Counter| (graph.extents[counter].clone(), load.address.step(counter));
        let packing = Packing {
            offset: load.address.offset.clone(),
            stack: stacked.iter().map(axis).collect(),
            columns: axis(&column),
            depth: roles.depth.iter().map(axis).collect(),
            width: tile.columns(),
            group,
        };
        let steps = Dim::row_major_strides(&packing.shape());
        let (packed, launches) = self.pack(draft.buffers[load.buffer], packing);
        draft.repoint(roles.right.load, packed, Affine::sum_of(stacked.into_iter().zip(steps)));
        launches
    }

    /// Joins the depth into long chunks, then cuts it into blocks. Returns the chunks in a block.
    fn block_depth(&self, draft: &mut Draft, roles: &mut Roles, step_bytes: i64, group: i64) -> Option<i64> {
        roles.depth = draft.merge_runs(&roles.depth);
        let most = tiles::block_depth(self.target, step_bytes);
        let (total, last) = (draft.graph.points(&roles.depth).fixed()?, *roles.depth.last()?);
        let length = draft.graph.extents[last].fixed().filter(|_| total > most)?;
        let shorter =
            (most / 4..=most.min(length)).rev().find(|shorter| length % shorter == 0 && shorter % group == 0);
        let Some(shorter) = shorter.filter(|&shorter| shorter < length) else {
            return Some((most / length).max(1));
        };

        let pieces = draft.graph.extents.len();
        draft.graph.extents.push((length / shorter).into());
        draft.graph.extents[last] = shorter.into();
        roles.depth.insert(roles.depth.len() - 1, pieces);
        let mut left = roles.left.load_in(&draft.graph).clone();
        left.address = left.address.plus(&Affine::sum_of([(pieces, left.address.step(last) * shorter)]));
        draft.graph.replace(roles.left.load, Expr::Load(left));
        Some(most / shorter)
    }
}
