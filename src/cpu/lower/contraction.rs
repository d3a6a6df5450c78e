//! Arranges a sum of products, such as a matrix product or convolution, around a register tile.
//!
//! `scheduler::tiles` explains the loops that come of it.

use itertools::Itertools;

use super::draft::Draft;
use super::packing::{Packed, Packing};
use super::roles::Roles;
use super::winograd::Convolution;
use super::{Launch, Lowering};
use crate::cpu::dot::Dot;
use crate::cpu::expr::{Affine, Expr, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter, ExprId};
use crate::cpu::kernel::{Arrangement, Contraction, ScaledBlocks, Tile};
use crate::cpu::schedule::{FewRows, PackingTime, Tiles};
use crate::cpu::target::Target;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element};

/// About what one core reads from memory in a cycle.
const BYTES_PER_CYCLE: i64 = 4;

/// A sum of products whose outer loops, rows and columns have been merged as far as they can be.
pub(crate) struct Product {
    pub draft: Draft,
    /// Has no columns: all but `column` have become outer.
    pub roles: Roles,
    pub column: Counter,
}

impl Product {
    pub fn new(mut draft: Draft, mut roles: Roles) -> Self {
        for operand in [roles.left, roles.right] {
            let Some((counter, repeats)) = operand.repetition(&draft.graph) else { continue };
            let outer = draft.split_loop(counter, repeats);
            for loops in [&mut roles.outer, &mut roles.columns] {
                let position = loops.iter().position(|&listed| listed == counter);
                position.into_iter().for_each(|position| loops.insert(position, outer));
            }
        }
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
    pub(super) fn tiles(&mut self, draft: Draft, tiles: &Tiles) -> Result<Vec<Launch>> {
        let roles = Roles::of(&draft, tiles)?;
        let Some(FewRows { most, in_place: Some(schedule), .. }) = &tiles.few_rows else {
            return self.packed_tiles(draft, roles, tiles);
        };
        let rows = draft.graph.points(&roles.rows);
        let few = self.vectors(draft.clone(), schedule).map_err(|error| error.about("in_place"))?;
        Ok(by_rows(&rows, *most, few, self.packed_tiles(draft, roles, tiles)?))
    }

    fn packed_tiles(&mut self, mut draft: Draft, roles: Roles, tiles: &Tiles) -> Result<Vec<Launch>> {
        let copy = tiles.copy.as_ref().map(|schedule| {
            let copy = self.detour(&mut draft, &roles);
            self.vectors(copy, schedule).map_err(|error| error.about("copy"))
        });
        let mut launches = if tiles.winograd {
            let convolution = Convolution::find(self, &draft, &roles).ok_or_else(|| {
                invalid!("winograd needs a 3×3 convolution of f32 or bytes at stride 1, channels last, with constant weights")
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
        let dot = product.possible_dots(self).into_iter().find(|dot| Some(dot.kind) == tiles.dot);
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
        if dot.is_some_and(|dot| product.widens_left(dot)) {
            launches.push(self.widen_left(&mut product)?);
        }
        let scaled = product.roles.total.map(|total| self.scaled_blocks(&mut product, total, width));
        product.roles.depth = product.draft.merge_runs(&product.roles.depth, &[]);
        let block_depth = tiles.block_depth.filter(|_| scaled.is_none());
        let block_chunks = block_depth.and_then(|most| product.split_depth(most, Dot::group(dot)));

        let Product { draft, roles: Roles { sum, left, right, outer, rows, depth, field, .. }, column } =
            product;
        let row_count = draft.graph.points(&rows);
        let contraction = Contraction {
            outer,
            rows,
            column,
            depth,
            field,
            sum,
            scaled,
            left,
            right,
            tile,
            streams: 1,
            short_rows: tiles.short_rows.filter(|&short| short < height),
            block_rows: (tiles.block_rows + height - 1) / height * height,
            block_chunks,
            dot,
        };
        let main = vec![launch(draft.clone(), contraction.clone())];
        launches.extend(match tiles.few_rows {
            Some(FewRows { most, streams: Some(streams), .. }) => {
                let (tile, short_rows, block_chunks) = (Tile { rows: 1, ..tile }, None, None);
                let few =
                    Contraction { tile, streams, short_rows, block_rows: most, block_chunks, ..contraction };
                by_rows(&row_count, most, launch(draft, few), main)
            }
            _ => main,
        });
        Ok(launches)
    }

    /// Packs the constants that have an element for each block and column, as the weights are.
    fn scaled_blocks(&mut self, product: &mut Product, total: ExprId, width: i64) -> ScaledBlocks {
        let Product { draft, roles, column } = product;
        let loops = [roles.depth[0], *column];
        let is_table = |(id, load): &(ExprId, &Load)| {
            let is_factor = [roles.left.load, roles.right.load].contains(id);
            !is_factor && load.is_plain() && load.address.steps.keys().eq(loops.iter().sorted())
        };
        let mut packed = draft.graph.loads().filter(is_table).map(|(id, _)| id).collect_vec();
        packed.retain(|&id| {
            let Load { buffer, address, .. } = draft.graph.load(id);
            let [blocks, columns] =
                loops.map(|counter| (draft.graph.extents[counter].clone(), address.step(counter)));
            let (offset, depth) = (address.offset.clone(), vec![blocks]);
            let packing = Packing { offset, stack: Vec::new(), columns, depth, width, group: 1 };
            let is_number = draft.graph.element(id) != Element::Bool;
            let tensor = is_number.then(|| self.pack_constant(draft.buffers[*buffer], &packing)).flatten();
            tensor.inspect(|&tensor| draft.repoint(id, tensor, Affine::constant(0))).is_some()
        });
        ScaledBlocks { total, packed }
    }
}

fn launch(draft: Draft, plan: Contraction) -> Launch {
    let (graph, tile) = (&draft.graph, plan.tile);
    let depth = graph.points(&plan.depth);
    let steps = (&depth * plan.fields(graph)).floor_div(2 * Dot::group(plan.dot)) + graph.ids().len() as i64;
    let arithmetic = graph.points(&plan.rows).least(plan.block_rows) * steps * tile.vectors;
    let fetching =
        (depth * (tile.columns() * graph.element(plan.right.load).bytes() as i64)).floor_div(BYTES_PER_CYCLE);
    let cost = (arithmetic + fetching) * plan.streams;
    draft.into_launch(Arrangement::Contraction(plan), cost)
}

/// Runs `few` if there are at most `most` rows, and otherwise `many`.
fn by_rows(rows: &Dim, most: i64, mut few: Launch, mut many: Vec<Launch>) -> Vec<Launch> {
    let has_many = Dim::from(most).less_than(rows);
    if let Some(has_many) = has_many.fixed() {
        return if has_many == 1 { many } else { vec![few] };
    }
    (few.condition, few.is_alternative) = (Dim::ONE - &has_many, true);
    many.iter_mut().for_each(|launch| launch.condition = has_many.clone());
    [few].into_iter().chain(many).collect()
}
