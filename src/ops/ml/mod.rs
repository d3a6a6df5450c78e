//! The classical models of the domain `ai.onnx.ml`.

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[];
