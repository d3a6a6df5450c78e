//! Chooses how a contraction is cut up for registers and caches.

use crate::cpu::Target;
use crate::cpu::expr::TYPICAL_SIZE;
use crate::cpu::kernel::Tile;
use crate::cpu::target::Dot;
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

/// The tile that wastes least on a result of this size. `lanes` sums fill a register.
pub(super) fn choose_tile(target: &Target, rows: &Dim, columns: &Dim, lanes: i64, dot: Option<Dot>) -> Tile {
    let (rows, columns) =
        (rows.estimate(TYPICAL_SIZE).clamp(1, 1 << 20), columns.estimate(TYPICAL_SIZE).clamp(1, 1 << 20));
    // The registers that one operand takes, and those for products that are not yet added.
    let (per_operand, spare) = match dot {
        Some(Dot::Widened(_)) => (2, 1),
        Some(Dot::Pairs(_)) => (1, 1),
        _ => (1, i64::from(!target.has_fma)),
    };
    let tiles = (1..=MOST_TILE_ROWS)
        .flat_map(|rows| (1..=MOST_TILE_VECTORS).map(move |vectors| Tile { rows, vectors, lanes }))
        .filter(|tile| {
            tile.rows * tile.vectors + (tile.vectors + 1) * per_operand + spare <= target.registers
        });
    let cost = |tile: &Tile| {
        let (sums, loads) = (tile.rows * tile.vectors, tile.rows + tile.vectors);
        // In sixteenths of a multiply-add. Loads mostly overlap with arithmetic, but never wholly.
        let step = 16 * sums.max(loads).max(SUMS_TO_FILL_PIPELINE) + 2 * loads + 2 * tile.vectors + 8;
        ceil_div(rows, tile.rows) * ceil_div(columns, tile.columns()) * step
    };
    tiles.min_by_key(cost).unwrap_or(Tile { rows: 1, vectors: 1, lanes })
}

/// A number of rows that is not fixed is often 1, as when text is generated token by token.
pub(super) fn short_rows(tile: Tile, rows: &Dim) -> Option<i64> {
    const SHORT_ROWS: i64 = 2;
    (rows.fixed().is_none() && tile.rows > SHORT_ROWS).then_some(SHORT_ROWS)
}

/// The sizes of a contraction, with estimates for those that are not fixed.
pub(super) struct Volume {
    pub outer: i64,
    pub rows: i64,
    pub panels: i64,
    /// Of one row of the left operand.
    pub row_bytes: i64,
    pub panel_bytes: i64,
}

/// A block of the left operand stays in the cache while the panels go by. If the panels all fit
/// there too, blocks are small; otherwise they are large, so that panels are fetched less often.
pub(super) fn choose_block_rows(target: &Target, tile: Tile, volume: &Volume) -> i64 {
    let panels_fit = volume.panels.saturating_mul(volume.panel_bytes) <= target.cache_bytes / 2;
    let most = if panels_fit { target.cache_bytes / 16 / volume.row_bytes.max(1) } else { MOST_BLOCK_ROWS };
    let for_cache = ceil_div(volume.rows, most.clamp(4 * tile.rows, MOST_BLOCK_ROWS));
    let for_threads = ceil_div(FEWEST_TASKS, volume.outer.saturating_mul(volume.panels).max(1));
    ceil_div(ceil_div(volume.rows, for_cache.max(for_threads)), tile.rows).max(1) * tile.rows
}

/// How many steps of depth keep their part of a panel in the cache, beside the next part.
pub(super) fn block_depth(target: &Target, step_bytes: i64) -> i64 {
    target.cache_bytes / 6 / step_bytes
}

fn ceil_div(dividend: i64, divisor: i64) -> i64 {
    (dividend.max(1) - 1) / divisor + 1
}
