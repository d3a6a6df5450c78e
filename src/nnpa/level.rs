//! The generations of NNPA.

use std::fmt;

/// A later level can do all that an earlier one can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Z16 = 16,
    Z17 = 17,
}

impl Level {
    /// Reads a value of `--march`.
    pub fn from_march(name: &str) -> Option<Self> {
        match name {
            "z16" | "arch14" => Some(Self::Z16),
            "z17" | "arch15" => Some(Self::Z17),
            _ => None,
        }
    }

    /// The largest transformed dims, outermost first.
    pub fn largest_dims(self) -> [i64; 4] {
        match self {
            Self::Z16 => [1 << 15; 4],
            Self::Z17 => [1 << 15, 1 << 15, 1 << 20, 1 << 21],
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "z{}", *self as i32)
    }
}
