//! Symbolic sizes. Equal polynomials compare equal, which is how dynamic dims are proved the same.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

/// What cost estimates take a size to be that is only known at run time.
pub(crate) const TYPICAL_SIZE: i64 = 128;

/// No tensor is longer than this along an axis.
const LARGEST_EXTENT: i128 = 1 << 48;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Atom {
    /// The size of an axis, so not negative.
    Extent(u32),
    /// Any integer.
    Integer(u32),
    Min(Dim, Dim),
    Max(Dim, Dim),
    FloorDiv(Dim, Dim),
    /// The first of these extents that is not 1, else 1.
    Broadcast(Vec<Dim>),
}

/// A sorted product of atoms, and its coefficient.
type Monomial = (Vec<Atom>, i64);

/// An integer that may be known only at run time. Arithmetic wraps, as it does there.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Dim(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Form {
    Fixed(i64),
    Sum(Rc<[Monomial]>),
}

/// Makes symbols that differ from each other.
#[derive(Default)]
pub(crate) struct Symbols(Cell<u32>);

impl Symbols {
    /// How many have been made.
    pub fn count(&self) -> u32 {
        self.0.get()
    }

    /// Makes symbols that differ from those of any model, too.
    pub fn reserved() -> Self {
        Self(Cell::new(1 << 31))
    }

    pub fn extent(&self) -> Dim {
        Atom::Extent(self.0.replace(self.0.get() + 1)).into()
    }

    pub fn integer(&self) -> Dim {
        Atom::Integer(self.0.replace(self.0.get() + 1)).into()
    }
}

impl Dim {
    pub const ZERO: Dim = Dim(Form::Fixed(0));
    pub const ONE: Dim = Dim(Form::Fixed(1));

    pub fn fixed(&self) -> Option<i64> {
        if let Form::Fixed(value) = self.0 { Some(value) } else { None }
    }

    /// Whether this is known to be `value`.
    pub fn is(&self, value: i64) -> bool {
        self.fixed() == Some(value)
    }

    pub fn all_fixed(dims: &[Dim]) -> Option<Vec<i64>> {
        dims.iter().map(Dim::fixed).collect()
    }

    pub fn product<'a>(dims: impl IntoIterator<Item = &'a Dim>) -> Dim {
        dims.into_iter().fold(Dim::ONE, |product, dim| product * dim)
    }

    /// The steps, in elements, between neighbours along each axis of a row-major tensor.
    pub fn row_major_strides(shape: &[Dim]) -> Vec<Dim> {
        (0..shape.len()).map(|axis| Dim::product(&shape[axis + 1..])).collect()
    }

    /// The value if every symbol were `typical`, for cost estimates.
    pub fn estimate(&self, typical: i64) -> i64 {
        self.evaluate(&|_| typical)
    }

    /// The value, given that of each symbol. Symbols are known by the numbers of [`Self::symbol`].
    pub fn evaluate(&self, of_symbol: &impl Fn(u32) -> i64) -> i64 {
        let of_dim = |dim: &Dim| dim.evaluate(of_symbol);
        let of_atom = |atom: &Atom| match atom {
            Atom::Extent(number) | Atom::Integer(number) => of_symbol(*number),
            Atom::Min(a, b) => of_dim(a).min(of_dim(b)),
            Atom::Max(a, b) => of_dim(a).max(of_dim(b)),
            Atom::FloorDiv(a, b) => floor_div(of_dim(a), of_dim(b)),
            Atom::Broadcast(dims) => dims.iter().map(of_dim).max().unwrap_or(1),
        };
        let of_monomial =
            |(atoms, scale): &Monomial| atoms.iter().map(of_atom).fold(*scale, i64::saturating_mul);
        self.monomials().iter().map(of_monomial).fold(0, i64::saturating_add)
    }

    /// With the second of each pair in the place of the first, which is a symbol.
    pub fn substituted(&self, pairs: &[(Dim, Dim)]) -> Dim {
        if pairs.is_empty() {
            return self.clone();
        }
        let of_dim = |dim: &Dim| dim.substituted(pairs);
        let of_atom = |atom: &Atom| match atom {
            Atom::Extent(_) | Atom::Integer(_) => {
                let pair = pairs.iter().find(|(symbol, _)| symbol.as_atom() == Some(atom));
                pair.map_or_else(|| atom.clone().into(), |(_, value)| value.clone())
            }
            Atom::Min(a, b) => of_dim(a).least(of_dim(b)),
            Atom::Max(a, b) => of_dim(a).greatest(of_dim(b)),
            Atom::FloorDiv(a, b) => of_dim(a).floor_div(of_dim(b)),
            Atom::Broadcast(dims) => Atom::Broadcast(dims.iter().map(of_dim).collect()).into(),
        };
        self.monomials().iter().fold(Dim::ZERO, |sum, (atoms, scale)| {
            sum + atoms.iter().map(of_atom).fold(Dim::from(*scale), Dim::mul)
        })
    }

    /// The symbol's number, if this is just a symbol.
    pub fn symbol(&self) -> Option<u32> {
        if let Atom::Extent(number) | Atom::Integer(number) = self.as_atom()? { Some(*number) } else { None }
    }

    /// Whether `holds` for the number of any of its symbols.
    pub fn any_symbol(&self, holds: impl Fn(u32) -> bool) -> bool {
        self.any_atom(
            &mut |atom| matches!(atom, Atom::Extent(number) | Atom::Integer(number) if holds(*number)),
        )
    }

    /// Whether this comes from a tensor's elements, and not only from shapes.
    pub fn depends_on_data(&self) -> bool {
        self.any_atom(&mut |atom| matches!(atom, Atom::Integer(_)))
    }

    /// Counts each symbol and each operation such as `min`, as often as it occurs.
    pub fn has_more_terms_than(&self, most: usize) -> bool {
        let mut count = 0;
        self.any_atom(&mut |_| {
            count += 1;
            count > most
        })
    }

    /// Whether all its symbols are among the first `count` that were made.
    pub fn uses_only_first(&self, count: u32) -> bool {
        !self.any_symbol(|number| number >= count)
    }

    fn any_atom(&self, holds: &mut impl FnMut(&Atom) -> bool) -> bool {
        let Form::Sum(monomials) = &self.0 else { return false };
        monomials.iter().flat_map(|monomial| &monomial.0).any(|atom| {
            holds(atom)
                || match atom {
                    Atom::Extent(_) | Atom::Integer(_) => false,
                    Atom::Min(a, b) | Atom::Max(a, b) | Atom::FloorDiv(a, b) => {
                        a.any_atom(holds) || b.any_atom(holds)
                    }
                    Atom::Broadcast(dims) => dims.iter().any(|dim| dim.any_atom(holds)),
                }
        })
    }

    /// The least and greatest values that this can take.
    pub fn bounds(&self) -> (i128, i128) {
        if let Form::Fixed(value) = self.0 {
            return (value.into(), value.into());
        }
        self.monomials().iter().fold((0, 0), |sum, (atoms, scale)| {
            let (low, high) =
                atoms.iter().map(Atom::bounds).fold((i128::from(*scale), i128::from(*scale)), |a, b| {
                    let corners =
                        [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(x, y)| x.saturating_mul(y));
                    (
                        corners.into_iter().fold(i128::MAX, i128::min),
                        corners.into_iter().fold(i128::MIN, i128::max),
                    )
                });
            (sum.0.saturating_add(low), sum.1.saturating_add(high))
        })
    }

    /// Whether this is known not to exceed `other`.
    pub fn is_at_most(&self, other: &Dim) -> bool {
        let (mine, theirs) = (self.bounds(), other.bounds());
        let is_modest = |(low, high): (i128, i128)| low > -(1 << 62) && high < 1 << 62;
        if mine.1 <= theirs.0
            || self == other
            || is_modest(mine) && is_modest(theirs) && (other - self).bounds().0 >= 0
        {
            return true;
        }
        matches!(self.as_atom(), Some(Atom::Min(a, b)) if a == other || b == other)
            || matches!(other.as_atom(), Some(Atom::Max(a, b)) if a == self || b == self)
    }

    pub fn least(&self, other: impl Into<Dim>) -> Dim {
        let (low, high) = self.ordered(other.into());
        if low.is_at_most(&high) { low } else { Atom::Min(low, high).into() }
    }

    pub fn greatest(&self, other: impl Into<Dim>) -> Dim {
        let (low, high) = self.ordered(other.into());
        if low.is_at_most(&high) { high } else { Atom::Max(low, high).into() }
    }

    pub fn clamped(&self, low: impl Into<Dim>, high: impl Into<Dim>) -> Dim {
        self.greatest(low).least(high)
    }

    /// By value where that is known, otherwise in a fixed order.
    fn ordered(&self, other: Dim) -> (Dim, Dim) {
        let comes_first = self.is_at_most(&other) || !other.is_at_most(self) && *self < other;
        if comes_first { (self.clone(), other) } else { (other, self.clone()) }
    }

    /// Division by zero leaves the value unchanged, here and at run time.
    pub fn floor_div(&self, divisor: impl Into<Dim>) -> Dim {
        let divisor = divisor.into();
        match (&self.0, &divisor.0) {
            (Form::Fixed(a), Form::Fixed(b)) => floor_div(*a, *b).into(),
            (Form::Fixed(0), _) => Dim::ZERO,
            (_, &Form::Fixed(by)) if by > 0 => {
                let split = |part: fn(i64, i64) -> i64| {
                    Dim::sum(self.monomials().into_iter().map(|(atoms, scale)| (atoms, part(scale, by))))
                };
                let is_whole =
                    self.monomials().iter().all(|(atoms, scale)| atoms.is_empty() || scale % by == 0);
                if is_whole { split(i64::div_euclid) } else { Atom::FloorDiv(self.clone(), divisor).into() }
            }
            _ => Atom::FloorDiv(self.clone(), divisor).into(),
        }
    }

    pub fn ceil_div(&self, divisor: impl Into<Dim>) -> Dim {
        let divisor = divisor.into();
        if divisor.bounds().0 > 0 {
            (self + &divisor - 1).floor_div(divisor)
        } else {
            -(-self).floor_div(divisor)
        }
    }

    /// The `q` for which `q * divisor` is this very polynomial, if there is one.
    pub fn exact_quotient(&self, divisor: &Dim) -> Option<Dim> {
        // Long division, on the terms of the highest degree first.
        let leading =
            |dim: &Dim| dim.monomials().into_iter().max_by_key(|(atoms, _)| (atoms.len(), atoms.clone()));
        let (factors, by) = leading(divisor)?;
        let (mut rest, mut quotient) = (self.clone(), Dim::ZERO);
        while let Some((mut atoms, scale)) = leading(&rest) {
            for factor in &factors {
                atoms.remove(atoms.iter().position(|atom| atom == factor)?);
            }
            scale.checked_rem(by).filter(|&remainder| remainder == 0)?;
            let step = Dim::sum([(atoms, scale / by)]);
            rest = rest - &step * divisor;
            quotient = quotient + step;
        }
        Some(quotient)
    }

    /// 1 if this is less than `other`, else 0.
    pub fn less_than(&self, other: impl Into<Dim>) -> Dim {
        let other = other.into();
        match (other.is_at_most(self), self.bounds().1 < other.bounds().0) {
            (true, _) => Dim::ZERO,
            (_, true) => Dim::ONE,
            // Not a plain difference, which would wrap at the ends of the range.
            _ if other.is(0) => -self.clamped(-1, 0),
            _ => (other - self).clamped(0, 1),
        }
    }

    /// 1 if this equals `other`, else 0.
    pub fn equals(&self, other: impl Into<Dim>) -> Dim {
        let other = other.into();
        Dim::ONE - self.less_than(&other) - other.less_than(self)
    }

    /// `then` if this is 1, `otherwise` if it is 0.
    pub fn select(&self, then: impl Into<Dim>, otherwise: impl Into<Dim>) -> Dim {
        let otherwise = otherwise.into();
        self * (then.into() - &otherwise) + otherwise
    }

    /// The extents that this is the broadcast of, or else just itself.
    pub fn broadcast_parts(&self) -> Vec<Dim> {
        if let Some(Atom::Broadcast(dims)) = self.as_atom() { dims.clone() } else { vec![self.clone()] }
    }

    /// The extent that two compatible extents broadcast to.
    pub fn broadcast(&self, other: &Dim) -> Dim {
        let mut dims = [self.broadcast_parts(), other.broadcast_parts()].concat();
        dims.retain(|dim| !dim.is(1));
        dims.sort();
        dims.dedup();
        // A table cut to a sequence's length, min(512, n), broadcasts with n only to n.
        let all = dims.clone();
        dims.retain(
            |dim| !matches!(dim.as_atom(), Some(Atom::Min(a, b)) if a.bounds().0 > 0 && all.contains(b)),
        );
        match dims.as_slice() {
            [] => Dim::ONE,
            [first, ..] if dims.len() == 1 || first.fixed().is_some() => first.clone(),
            _ => Atom::Broadcast(dims).into(),
        }
    }

    /// The products that this is the sum of, each as its factors and its coefficient. A factor is a symbol,
    /// or an operation such as `min`.
    pub fn terms(&self) -> Vec<(Vec<Dim>, i64)> {
        let term = |(atoms, scale): Monomial| (atoms.into_iter().map(Dim::from).collect(), scale);
        self.monomials().into_iter().map(term).collect()
    }

    /// The factors of all `terms`, with repeats.
    pub fn factors(&self) -> Vec<Dim> {
        self.terms().into_iter().flat_map(|(factors, _)| factors).collect()
    }

    /// Whether this is just a symbol that `Symbols::extent` made.
    pub fn is_extent_symbol(&self) -> bool {
        matches!(self.as_atom(), Some(Atom::Extent(_)))
    }

    pub(super) fn monomials(&self) -> Vec<Monomial> {
        match &self.0 {
            Form::Fixed(0) => Vec::new(),
            Form::Fixed(value) => vec![(Vec::new(), *value)],
            Form::Sum(monomials) => monomials.to_vec(),
        }
    }

    pub(super) fn as_atom(&self) -> Option<&Atom> {
        let Form::Sum(monomials) = &self.0 else { return None };
        let [(atoms, 1)] = &**monomials else { return None };
        if let [atom] = atoms.as_slice() { Some(atom) } else { None }
    }

    fn sum(monomials: impl IntoIterator<Item = Monomial>) -> Dim {
        let mut merged = BTreeMap::<Vec<Atom>, i64>::new();
        for (atoms, scale) in monomials {
            let total = merged.entry(atoms).or_default();
            *total = total.wrapping_add(scale);
        }
        merged.retain(|_, scale| *scale != 0);
        match merged.keys().all(Vec::is_empty) {
            true => merged.into_values().sum::<i64>().into(),
            false => Dim(Form::Sum(merged.into_iter().collect())),
        }
    }

    fn plus(&self, other: &Dim) -> Dim {
        match (&self.0, &other.0) {
            (Form::Fixed(a), Form::Fixed(b)) => a.wrapping_add(*b).into(),
            _ => Dim::sum([self.monomials(), other.monomials()].concat()),
        }
    }

    fn minus(&self, other: &Dim) -> Dim {
        self.plus(&-other)
    }

    fn times(&self, other: &Dim) -> Dim {
        if let (Form::Fixed(a), Form::Fixed(b)) = (&self.0, &other.0) {
            return a.wrapping_mul(*b).into();
        }
        let (left, right) = (self.monomials(), other.monomials());
        Dim::sum(left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).map(|(a, b)| {
            let mut atoms = [a.0.as_slice(), &b.0].concat();
            atoms.sort();
            (atoms, a.1.wrapping_mul(b.1))
        }))
    }
}

fn floor_div(a: i64, b: i64) -> i64 {
    let b = if b == 0 { 1 } else { b };
    let is_rounded_up = a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    a.wrapping_div(b) - i64::from(is_rounded_up)
}

impl Atom {
    fn bounds(&self) -> (i128, i128) {
        let any = (i64::MIN.into(), i64::MAX.into());
        match self {
            Atom::Extent(_) | Atom::Broadcast(_) => (0, LARGEST_EXTENT),
            Atom::Integer(_) => any,
            Atom::Min(a, b) => {
                let (a, b) = (a.bounds(), b.bounds());
                (a.0.min(b.0), a.1.min(b.1))
            }
            Atom::Max(a, b) => {
                let (a, b) = (a.bounds(), b.bounds());
                (a.0.max(b.0), a.1.max(b.1))
            }
            Atom::FloorDiv(a, b) => match (a.bounds(), b.bounds()) {
                ((low, high), (by, most)) if by == most && by > 0 => {
                    (low.div_euclid(by), high.div_euclid(by))
                }
                ((low, high), (by, _)) if by >= 0 => (low.min(0), high.max(0)),
                _ => any,
            },
        }
    }
}

impl From<i64> for Dim {
    fn from(value: i64) -> Dim {
        Dim(Form::Fixed(value))
    }
}

impl From<&Dim> for Dim {
    fn from(dim: &Dim) -> Dim {
        dim.clone()
    }
}

impl From<Atom> for Dim {
    fn from(atom: Atom) -> Dim {
        Dim::sum([(vec![atom], 1)])
    }
}

macro_rules! operators {
    ($($owner:ty),*) => {$(
        operators!($owner: Add add plus, Sub sub minus, Mul mul times);
        impl Neg for $owner {
            type Output = Dim;
            fn neg(self) -> Dim {
                self.times(&Dim::from(-1))
            }
        }
    )*};
    ($owner:ty: $($operator:ident $method:ident $work:ident),*) => {$(
        impl<T: Into<Dim>> $operator<T> for $owner {
            type Output = Dim;
            fn $method(self, other: T) -> Dim {
                self.$work(&other.into())
            }
        }
    )*};
}
operators!(Dim, &Dim);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reshapes_cancel() {
        let symbols = Symbols::default();
        let (batch, length) = (symbols.extent(), symbols.extent() + 1);
        let count = &batch * &length * 384;
        assert_eq!(count.exact_quotient(&(&length * 32)), Some(&batch * 12));
        assert_eq!(count.exact_quotient(&(&length * 5)), None);
    }

    #[test]
    fn bounds_decide_comparisons() {
        let length = Symbols::default().extent();
        assert_eq!(length.least(i64::MAX), length);
        assert_eq!(length.equals(-1), Dim::ZERO);
        assert_eq!(length.least(512).broadcast(&length), length);
    }

    #[test]
    fn symbolic_arithmetic_agrees_with_integers() {
        let x = Symbols::default().integer();
        for value in -9..9_i64 {
            assert_eq!((&x * 3 - 1).floor_div(2).estimate(value), (value * 3 - 1).div_euclid(2));
            assert_eq!((&x * 4 - 1).floor_div(2).estimate(value), (value * 4 - 1).div_euclid(2));
            assert_eq!(x.ceil_div(-2).estimate(value), (value as f64 / -2.0).ceil() as i64);
            assert_eq!(
                x.less_than(0).select(&x + 5, &x).estimate(value),
                if value < 0 { value + 5 } else { value }
            );
            assert_eq!(x.equals(3).estimate(value), i64::from(value == 3));
        }
    }
}
