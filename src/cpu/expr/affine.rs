//! Indices and addresses that are linear in the loops' counters.

use std::collections::BTreeMap;

use super::TYPICAL_SIZE;
use crate::cpu::ids::Counter;
use crate::ir::Dim;

/// `offset + Σ counter · step`. No step is zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Affine {
    pub steps: BTreeMap<Counter, Dim>,
    pub offset: Dim,
}

impl Affine {
    pub fn constant(offset: impl Into<Dim>) -> Self {
        Self { steps: BTreeMap::new(), offset: offset.into() }
    }

    pub fn sum_of(steps: impl IntoIterator<Item = (Counter, Dim)>) -> Self {
        Self { steps: steps.into_iter().filter(|(_, step)| !step.is(0)).collect(), offset: Dim::ZERO }
    }

    pub fn step(&self, counter: Counter) -> Dim {
        self.steps.get(&counter).cloned().unwrap_or(Dim::ZERO)
    }

    /// The distance between neighbours along `counter`, for ordering loops.
    pub fn distance(&self, counter: Counter) -> u64 {
        self.step(counter).estimate(TYPICAL_SIZE).unsigned_abs()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let counters = self.steps.keys().chain(other.steps.keys());
        let steps = counters.map(|&counter| (counter, self.step(counter) + other.step(counter)));
        Self { offset: &self.offset + &other.offset, ..Self::sum_of(steps) }
    }

    pub fn times(&self, factor: &Dim) -> Self {
        let steps = self.steps.iter().map(|(&counter, step)| (counter, step * factor));
        Self { offset: &self.offset * factor, ..Self::sum_of(steps) }
    }
}
