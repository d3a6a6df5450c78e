//! Affine maps, in the linear form that linalg's indexing needs.

use mlir_sys::*;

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
    fn add(&mut self, expression: MlirAffineExpr, scale: i64) -> Option<()> {
        // SAFETY: live handles; each getter is called only for its own kind of expression.
        unsafe {
            if mlirAffineExprIsADim(expression) {
                self.terms.push((mlirAffineDimExprGetPosition(expression) as usize, scale));
            } else if mlirAffineExprIsAConstant(expression) {
                self.offset = self
                    .offset
                    .checked_add(scale.checked_mul(mlirAffineConstantExprGetValue(expression))?)?;
            } else if mlirAffineExprIsAAdd(expression) {
                self.add(mlirAffineBinaryOpExprGetLHS(expression), scale)?;
                self.add(mlirAffineBinaryOpExprGetRHS(expression), scale)?;
            } else if mlirAffineExprIsAMul(expression)
                && mlirAffineExprIsAConstant(mlirAffineBinaryOpExprGetRHS(expression))
            {
                let factor = mlirAffineConstantExprGetValue(mlirAffineBinaryOpExprGetRHS(expression));
                self.add(mlirAffineBinaryOpExprGetLHS(expression), scale.checked_mul(factor)?)?;
            } else {
                return None;
            }
        }
        Some(())
    }
}

impl AffineMap {
    pub(super) fn read(map: MlirAffineMap) -> Option<Self> {
        // SAFETY: live handles, and positions are in range.
        unsafe {
            let results = (0..mlirAffineMapGetNumResults(map)).map(|position| {
                let mut index = AffineIndex::default();
                index.add(mlirAffineMapGetResult(map, position), 1).map(|()| index)
            });
            Some(Self {
                dims: mlirAffineMapGetNumDims(map) as usize,
                results: results.collect::<Option<_>>()?,
            })
        }
    }

    pub fn attribute(&self, context: Context) -> Attribute {
        // SAFETY: live handles; MLIR copies the expressions.
        unsafe {
            let constant = |value| mlirAffineConstantExprGet(context.0, value);
            let expression = |index: &AffineIndex| {
                index.terms.iter().fold(constant(index.offset), |sum, &(dim, scale)| {
                    let dim = mlirAffineDimExprGet(context.0, dim as isize);
                    mlirAffineAddExprGet(sum, mlirAffineMulExprGet(dim, constant(scale)))
                })
            };
            let mut results: Vec<_> = self.results.iter().map(expression).collect();
            let map = mlirAffineMapGet(
                context.0,
                self.dims as isize,
                0,
                results.len() as isize,
                results.as_mut_ptr(),
            );
            Attribute(mlirAffineMapAttrGet(map))
        }
    }
}
