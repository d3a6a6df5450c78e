//! Ops that sort.

mod sort;
mod suppress;
mod top;
mod unique;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("NonMaxSuppression", suppress::lower),
    OpRecord::new("TopK", top::lower),
    OpRecord::new("Unique", unique::lower),
];
