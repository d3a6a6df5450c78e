//! Random numbers as a function of a key and a position.
//!
//! The bits are those of Threefry-2x32 with 20 rounds (Salmon and others, "Parallel random numbers: as easy as
//! 1, 2, 3"). It takes only sums, rotations and exclusive ors of 32 bits, which every CPU has for vectors.

use std::f64::consts::TAU;

use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::{Point, Tensor};

const ROTATIONS: [[i64; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
const KEY_PARITY: i64 = 0x1bd1_1bda;
/// Of four rounds each.
const GROUPS: usize = 5;
/// Added to a position, for an element that needs more than 64 bits. No tensor is that long.
const SECOND_BLOCK: i64 = 1 << 62;

/// The low and the high half of 64 bits.
type Words<'t> = [Scalar<'t>; 2];

/// The random numbers of one element. They are all made of the same bits, so take only one.
#[derive(Clone, Copy)]
pub(super) struct Draw<'t> {
    key: Scalar<'t>,
    position: Scalar<'t>,
}

impl<'t> Draw<'t> {
    /// For the element of a result of `shape` that is being computed.
    pub fn at(at: Point<'t>, key: &Tensor, shape: &[Dim]) -> Self {
        Self { key: at.load(key, &[]), position: at.ravel(&at.indices(), shape) }
    }

    /// In `[0, 1)`. It is an f64 if `element` is, and otherwise an f32.
    pub fn uniform(self, element: Element) -> Scalar<'t> {
        let [low, high] = self.block(0);
        if element == Element::F64 { wide_fraction([low, high]) } else { fraction(low, 24, Element::F32) }
    }

    /// With mean 0 and variance 1, by Box and Muller's method. Its type is that of [`Self::uniform`].
    pub fn normal(self, element: Element) -> Scalar<'t> {
        let [first, second] = self.block(0);
        // The tails come from numbers near 0, where an f32 has room for more than 24 bits after the point.
        let [above_zero, turn] = match element {
            Element::F64 => [1.0 - wide_fraction([first, second]), wide_fraction(self.block(SECOND_BLOCK))],
            _ => [fraction(first, 31, Element::F32) + 0.5f64.powi(32), fraction(second, 24, Element::F32)],
        };
        (above_zero.log().abs() * 2.0).sqrt() * (turn * TAU).math(Opcode::Cos)
    }

    fn block(self, offset: i64) -> Words<'t> {
        threefry(halves(self.key), halves(self.position + offset))
    }
}

fn halves(bits: Scalar<'_>) -> Words<'_> {
    [bits, bits.shift(Opcode::ShiftRightU, 32)].map(|half| half.cast(Element::U32))
}

/// The first `bits` bits of a word, which are at most 31, as the digits after a point.
fn fraction(word: Scalar<'_>, bits: i32, element: Element) -> Scalar<'_> {
    // Only signed integers convert in one instruction.
    let digits = word.shift(Opcode::ShiftRightU, i64::from(32 - bits)).cast(Element::I32);
    digits.cast(element) * 0.5f64.powi(bits)
}

/// An f64 of 53 random bits.
fn wide_fraction([first, second]: Words<'_>) -> Scalar<'_> {
    fraction(first, 27, Element::F64) + fraction(second, 26, Element::F64) * 0.5f64.powi(27)
}

fn threefry<'t>(key: Words<'t>, counter: Words<'t>) -> Words<'t> {
    let keys = [key[0], key[1], key[0] ^ key[1] ^ KEY_PARITY];
    let [mut x, mut y] = [counter[0] + keys[0], counter[1] + keys[1]];
    for group in 1..=GROUPS {
        for distance in ROTATIONS[(group - 1) % 2] {
            x = x + y;
            y = (y.shift(Opcode::ShiftLeft, distance) | y.shift(Opcode::ShiftRightU, 32 - distance)) ^ x;
        }
        x = x + keys[group % 3];
        y = y + (keys[(group + 1) % 3] + group as i64);
    }
    [x, y]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Tape, Term};

    /// From `kat_vectors` of Random123: a counter, a key and the result.
    #[test]
    fn gives_the_published_vectors() {
        for [counter, key, expected] in [
            [[0, 0], [0, 0], [0x6b20_0159, 0x99ba_4efe]],
            [[u32::MAX; 2], [u32::MAX; 2], [0x1cb9_96fc, 0xbb00_2be7]],
            [[0x243f_6a88, 0x85a3_08d3], [0x1319_8a2e, 0x0370_7344], [0xc492_3a9c, 0x483d_f7a0]],
        ] {
            let tape = Tape::default();
            let words = |words: [u32; 2]| words.map(|word| tape.number(Element::U32, i64::from(word)));
            let found = threefry(words(key), words(counter)).map(|word| match word.term() {
                Term::Constant(number) => number.as_i64() as u32,
                other => panic!("{other:?} is not folded"),
            });
            assert_eq!(found, expected);
        }
    }
}
