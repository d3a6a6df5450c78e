//! Ops that run subgraphs.

mod branch;
mod iteration;
mod loops;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::with_subgraphs("If", "cond: bool -> outputs*: mixed", branch::lower)
        .attributes("then_branch!: graph, else_branch!: graph")
        .verified_by(branch::verify)
        .limits("the branches' results have the same ranks, unless the condition is constant"),
    OpRecord::with_subgraphs(
        "Loop",
        "M?: integer, cond?: bool, initial*: mixed -> outputs*: mixed",
        loops::lower_loop,
    )
    .attributes("body!: graph")
    .limits("carried tensors keep their ranks"),
    OpRecord::with_subgraphs("Scan", "inputs+: mixed -> outputs*: mixed", loops::lower_scan)
        .attributes(
            "body!: graph, directions: ints, num_scan_inputs!: int, scan_input_axes: ints, \
             scan_input_directions: ints, scan_output_axes: ints, scan_output_directions: ints",
        )
        .forms(&[(8, "ScanV8")])
        .limits("opset 9 or later"),
];
