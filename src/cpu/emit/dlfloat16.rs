//! Conversions between f32 and NNPA's DLFloat16, whose codes are held as i16.

use super::numbers::word_like;
use crate::cpu::Target;
use crate::ffi::Value;
use crate::ir::dlfloat16::{DROPPED_BITS, LARGEST, NINF, REBIAS, SIGN};
use crate::ir::{Builder, Comparison, Element, Opcode};

/// The codes in one of IBM Z's vector registers. Their floats fill two.
pub(crate) const CODES_PER_REGISTER: i64 = 8;
const FLOATS_PER_REGISTER: i64 = CODES_PER_REGISTER / 2;

/// Rounds to nearest, ties away from zero. If it `saturates`, only NaN gives NINF.
pub(super) fn encode(b: &Builder, target: &Target, x: Value, saturates: bool) -> Value {
    if !target.converts_dlfloat16 {
        return encode_by_bits(b, x, saturates);
    }
    let bound = |value: f32| b.spread(b.number(Element::F32, f64::from(value)), x.ty().lanes());
    let x = match saturates {
        true => b.binary(Opcode::MinF, b.binary(Opcode::MaxF, x, bound(-LARGEST)), bound(LARGEST)),
        false => x,
    };
    by_registers(b, x, |floats| {
        let [first, second] =
            [0, 1].map(|half| lanes_of(b, floats, half * FLOATS_PER_REGISTER, FLOATS_PER_REGISTER));
        let codes = b.ty(Element::I16).vector(CODES_PER_REGISTER);
        b.intrinsic("llvm.s390.vcrnfs", &[first, second, b.number(Element::I32, 0)], codes)
    })
}

/// Exact. NINF gives NaN.
pub(super) fn decode(b: &Builder, target: &Target, codes: Value) -> Value {
    if !target.converts_dlfloat16 {
        return decode_by_bits(b, codes);
    }
    by_registers(b, codes, |codes| {
        let floats = b.ty(Element::F32).vector(FLOATS_PER_REGISTER);
        let [first, second] = ["llvm.s390.vclfnhs", "llvm.s390.vclfnls"]
            .map(|name| b.intrinsic(name, &[codes, b.number(Element::I32, 0)], floats));
        joined(b, first, second)
    })
}

/// Applies `convert`, which takes a register's worth of lanes, to a scalar or to a vector of any length.
fn by_registers(b: &Builder, value: Value, convert: impl Fn(Value) -> Value + Copy) -> Value {
    match value.ty().lanes() {
        None => b.first_lane(convert(b.spread(value, Some(CODES_PER_REGISTER)))),
        Some(CODES_PER_REGISTER) => convert(value),
        Some(count) => {
            // Spare lanes repeat the first ones, so they raise no exception of their own.
            let parts = (0..count).step_by(CODES_PER_REGISTER as usize);
            let parts = parts.map(|first| convert(lanes_of(b, value, first, CODES_PER_REGISTER)));
            let all = parts.reduce(|so_far, next| joined(b, so_far, next)).expect("a vector has lanes");
            lanes_of(b, all, 0, count)
        }
    }
}

/// `count` lanes from `first` on, starting over at the vector's end.
fn lanes_of(b: &Builder, vector: Value, first: i64, count: i64) -> Value {
    let length = vector.ty().lanes().unwrap_or(1);
    b.shuffle(vector, vector, &(first..first + count).map(|lane| lane % length).collect::<Vec<_>>())
}

fn joined(b: &Builder, first: Value, second: Value) -> Value {
    let count: i64 = [first, second].iter().filter_map(|part| part.ty().lanes()).sum();
    b.shuffle(first, second, &(0..count).collect::<Vec<_>>())
}

fn encode_by_bits(b: &Builder, x: Value, saturates: bool) -> Value {
    let word = |number: u32| word_like(b, x, number.into());
    let bits = b.apply(Opcode::Bitcast, &[x], Element::I32);
    let absolute = b.binary(Opcode::And, bits, word(i32::MAX as u32));
    let rounded =
        b.binary(Opcode::ShiftRightU, b.add(absolute, word(1 << (DROPPED_BITS - 1))), word(DROPPED_BITS));
    let magnitude = b.binary(Opcode::MaxS, b.sub(rounded, word(REBIAS)), word(0));
    let limit = match saturates {
        true => {
            let is_nan = b.compare(absolute, Comparison::Greater, word(f32::INFINITY.to_bits()));
            b.select(is_nan, word(NINF), word(NINF - 1))
        }
        false => word(NINF),
    };
    let sign = b.binary(Opcode::And, b.binary(Opcode::ShiftRightU, bits, word(16)), word(SIGN));
    b.apply(Opcode::Truncate, &[b.binary(Opcode::Or, sign, b.least(magnitude, limit))], Element::I16)
}

fn decode_by_bits(b: &Builder, codes: Value) -> Value {
    let word = |number: u32| word_like(b, codes, number.into());
    let wide = b.apply(Opcode::ExtendU, &[codes], Element::I32);
    let magnitude = b.binary(Opcode::And, wide, word(NINF));
    let is = |code| b.compare(magnitude, Comparison::Equal, word(code));
    let bits = b.binary(Opcode::ShiftLeft, b.add(magnitude, word(REBIAS)), word(DROPPED_BITS));
    let bits = b.select(is(0), word(0), b.select(is(NINF), word(f32::NAN.to_bits()), bits));
    let sign = b.binary(Opcode::ShiftLeft, b.binary(Opcode::And, wide, word(SIGN)), word(16));
    b.apply(Opcode::Bitcast, &[b.binary(Opcode::Or, sign, bits)], Element::F32)
}
