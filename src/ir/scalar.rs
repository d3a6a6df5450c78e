//! Writes formulas in Rust's own notation, choosing float, signed or unsigned ops by element type.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use super::{Comparison, Dim, Element, Formula, Number, Opcode, Rounding, Term, TermId};
use crate::error::{Error, Result, invalid, unsupported};

/// A formula being written. The first mistake, such as mixed types, is kept for `finish`.
#[derive(Default)]
pub(crate) struct Tape {
    formula: RefCell<Formula>,
    mistake: RefCell<Option<Error>>,
}

impl Tape {
    pub fn term(&self, term: Term, element: Element) -> Scalar<'_> {
        Scalar { tape: self, id: self.formula.borrow_mut().add(term, element), element }
    }

    pub fn number(&self, element: Element, number: impl Into<Number>) -> Scalar<'_> {
        self.term(Term::Constant(number.into()), element)
    }

    /// Records a mistake, and gives a stand-in so that the caller can carry on.
    pub fn reject(&self, mistake: Error, element: Element) -> Scalar<'_> {
        self.mistake.borrow_mut().get_or_insert(mistake);
        self.number(element, 0)
    }

    pub fn finish(self) -> Result<Formula> {
        self.mistake.into_inner().map_or(Ok(self.formula.into_inner()), Err)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar<'t> {
    tape: &'t Tape,
    pub id: TermId,
    pub element: Element,
}

/// What can stand beside a scalar. Numbers and sizes take on its type.
pub(crate) trait Operand<'t> {
    fn beside(self, other: Scalar<'t>) -> Scalar<'t>;
}

impl<'t> Operand<'t> for Scalar<'t> {
    fn beside(self, other: Scalar<'t>) -> Scalar<'t> {
        if self.element == other.element {
            return self;
        }
        self.tape.reject(
            invalid!("operands have element types {} and {}, expected the same", other.element, self.element),
            other.element,
        )
    }
}

macro_rules! number_operands {
    ($($number:ty),*) => {$(
        impl<'t> Operand<'t> for $number {
            fn beside(self, other: Scalar<'t>) -> Scalar<'t> {
                other.tape.number(other.element, self)
            }
        }
    )*};
}
number_operands!(i64, f64, Number);

impl<'t> Operand<'t> for &Dim {
    fn beside(self, other: Scalar<'t>) -> Scalar<'t> {
        other.tape.term(Term::Size(self.clone()), Element::I64).cast(other.element)
    }
}

impl<'t> Scalar<'t> {
    /// A number or size in this scalar's type.
    pub fn like(self, value: impl Operand<'t>) -> Self {
        value.beside(self)
    }

    pub fn term(self) -> Term {
        self.tape.formula.borrow()[self.id].clone()
    }

    fn apply(self, opcode: Opcode, others: &[Self], result: Element) -> Self {
        let operands = [self].iter().chain(others).map(|operand| operand.id).collect();
        self.tape.term(Term::Apply(opcode, operands), result)
    }

    fn wrong_type(self, wanted: &str) -> Self {
        self.tape.reject(invalid!("element type is {}, expected {wanted}", self.element), self.element)
    }

    fn refuse(self, what: &str, result: Element) -> Self {
        self.tape.reject(unsupported!("{what} elements of type {} is not supported", self.element), result)
    }

    /// Refuses a string or a narrow element, whose code is not its value.
    pub fn for_arithmetic(self) -> Self {
        if self.element.is_coded() { self.refuse("arithmetic on", self.element) } else { self }
    }

    /// The code of a string as an i64, or of a narrow element as a ui8. Any other scalar stays as it is.
    pub fn code(self) -> Self {
        match self.element {
            Element::String => Self { element: Element::I64, ..self },
            element if element.is_narrow() => Self { element: Element::U8, ..self },
            _ => self,
        }
    }

    /// The element whose code is this integer.
    pub fn as_code_of(self, element: Element) -> Self {
        Self { element, ..self.cast(element.signless()) }
    }

    /// Picks among opcodes for floats, signed integers, and unsigned integers or bools.
    fn typed(self, [float, signed, unsigned]: [Opcode; 3]) -> Opcode {
        match self.element {
            element if element.is_float() => float,
            element if element.is_signed_integer() => signed,
            _ => unsigned,
        }
    }

    fn arithmetic(self, opcodes: [Opcode; 3], other: impl Operand<'t>) -> Self {
        self.for_arithmetic().apply(self.typed(opcodes), &[self.like(other)], self.element)
    }

    fn bitwise(self, opcode: Opcode, other: impl Operand<'t>) -> Self {
        if self.element.is_float() {
            self.wrong_type("an integer or bool")
        } else {
            self.arithmetic([opcode; 3], other)
        }
    }

    /// A function of one float, such as `Opcode::Exp`.
    pub fn math(self, opcode: Opcode) -> Self {
        if self.element.is_float() {
            self.apply(opcode, &[], self.element)
        } else {
            self.wrong_type("a float")
        }
    }

    pub fn exp(self) -> Self {
        self.math(Opcode::Exp)
    }

    pub fn log(self) -> Self {
        self.math(Opcode::Log)
    }

    /// `exp(x) - 1`. MLIR's own op computes just that, and so loses small values.
    pub fn exp_m1(self) -> Self {
        let terms: i64 = if self.element == Element::F64 { 13 } else { 7 };
        let series = (2..=terms).rev().fold(self.like(1), |rest, n| 1.0 + self * (1.0 / n as f64) * rest);
        self.abs().lt(0.25).select(self * series, self.exp() - 1.0)
    }

    /// `log(1 + x)`, with the rounding of that sum divided out.
    pub fn log_1p(self) -> Self {
        let sum = 1.0 + self;
        (sum.eq(1) | sum.eq(f64::INFINITY)).select(self, sum.log() * (self / (sum - 1.0)))
    }

    pub fn sqrt(self) -> Self {
        self.math(Opcode::Sqrt)
    }

    pub fn pow(self, exponent: impl Operand<'t>) -> Self {
        if self.element.is_float() {
            self.arithmetic([Opcode::Pow; 3], exponent)
        } else {
            self.wrong_type("a float")
        }
    }

    /// To a fixed power, by cheaper ops where there are some.
    pub fn raised(self, exponent: f64) -> Self {
        match exponent {
            0.5 => self.sqrt(),
            0.75 => (self * self.sqrt()).sqrt(),
            1.0 => self,
            2.0 => self * self,
            _ => self.pow(exponent),
        }
    }

    pub fn abs(self) -> Self {
        if self.element.is_float() { self.math(Opcode::Abs) } else { self.lt(0).select(-self, self) }
    }

    /// NaN if either is.
    pub fn min(self, other: impl Operand<'t>) -> Self {
        self.arithmetic([Opcode::MinF, Opcode::MinS, Opcode::MinU], other)
    }

    /// NaN if either is.
    pub fn max(self, other: impl Operand<'t>) -> Self {
        self.arithmetic([Opcode::MaxF, Opcode::MaxS, Opcode::MaxU], other)
    }

    /// `high` wins if the bounds cross. NaN stays NaN.
    pub fn clamp(self, low: impl Operand<'t>, high: impl Operand<'t>) -> Self {
        let (low, high) = (self.like(low), self.like(high));
        let raised = self.lt(low).select(low, self);
        raised.gt(high).select(high, raised)
    }

    /// Shifts by `opcode`. All bits are lost past the type's width.
    pub fn shift(self, opcode: Opcode, distance: impl Operand<'t>) -> Self {
        let distance = self.like(distance);
        let last = self.like(i64::from(self.element.bits()) - 1);
        let capped = distance.bitwise(Opcode::MinU, last);
        let shifted = self.bitwise(opcode, capped);
        if opcode == Opcode::ShiftRightS { shifted } else { capped.eq(distance).select(shifted, 0) }
    }

    /// Field number `position` of `bits` bits, from the low bits up. It must lie within this integer.
    pub fn field(self, position: Self, bits: i64) -> Self {
        if bits == i64::from(self.element.bits()) {
            return self;
        }
        self.bitwise(Opcode::ShiftRightU, (position * bits).cast(self.element)) & ((1 << bits) - 1)
    }

    /// `self · factor + addend` of floats, rounded once where the CPU can.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.apply(Opcode::Fma, &[self.like(factor), self.like(addend)], self.element)
    }

    pub fn compare(self, how: Comparison, other: impl Operand<'t>) -> Self {
        let is_equality = matches!(how, Comparison::Equal | Comparison::NotEqual);
        if self.element.is_narrow() || self.element == Element::String && !is_equality {
            return self.refuse(if is_equality { "comparing" } else { "ordering" }, Element::Bool);
        }
        let opcode =
            self.typed([Opcode::CompareFloat(how), Opcode::CompareSigned(how), Opcode::CompareUnsigned(how)]);
        self.apply(opcode, &[self.like(other)], Element::Bool)
    }

    pub fn eq(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::Equal, other)
    }

    pub fn ne(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::NotEqual, other)
    }

    pub fn lt(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::Less, other)
    }

    pub fn le(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::LessOrEqual, other)
    }

    pub fn gt(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::Greater, other)
    }

    pub fn ge(self, other: impl Operand<'t>) -> Self {
        self.compare(Comparison::GreaterOrEqual, other)
    }

    /// Whether this index lies in `0..extent`.
    pub fn is_within(self, extent: &Dim) -> Self {
        self.ge(0) & self.lt(extent)
    }

    /// Chooses by this bool. Both sides are computed.
    pub fn select(self, then: Self, otherwise: impl Operand<'t>) -> Self {
        if self.element != Element::Bool {
            return self.wrong_type("i1").cast(then.element);
        }
        self.apply(Opcode::Select, &[then, then.like(otherwise)], then.element)
    }

    /// Converts as ONNX's Cast does.
    pub fn cast(self, to: Element) -> Self {
        let from = self.element;
        let opcode = match (from.is_float(), to.is_float()) {
            _ if from == to => return self,
            _ if from == Element::String || to == Element::String => {
                return self.tape.reject(unsupported!("converting {from} to {to} is not supported"), to);
            }
            _ if to.is_narrow() => return self.narrowed(to, Rounding::default()),
            _ if from.is_narrow() => return self.decoded().cast(to),
            _ if from.signless() == to.signless() => return Self { element: to, ..self },
            _ if from != Element::F32
                && to != Element::F32
                && (from.widened() != from || to.widened() != to) =>
            {
                return self.cast(Element::F32).cast(to);
            }
            _ if to == Element::Bool => return self.ne(0),
            (true, true) if to.bits() > from.bits() => Opcode::ExtendF,
            (true, true) => Opcode::TruncateF,
            // Through a wider integer, so that values past the range wrap as they do in C.
            (true, false) if to.bits() < 32 => return self.cast(Element::I32).cast(to),
            (true, false) if to == Element::U32 => return self.cast(Element::I64).cast(to),
            (true, false) if to == Element::U64 => Opcode::FloatToUnsigned,
            (true, false) => Opcode::FloatToSigned,
            (false, true) if from.is_signed_integer() => Opcode::SignedToFloat,
            (false, true) => Opcode::UnsignedToFloat,
            (false, false) if to.bits() < from.bits() => Opcode::Truncate,
            (false, false) if from.is_signed_integer() => Opcode::ExtendS,
            (false, false) => Opcode::ExtendU,
        };
        self.apply(opcode, &[], to)
    }

    /// Converts to or from DLFloat16.
    pub fn recode(self, opcode: Opcode) -> Self {
        match opcode.dlfloat16_types() {
            Some([from, to]) if from == self.element => self.apply(opcode, &[], to),
            _ => self.wrong_type("one that this conversion takes"),
        }
    }

    /// The quotient and remainder of an index, which is not negative. Kernels follow this form through their
    /// addresses, and need no division for each lane.
    pub fn split(self, size: &Dim) -> [Self; 2] {
        let quotient = self.apply(Opcode::DivU, &[self.like(size)], self.element);
        [quotient, self + quotient * &-size]
    }

    /// Whether this is a float of the type `narrow`, widened.
    pub fn is_extension_of(self, narrow: Element) -> bool {
        let formula = self.tape.formula.borrow();
        matches!(&formula[self.id], Term::Apply(Opcode::ExtendF, from) if formula.element(from[0]) == narrow)
    }

    /// Keeps the bits. `to` must be as wide.
    pub fn bitcast(self, to: Element) -> Self {
        match self.element.bits() == to.bits() {
            true => self.apply(Opcode::Bitcast, &[], to),
            false => self.wrong_type(&format!("one as wide as {to}")).cast(to),
        }
    }

    /// Integer division traps on these divisors, and a model must never kill its host.
    fn safe_divisor(self, divisor: impl Operand<'t>) -> Self {
        let divisor = self.like(divisor);
        if self.element.is_float() {
            return divisor;
        }
        let mut traps = divisor.eq(0);
        if self.element.is_signed_integer() {
            traps = traps | (divisor.eq(-1) & self.eq(self.element.range().0));
        }
        traps.select(self.like(1), divisor)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $work:expr;)*) => {$(
        impl<'t, T: Operand<'t>> $operator<T> for Scalar<'t> {
            type Output = Self;
            fn $method(self, $b: T) -> Self {
                let $a = self;
                $work
            }
        }

        impl<'t> $operator<Scalar<'t>> for f64 {
            type Output = Scalar<'t>;
            fn $method(self, other: Scalar<'t>) -> Scalar<'t> {
                other.like(self).$method(other)
            }
        }
    )*};
}

operators! {
    Add add |a, b| a.arithmetic([Opcode::AddF, Opcode::AddI, Opcode::AddI], b);
    Sub sub |a, b| a.arithmetic([Opcode::SubF, Opcode::SubI, Opcode::SubI], b);
    Mul mul |a, b| a.arithmetic([Opcode::MulF, Opcode::MulI, Opcode::MulI], b);
    Div div |a, b| a.arithmetic([Opcode::DivF, Opcode::DivS, Opcode::DivU], a.safe_divisor(b));
    Rem rem |a, b| a.arithmetic([Opcode::RemF, Opcode::RemS, Opcode::RemU], a.safe_divisor(b));
    BitAnd bitand |a, b| a.bitwise(Opcode::And, b);
    BitOr bitor |a, b| a.bitwise(Opcode::Or, b);
    BitXor bitxor |a, b| a.bitwise(Opcode::Xor, b);
}

impl Neg for Scalar<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.element.is_float() { self.math(Opcode::NegF) } else { self.like(0) - self }
    }
}

impl Not for Scalar<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}
