//! Chooses how a contraction is cut up for registers and caches.
//!
//! # The model
//!
//! A contraction is a stack of matrix products `left[row, depth] · right[depth, column]`. The right operand
//! is packed into *panels*, each one tile wide and contiguous along the depth. The left is read in place.
//!
//! ```text
//! for each matrix, block of `block_rows` rows, and panel:        one task
//!     for each `block_depth` steps of depth:                     this part of the panel stays in the cache
//!         for each tile of the block:                            its sums stay in registers
//!             for each step: sums += broadcast(left) · right     one multiply-add for each register
//!             after the last step, run the epilogue and store
//! ```
//!
//! A step of a tile of `r` rows and `v` vectors does `r · v` multiply-adds for `r + v` loads. So the best
//! tile is about square and fills the registers, unless the matrix's edges would waste much of it.
//!
//! # An example
//!
//! `[128, 384] · [384, 1536]` in f32 with AVX2, which has 16 registers of 8 lanes:
//!
//! - A tile of 4 × 24 takes 12 registers for sums, 3 for the right operand and 1 for the left. One of 6 × 16
//!   has as many sums, but needs another load for each step, and does not divide the rows.
//! - There are 64 panels of 36 KiB. Together they exceed the cache, so each should be fetched once: a block
//!   takes all 128 rows. That still makes 64 tasks.
//! - One panel is under a sixth of the cache, so the depth is not split.

use crate::cpu::Target;
use crate::cpu::dot::{Dot, DotKind};
use crate::cpu::expr::TYPICAL_SIZE;
use crate::cpu::kernel::Tile;
use crate::ir::Dim;

/// Each row of a tile needs a general register for its address.
const MOST_TILE_ROWS: i64 = 8;
const MOST_TILE_VECTORS: i64 = 8;
/// Two multiply-adds start each cycle and take four, so fewer sums than this leave gaps.
const SUMS_TO_FILL_PIPELINE: i64 = 8;
/// A block's sums wait on the stack, so this also bounds its use.
const MOST_BLOCK_ROWS: i64 = 256;
/// Enough to share among threads.
const FEWEST_TASKS: i64 = 8;

const MOST_STREAMED_SUMS: i64 = 16;
/// The relative speed at which a core reads memory in one to four streams.
const STREAM_SPEEDS: [i64; 4] = [17, 20, 22, 24];

/// What a tile's need for registers depends on.
#[derive(Clone, Copy)]
pub(super) struct Registers {
    /// How many sums fill one.
    pub lanes: i64,
    pub dot: Option<Dot>,
    pub has_fields: bool,
}

impl Registers {
    fn needed_by(self, tile: Tile, target: &Target) -> i64 {
        // Those that one operand takes, and those for products that are not yet added.
        let (per_operand, spare) = match self.dot.map(|dot| dot.kind) {
            Some(DotKind::Widened) => (2, 1),
            Some(DotKind::Pairs) => (1, 1),
            Some(DotKind::Narrow) => (1, 2),
            _ => (1, i64::from(!target.has_fma)),
        };
        let shifted = if self.dot.is_some_and(Dot::shifts_left) { tile.vectors + 3 } else { 0 };
        // The whole elements, and a mask.
        let fields = if self.has_fields { tile.vectors + 1 } else { 0 };
        tile.rows * tile.vectors + (tile.vectors + 1) * per_operand + spare + shifted + fields
    }
}

/// The tile that wastes least on a result of this size.
pub(super) fn choose_tile(target: &Target, rows: &Dim, columns: &Dim, registers: Registers) -> Tile {
    let (rows, columns) =
        (rows.estimate(TYPICAL_SIZE).clamp(1, 1 << 20), columns.estimate(TYPICAL_SIZE).clamp(1, 1 << 20));
    let lanes = registers.lanes;
    let tiles = (1..=MOST_TILE_ROWS)
        .flat_map(|rows| (1..=MOST_TILE_VECTORS).map(move |vectors| Tile { rows, vectors, lanes }))
        .filter(|&tile| registers.needed_by(tile, target) <= target.registers);
    let cost = |tile: &Tile| {
        let (sums, loads) = (tile.rows * tile.vectors, tile.rows + tile.vectors);
        // In sixteenths of a multiply-add. Loads mostly overlap with arithmetic, but never wholly.
        let step = 16 * sums.max(loads).max(SUMS_TO_FILL_PIPELINE) + 2 * loads + 2 * tile.vectors + 8;
        ceil_div(rows, tile.rows) * ceil_div(columns, tile.columns()) * step
    };
    tiles.min_by_key(cost).unwrap_or(Tile { rows: 1, vectors: 1, lanes })
}

/// For weights that meet a single row. Narrow panels make enough tasks even in several streams.
pub(super) fn choose_row_tile(columns: &Dim, Registers { lanes, .. }: Registers) -> Tile {
    Tile { rows: 1, vectors: ceil_div(columns.estimate(TYPICAL_SIZE), lanes).min(2), lanes }
}

/// More streams are read faster, but make fewer tasks to share among threads.
pub(super) fn choose_streams(target: &Target, tile: Tile, dot: Option<Dot>, panels: i64) -> i64 {
    let sums = if dot.is_some_and(Dot::shifts_left) { 2 * tile.vectors } else { tile.vectors };
    let time = |&(streams, speed): &(i64, i64)| {
        let rounds: i64 = [1, 2, 4].map(|threads| ceil_div(ceil_div(panels, streams), threads)).iter().sum();
        rounds.saturating_mul(streams * 1000) / speed
    };
    let fitting = (1..)
        .zip(STREAM_SPEEDS)
        .filter(|(streams, _)| streams * sums <= (target.registers * 3 / 4).min(MOST_STREAMED_SUMS));
    fitting.min_by_key(time).map_or(1, |(streams, _)| streams)
}

/// A number of rows that is not fixed is often small, as when several texts are generated token by token.
pub(super) fn short_rows(tile: Tile, rows: &Dim) -> Option<i64> {
    const SHORT_ROWS: i64 = 2;
    (rows.fixed().is_none() && tile.rows > SHORT_ROWS).then_some(SHORT_ROWS)
}

/// The sizes of a contraction, with estimates for those that are not fixed.
pub(super) struct Volume {
    pub outer: i64,
    pub rows: i64,
    pub panels: i64,
    pub depth: Dim,
    /// Of one element of the left operand.
    pub left_bytes: i64,
    /// Of one step of depth in a panel.
    pub step_bytes: i64,
}

/// A block of the left operand stays in the cache while the panels go by. If the panels all fit
/// there too, blocks are small; otherwise they are large, so that panels are fetched less often.
pub(super) fn choose_block_rows(target: &Target, tile: Tile, volume: &Volume) -> i64 {
    let [row_bytes, panel_bytes] = [volume.left_bytes, volume.step_bytes]
        .map(|bytes| volume.depth.estimate(TYPICAL_SIZE).saturating_mul(bytes));
    let panels_fit = volume.panels.saturating_mul(panel_bytes) <= target.cache_bytes / 2;
    let most = if panels_fit { target.cache_bytes / 16 / row_bytes.max(1) } else { MOST_BLOCK_ROWS };
    let for_cache = ceil_div(volume.rows, most.clamp(4 * tile.rows, MOST_BLOCK_ROWS));
    let for_threads = ceil_div(FEWEST_TASKS, volume.outer.saturating_mul(volume.panels).max(1));
    ceil_div(ceil_div(volume.rows, for_cache.max(for_threads)), tile.rows).max(1) * tile.rows
}

/// How many steps of depth keep their part of a panel in the cache, beside the next part. `None` if the
/// whole depth does, or it is not fixed.
pub(super) fn choose_block_depth(target: &Target, volume: &Volume) -> Option<i64> {
    let most = target.cache_bytes / 6 / volume.step_bytes;
    (volume.depth.fixed()? > most).then_some(most)
}

fn ceil_div(dividend: i64, divisor: i64) -> i64 {
    (dividend.max(1) - 1) / divisor + 1
}
