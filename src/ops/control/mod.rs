//! Ops that run subgraphs.

mod branch;
mod carrier;
mod iteration;
mod loops;
mod passage;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::on_any_values("If", "cond: bool -> outputs*: mixed", branch::lower)
        .attributes("then_branch!: graph, else_branch!: graph")
        .verified_by(branch::verify)
        .limits("a run may fail on one of two branches whose results differ in rank"),
    OpRecord::on_any_values(
        "Loop",
        "M?: integer, cond?: bool, initial*: mixed -> outputs*: mixed",
        loops::lower_loop,
    )
    .attributes("body!: graph")
    .limits("carried tensors keep their ranks"),
    OpRecord::on_any_values("Scan", "inputs+: mixed -> outputs*: mixed", loops::lower_scan)
        .attributes(
            "body!: graph, directions: ints, num_scan_inputs!: int, scan_input_axes: ints, \
             scan_input_directions: ints, scan_output_axes: ints, scan_output_directions: ints",
        )
        .forms(&[(8, "ScanV8")])
        .limits("opset 9 or later"),
    OpRecord::on_any_values(
        "SequenceMap",
        "input_sequence: any, additional_inputs*: mixed -> out_sequence+: mixed",
        loops::lower_map,
    )
    .attributes("body!: graph")
    .limits("the items of a sequence have one rank"),
];
