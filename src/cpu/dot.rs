//! The instructions that multiply small integers and add neighbouring products, and the operands they suit.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A way to take several steps of depth in each 32-bit lane of a sum. The fastest is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DotKind {
    /// One instruction adds four products of bytes.
    Fused,
    /// Products of bytes are first added up in 16 bits. For weights of seven bits or fewer.
    Narrow,
    /// Adds two products of 16-bit integers. Bytes on the left are widened by a copy, and those on the
    /// right as they are loaded.
    Pairs,
    /// The instructions of `Pairs`, used twice on bytes that are widened in registers.
    Widened,
}

impl DotKind {
    pub const ALL: [Self; 4] = [Self::Fused, Self::Narrow, Self::Pairs, Self::Widened];
}

/// The dot instructions that a CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DotInstructions {
    /// `pmaddwd`, and perhaps `pmaddubsw` and VNNI's `vpdpbusd`.
    X86 { has_bytes: bool, has_vnni: bool },
    /// `sadalp`, and perhaps `sdot` and `udot`, and `usdot`.
    Arm { has_fours: bool, has_mixed_signs: bool },
    /// Multiply-and-add of even and of odd elements. IBM Z has no instruction that adds up more.
    Z,
}

/// The values that a factor can have, and the width in which they are stored.
pub(crate) struct Factor {
    pub bits: u32,
    pub values: RangeInclusive<i64>,
}

impl Factor {
    fn is_byte(&self, is_signed: bool) -> bool {
        self.bits == 8
            && if is_signed { *self.values.end() <= i8::MAX.into() } else { *self.values.start() >= 0 }
    }

    fn magnitude(&self) -> i64 {
        self.values.start().abs().max(*self.values.end())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dot {
    pub kind: DotKind,
    pub instructions: DotInstructions,
    /// How the instruction takes the bytes of the left and of the right factor.
    pub is_signed: [bool; 2],
    /// How many groups of products a 16-bit sum has room for.
    pub room: i64,
}

impl Dot {
    /// `None` if the CPU lacks it, or it does not suit the left and the right factor.
    pub fn new(kind: DotKind, instructions: DotInstructions, factors: &[Factor; 2]) -> Option<Self> {
        use DotInstructions::{Arm, X86, Z};
        const MIXED: &[[bool; 2]] = &[[false, true], [true, false]];
        let [left, right] = factors;
        let largest = left.magnitude() * right.magnitude();
        let room = i64::from(i16::MAX) / (2 * largest).max(1);
        let dot = |is_signed| Self { kind, instructions, is_signed, room };
        let signs: &[[bool; 2]] = match (kind, instructions) {
            (DotKind::Fused, X86 { has_vnni: true, .. }) | (DotKind::Narrow, X86 { has_bytes: true, .. }) => {
                MIXED
            }
            (DotKind::Fused, Arm { has_mixed_signs: true, .. }) => {
                &[[true, true], [false, false], MIXED[0], MIXED[1]]
            }
            (DotKind::Fused, Arm { has_fours: true, .. }) => &[[true, true], [false, false], MIXED[0]],
            (DotKind::Narrow, Z) => &[[true, true]],
            (DotKind::Pairs, X86 { .. } | Z) => return Some(dot([true, true])),
            // Each product is first made in 16 bits.
            (DotKind::Pairs, Arm { .. }) if largest <= i16::MAX.into() => return Some(dot([true, true])),
            (DotKind::Widened, X86 { .. } | Z) => &[[true, true], [false, false], MIXED[0], MIXED[1]],
            _ => &[],
        };
        signs.iter().find(|signs| left.is_byte(signs[0]) && right.is_byte(signs[1])).copied().map(dot)
    }

    /// How many steps of depth a contraction takes at once.
    pub fn group(dot: Option<Self>) -> i64 {
        match dot.map(|dot| dot.kind) {
            None => 1,
            Some(DotKind::Pairs) => 2,
            Some(DotKind::Fused | DotKind::Narrow | DotKind::Widened) => 4,
        }
    }

    /// Whether sums stay in 16 bits for more than one step.
    pub fn has_narrow_sums(self) -> bool {
        self.kind == DotKind::Narrow && self.room > 1
    }

    /// Whether the left factor is made signed by taking 128 off it, for want of an instruction for mixed
    /// signs. A further row of sums then collects what has to be given back.
    pub fn shifts_left(self) -> bool {
        matches!(self.instructions, DotInstructions::Arm { has_mixed_signs: false, .. })
            && self.is_signed == [false, true]
    }
}
