//! NNPA's float: a sign, 6 exponent bits and 9 fraction bits. It has no subnormals, and one
//! magnitude, NINF, for both NaN and infinity. `runtime/nnpa/dlfloat16.h` is the same in C.

pub(crate) const SIGN: u32 = 0x8000;
pub(crate) const NINF: u32 = 0x7fff;
/// How many more fraction bits an f32 has.
pub(crate) const DROPPED_BITS: u32 = 14;
/// The difference between the two exponent biases, shifted into place.
pub(crate) const REBIAS: u32 = (127 - 31) << 9;

pub(crate) const LARGEST: f32 = 8_573_157_376.0;
/// Magnitudes from here on round past the largest.
pub(crate) const TOO_LARGE: f32 = f32::from_bits(0x4fff_a000);
/// Magnitudes below this round to zero.
pub(crate) const TOO_SMALL: f32 = f32::from_bits(0x3000_2000);

/// Stands for a mask's minus infinity. It is 1/128 of the range, so sums and multiples still fit.
pub(crate) const MASKED: f32 = -67_108_864.0;

/// Replaces a value that is too far below zero for DLFloat16 by `MASKED`.
pub(crate) fn with_headroom(value: f32) -> f32 {
    if value <= -TOO_LARGE { MASKED } else { value }
}

/// Rounds to nearest, ties away from zero. It saturates, so only NaN gives NINF.
pub(crate) fn encode(value: f32) -> u16 {
    let bits = value.to_bits();
    let rounded = ((bits & i32::MAX as u32) + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
    let magnitude = match rounded {
        ..REBIAS => 0,
        _ if rounded < REBIAS + NINF => rounded - REBIAS,
        _ if value.is_nan() => NINF,
        _ => NINF - 1,
    };
    (bits >> 16 & SIGN | magnitude) as u16
}

/// The value that NNPA sees in place of `value`.
pub(crate) fn round(value: f32) -> f32 {
    let magnitude = match u32::from(encode(value)) & NINF {
        0 => 0.0,
        NINF => f32::NAN,
        code => f32::from_bits((code + REBIAS) << DROPPED_BITS),
    };
    magnitude.copysign(value)
}
