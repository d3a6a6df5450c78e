//! A log of the sizes that ops need to agree, from which `simplify-onnx` learns which dim names matter.

use std::collections::{HashMap, HashSet};

use super::TensorBuilder;
use crate::ffi::Op;
use crate::ir::Dim;

#[derive(Default)]
pub(crate) struct Comparisons {
    /// Sizes that a node needs to be equal, or to broadcast, and that are not known to be the same.
    pub pairs: HashSet<(Op, [Dim; 2])>,
    /// The sizes that a symbol may stand for, by its number. They have only earlier symbols.
    pub origins: HashMap<u32, Vec<Dim>>,
}

impl TensorBuilder {
    pub(super) fn note_comparison(&self, one: &Dim, other: &Dim) {
        if let Some(node) = self.node.get().filter(|_| self.ir().is_none() && one != other) {
            self.comparisons.borrow_mut().pairs.insert((node, [one.clone(), other.clone()]));
        }
    }

    /// Notes that `size`, if it is a new symbol, may be `origin` by another name.
    pub fn note_origin(&self, size: &Dim, origin: &Dim) {
        if let Some(symbol) =
            size.symbol().filter(|&symbol| self.ir().is_none() && origin.uses_only_first(symbol))
        {
            self.comparisons.borrow_mut().origins.entry(symbol).or_default().push(origin.clone());
        }
    }
}
