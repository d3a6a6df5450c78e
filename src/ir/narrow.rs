//! Conversions to and from the floats of 8 bits or fewer and the integers of 4 or fewer.
//!
//! Such an element is kept as a code in the low bits of a byte. The conversions are ordinary formulas on those
//! bits, so they fold, fuse and vectorise as any other, on every target.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::{Element, Number, Opcode, Scalar, Tape, Term};

/// ONNX's attributes `saturate` and `round_mode`.
#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    /// Whether a value past the range becomes the greatest, and not infinity or NaN.
    pub saturates: bool,
    pub to_power: PowerRounding,
}

/// How E8M0, which has only powers of two, rounds a magnitude. The other floats round to the nearest even.
#[derive(Clone, Copy)]
pub(crate) enum PowerRounding {
    Up,
    Down,
    Nearest,
}

impl Default for Rounding {
    fn default() -> Self {
        Self { saturates: true, to_power: PowerRounding::Up }
    }
}

/// The codes of a float that are not numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    None,
    /// The greatest magnitude is NaN.
    LastIsNan,
    /// The code of negative zero is NaN.
    SignIsNan,
    /// The greatest exponent has infinity and NaNs.
    Ieee,
}

/// A float with a sign bit, an exponent and a mantissa.
#[derive(Clone, Copy)]
struct Format {
    bits: i64,
    mantissa_bits: i64,
    bias: i64,
    specials: Specials,
}

const E8M0_BIAS: i64 = 127;
const E8M0_NAN: i64 = 255;

fn power_of_two(exponent: i64) -> f64 {
    libm::ldexp(1.0, exponent as i32)
}

impl Format {
    fn of(element: Element) -> Self {
        let (mantissa_bits, bias, specials) = match element {
            Element::F64 => (52, 1023, Specials::Ieee),
            Element::F32 => (23, 127, Specials::Ieee),
            Element::F8E4M3FN => (3, 7, Specials::LastIsNan),
            Element::F8E4M3FNUZ => (3, 8, Specials::SignIsNan),
            Element::F8E5M2 => (2, 15, Specials::Ieee),
            Element::F8E5M2FNUZ => (2, 16, Specials::SignIsNan),
            Element::F6E2M3 => (3, 1, Specials::None),
            Element::F6E3M2 => (2, 3, Specials::None),
            Element::F4E2M1 => (1, 1, Specials::None),
            other => unreachable!("{other} is not converted by its format"),
        };
        Self { bits: element.bits().into(), mantissa_bits, bias, specials }
    }

    fn sign_bit(self) -> i64 {
        1 << (self.bits - 1)
    }

    /// The code of the greatest finite value. The next is what an overflow gives, if the format has one.
    fn greatest(self) -> i64 {
        self.sign_bit()
            - match self.specials {
                Specials::None | Specials::SignIsNan => 1,
                Specials::LastIsNan => 2,
                Specials::Ieee => (1 << self.mantissa_bits) + 1,
            }
    }

    fn nan(self) -> i64 {
        match self.specials {
            Specials::None => 0,
            Specials::LastIsNan => self.sign_bit() - 1,
            Specials::SignIsNan => self.sign_bit(),
            Specials::Ieee => self.greatest() + 1 + (1 << (self.mantissa_bits - 1)),
        }
    }

    /// The distance between subnormal values.
    fn least_step(self) -> f64 {
        power_of_two(1 - self.bias - self.mantissa_bits)
    }

    /// From an i32 to an f32.
    fn decode(self, code: Scalar<'_>) -> Scalar<'_> {
        let (wide, magnitude) = (Self::of(Element::F32), code & (self.sign_bit() - 1));
        let rebiased = magnitude + ((wide.bias - self.bias) << self.mantissa_bits);
        let normal = rebiased.shift(Opcode::ShiftLeft, wide.mantissa_bits - self.mantissa_bits);
        let subnormal = magnitude.cast(Element::F32) * self.least_step();
        let size = magnitude.lt(1 << self.mantissa_bits).select(subnormal, normal.bitcast(Element::F32));
        let (nan, is_past) = (size.like(f64::NAN), magnitude.gt(self.greatest()));
        let size = match self.specials {
            Specials::None => size,
            Specials::LastIsNan => is_past.select(nan, size),
            Specials::SignIsNan => code.eq(self.sign_bit()).select(nan, size),
            Specials::Ieee => {
                is_past.select(magnitude.gt(self.greatest() + 1).select(nan, f64::INFINITY), size)
            }
        };
        let sign = (code & self.sign_bit()).shift(Opcode::ShiftLeft, wide.bits - self.bits);
        (size.bitcast(Element::I32) | sign).bitcast(Element::F32)
    }

    /// From an f32 or f64 to an i32, with one rounding.
    fn encode(self, x: Scalar<'_>, saturates: bool) -> Scalar<'_> {
        let wide = Self::of(x.element);
        let word = if x.element == Element::F64 { Element::U64 } else { Element::U32 };
        let (size, dropped) = (x.abs(), wide.mantissa_bits - self.mantissa_bits);
        let bits = size.bitcast(word);
        let is_odd = bits.shift(Opcode::ShiftRightU, dropped) & 1;
        let normal = (bits + is_odd + ((1_i64 << (dropped - 1)) - 1)).shift(Opcode::ShiftRightU, dropped)
            - ((wide.bias - self.bias) << self.mantissa_bits);
        // Adding this leaves the nearest number of steps in the low bits.
        let rounder = size.like(self.least_step() * power_of_two(wide.mantissa_bits));
        let subnormal = (size + rounder).bitcast(word) - rounder.bitcast(word);
        let magnitude = size.lt(power_of_two(1 - self.bias)).select(subnormal, normal).cast(Element::I32);

        let overflow = self.greatest() + i64::from(!saturates && self.specials != Specials::None);
        let magnitude = x.eq(x).select(magnitude.min(overflow), self.nan());
        let sign = x.bitcast(word).shift(Opcode::ShiftRightU, wide.bits - self.bits).cast(Element::I32);
        let code = magnitude | (sign & self.sign_bit());
        if self.specials == Specials::SignIsNan { magnitude.ne(0).select(code, 0) } else { code }
    }
}

fn decode_power(code: Scalar<'_>) -> Scalar<'_> {
    let normal = code.shift(Opcode::ShiftLeft, Format::of(Element::F32).mantissa_bits).bitcast(Element::F32);
    code.ne(E8M0_NAN).select(code.ne(0).select(normal, power_of_two(-E8M0_BIAS)), f64::NAN)
}

/// The sign is dropped. The least power is subnormal in f32, so this works in f64.
fn encode_power(x: Scalar<'_>, Rounding { saturates, to_power }: Rounding) -> Scalar<'_> {
    let (wide, size) = (Format::of(Element::F64), x.cast(Element::F64).abs());
    let clamped = size.clamp(power_of_two(-E8M0_BIAS), power_of_two(E8M0_BIAS));
    let carry: i64 = match to_power {
        PowerRounding::Up => (1 << wide.mantissa_bits) - 1,
        PowerRounding::Down => 0,
        PowerRounding::Nearest => 1 << (wide.mantissa_bits - 1),
    };
    let exponent = (clamped.bitcast(Element::U64) + carry).shift(Opcode::ShiftRightU, wide.mantissa_bits);
    let is_number = size.eq(if saturates { size } else { clamped });
    is_number.select(exponent.cast(Element::I32) - (wide.bias - E8M0_BIAS), E8M0_NAN)
}

impl Scalar<'_> {
    /// The value of a narrow element, in the type that [`Element::decoded`] gives. Any other stays as it is.
    pub fn decoded(self) -> Self {
        let element = self.element;
        if !element.is_narrow() {
            return self;
        }
        // The bits above the code may be anything.
        let code = self.code() & ((1_i64 << element.bits()) - 1);
        match element {
            Element::F8E8M0 => decode_power(code.cast(Element::I32)),
            _ if element.is_narrow_float() => Format::of(element).decode(code.cast(Element::I32)),
            _ => {
                let sign_bit = -element.range().0.as_i64();
                ((code ^ sign_bit) - sign_bit).cast(element.decoded())
            }
        }
    }

    /// Converts a number to the narrow type `to`.
    pub fn narrowed(self, to: Element, rounding: Rounding) -> Self {
        let x = self.decoded();
        let code = if to.is_narrow_float() {
            let is_exact_in_f32 = x.element == Element::F32 || x.element.bits() <= 16;
            let x = x.cast(if is_exact_in_f32 { Element::F32 } else { Element::F64 });
            match to {
                Element::F8E8M0 => encode_power(x, rounding),
                _ => Format::of(to).encode(x, rounding.saturates),
            }
        } else {
            // ONNX leaves a float that is out of range undefined, and its reference gives 0. An integer wraps.
            let (x, (low, high)) = (x.cast(x.element.widened()), to.range());
            let integer = match x.element.is_float() {
                true => (x.gt(low.as_i64() - 1) & x.lt(high.as_i64() + 1)).select(x, 0),
                false => x,
            };
            integer.cast(Element::U8) & ((1_i64 << to.bits()) - 1)
        };
        code.as_code_of(to)
    }
}

impl Element {
    /// For a narrow type, the value of each byte.
    pub fn values_by_code(self) -> Option<Rc<[Number]>> {
        thread_local!(static TABLES: RefCell<HashMap<Element, Rc<[Number]>>> = RefCell::default());
        let value = |code: i64| match Tape::default().number(self, code).decoded().term() {
            Term::Constant(number) => number,
            _ => unreachable!("a formula of constants folds"),
        };
        let table = || (0..=u8::MAX.into()).map(value).collect();
        self.is_narrow()
            .then(|| TABLES.with_borrow_mut(|tables| tables.entry(self).or_insert_with(table).clone()))
    }
}
