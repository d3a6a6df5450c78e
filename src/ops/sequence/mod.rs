//! Sequences and optionals.

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[];
