//! NonMaxSuppression.

use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::index::positions_of;
use crate::ops::reduce::{mask_of, position_of_extreme, reduce_axes};
use crate::ops::{Node, Point, Reduction, Tensor, TensorBuilder, unravel};

/// The score of a box that can no longer be chosen.
const OUT: f64 = f64::NEG_INFINITY;

/// Each round takes the best box left in every class, and drops those that overlap it.
pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (boxes, scores) = (node.input(0)?, node.input(1)?);
    let [batch, classes, count] = scores.dims("scores")?;
    b.require_shape("boxes", boxes, &[batch.clone(), count.clone(), 4.into()])?;
    let is_centered = node.flag("center_point_box", false)?;
    let optional = |position, role, default: f64| match node.optional(position) {
        Some(given) => b.scalar(role, given),
        None => Ok(Tensor::scalar(scores.element, default)),
    };
    let (most_overlap, least_score) =
        (optional(3, "iou_threshold", 0.0)?, optional(4, "score_threshold", OUT)?);
    let most_boxes =
        node.optional(2).map_or(Ok(Dim::ZERO), |most| b.integer("max_output_boxes_per_class", most))?;

    let scores =
        b.map([scores, &least_score], scores.element, |[score, least]| score.gt(least).select(score, OUT))?;
    let candidates =
        reduce_axes(b, &scores, &mask_of(2..3, 3), Reduction::Sum, |score| score.gt(OUT).cast(Element::I64))?;
    let most_candidates = reduce_axes(b, &candidates, &mask_of(0..3, 3), Reduction::Max, |count| count)?;
    let rounds = b.abbreviate(&most_boxes.least(b.integer("a count", &most_candidates)?).greatest(0));

    // Per round, batch and class: the chosen box plus 1, or 0 for none.
    let lanes = [batch.clone(), classes.clone()];
    let none_chosen = b.fill(&[rounds.clone(), batch.clone(), classes.clone()], Element::I64, 0)?;
    let results = b.repeat(&rounds, vec![scores, none_chosen], |round, carried| {
        let scores = &carried[0];
        let best = position_of_extreme(b, scores, 2, Reduction::Max, Reduction::Min)?;
        let chosen = b.compute(&lanes, Element::I64, |at| {
            let best = at.load(&best, &[at.index(0), at.index(1), at.size(0)]);
            at.load(scores, &[at.index(0), at.index(1), best]).gt(OUT).select(best + 1, 0)
        })?;
        let left = b.compute(&scores.shape, scores.element, |at| {
            let (own, best) = (at.index(2), at.broadcast(&best));
            let overlap =
                intersection_over_union([own, best].map(|index| sides(at, boxes, index, is_centered)));
            (own.ne(best) & !overlap.gt(at.broadcast(&most_overlap))).select(at.broadcast(scores), OUT)
        })?;
        Ok(vec![left, b.with_slice(&carried[1], round, &chosen)?])
    })?;

    let chosen = b.transpose(&results[1], &[1, 2, 0])?;
    let positions = positions_of(b, &chosen)?;
    let output = b.compute(&[positions.count(), 3.into()], Element::I64, |at| {
        let (indices, field) = (unravel(at.load(&positions, &[at.index(0)]), &chosen.shape), at.index(1));
        field.eq(0).select(indices[0], field.eq(1).select(indices[1], at.load(&chosen, &indices) - 1))
    })?;
    Ok(vec![output])
}

/// A box's low and high edge along each of its two axes.
type Sides<'t> = [(Scalar<'t>, Scalar<'t>); 2];

fn sides<'t>(at: Point<'t>, boxes: &Tensor, index: Scalar<'t>, is_centered: bool) -> Sides<'t> {
    [0, 1].map(|axis| {
        let [first, second] =
            [axis, axis + 2].map(|field| at.load(boxes, &[at.index(0), index, at.size(field)]));
        if is_centered {
            (first - second / 2, first + second / 2)
        } else {
            (first.min(second), first.max(second))
        }
    })
}

fn intersection_over_union([one, other]: [Sides<'_>; 2]) -> Scalar<'_> {
    let shared = [0, 1].map(|axis| (one[axis].0.max(other[axis].0), one[axis].1.min(other[axis].1)));
    let [one, other, shared] = [one, other, shared]
        .map(|[(top, bottom), (left, right)]| (bottom - top).max(0) * (right - left).max(0));
    shared / (one + other - shared)
}
