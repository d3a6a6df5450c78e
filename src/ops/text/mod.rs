//! Tensors of strings, and ZipMap. A string is a code of the model's `StringTable`, so the ops that move or
//! compare elements need nothing of their own.

mod constants;
mod zip_map;

pub(crate) use constants::constant;
pub(crate) use zip_map::{LABELS, note_labels};

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[OpRecord::ml(zip_map::NAME, "X: f32 -> Z: any", zip_map::lower)
    .attributes("classlabels_int64s: ints, classlabels_strings: strings")
    .limits("it must give an output of the model")];
