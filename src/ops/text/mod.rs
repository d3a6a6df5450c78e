//! Ops on strings.

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[];
