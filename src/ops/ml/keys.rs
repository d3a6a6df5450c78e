//! Integers that are ordered as floats are, so that one kind of comparison serves for every element type.
//!
//! A float's *key* is its magnitude's bits, with its sign. So both zeros have the key 0, and neighbouring floats
//! have neighbouring keys. A NaN has no place in that order, and each user gives it one.

use crate::ir::{Element, Scalar};

/// The type of the keys of `floats`, which is f32 or f64.
pub(super) fn key_type(floats: Element) -> Element {
    if floats == Element::F64 { Element::I64 } else { Element::I32 }
}

pub(super) fn key_at_run_time(float: Scalar<'_>) -> Scalar<'_> {
    let bits = float.bitcast(key_type(float.element));
    let magnitude = bits & bits.element.range().1;
    bits.lt(0).select(-magnitude, magnitude)
}

/// The key of a double.
pub(super) fn key(number: f64) -> i64 {
    let magnitude = number.abs().to_bits() as i64;
    if number < 0.0 { -magnitude } else { magnitude }
}

/// The key of the greatest of `floats` that is at most `number`.
pub(super) fn key_at_most(number: f64, floats: Element) -> i64 {
    if floats == Element::F64 {
        return key(number);
    }
    let nearest = number as f32;
    let magnitude = i64::from(nearest.abs().to_bits());
    (if nearest < 0.0 { -magnitude } else { magnitude }) - i64::from(f64::from(nearest) > number)
}

/// The key of the greatest of `floats` that is less than `number`.
pub(super) fn key_below(number: f64, floats: Element) -> i64 {
    -key_at_most(-number, floats) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_compare_as_the_floats_do() {
        let tiny = f32::from_bits(1);
        let floats = [0.0, tiny, 0.1, 0.1f32.next_up(), 0.1f32.next_down(), 1.0, f32::MAX, f32::INFINITY];
        let floats: Vec<f64> = floats.iter().flat_map(|&float| [float.into(), (-float).into()]).collect();
        for &bound in floats.iter().chain(&[0.1, -0.1, 1e-60, -1e-60, 1e60, -1e60]) {
            for (&float, element) in floats.iter().flat_map(|x| [(x, Element::F32), (x, Element::F64)]) {
                let own = key_at_most(float, element);
                assert_eq!(own <= key_at_most(bound, element), float <= bound, "{float} <= {bound}");
                assert_eq!(own <= key_below(bound, element), float < bound, "{float} < {bound}");
            }
        }
    }
}
