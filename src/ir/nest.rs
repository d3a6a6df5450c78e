//! A typed view of the loop nests that ops lower to: `linalg.generic`, or `scf.for` on a tensor.

use super::{Dim, Element, Formula, Opcode, TermId};

/// The tensors that the formula loads from, its sources, are listed beside the nest.
#[derive(Clone)]
pub(crate) struct LoopNest {
    /// One per counter. The result's axes come first, except in an update.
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
}

impl LoopNest {
    /// Signless.
    pub fn element(&self) -> Element {
        self.formula.element(self.value)
    }

    /// The result's shape, unless this is an update.
    pub fn shape(&self) -> &[Dim] {
        match self.kind {
            NestKind::Reduce { rank, .. } => &self.extents[..rank],
            NestKind::Map | NestKind::Update { .. } => &self.extents,
        }
    }

    /// The terms that are computed, operands first.
    pub fn live_terms(&self) -> Vec<TermId> {
        let mut roots = vec![self.value];
        if let NestKind::Update { indices, guard } = &self.kind {
            roots.extend(indices.iter().chain(guard));
        }
        self.formula.needed_by(&roots)
    }
}
