//! Ops that draw random numbers.

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[];
