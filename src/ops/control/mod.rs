//! Ops that run subgraphs.

mod branch;
mod iteration;
mod loops;

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Dim;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::with_subgraphs("If", branch::lower)
        .limits("the branches' results have the same ranks, unless the condition is constant"),
    OpRecord::with_subgraphs("Loop", loops::lower_loop).limits("carried tensors keep their ranks"),
    OpRecord::with_subgraphs("Scan", loops::lower_scan).forms(&[(8, "ScanV8")]).limits("opset 9 or later"),
];

/// The one integer or bool in a tensor.
fn single(b: &TensorBuilder, role: &str, tensor: &Tensor) -> Result<Dim> {
    let scalar = b.reshape(tensor, &[]).map_err(|error| error.about(role))?;
    Ok(b.sizes(role, &scalar)?.remove(0))
}
