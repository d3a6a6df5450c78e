//! sin and cos of f32, within the same error as the functions of `math.rs`.
//!
//! The argument is reduced by a multiple of π/2 in f64, which keeps the result's relative error small even
//! beside a zero. Only a vector with an argument past `LARGEST_REDUCED` calls the C library.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::math::Floats;
use super::numbers::{multiply_add, word_like};
use crate::cpu::Target;
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Element, Opcode};

/// Of `sin(r) / r` and `cos(r)` in `r²`, for `|r| ≤ π/4`.
const SINE: [f32; 4] = [1.0, -0.16666655, 0.00833216, -0.00019515201];
const COSINE: [f32; 5] = [1.0, -0.5, 0.04166662, -0.0013886681, 2.438347e-5];
/// Up to here, the count of quarter turns has at most 24 bits.
const LARGEST_REDUCED: f32 = (1 << 24) as f32;
/// π/2 in two parts. The first has 29 bits, so its product with that count is exact.
const QUARTER_TURN: [f64; 2] = [((FRAC_PI_2 * UNIT) as i64) as f64 / UNIT, 9.920_935_796_805_404e-10];
const UNIT: f64 = (1 << 28) as f64;
/// Adding this rounds to an integer, and leaves that in the low bits.
const ROUNDER: f64 = (3_i64 << 51) as f64;

/// `opcode` is `Sin` or `Cos`.
pub(super) fn sine_or_cosine(b: &Builder, target: &Target, opcode: Opcode, x: Value) -> Value {
    let f = Floats::like(b, target, x);
    let (mut quarters, rest) = reduce(b, target, x);
    let word = |number| word_like(b, x, number);
    if opcode == Opcode::Cos {
        quarters = b.add(quarters, word(1));
    }
    let square = b.binary(Opcode::MulF, rest, rest);
    let sine = b.binary(Opcode::MulF, rest, f.polynomial(&SINE, square));
    let is_even = b.compare(b.binary(Opcode::And, quarters, word(1)), Comparison::Equal, word(0));
    let unsigned =
        b.apply(Opcode::Bitcast, &[b.select(is_even, sine, f.polynomial(&COSINE, square))], Element::I32);
    let sign = b.binary(Opcode::ShiftLeft, b.binary(Opcode::And, quarters, word(2)), word(30));
    let usual = b.apply(Opcode::Bitcast, &[b.binary(Opcode::Xor, unsigned, sign)], Element::F32);

    let is_large = f.compare(b.apply(Opcode::Abs, &[x], Element::F32), Comparison::Greater, LARGEST_REDUCED);
    b.branch(any_lane(b, is_large), |b, has_large| {
        vec![if has_large { b.select(is_large, b.apply(opcode, &[x], Element::F32), usual) } else { usual }]
    })[0]
}

/// The nearest number of quarter turns, as an i32, and what remains of `x`.
fn reduce(b: &Builder, target: &Target, x: Value) -> (Value, Value) {
    let number = |number: f64| b.spread(b.number(Element::F64, number), x.ty().lanes());
    let wide = b.apply(Opcode::ExtendF, &[x], Element::F64);
    let rounded = multiply_add(b, target, wide, number(FRAC_2_PI), number(ROUNDER));
    let quarters = b.binary(Opcode::SubF, rounded, number(ROUNDER));
    let rest =
        QUARTER_TURN.iter().fold(wide, |rest, part| multiply_add(b, target, quarters, number(-part), rest));
    let bits = b.apply(Opcode::Bitcast, &[rounded], Element::I64);
    (b.apply(Opcode::Truncate, &[bits], Element::I32), b.apply(Opcode::TruncateF, &[rest], Element::F32))
}

fn any_lane(b: &Builder, flags: Value) -> Value {
    if flags.ty().lanes().is_none() {
        return flags;
    }
    b.value(
        "vector.reduction",
        &[flags],
        b.ty(Element::Bool),
        &[("kind", b.context.keyword("#vector.kind<or>"))],
    )
}
