//! Affine maps, in the linear form that linalg's indexing needs.

use melior::ir::{self, AffineExpr, AttributeLike};
// melior has affine maps, but no attribute that holds one.
use mlir_sys::{mlirAffineMapAttrGet, mlirAffineMapAttrGetValue};

use super::{Attribute, Context};

/// `offset + Σ coefficient · dim`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AffineIndex {
    pub terms: Vec<(usize, i64)>,
    pub offset: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AffineMap {
    pub dims: usize,
    pub results: Vec<AffineIndex>,
}

impl AffineIndex {
    pub fn dim(position: usize) -> Self {
        Self { terms: vec![(position, 1)], offset: 0 }
    }

    fn expression<'c>(&self, context: &'c melior::Context) -> AffineExpr<'c> {
        let constant = |value| AffineExpr::constant(context, value);
        let terms = self.terms.iter().map(|&(dim, scale)| AffineExpr::dim(context, dim) * constant(scale));
        terms.fold(constant(self.offset), |sum, term| sum + term)
    }
}

impl AffineMap {
    pub fn attribute(&self, context: Context) -> Attribute {
        let results: Vec<_> = self.results.iter().map(|index| index.expression(context.view())).collect();
        Attribute::of_affine_map(ir::AffineMap::new(context.view(), self.dims, 0, &results))
    }
}

impl Attribute {
    pub(super) fn as_affine_map(&self) -> Option<ir::AffineMap<'_>> {
        // SAFETY: live handles, and it is an affine map.
        self.view()
            .is_affine_map()
            .then(|| unsafe { ir::AffineMap::from_raw(mlirAffineMapAttrGetValue(self.0)) })
    }

    pub(super) fn of_affine_map(map: ir::AffineMap<'_>) -> Self {
        // SAFETY: the map is alive.
        Attribute(unsafe { mlirAffineMapAttrGet(map.to_raw()) })
    }
}
