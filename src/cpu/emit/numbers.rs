//! Arithmetic on scalars and vectors, where LLVM's own is slow or unsafe.

use super::{dlfloat16, math, trigonometry};
use crate::cpu::Target;
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Element, Number, Opcode};

/// A bool takes a byte. A bf16 is kept as its bits, since LLVM would call a library for it.
pub(super) fn stored_as(element: Element) -> Element {
    match element {
        Element::Bool => Element::I8,
        Element::BF16 => Element::I16,
        other => other,
    }
}

pub(super) fn constant(b: &Builder, element: Element, number: Number) -> Value {
    match element {
        Element::BF16 => b.number(Element::I16, i64::from(half::bf16::from_f64(number.as_f64()).to_bits())),
        _ => b.number(element, number),
    }
}

/// The operands are all scalars, or all vectors. `from` is the type of the first.
pub(super) fn apply(
    b: &Builder,
    target: &Target,
    opcode: Opcode,
    operands: &[Value],
    from: Element,
    to: Element,
) -> Value {
    let x = operands[0];
    match (opcode, from, to) {
        (Opcode::Select, ..) => b.select(x, operands[1], operands[2]),
        (Opcode::Bitcast, ..) => {
            b.apply(opcode, operands, if to == Element::BF16 { Element::I16 } else { to })
        }
        (Opcode::Encode | Opcode::EncodeSaturating, ..) => {
            dlfloat16::encode(b, target, x, opcode == Opcode::EncodeSaturating)
        }
        (Opcode::Decode, ..) => dlfloat16::decode(b, target, x),
        (Opcode::ExtendF, Element::BF16, Element::F32) => widen_bfloat(b, x),
        (Opcode::TruncateF, Element::F32, Element::BF16) => narrow_to_bfloat(b, x),
        (Opcode::ExtendF, Element::F16, Element::F32) | (Opcode::TruncateF, Element::F32, Element::F16) => {
            b.apply(opcode, operands, to)
        }
        // Any other op on 16-bit floats is done in f32.
        _ if from.widened() != from => {
            let widen = |&operand| apply(b, target, Opcode::ExtendF, &[operand], from, Element::F32);
            apply(b, target, opcode, &operands.iter().map(widen).collect::<Vec<_>>(), Element::F32, to)
        }
        _ if to.widened() != to => {
            let wide = apply(b, target, opcode, operands, from, Element::F32);
            apply(b, target, Opcode::TruncateF, &[wide], Element::F32, to)
        }
        _ if opcode.division_sign().is_some() => {
            b.binary(opcode, x, safe_divisor(b, x, operands[1], from, opcode.division_sign() == Some(true)))
        }
        // A float out of range must give some integer, not poison that spreads into addresses.
        (Opcode::FloatToSigned | Opcode::FloatToUnsigned, ..) => {
            let integer = b.apply(opcode, operands, to);
            b.value("llvm.freeze", &[integer], integer.ty(), &[])
        }
        (Opcode::Fma, ..) => multiply_add(b, target, x, operands[1], operands[2]),
        (Opcode::Exp, Element::F32, _) => math::exp(b, target, x),
        (Opcode::Erf, Element::F32, _) => math::erf(b, target, x),
        (Opcode::Log, Element::F32, _) => math::log(b, target, x),
        (Opcode::Sin | Opcode::Cos, Element::F32, _) => trigonometry::sine_or_cosine(b, target, opcode, x),
        (Opcode::Tanh, Element::F32, _) => math::tanh(b, target, x),
        _ => b.apply(opcode, operands, to),
    }
}

/// A division traps on these divisors, and also runs in lanes and arms whose result is not used.
fn safe_divisor(b: &Builder, dividend: Value, divisor: Value, element: Element, is_signed: bool) -> Value {
    let number = |number: Number| b.spread(b.number(element, number), divisor.ty().lanes());
    let is = |value, wanted| b.compare(value, Comparison::Equal, number(wanted));
    let mut traps = is(divisor, 0.into());
    if is_signed {
        let overflows = b.binary(Opcode::And, is(divisor, (-1).into()), is(dividend, element.range().0));
        traps = b.binary(Opcode::Or, traps, overflows);
    }
    b.select(traps, number(1.into()), divisor)
}

pub(super) fn multiply_add(b: &Builder, target: &Target, left: Value, right: Value, addend: Value) -> Value {
    if target.has_fma {
        b.value(Opcode::Fma.name(), &[left, right, addend], addend.ty(), &[])
    } else {
        b.binary(Opcode::AddF, b.binary(Opcode::MulF, left, right), addend)
    }
}

pub(super) fn is_nan(b: &Builder, x: Value) -> Value {
    b.apply(Opcode::CompareFloat(Comparison::NotEqual), &[x, x], Element::Bool)
}

/// An i32 with as many lanes as `like`.
pub(super) fn word_like(b: &Builder, like: Value, number: i64) -> Value {
    b.spread(b.number(Element::I32, number), like.ty().lanes())
}

fn widen_bfloat(b: &Builder, bits: Value) -> Value {
    let shifted =
        b.binary(Opcode::ShiftLeft, b.apply(Opcode::ExtendU, &[bits], Element::I32), word_like(b, bits, 16));
    b.apply(Opcode::Bitcast, &[shifted], Element::F32)
}

/// Rounds to nearest, ties to even.
fn narrow_to_bfloat(b: &Builder, x: Value) -> Value {
    const QUIET_NAN: i64 = 0x7fc0;
    const UNDER_HALF: i64 = 0x7fff;
    let upper_half = |bits| b.binary(Opcode::ShiftRightU, bits, word_like(b, x, 16));
    let bits = b.apply(Opcode::Bitcast, &[x], Element::I32);
    let is_odd = b.binary(Opcode::And, upper_half(bits), word_like(b, x, 1));
    let rounded = upper_half(b.add(bits, b.add(is_odd, word_like(b, x, UNDER_HALF))));
    b.apply(Opcode::Truncate, &[b.select(is_nan(b, x), word_like(b, x, QUIET_NAN), rounded)], Element::I16)
}
