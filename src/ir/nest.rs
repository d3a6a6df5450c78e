//! A typed view of the loop nests that ops lower to: `linalg.generic`, or `scf.for` on a tensor.

use super::{Dim, Element, Formula, Opcode, TermId};

/// On the outermost `scf.for` of a [`NestKind::Place`]: no two steps store to the same element. Without it the
/// loops give the same result, in order.
pub(crate) const DISTINCT_STORES: &str = "kernel.distinct_stores";

/// The tensors that the formula loads from, its sources, are listed beside the nest.
#[derive(Clone)]
pub(crate) struct LoopNest {
    /// One per counter. The result's axes come first, unless it is stored at indices.
    pub extents: Vec<Dim>,
    pub formula: Formula,
    pub value: TermId,
    pub kind: NestKind,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum NestKind {
    /// Each element of the result is the value at its indices.
    Map,
    /// The counters from `rank` on are combined away.
    Reduce { combiner: Opcode, rank: usize },
    /// Stores each value, in order, into a copy of source 0. Loads from it see earlier stores.
    Update { indices: Vec<TermId>, guard: Option<TermId> },
    /// Stores each value in a place of its own, in a tensor with the shape of source 0. Its other elements may
    /// be anything. So the stores can run in any order.
    Place { indices: Vec<TermId> },
}

impl LoopNest {
    /// Signless.
    pub fn element(&self) -> Element {
        self.formula.element(self.value)
    }

    /// The result's shape, unless that is stored at indices.
    pub fn shape(&self) -> &[Dim] {
        match self.kind {
            NestKind::Reduce { rank, .. } => &self.extents[..rank],
            NestKind::Map | NestKind::Update { .. } | NestKind::Place { .. } => &self.extents,
        }
    }

    /// The terms that are computed, operands first.
    pub fn live_terms(&self) -> Vec<TermId> {
        let mut roots = vec![self.value];
        match &self.kind {
            NestKind::Update { indices, guard } => roots.extend(indices.iter().chain(guard)),
            NestKind::Place { indices } => roots.extend(indices),
            NestKind::Map | NestKind::Reduce { .. } => {}
        }
        self.formula.needed_by(&roots)
    }
}
