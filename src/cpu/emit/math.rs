//! exp, log, erf and tanh of f32, without calls or branches.
//!
//! The coefficients are minimax fits of the relative error, lowest power first. Each function is
//! within 5e-7 of the true value, relatively, and is right at NaN and at the infinities.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LOG2_E};

use super::numbers::{multiply_add, word_like};
use crate::cpu::Target;
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Element, Opcode};

/// Of `exp(r)` for `|r| ≤ ln 2 / 2`.
const EXP: [f32; 6] = [1.0, 0.9999997, 0.4999915, 0.16667637, 0.041897967, 0.008290308];
/// Below this the result, under 2e-38, is flushed to zero: subnormals are slow on many CPUs.
const EXP_LOWEST: f32 = -86.9;
/// The result has overflowed by here.
const EXP_HIGHEST: f32 = 89.0;
/// `ln 2` in two parts, of which the first has few enough bits to be multiplied exactly.
const LN_2: [f32; 2] = [355.0 / 512.0, (std::f64::consts::LN_2 - 355.0 / 512.0) as f32];
/// Adding this rounds to an integer `n`, and leaves the exponent field of `2^(n - 1)` in the low bits.
const ROUNDER: f32 = (3 << 22) as f32 + 126.0;
const FRACTION_BITS: i64 = 23;
/// Of `(log(1 + r) - r) / r²` for `1 + r` from `√½` to `√2`.
const LOG: [f32; 8] =
    [-0.4999999, 0.3333395, -0.25001755, 0.19962068, -0.16570495, 0.14918002, -0.14307642, 0.08734912];

/// `x · P(x²) / Q(x²)` up to `limit`, and ±1 beyond.
struct OddFunction {
    numerator: &'static [f32],
    denominator: &'static [f32],
    limit: f32,
}

const ERF: OddFunction = OddFunction {
    numerator: &[FRAC_2_SQRT_PI, 0.19040675, 0.052748766, 0.0037656303, 0.0002848832, 2.0500875e-6],
    denominator: &[1.0, 0.5020763, 0.11410923, 0.014969243, 0.001162539, 3.809174e-5],
    limit: 3.92,
};

const TANH: OddFunction = OddFunction {
    numerator: &[1.0, 0.13381028, 0.003495591, 2.0609124e-5, 1.3354715e-8],
    denominator: &[1.0, 0.46714345, 0.025876993, 0.0003285639, 7.776581e-7],
    limit: 9.0,
};

pub(super) fn exp(b: &Builder, target: &Target, x: Value) -> Value {
    let f = Floats::like(b, target, x);
    let vanishes = f.compare(x, Comparison::Less, EXP_LOWEST);
    let x = f.clamp(x, EXP_LOWEST, EXP_HIGHEST);
    let rounded = f.multiply_add(x, f.number(LOG2_E), f.number(ROUNDER));
    let power = b.binary(Opcode::SubF, rounded, f.number(ROUNDER));
    let rest = LN_2.iter().fold(x, |rest, part| f.multiply_add(power, f.number(-part), rest));
    let bits = b.apply(Opcode::Bitcast, &[rounded], Element::I32);
    let exponent = b.binary(Opcode::ShiftLeft, bits, word_like(b, x, FRACTION_BITS));
    // Halving the scale and doubling the polynomial keeps 2^128 out of the exponent field.
    let doubled = f.polynomial(&EXP.map(|coefficient| 2.0 * coefficient), rest);
    let result = b.binary(Opcode::MulF, doubled, b.apply(Opcode::Bitcast, &[exponent], Element::F32));
    b.select(vanishes, f.number(0.0), result)
}

pub(super) fn log(b: &Builder, target: &Target, x: Value) -> Value {
    let (f, word) = (Floats::like(b, target, x), |number| word_like(b, x, number));
    let is_subnormal = f.compare(x, Comparison::Less, f32::MIN_POSITIVE);
    let normal = b.select(is_subnormal, b.binary(Opcode::MulF, x, f.number((1 << FRACTION_BITS) as f32)), x);
    let bits = b.apply(Opcode::Bitcast, &[normal], Element::I32);
    // Counting the exponent from √½ leaves a mantissa on both sides of 1, so nothing cancels near x = 1.
    let from_root = b.sub(bits, word(FRAC_1_SQRT_2.to_bits().into()));
    let exponent = b.binary(Opcode::ShiftRightS, from_root, word(FRACTION_BITS));
    let mantissa = b.sub(bits, b.binary(Opcode::ShiftLeft, exponent, word(FRACTION_BITS)));
    let rest = b.binary(Opcode::SubF, b.apply(Opcode::Bitcast, &[mantissa], Element::F32), f.number(1.0));
    let power = b.sub(exponent, b.select(is_subnormal, word(FRACTION_BITS), word(0)));
    let power = b.apply(Opcode::SignedToFloat, &[power], Element::F32);
    let of_mantissa = f.multiply_add(b.binary(Opcode::MulF, rest, rest), f.polynomial(&LOG, rest), rest);
    let result = LN_2.iter().rev().fold(of_mantissa, |sum, &part| f.multiply_add(power, f.number(part), sum));

    let of_positive = b.select(f.compare(x, Comparison::Less, f32::INFINITY), result, x);
    let of_others =
        b.select(f.compare(x, Comparison::Equal, 0.0), f.number(f32::NEG_INFINITY), f.number(f32::NAN));
    b.select(f.compare(x, Comparison::Greater, 0.0), of_positive, of_others)
}

pub(super) fn erf(b: &Builder, target: &Target, x: Value) -> Value {
    Floats::like(b, target, x).odd_function(&ERF, x)
}

pub(super) fn tanh(b: &Builder, target: &Target, x: Value) -> Value {
    Floats::like(b, target, x).odd_function(&TANH, x)
}

/// Arithmetic on f32, in as many lanes as some value has.
pub(super) struct Floats<'a> {
    b: &'a Builder,
    target: &'a Target,
    lanes: Option<i64>,
}

impl<'a> Floats<'a> {
    pub fn like(b: &'a Builder, target: &'a Target, x: Value) -> Self {
        Self { b, target, lanes: x.ty().lanes() }
    }

    fn number(&self, number: f32) -> Value {
        self.b.spread(self.b.number(Element::F32, f64::from(number)), self.lanes)
    }

    pub fn compare(&self, x: Value, how: Comparison, bound: f32) -> Value {
        self.b.apply(Opcode::CompareFloat(how), &[x, self.number(bound)], Element::Bool)
    }

    /// NaN stays NaN.
    fn clamp(&self, x: Value, low: f32, high: f32) -> Value {
        let raised = self.b.select(self.compare(x, Comparison::Less, low), self.number(low), x);
        self.b.select(self.compare(raised, Comparison::Greater, high), self.number(high), raised)
    }

    fn multiply_add(&self, left: Value, right: Value, addend: Value) -> Value {
        multiply_add(self.b, self.target, left, right, addend)
    }

    pub fn polynomial(&self, coefficients: &[f32], x: Value) -> Value {
        let highest_first = coefficients.iter().rev().map(|&coefficient| self.number(coefficient));
        highest_first.reduce(|sum, next| self.multiply_add(sum, x, next)).unwrap_or(x)
    }

    fn odd_function(&self, function: &OddFunction, x: Value) -> Value {
        let b = self.b;
        let square = b.binary(Opcode::MulF, x, x);
        let numerator = b.binary(Opcode::MulF, x, self.polynomial(function.numerator, square));
        let ratio = b.binary(Opcode::DivF, numerator, self.polynomial(function.denominator, square));
        let is_saturated = self.compare(square, Comparison::Greater, function.limit * function.limit);
        self.clamp(b.select(is_saturated, x, ratio), -1.0, 1.0)
    }
}
