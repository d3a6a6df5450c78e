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

    pub fn as_dim(&self) -> Option<usize> {
        if let ([(position, 1)], 0) = (self.terms.as_slice(), self.offset) { Some(*position) } else { None }
    }

    /// Adds `scale · expression`, unless that divides or uses a symbol.
    fn add(&mut self, expression: AffineExpr<'_>, scale: i64) -> Option<()> {
        if expression.is_dim() {
            self.terms.push((expression.dim_position(), scale));
        } else if expression.is_constant() {
            self.offset = self.offset.checked_add(scale.checked_mul(expression.constant_value())?)?;
        } else if expression.is_add() {
            self.add(expression.lhs(), scale)?;
            self.add(expression.rhs(), scale)?;
        } else if expression.is_mul() && expression.rhs().is_constant() {
            self.add(expression.lhs(), scale.checked_mul(expression.rhs().constant_value())?)?;
        } else {
            return None;
        }
        Some(())
    }

    fn expression<'c>(&self, context: &'c melior::Context) -> AffineExpr<'c> {
        let constant = |value| AffineExpr::constant(context, value);
        let terms = self.terms.iter().map(|&(dim, scale)| AffineExpr::dim(context, dim) * constant(scale));
        terms.fold(constant(self.offset), |sum, term| sum + term)
    }
}

impl AffineMap {
    /// `None` unless the attribute is a linear map.
    pub(super) fn read(attribute: Attribute) -> Option<Self> {
        let map = attribute.as_affine_map()?;
        let results = (0..map.result_count()).map(|position| {
            let mut index = AffineIndex::default();
            index.add(map.result(position).ok()?, 1).map(|()| index)
        });
        Some(Self { dims: map.dim_count(), results: results.collect::<Option<_>>()? })
    }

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
