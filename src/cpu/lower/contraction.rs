//! Arranges a sum of products, such as a matrix product or convolution, around a register tile.
//!
//! `scheduler::tiles` explains the loops that come of it.

use itertools::Itertools;

use super::draft::Draft;
use super::packing::{Packed, Packing};
use super::winograd::Convolution;
use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, ExprGraph, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter, ExprId};
use crate::cpu::kernel::{Arrangement, Contraction, Operand, Tile};
use crate::cpu::schedule::{PackingTime, Tiles};
use crate::cpu::target::{Dot, DotKind, Target};
use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element, Opcode};

/// A sum whose factors are plain loads, perhaps widened.
pub(crate) struct SumOfProducts {
    pub sum: ExprId,
    pub depth: Vec<Counter>,
    pub operands: [Operand; 2],
}

impl SumOfProducts {
    pub fn of(draft: &Draft) -> Option<Self> {
        let graph = &draft.graph;
        let (sum, depth) = graph.reductions().exactly_one().ok()?;
        let outside = graph.needed_by(draft.value, |expr| !matches!(expr, Expr::Reduce { .. }));
        let operand = |factor: ExprId| {
            let load = match &graph[factor] {
                Expr::Apply(opcode, operands) if opcode.is_widening() => operands[0],
                _ => factor,
            };
            // Packing and blocking change the load, so the epilogue must not share it.
            let is_plain =
                matches!(&graph[load], Expr::Load(load) if load.is_plain()) && !outside.contains(&load);
            (is_plain && graph.element(load) != Element::Bool).then_some(Operand { load, factor })
        };
        let factors = graph[graph[sum].operands()[0]].operands();
        Some(Self { sum, depth: depth.to_vec(), operands: [operand(factors[0])?, operand(factors[1])?] })
    }
}

/// The parts of a sum of products, seen as a stack of matrix products. See `Tiles`.
#[derive(Clone)]
pub(crate) struct Roles {
    pub sum: ExprId,
    pub left: Operand,
    pub right: Operand,
    /// The loops over the stack.
    pub outer: Vec<Counter>,
    pub rows: Vec<Counter>,
    pub columns: Vec<Counter>,
    pub depth: Vec<Counter>,
}

impl Roles {
    /// The operands are the left and the right. The loops that have no other role are outer.
    pub fn new(draft: &Draft, sum: SumOfProducts, rows: Vec<Counter>, columns: Vec<Counter>) -> Self {
        let SumOfProducts { sum, depth, operands: [left, right] } = sum;
        let is_outer = |counter: &Counter| !rows.contains(counter) && !columns.contains(counter);
        let outer = draft.loops.iter().copied().filter(is_outer).sorted().collect();
        Self { sum, left, right, outer, rows, columns, depth }
    }

    fn of(draft: &Draft, tiles: &Tiles) -> Result<Self> {
        let graph = &draft.graph;
        let mut sum = SumOfProducts::of(draft)
            .ok_or_else(|| invalid!("tiles need two factors that are unguarded loads at affine indices"))?;
        let [rows, columns, depth] =
            [&tiles.rows, &tiles.columns, &tiles.depth].map(|named| graph.moving(named.iter().copied()));
        ensure!(depth.iter().sorted().eq(sum.depth.iter().sorted()), "depth must list the loops of the sum");
        let &column = columns.last().ok_or_else(|| invalid!("columns must have a loop of several steps"))?;
        let varies =
            |operand: Operand, counter: &Counter| operand.load_in(graph).address.steps.contains_key(counter);
        if varies(sum.operands[0], &column) {
            sum.operands.reverse();
        }
        let [left, right] = sum.operands;
        ensure!(
            !varies(left, &column),
            "both operands vary with {column}, so it cannot be the last of columns"
        );
        if let Some(row) = rows.iter().find(|row| varies(right, row)) {
            return Err(invalid!("the right operand varies with {row}, so that cannot be in rows"));
        }
        ensure!(
            !overlaps(graph, right.load_in(graph)),
            "the right operand's windows overlap, so it cannot be packed"
        );
        Ok(Self::new(draft, SumOfProducts { depth, ..sum }, rows, columns))
    }

    /// The order in which tiles store the result.
    pub fn natural_order(&self) -> Vec<Counter> {
        [&self.outer[..], &self.rows, &self.columns].concat()
    }
}

/// Whether a load goes through sliding windows. Packing would store each apart, at many times the size.
pub(crate) fn overlaps(graph: &ExprGraph, load: &Load) -> bool {
    let (counters, length) =
        (load.address.steps.keys().copied(), |counter| graph.length(counter).unsigned_abs());
    let reach = |counter| load.address.distance(counter).saturating_mul(length(counter));
    let span = counters.clone().map(reach).fold(0, u64::saturating_add);
    counters.map(length).fold(1, u64::saturating_mul) / 2 > span
}

/// A sum of products whose outer loops, rows and columns have been merged as far as they can be.
pub(crate) struct Product {
    pub draft: Draft,
    /// Has no columns: all but `column` have become outer.
    pub roles: Roles,
    pub column: Counter,
}

impl Product {
    pub fn new(mut draft: Draft, mut roles: Roles) -> Self {
        for loops in [&mut roles.outer, &mut roles.rows, &mut roles.columns] {
            *loops = draft.merge_runs(loops, &[]);
        }
        let column = roles.columns.pop().expect("the right operand has a loop of its own");
        roles.outer.append(&mut roles.columns);
        Self { draft, roles, column }
    }

    /// How many sums fill a register.
    pub fn lanes(&self, target: &Target) -> i64 {
        target.lanes * 4 / self.draft.graph.element(self.roles.sum).bytes().max(4) as i64
    }

    /// The dot instructions that can do the sum, the fastest first.
    pub fn possible_dots(&self, target: &Target) -> Vec<Dot> {
        use Element::{I8, I16, I32};
        use Opcode::{ExtendS, ExtendU};
        let (graph, Roles { left, right, depth, .. }) = (&self.draft.graph, &self.roles);
        let widening = |operand: &Operand| match graph[operand.factor] {
            Expr::Apply(opcode, _) if graph.element(operand.factor) == I32 => {
                Some((graph.element(operand.load), opcode))
            }
            _ => None,
        };
        let kinds: &[DotKind] = match widening(left).zip(widening(right)) {
            Some(((I8, ExtendU), (I8, ExtendS))) => &[DotKind::Fused, DotKind::Widened],
            Some(((I8, _), (I8, _))) => &[DotKind::Widened],
            Some(((I16, ExtendS), (I16, ExtendS))) => &[DotKind::Pairs],
            _ => &[],
        };
        // One load takes a whole group of the left operand.
        let has_whole_groups = |dot: &Dot| {
            depth.last().is_some_and(|&last| {
                graph.extents[last].fixed().is_some_and(|length| length % Dot::group(Some(*dot)) == 0)
                    && left.load_in(graph).address.step(last).is(1)
            })
        };
        kinds.iter().filter_map(|&kind| target.dot(kind)).filter(has_whole_groups).collect()
    }

    /// Splits the depth into blocks of about `most` steps. Returns how many chunks are in a block, where a
    /// chunk is one run of the last loop of depth. `None` if the depth needs no splitting, or is not fixed.
    fn split_depth(&mut self, most: i64, group: i64) -> Option<i64> {
        let (graph, Roles { depth, left, .. }) = (&mut self.draft.graph, &mut self.roles);
        let (total, last) = (graph.points(depth).fixed()?, *depth.last()?);
        let length = graph.extents[last].fixed().filter(|&length| length > 0 && total > most)?;
        let mut lengths = ((most / 4).max(1)..=most.min(length)).rev();
        let shorter = lengths.find(|shorter| length % shorter == 0 && shorter % group == 0);
        let Some(shorter) = shorter.filter(|&shorter| shorter < length) else {
            return Some((most / length).max(1));
        };

        let pieces = graph.extents.push((length / shorter).into());
        graph.extents[last] = shorter.into();
        depth.insert(depth.len() - 1, pieces);
        let mut load = left.load_in(graph).clone();
        load.address = load.address.plus(&Affine::sum_of([(pieces, load.address.step(last) * shorter)]));
        graph.replace(left.load, Expr::Load(load));
        Some(most / shorter)
    }
}

impl Lowering<'_> {
    pub(super) fn tiles(&mut self, mut draft: Draft, tiles: &Tiles) -> Result<Vec<Launch>> {
        let roles = Roles::of(&draft, tiles)?;
        let copy = tiles.copy.as_ref().map(|schedule| {
            let copy = self.detour(&mut draft, &roles);
            self.vectors(copy, schedule).map_err(|error| error.about("copy"))
        });
        let mut launches = if tiles.winograd {
            let convolution = Convolution::find(self, &draft, &roles).ok_or_else(|| {
                invalid!("winograd needs a 3×3 convolution of f32 at stride 1, channels last, with constant weights")
            })?;
            let (before, product, after) = self.winograd(&draft, &convolution);
            [before].into_iter().chain(self.product(product, tiles)?).chain([after]).collect()
        } else {
            self.product(Product::new(draft, roles), tiles)?
        };
        launches.extend(copy.transpose()?);
        Ok(launches)
    }

    /// Points the draft's result at a temporary in its natural order. Returns the kernel that copies
    /// that to where it was to go.
    pub fn detour(&mut self, draft: &mut Draft, roles: &Roles) -> Draft {
        let (element, order) = (draft.graph.element(draft.value), roles.natural_order());
        let temporary = self.add_temporary(element, vec![draft.graph.points(&order)]);
        let mut graph = GraphBuilder::over(draft.graph.extents.clone());
        draft.address = graph.dense_address(&order);
        let value =
            graph.add(Expr::Load(Load::plain(BufferId::FIRST_SOURCE, draft.address.clone())), element);
        let result = std::mem::replace(&mut draft.buffers[BufferId::RESULT], temporary);
        Draft::new(graph, value, draft.loops.clone(), &[result, temporary])
    }

    /// Points the right operand at a copy in panels of `width` columns.
    pub fn pack_right(
        &mut self,
        product: &mut Product,
        width: i64,
        dot: Option<Dot>,
        may_fold: bool,
    ) -> Packed {
        let Product { draft, roles, column } = product;
        let (graph, Load { buffer, address, .. }) = (&draft.graph, roles.right.load_in(&draft.graph));
        let stacked =
            roles.outer.iter().copied().filter(|counter| address.steps.contains_key(counter)).collect_vec();
        let axis = |&counter: &Counter| (graph.extents[counter].clone(), address.step(counter));
        let packing = Packing {
            offset: address.offset.clone(),
            stack: stacked.iter().map(axis).collect(),
            columns: axis(column),
            depth: roles.depth.iter().map(axis).collect(),
            width,
            group: Dot::group(dot),
        };
        let (tensor, packed) = self.pack(draft.buffers[*buffer], &packing, may_fold);
        let steps = Dim::row_major_strides(&packing.shape());
        draft.repoint(roles.right.load, tensor, Affine::sum_of(stacked.into_iter().zip(steps)));
        packed
    }

    fn product(&mut self, mut product: Product, tiles: &Tiles) -> Result<Vec<Launch>> {
        let ([height, width], lanes) = (tiles.tile, product.lanes(self.target));
        ensure!(width % lanes == 0, "the tile's width is {width}, expected a multiple of {lanes}");
        let tile = Tile { rows: height, vectors: width / lanes, lanes };
        let dot = product.possible_dots(self.target).into_iter().find(|dot| Some(dot.kind) == tiles.dot);
        ensure!(dot.is_some() == tiles.dot.is_some(), "this dot does not suit the target, operands or depth");

        let may_fold = matches!(tiles.packing, PackingTime::CompileTime);
        let mut launches = match (self.pack_right(&mut product, width, dot, may_fold), &tiles.packing) {
            (Packed::Already, _) => Vec::new(),
            (Packed::By(copy), PackingTime::RunTime(schedule)) => {
                vec![self.vectors(*copy, schedule).map_err(|error| error.about("packing"))?]
            }
            (Packed::By(_), PackingTime::CompileTime) => {
                return Err(invalid!(
                    "the right operand is not a constant that can be packed at compile time"
                ));
            }
        };
        product.roles.depth = product.draft.merge_runs(&product.roles.depth, &[]);
        let block_chunks = tiles.block_depth.and_then(|most| product.split_depth(most, Dot::group(dot)));

        let Product { draft, roles: Roles { sum, left, right, outer, rows, depth, .. }, column } = product;
        let block_rows = (tiles.block_rows + height - 1) / height * height;
        let steps =
            draft.graph.points(&depth).floor_div(2 * Dot::group(dot)) + draft.graph.ids().len() as i64;
        let cost = (draft.graph.points(&rows).least(block_rows) + height) * steps * tile.vectors;
        let short_rows = tiles.short_rows.filter(|&short| short < height);
        let contraction = Contraction {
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
        launches.push(draft.into_launch(Arrangement::Contraction(contraction), cost));
        Ok(launches)
    }
}
