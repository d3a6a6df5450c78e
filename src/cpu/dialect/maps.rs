//! Sizes and indices as the expressions of affine maps. Dim `n` is loop `n`.

use crate::cpu::expr::Affine;
use crate::cpu::ids::Counter;
use crate::error::{Result, ensure, invalid};
use crate::ffi::{IndexExpr, IndexMap, Op};
use crate::ir::Dim;

/// Multiplying out `(s0 + 1) * (s1 + 1) * …` doubles the terms with each factor.
const MOST_TERMS: usize = 4096;

/// `size` must be a polynomial in `symbols`.
pub(super) fn size_expression(size: &Dim, symbols: &[Dim]) -> IndexExpr {
    let symbol = |factor: &Dim| {
        IndexExpr::Symbol(symbols.iter().position(|symbol| symbol == factor).expect("all symbols are listed"))
    };
    let (constants, terms): (Vec<_>, Vec<_>) =
        size.terms().into_iter().partition(|(factors, _)| factors.is_empty());
    let product = |(factors, scale): (Vec<Dim>, i64)| {
        IndexExpr::Product(factors.iter().map(symbol).chain([IndexExpr::Constant(scale)]).collect())
    };
    IndexExpr::Sum(terms.into_iter().chain(constants).map(product).collect())
}

pub(super) fn index_expression(index: &Affine, symbols: &[Dim]) -> IndexExpr {
    let term = |(counter, step): (&Counter, &Dim)| {
        IndexExpr::Product(vec![IndexExpr::Dim(counter.index()), size_expression(step, symbols)])
    };
    IndexExpr::Sum(index.steps.iter().map(term).chain([size_expression(&index.offset, symbols)]).collect())
}

/// What the dims and symbols of a kernel's maps stand for.
pub(super) struct MapInputs<'a> {
    pub extents: &'a [Dim],
    pub symbols: &'a [Dim],
}

impl MapInputs<'_> {
    /// The map in an op's attribute `name`.
    pub fn map(&self, op: Op, name: &str) -> Result<IndexMap> {
        let map = op.attribute(name).and_then(IndexMap::read);
        let map = map.ok_or_else(|| invalid!("{name} must be an affine map of sums and products"))?;
        let expected = self.symbols.len();
        ensure!(map.symbols == expected, "{name} has {} symbols, expected {expected}", map.symbols);
        Ok(map)
    }

    pub fn evaluate(&self, expression: &IndexExpr) -> Result<Affine> {
        match expression {
            IndexExpr::Constant(value) => Ok(Affine::constant(*value)),
            IndexExpr::Symbol(position) => Ok(Affine::constant(&self.symbols[*position])),
            IndexExpr::Dim(position) => match self.extents.get(*position) {
                Some(extent) if extent.is(1) => Ok(Affine::constant(0)),
                Some(_) => Ok(Affine::sum_of([(Counter::new(*position), Dim::ONE)])),
                None => Err(invalid!("d{position} is no loop, so it cannot be part of a sum or product")),
            },
            IndexExpr::Sum(terms) => {
                terms.iter().try_fold(Affine::constant(0), |sum, term| Ok(sum.plus(&self.evaluate(term)?)))
            }
            IndexExpr::Product(factors) => factors
                .iter()
                .try_fold(Affine::constant(1), |product, factor| multiply(&product, &self.evaluate(factor)?)),
            IndexExpr::Divide(..) => Err(invalid!("a map may add and multiply, but not divide")),
        }
    }
}

fn multiply(left: &Affine, right: &Affine) -> Result<Affine> {
    let (index, size) = if right.steps.is_empty() { (left, right) } else { (right, left) };
    ensure!(size.steps.is_empty(), "a map multiplies two loops");
    let terms = |affine: &Affine| {
        affine.steps.values().chain([&affine.offset]).map(|size| size.terms().len()).sum::<usize>()
    };
    ensure!(terms(index) * terms(size) <= MOST_TERMS, "a product in a map has over {MOST_TERMS} terms");
    Ok(index.times(&size.offset))
}
