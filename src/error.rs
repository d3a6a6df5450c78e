//! The one error type, which says whose fault a failure is.

use std::fmt;

use crate::source::SavedLocation;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The input is wrong.
    Invalid,
    /// The input is valid, but Stickler cannot handle it.
    Unsupported,
    /// Stickler is wrong.
    Bug,
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub fault: Fault,
    pub message: String,
    pub location: Option<SavedLocation>,
}

impl Error {
    pub fn new(fault: Fault, message: String) -> Self {
        Self { fault, message, location: None }
    }

    /// Names what the error is about, as in `model.onnx: ...`.
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    /// Keeps the innermost location.
    pub fn at(mut self, location: impl Into<SavedLocation>) -> Self {
        self.location.get_or_insert_with(|| location.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Bug => write!(f, "{} (this is a bug in Stickler)", self.message),
            Fault::Invalid | Fault::Unsupported => f.write_str(&self.message),
        }
    }
}

macro_rules! invalid {
    ($($text:tt)*) => { $crate::error::Error::new($crate::error::Fault::Invalid, format!($($text)*)) };
}

macro_rules! unsupported {
    ($($text:tt)*) => { $crate::error::Error::new($crate::error::Fault::Unsupported, format!($($text)*)) };
}

macro_rules! bug {
    ($($text:tt)*) => { $crate::error::Error::new($crate::error::Fault::Bug, format!($($text)*)) };
}

/// Returns an `invalid!` error unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($text:tt)*) => {
        match $holds {
            true => {}
            false => return Err($crate::error::invalid!($($text)*)),
        }
    };
}

pub(crate) use {bug, ensure, invalid, unsupported};
