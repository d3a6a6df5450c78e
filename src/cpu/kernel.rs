//! A kernel that is ready to emit: its loads have addresses, and its loops are arranged.
//!
//! It names no tensor, so layers that do the same work have equal kernels, and share one function.

use index_vec::IndexVec;

use super::dot::Dot;
use super::expr::{Affine, ExprGraph, Load, OffsetOf};
use super::ids::{BufferId, Counter, ExprId};
use crate::ir::{Dim, Element};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Kernel {
    pub graph: ExprGraph,
    pub value: ExprId,
    /// Where in the result the value goes.
    pub address: Affine,
    /// A further offset in the result that is not affine.
    pub indirect: Option<ExprId>,
    pub buffers: usize,
    pub arrangement: Arrangement,
}

/// The loops that a `Schedule` comes to, after merging, packing and chaining.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Arrangement {
    Map(Map),
    Contraction(Contraction),
    Update(Update),
    Chain(Chain),
}

/// A task for each point of `outer`, and for each piece of `inner`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    pub outer: Vec<Counter>,
    /// The counter that runs across a vector's lanes.
    pub inner: Option<Counter>,
    pub lanes: i64,
    /// The most steps of `inner` in one task. Without it, a task takes them all.
    pub piece: Option<i64>,
    /// See `Vectors::down`. The rows are the last of `outer`.
    pub down: bool,
    /// Whether all reductions run along `inner`, once for each task.
    pub reduces_rows: bool,
    /// A reduction along `inner` whose costly terms wait in the result until they are needed again.
    pub kept: Option<ExprId>,
    /// A counter along which sources run while the result does not, and the steps of it in one task.
    pub across: Option<(Counter, i64)>,
    /// Short loops inside `inner` that are written out, so that their steps share work.
    pub unrolled: Vec<Counter>,
    /// A short loop whose steps go through the kernel's one sum together.
    pub together: Option<Counter>,
    /// See `Vectors::interleaved`.
    pub interleaved: bool,
    pub edge: Option<Edge>,
}

impl Map {
    /// Takes a list for the outer counters, the piece and the square to the order of the grid, or back.
    pub fn order_tasks<T>(&self, axes: &mut [T]) {
        if let Some(rows) = self.outer.len().checked_sub(1).filter(|_| self.down) {
            axes.swap(rows, rows + 1);
        }
    }
}

/// Says which steps of unrolled loops lie within the result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub is_inside: ExprId,
    /// Computed in any case, since later steps use its parts.
    pub shared: ExprId,
}

/// A sum of products, computed in tiles that stay in registers.
///
/// The left operand varies with `rows` and is broadcast. The right varies with `column`, and is
/// packed in panels one tile wide, each in the order of `depth`. A task takes one block of rows,
/// and one panel of each stream.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Contraction {
    pub outer: Vec<Counter>,
    pub rows: Vec<Counter>,
    pub column: Counter,
    /// A chunk is one run of the last of these.
    pub depth: Vec<Counter>,
    /// A further loop of the sum, over the fields of each of the right operand's elements. It is written out.
    pub field: Option<Counter>,
    pub sum: ExprId,
    pub scaled: Option<ScaledBlocks>,
    pub left: Operand,
    pub right: Operand,
    pub tile: Tile,
    /// The panels are cut into this many runs, which are read side by side. Memory then delivers faster.
    pub streams: i64,
    /// The height of a second tile, for when no more rows than that are left.
    pub short_rows: Option<i64>,
    pub block_rows: i64,
    /// How many chunks all tiles of a block go through before any goes further. Without it, all.
    pub block_chunks: Option<i64>,
    /// Set if the operands are small integers that are multiplied a group at a time.
    pub dot: Option<Dot>,
}

impl Contraction {
    /// The value that the epilogue goes on from.
    pub fn total(&self) -> ExprId {
        self.scaled.as_ref().map_or(self.sum, |scaled| scaled.total)
    }

    pub fn fields(&self, graph: &ExprGraph) -> i64 {
        graph.points(self.field.as_slice()).fixed().expect("an element has a fixed number of fields")
    }

    pub fn panels(&self, graph: &ExprGraph) -> Dim {
        graph.extents[self.column].ceil_div(self.tile.columns())
    }

    /// In panels. The last streams may be shorter.
    pub fn stream_length(&self, graph: &ExprGraph) -> Dim {
        self.panels(graph).ceil_div(self.streams)
    }
}

/// Each chunk has a sum of its own, from which a term of a further sum is made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ScaledBlocks {
    pub total: ExprId,
    /// The terms' loads, such as of scales, that are packed in panels with a step for each chunk.
    pub packed: Vec<ExprId>,
}

/// A load, and the factor that is made of it: itself, or its decoding into the sum's type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Operand {
    pub load: ExprId,
    pub factor: ExprId,
}

impl Operand {
    pub fn load_in(self, graph: &ExprGraph) -> &Load {
        graph.load(self.load)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub rows: i64,
    pub vectors: i64,
    pub lanes: i64,
}

impl Tile {
    pub fn columns(self) -> i64 {
        self.vectors * self.lanes
    }
}

/// A task for each point of `outer`, which stores in order. Loads from the result see earlier stores.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Update {
    pub outer: Vec<Counter>,
    pub counters: Vec<Counter>,
    pub guard: Option<ExprId>,
}

/// Kernels that pass matrices on to each other. A task takes one block of rows through them all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    pub links: Vec<Link>,
    /// The elements of the buffers that follow the result, which hold the matrices.
    pub temporaries: Vec<Element>,
    /// How many matrices there are, and their size.
    pub outer: Dim,
    pub rows: Dim,
    pub width: Dim,
    pub block_rows: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub kernel: Kernel,
    /// Which of the chain's buffers each of the kernel's is.
    pub buffers: IndexVec<BufferId, BufferId>,
}

impl Kernel {
    /// The extents that task numbers run over, the last fastest.
    pub fn grid(&self) -> Vec<Dim> {
        let extents = &self.graph.extents;
        let of = |counters: &[Counter]| counters.iter().map(|&counter| extents[counter].clone()).collect();
        match &self.arrangement {
            Arrangement::Map(map) => {
                let length = map.inner.map_or(Dim::ONE, |inner| extents[inner].clone());
                let pieces = map.piece.map_or_else(|| length.least(1), |piece| length.ceil_div(piece));
                let squares = map.across.map_or(Dim::ONE, |(across, steps)| extents[across].ceil_div(steps));
                let mut grid = [of(&map.outer), vec![pieces, squares]].concat();
                map.order_tasks(&mut grid);
                grid
            }
            Arrangement::Contraction(plan) => {
                let blocks = self.graph.points(&plan.rows).ceil_div(plan.block_rows);
                [of(&plan.outer), vec![blocks, plan.stream_length(&self.graph)]].concat()
            }
            Arrangement::Update(update) => of(&update.outer),
            Arrangement::Chain(chain) => vec![chain.outer.clone(), chain.rows.ceil_div(chain.block_rows)],
        }
    }

    pub fn tasks(&self) -> Dim {
        Dim::product(&self.grid())
    }

    /// The offsets of all its addresses and indices, in an order that depends on nothing else.
    pub fn offsets_mut(&mut self) -> Vec<(OffsetOf, &mut Dim)> {
        let mut offsets = vec![(OffsetOf::Address, &mut self.address.offset)];
        offsets.extend(self.graph.offsets_mut());
        if let Arrangement::Chain(chain) = &mut self.arrangement {
            offsets.extend(chain.links.iter_mut().flat_map(|link| link.kernel.offsets_mut()));
        }
        offsets
    }

    /// A word for the kernel's name.
    pub fn kind(&self) -> &'static str {
        match &self.arrangement {
            Arrangement::Map(_) => "map",
            Arrangement::Contraction(_) => "contract",
            Arrangement::Update(_) => "update",
            Arrangement::Chain(_) => "chain",
        }
    }
}
