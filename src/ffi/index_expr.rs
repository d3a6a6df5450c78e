//! Affine maps as trees, whose coefficients may be symbols.

use melior::ir::{self, AffineExpr};

use mlir_sys::mlirLinalgGetIndexingMapsAttribute;

use super::{Attribute, Context, Op};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IndexExpr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Sum(Vec<IndexExpr>),
    /// At most one factor may have a dim in it.
    Product(Vec<IndexExpr>),
    /// The dividend and the divisor.
    Divide(Division, Box<[IndexExpr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Division {
    Floor,
    Ceil,
    Remainder,
}

pub(crate) struct IndexMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<IndexExpr>,
}

impl IndexExpr {
    fn read(expression: AffineExpr<'_>) -> Option<Self> {
        let sides = || Some([Self::read(expression.lhs())?, Self::read(expression.rhs())?]);
        let divide = |how| Some(Self::Divide(how, Box::new(sides()?)));
        match expression {
            _ if expression.is_dim() => Some(Self::Dim(expression.dim_position())),
            _ if expression.is_symbol() => Some(Self::Symbol(expression.symbol_position())),
            _ if expression.is_constant() => Some(Self::Constant(expression.constant_value())),
            _ if expression.is_add() => Some(Self::Sum(sides()?.into())),
            _ if expression.is_mul() => Some(Self::Product(sides()?.into())),
            _ if expression.is_floor_div() => divide(Division::Floor),
            _ if expression.is_ceil_div() => divide(Division::Ceil),
            _ if expression.is_mod() => divide(Division::Remainder),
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
            Self::Divide(..) => unreachable!("no map that we write divides"),
        }
    }
}

impl IndexMap {
    /// `None` unless the attribute is an affine map.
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

impl Op {
    /// One for each operand of a structured op of linalg, whether it is generic or named. `None` for any other.
    pub fn indexing_maps(self) -> Option<Vec<IndexMap>> {
        // SAFETY: live handles. melior lacks linalg's interface.
        let maps = Attribute::unless_null(unsafe { mlirLinalgGetIndexingMapsAttribute(self.0) })?;
        maps.as_array()?.into_iter().map(IndexMap::read).collect()
    }
}
