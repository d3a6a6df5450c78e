//! Ops that sort.

mod sort;
mod suppress;
mod top;
mod unique;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "NonMaxSuppression",
        "boxes: float, scores: float, max_output_boxes_per_class?: integer, iou_threshold?: float, \
         score_threshold?: float -> selected_indices: i64",
        suppress::lower,
    )
    .attributes("center_point_box: int"),
    OpRecord::new("TopK", "X: number, K?: integer -> Values: X, Indices: i64", top::lower)
        .attributes("axis: int, k: int, largest: int, sorted: int"),
    OpRecord::new(
        "Unique",
        "X: any -> Y: X, indices?: i64, inverse_indices?: i64, counts?: i64",
        unique::lower,
    )
    .attributes("axis: int, sorted: int"),
];
