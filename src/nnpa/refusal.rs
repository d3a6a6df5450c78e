//! Why NNPA does not take a node.

use std::fmt;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    /// The limit that was hit, as in `the stride is 14, and NNPA takes at most 13`.
    pub limit: String,
    /// What would lift it, as in `use --march=z17`.
    pub remedy: Option<String>,
}

impl Refusal {
    pub(super) fn lifted_by(self, remedy: &str) -> Self {
        Self { remedy: Some(remedy.to_owned()), ..self }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.limit)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

/// A malformed node is refused, with the error as the reason.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { limit: error.message, remedy: None }
    }
}

macro_rules! refusal {
    ($($text:tt)*) => { $crate::nnpa::refusal::Refusal { limit: format!($($text)*), remedy: None } };
}

/// Returns a `refusal!` unless the condition holds.
macro_rules! require {
    ($holds:expr, remedy = $remedy:literal, $($text:tt)*) => {
        match $holds {
            true => {}
            false => return Err($crate::nnpa::refusal::refusal!($($text)*).lifted_by($remedy)),
        }
    };
    ($holds:expr, $($text:tt)*) => {
        match $holds {
            true => {}
            false => return Err($crate::nnpa::refusal::refusal!($($text)*)),
        }
    };
}

pub(super) use {refusal, require};
