//! How a kernel runs: the choices that `schedule-kernels` writes as attributes, and an engineer may edit.
//!
//! The fields' names are those in the IR, and `docs/kernels.md` describes them to users. A schedule
//! holds only choices. What follows from them, such as a task's cost, is worked out in `lower`.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::dot::DotKind;
use super::fused::{FusedKernel, KernelKind};
use super::ids::Counter;
use crate::error::{Result, ensure, invalid};

// These bound the code and the stack of a kernel. The scheduler stays well below them.
const MOST_LANES: i64 = 256;
pub(super) const MOST_SQUARE_LANES: i64 = 32;
const MOST_TILE_ROWS: i64 = 16;
const MOST_TILE_COLUMNS: i64 = 128;
const MOST_STREAMS: i64 = 8;
pub(crate) const MOST_TOGETHER: i64 = 8;
const MOST_BLOCK_ROWS: i64 = 512;
const MOST_STEPS: i64 = 1 << 24;

/// The attributes of a kernel op that `schedule-kernels` fills in.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    /// The result's axes as they lie in memory, outermost first.
    pub layout: Option<Vec<Counter>>,
    pub schedule: Option<Schedule>,
    /// Kernels with the same number run as one. See `lower::chain`.
    pub chain: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Schedule {
    Vectors(Vectors),
    Rows(Rows),
    Tiles(Box<Tiles>),
    /// One thread does the stores of an update, one after another.
    InOrder {},
}

/// Goes through the result in the order of its layout, a vector at a time.
///
/// Neighbouring loops are merged where every access allows it. A loop that is named here takes in those
/// outside it, but is never taken in by the one inside it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vectors {
    /// The loop whose steps fill the lanes. Without it, each reduction's last loop does.
    pub inner: Option<Counter>,
    /// One register's worth by default.
    pub lanes: Option<i64>,
    /// The most steps of `inner` in one task. Without it, a task takes them all.
    pub piece: Option<i64>,
    /// Whether tasks take one piece of all rows before the next piece. Sticks lie in memory that way.
    #[serde(default)]
    pub down: bool,
    /// A loop along which sources are contiguous. They are loaded in squares and transposed in registers.
    pub across: Option<Counter>,
    /// A short loop that is written out inside `inner`.
    pub unrolled: Option<Counter>,
    /// A loop, and how many of its steps go through the kernel's one sum together, and so share its loads.
    pub together: Option<(Counter, i64)>,
    /// Whether steps are taken from several places in turn, which memory serves faster: those of each
    /// reduction if there is an `inner`, and otherwise the tasks.
    #[serde(default)]
    pub interleaved: bool,
    /// For a single result: about how many terms of each reduction a task takes beforehand.
    pub partial_terms: Option<i64>,
    /// Whether constants that `inner` would read at a stride are transposed while compiling.
    #[serde(default)]
    pub pack_constants: bool,
}

/// A task takes a row: first each reduction, then the result.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rows {
    pub lanes: Option<i64>,
    /// Whether a reduction's costly terms, such as Softmax's exponentials, wait in the result to be reused.
    #[serde(default)]
    pub keep: bool,
}

/// Treats a sum of products as a matrix product, and keeps a tile of its sums in registers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tiles {
    /// The loops that only the left operand varies with, outermost first.
    #[serde(default)]
    pub rows: Vec<Counter>,
    /// The loops that only the right operand varies with. The last fills the lanes.
    pub columns: Vec<Counter>,
    /// The loops of the sum.
    pub depth: Vec<Counter>,
    /// The rows and columns whose sums are in registers.
    pub tile: [i64; 2],
    /// The height of a second tile, for when no more rows than that are left.
    pub short_rows: Option<i64>,
    pub few_rows: Option<FewRows>,
    /// The rows of one task.
    pub block_rows: i64,
    /// About how many steps of depth all tiles of a block go through before any goes further.
    pub block_depth: Option<i64>,
    pub dot: Option<DotKind>,
    pub packing: PackingTime,
    /// If set, the result is stored row by row to a temporary, and then copied to its layout in this way.
    pub copy: Option<Vectors>,
    /// Whether a 3×3 convolution uses Winograd's method. The tile is then that of its 36 matrix products.
    #[serde(default)]
    pub winograd: bool,
}

/// Another way to do a product that has few rows, as when text is generated token by token. It has
/// either `streams` or `in_place`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FewRows {
    pub most: i64,
    /// A task takes this many panels that lie far apart, a row at a time.
    pub streams: Option<i64>,
    /// Nothing is packed, and the product has this schedule.
    pub in_place: Option<Vectors>,
}

/// When the right operand is copied into panels one tile wide.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PackingTime {
    CompileTime,
    /// By a kernel of its own, whose loops are the axes of the packed tensor.
    RunTime(Vectors),
}

impl Choices {
    /// Checks what does not depend on the target or on other kernels.
    pub fn check(&self, kernel: &FusedKernel) -> Result<()> {
        if let Some(layout) = &self.layout {
            ensure!(
                kernel.target.is_none(),
                "a kernel that ends with kernel.store keeps its operand's layout, and has none"
            );
            check_loops("layout", layout.iter().copied(), kernel.rank)?;
            ensure!(
                layout.len() == kernel.rank,
                "layout has {} axes, expected {}",
                layout.len(),
                kernel.rank
            );
            ensure!(
                kernel.keeps_merged_runs(&kernel.graph.moving(layout.iter().copied())),
                "layout splits or reorders axes that are merged"
            );
        }
        self.schedule.as_ref().map_or(Ok(()), |schedule| schedule.check(kernel))
    }
}

impl Schedule {
    fn check(&self, kernel: &FusedKernel) -> Result<()> {
        let (suits, expected) = match kernel.kind {
            KernelKind::Map | KernelKind::Reduce => (matches!(self, Self::Vectors(_)), "vectors"),
            KernelKind::Contract => (matches!(self, Self::Tiles(_) | Self::Vectors(_)), "tiles or vectors"),
            KernelKind::Rows => (matches!(self, Self::Rows(_)), "rows"),
            KernelKind::Update => (matches!(self, Self::InOrder {}), "in_order"),
        };
        ensure!(suits, "the schedule's method does not suit this kernel, expected {expected}");
        match self {
            Self::Vectors(vectors) => {
                ensure!(
                    vectors.across.is_none() || !kernel.graph.has_reduction(),
                    "a kernel with a reduction cannot have across"
                );
                vectors.check(kernel.rank)
            }
            Self::Rows(rows) => check_lanes(rows.lanes, MOST_LANES),
            Self::Tiles(tiles) => tiles.check(kernel),
            Self::InOrder {} => Ok(()),
        }
    }
}

impl Vectors {
    /// For a kernel whose result has `rank` axes.
    pub fn check(&self, rank: usize) -> Result<()> {
        let (together, steps) = self.together.unzip();
        check_loops(
            "the schedule",
            [self.inner, self.across, self.unrolled, together].into_iter().flatten(),
            rank,
        )?;
        check_range("the number of steps together", steps, 1..=MOST_TOGETHER)?;
        ensure!(together.is_none() || self.unrolled.is_none(), "together and unrolled exclude each other");
        ensure!(self.across.is_none() || self.unrolled.is_none(), "across and unrolled exclude each other");
        ensure!(
            self.inner.is_some() || self.across.or(self.unrolled).is_none(),
            "across and unrolled need inner"
        );
        check_lanes(self.lanes, if self.across.is_some() { MOST_SQUARE_LANES } else { MOST_LANES })?;
        check_range("partial_terms", self.partial_terms, 1..=MOST_STEPS)?;
        check_range("piece", self.piece, 1..=MOST_STEPS)
    }
}

impl Tiles {
    fn check(&self, kernel: &FusedKernel) -> Result<()> {
        check_loops("the schedule", self.rows.iter().chain(&self.columns).copied(), kernel.rank)?;
        check_loops("depth", self.depth.iter().copied(), kernel.graph.extents.len())?;
        check_range("the tile's height", Some(self.tile[0]), 1..=MOST_TILE_ROWS)?;
        check_range("the tile's width", Some(self.tile[1]), 1..=MOST_TILE_COLUMNS)?;
        check_range("short_rows", self.short_rows, 1..=MOST_TILE_ROWS)?;
        check_range("block_rows", Some(self.block_rows), 1..=MOST_BLOCK_ROWS)?;
        check_range("block_depth", self.block_depth, 1..=MOST_STEPS)?;
        self.few_rows.as_ref().map_or(Ok(()), |few| few.check(kernel.rank))?;
        self.copy.as_ref().map_or(Ok(()), |copy| copy.check(kernel.rank))
    }
}

impl FewRows {
    fn check(&self, rank: usize) -> Result<()> {
        check_range("the most of few_rows", Some(self.most), 1..=MOST_BLOCK_ROWS)?;
        check_range("streams", self.streams, 1..=MOST_STREAMS)?;
        match (self.streams, &self.in_place) {
            (Some(_), None) => Ok(()),
            (None, Some(vectors)) => {
                ensure!(vectors.across.is_none(), "a kernel with a reduction cannot have across");
                vectors.check(rank)
            }
            _ => Err(invalid!("few_rows must have either streams or in_place")),
        }
    }
}

/// Each of `loops` must be one of the first `count`, and be named once.
pub(crate) fn check_loops(subject: &str, loops: impl Iterator<Item = Counter>, count: usize) -> Result<()> {
    let loops = loops.collect_vec();
    for counter in &loops {
        ensure!(*counter < count, "{subject} names loop {}, expected one below {count}", counter.index());
    }
    ensure!(loops.iter().all_unique(), "{subject} names a loop twice");
    Ok(())
}

fn check_lanes(lanes: Option<i64>, most: i64) -> Result<()> {
    check_range("lanes", lanes, 1..=most)?;
    let lanes = lanes.unwrap_or(1);
    ensure!(lanes.count_ones() == 1, "lanes is {lanes}, expected a power of two");
    Ok(())
}

fn check_range(subject: &str, value: Option<i64>, range: RangeInclusive<i64>) -> Result<()> {
    let value = value.unwrap_or(*range.start());
    ensure!(range.contains(&value), "{subject} is {value}, expected {} to {}", range.start(), range.end());
    Ok(())
}
