//! Affine maps whose coefficients may be symbols, as the kernel dialect has them.

use melior::ir::{self, AffineExpr};

use super::{Attribute, Context};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IndexExpr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Sum(Vec<IndexExpr>),
    /// At most one factor may have a dim in it.
    Product(Vec<IndexExpr>),
}

pub(crate) struct IndexMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<IndexExpr>,
}

impl IndexExpr {
    fn read(expression: AffineExpr<'_>) -> Option<Self> {
        let sides = || Some(vec![Self::read(expression.lhs())?, Self::read(expression.rhs())?]);
        match expression {
            _ if expression.is_dim() => Some(Self::Dim(expression.dim_position())),
            _ if expression.is_symbol() => Some(Self::Symbol(expression.symbol_position())),
            _ if expression.is_constant() => Some(Self::Constant(expression.constant_value())),
            _ if expression.is_add() => sides().map(Self::Sum),
            _ if expression.is_mul() => sides().map(Self::Product),
            _ => None,
        }
    }

    fn expression<'c>(&self, context: &'c melior::Context) -> AffineExpr<'c> {
        let constant = |value| AffineExpr::constant(context, value);
        match self {
            Self::Dim(position) => AffineExpr::dim(context, *position),
            Self::Symbol(position) => AffineExpr::symbol(context, *position),
            Self::Constant(value) => constant(*value),
            Self::Sum(terms) => terms.iter().fold(constant(0), |sum, term| sum + term.expression(context)),
            Self::Product(factors) => {
                factors.iter().fold(constant(1), |product, factor| product * factor.expression(context))
            }
        }
    }
}

impl IndexMap {
    /// `None` unless the attribute is an affine map without `floordiv`, `ceildiv` and `mod`.
    pub fn read(attribute: Attribute) -> Option<Self> {
        let map = attribute.as_affine_map()?;
        let results = (0..map.result_count()).map(|position| IndexExpr::read(map.result(position).ok()?));
        Some(Self {
            dims: map.dim_count(),
            symbols: map.symbol_count(),
            results: results.collect::<Option<_>>()?,
        })
    }

    pub fn attribute(&self, context: Context) -> Attribute {
        let results: Vec<_> = self.results.iter().map(|result| result.expression(context.view())).collect();
        Attribute::of_affine_map(ir::AffineMap::new(context.view(), self.dims, self.symbols, &results))
    }
}
