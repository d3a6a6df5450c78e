//! Constants that are made of other constants while compiling.
//!
//! Lowering only notes how to make each. So the scheduler, which lowers too, never copies the weights.

use super::Lowering;
use super::packing::FixedPacking;
use super::winograd::FilterTransform;
use crate::cpu::dataflow::{Origin, TensorDef};
use crate::cpu::ids::TensorId;
use crate::ir::{Constant, Dim};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Derivation {
    Packed(TensorId, FixedPacking),
    Winograd(TensorId, FilterTransform),
}

impl Derivation {
    pub fn evaluate(&self, constant: impl Fn(TensorId) -> Constant) -> Constant {
        match self {
            Self::Packed(source, packing) => packing.apply(&constant(*source)),
            Self::Winograd(source, transform) => transform.apply(&constant(*source)),
        }
    }
}

impl Lowering<'_> {
    /// The tensor that holds a derived constant.
    pub(super) fn derive(&mut self, derivation: Derivation) -> TensorId {
        *self.derived.entry(derivation).or_insert_with_key(|derivation| {
            let (element, shape) = match derivation {
                Derivation::Packed(source, packing) => (self.flow.tensors[*source].element, packing.shape()),
                Derivation::Winograd(_, transform) => (transform.element(), transform.shape()),
            };
            let shape = shape.into_iter().map(Dim::from).collect();
            let tensor = self.flow.tensors.push(TensorDef::new(element, shape, Origin::Derived));
            self.plan.derivations.insert(tensor, derivation.clone());
            tensor
        })
    }

    /// Whether `source` is a constant that holds `offset + Σ index · step` for all indices below their
    /// extents. `axes` has the pairs of extent and step.
    pub(super) fn is_constant_over(&self, source: TensorId, offset: i64, axes: &[(i64, i64)]) -> bool {
        let reach = |&(extent, step): &(i64, i64)| (i128::from(extent) - 1) * i128::from(step);
        let end = |side: fn(i128, i128) -> i128| {
            axes.iter().map(|axis| side(reach(axis), 0)).fold(offset.into(), i128::saturating_add)
        };
        let source = &self.flow.tensors[source];
        let is_within = |count: i64| end(i128::min) >= 0 && end(i128::max) < count.into();
        let shortest = axes.iter().map(|&(extent, _)| extent).min().unwrap_or(1);
        source.is_constant()
            && (shortest == 0 || shortest > 0 && source.count().fixed().is_some_and(is_within))
    }
}
