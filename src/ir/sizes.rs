//! Connects symbolic sizes to the i64 values that hold them at run time.

use std::collections::HashMap;

use super::dim::Atom;
use super::{Builder, Comparison, Dim, Element, Opcode, Symbols};
use crate::ffi::{IndexExpr, IndexMap, Op, Value};

/// Multiplying sums out can square their length at every op, so a longer result is read as a symbol.
const MOST_TERMS: usize = 512;

/// Each size is computed once, so it must be asked for in program order.
#[derive(Clone, Default)]
pub(crate) struct Sizes {
    values: HashMap<Dim, Value>,
    dims: HashMap<Value, Dim>,
}

impl Sizes {
    /// Says that `value` holds `dim`.
    pub fn bind(&mut self, dim: &Dim, value: Value) {
        self.values.entry(dim.clone()).or_insert(value);
        self.dims.insert(value, dim.clone());
    }

    /// The size that `value` has been bound to or read as.
    pub fn held_by(&self, value: Value) -> Option<&Dim> {
        self.dims.get(&value)
    }

    /// The first value that was bound to `dim`, or that the symbol `dim` was made for.
    pub fn holder(&self, dim: &Dim) -> Option<Value> {
        self.values.get(dim).copied()
    }

    /// Computes a size whose symbols are all bound.
    pub fn value(&mut self, b: &Builder, dim: &Dim) -> Value {
        if let Some(&value) = self.values.get(dim) {
            return value;
        }
        let value = match (dim.fixed(), dim.as_atom()) {
            (Some(fixed), _) => b.i64(fixed),
            (_, Some(atom)) => self.atom(b, atom),
            _ => {
                let products = dim.monomials().into_iter().filter_map(|(atoms, scale)| {
                    let scale = (scale != 1 || atoms.is_empty()).then(|| Dim::from(scale));
                    let factors = atoms.into_iter().map(Dim::from).chain(scale);
                    factors.map(|factor| self.value(b, &factor)).reduce(|x, y| b.mul(x, y))
                });
                products.reduce(|x, y| b.add(x, y)).unwrap_or_else(|| b.i64(0))
            }
        };
        self.bind(dim, value);
        value
    }

    fn atom(&mut self, b: &Builder, atom: &Atom) -> Value {
        match atom {
            Atom::Extent(_) | Atom::Integer(_) => panic!("a size depends on a symbol that has no value"),
            Atom::Min(x, y) => b.least(self.value(b, x), self.value(b, y)),
            Atom::Max(x, y) => b.binary(Opcode::MaxS, self.value(b, x), self.value(b, y)),
            Atom::FloorDiv(x, y) => {
                let (mut dividend, mut divisor) = (self.value(b, x), self.value(b, y));
                if y.bounds().0 <= 0 {
                    // Both a zero divisor and MIN / -1 would trap.
                    divisor = b.select(b.compare(divisor, Comparison::Equal, b.i64(0)), b.i64(1), divisor);
                    dividend = b.binary(Opcode::MaxS, dividend, b.i64(i64::MIN + 1));
                }
                b.value("arith.floordivsi", &[dividend, divisor], b.ty(Element::I64), &[])
            }
            Atom::Broadcast(dims) => dims.iter().fold(b.i64(1), |found, dim| {
                b.select(b.compare(found, Comparison::Equal, b.i64(1)), self.value(b, dim), found)
            }),
        }
    }

    /// Recovers a size from sums and products. Any other value, which must be an i64 or `index`, becomes a symbol.
    pub fn read(&mut self, value: Value, symbols: &Symbols) -> Dim {
        if let Some(dim) = self.dims.get(&value) {
            return dim.clone();
        }
        let dim = value.producer().and_then(|op| self.polynomial(op, symbols)).unwrap_or_else(|| {
            let symbol = symbols.integer();
            self.values.insert(symbol.clone(), value);
            symbol
        });
        self.dims.insert(value, dim.clone());
        dim
    }

    fn polynomial(&mut self, op: Op, symbols: &Symbols) -> Option<Dim> {
        let operands = op.operands();
        if operands.iter().any(|operand| Element::of_scalar(operand.ty()) != Some(Element::I64)) {
            return None;
        }
        let mut operand = |position: usize| self.read(operands[position], symbols);
        let dim = match op.name() {
            "arith.constant" => op.attribute("value")?.as_integer()?.into(),
            "arith.index_cast" | "arith.index_castui" => operand(0),
            "arith.addi" => operand(0) + operand(1),
            "arith.subi" => operand(0) - operand(1),
            "arith.muli" => operand(0) * operand(1),
            "affine.apply" => {
                let map = IndexMap::read(op.attribute("map")?)?;
                evaluate(&map.results[0], map.dims, &mut operand)?
            }
            _ => return None,
        };
        (!dim.has_more_terms_than(MOST_TERMS)).then_some(dim)
    }
}

/// `None` if the expression divides. `operand` gives the `dims` dims, and then the symbols.
fn evaluate(expression: &IndexExpr, dims: usize, operand: &mut dyn FnMut(usize) -> Dim) -> Option<Dim> {
    match expression {
        IndexExpr::Dim(position) => Some(operand(*position)),
        IndexExpr::Symbol(position) => Some(operand(dims + position)),
        IndexExpr::Constant(value) => Some((*value).into()),
        IndexExpr::Sum(terms) => {
            terms.iter().try_fold(Dim::ZERO, |sum, term| Some(sum + evaluate(term, dims, operand)?))
        }
        IndexExpr::Product(factors) => factors
            .iter()
            .try_fold(Dim::ONE, |product, factor| Some(product * evaluate(factor, dims, operand)?)),
        IndexExpr::Divide(..) => None,
    }
}
