//! Ops that run subgraphs.

mod branch;
mod iteration;
mod loops;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::with_subgraphs("If", branch::lower)
        .limits("the branches' results have the same ranks, unless the condition is constant"),
    OpRecord::with_subgraphs("Loop", loops::lower_loop).limits("carried tensors keep their ranks"),
    OpRecord::with_subgraphs("Scan", loops::lower_scan).forms(&[(8, "ScanV8")]).limits("opset 9 or later"),
];
