//! Sizes in messages.
//!
//! An op words each complaint once, with `format!`. If the check fails while compiling, a size that is not
//! yet known shows as `?`. If it is left to run time, [`split_at_sizes`] finds out which size each `?`
//! stands for, so that the compiled model can fill it in.

use std::cell::RefCell;
use std::fmt;

use itertools::Itertools;

use super::Dim;

/// Stands on both sides of a size's position in `FORMATTED`. It is a noncharacter, which Unicode keeps
/// for such uses.
const MARK: char = '\u{fdd0}';

thread_local! {
    /// The dynamic sizes that have been formatted, while `split_at_sizes` runs.
    static FORMATTED: RefCell<Option<Vec<Dim>>> = const { RefCell::new(None) };
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORMATTED.with_borrow_mut(|formatted| match (self.fixed(), formatted) {
            (Some(value), _) => write!(f, "{value}"),
            (None, None) => f.write_str("?"),
            (None, Some(dims)) => {
                dims.push(self.clone());
                write!(f, "{MARK}{}{MARK}", dims.len() - 1)
            }
        })
    }
}

/// As in `[2, ?, 3]`.
pub(crate) fn show_shape(shape: &[Dim]) -> String {
    format!("[{}]", shape.iter().join(", "))
}

/// The text around the dynamic sizes in a message, and those sizes. There is one more part than sizes.
pub(crate) fn split_at_sizes(message: impl FnOnce() -> String) -> (Vec<String>, Vec<Dim>) {
    FORMATTED.set(Some(Vec::new()));
    let (text, formatted) = (message(), FORMATTED.take().unwrap_or_default());
    let size = |position: &str| formatted.get(position.parse::<usize>().ok()?).cloned();
    let sizes: Vec<_> = text.split(MARK).skip(1).step_by(2).map_while(size).collect();
    (text.splitn(2 * sizes.len() + 1, MARK).step_by(2).map(String::from).collect(), sizes)
}
