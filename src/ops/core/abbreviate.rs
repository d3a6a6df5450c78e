//! Replaces a long size expression with a new symbol. Otherwise, in a chain of Slice nodes, the
//! expression for a dynamic size would double in length at every node.

use super::{MOST_ELEMENTS, Tensor, TensorBuilder};
use crate::ir::{Dim, Known, Opcode};

/// A size that passes from one node to the next has no more terms than this.
const MOST_TERMS: usize = 48;

impl TensorBuilder {
    /// A symbol for a size that is known to be from 0 to 2^48.
    pub fn abbreviate(&self, extent: &Dim) -> Dim {
        self.symbol_for(extent, 0, || self.symbols.extent())
    }

    /// A symbol for an integer of either sign, clamped to its known bounds so that those stay provable.
    pub fn abbreviate_integer(&self, integer: &Dim) -> Dim {
        match integer.bounds() {
            _ if integer.fixed().is_some() => integer.clone(),
            (low, high) => {
                let bound = |end: i128| {
                    i64::try_from(end).ok().filter(|end| end.unsigned_abs() <= MOST_ELEMENTS as u64)
                };
                let symbol = self.symbol_for(integer, i64::MIN, || self.symbols.integer());
                let symbol = bound(low).map_or(symbol.clone(), |low| symbol.greatest(low));
                bound(high).map_or(symbol.clone(), |high| symbol.least(high))
            }
        }
    }

    /// `then` if `flag` is 1, else `otherwise`, for two extents.
    pub fn select_extent(&self, flag: &Dim, then: &Dim, otherwise: &Dim) -> Dim {
        let chosen = flag.select(then, otherwise);
        if flag.fixed().is_some() { chosen } else { self.abbreviate(&chosen) }
    }

    /// Abbreviates each size of a node's result that has more than `MOST_TERMS` terms.
    pub(super) fn shortened(&self, mut tensor: Tensor) -> Tensor {
        let is_long = |dim: &Dim| dim.has_more_terms_than(MOST_TERMS);
        for dim in tensor.shape.iter_mut().filter(|dim| is_long(dim)) {
            *dim = self.abbreviate(dim);
        }
        match &tensor.content.known {
            Some(Known::Sizes(sizes)) if sizes.iter().any(is_long) => {
                let short = sizes
                    .iter()
                    .map(|size| if is_long(size) { self.abbreviate_integer(size) } else { size.clone() });
                Tensor::from_known(tensor.element, &tensor.shape, Known::Sizes(short.collect()))
            }
            _ => tensor,
        }
    }

    /// Equal sizes get the same symbol, and so still compare equal.
    fn symbol_for(&self, size: &Dim, least: i64, new_symbol: impl FnOnce() -> Dim) -> Dim {
        if size.fixed().is_some() {
            return size.clone();
        }
        let mut abbreviations = self.abbreviations.borrow_mut();
        let symbol = abbreviations.entry(size.clone()).or_insert_with(|| {
            let symbol = new_symbol();
            self.note_origin(&symbol, size);
            if let Some(ir) = self.ir() {
                // The `max` changes no value. It stops later passes, which multiply out sums and
                // products, from expanding the symbol into the long expression again.
                self.bind(&symbol, ir.binary(Opcode::MaxS, self.size(&ir, size), ir.i64(least)));
            }
            symbol
        });
        symbol.clone()
    }
}
