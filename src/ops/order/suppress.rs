//! NonMaxSuppression.
//!
//! A *lane* is one class of one batch, and a *candidate* a box of a lane whose score is above the threshold.
//! All candidates are put in one list, by lane and then best first, and are decided a *chunk* at a time. Each
//! is compared only with its chunk and with the boxes that its lane has chosen, and the rest of a lane that is
//! full is skipped.
//!
//! A lane is often full long before its last box. So an *attempt* takes only the scores from some *floor* up, and
//! a lane that those do not fill gets a lower floor in the next.

use super::sort::{Codes, pick};
use crate::error::Result;
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::index::{positions_of, take};
use crate::ops::{
    Carried, LoopState, MOST_ELEMENTS, Node, Point, Reduction, Store, Tensor, TensorBuilder, unravel,
};

/// A set of a chunk's candidates is the bits of one word.
const CHUNK: i64 = 64;
/// The first attempt takes at least this many scores of a lane, and each further one that many times more.
const FEWEST_SCORES: i64 = 16;
const GROWTH: i64 = 8;
const NO_FLOOR: f64 = f64::NEG_INFINITY;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (boxes, scores) = (node.input(0)?, node.input(1)?);
    let [batch, _, count] = scores.dims("scores")?;
    b.require_shape("boxes", boxes, &[batch.clone(), count.clone(), 4.into()])?;
    let optional = |position, role| node.optional(position).map(|given| b.scalar(role, given)).transpose();
    let most_boxes =
        node.optional(2).map_or(Ok(Dim::ZERO), |most| b.integer("max_output_boxes_per_class", most))?;
    let suppression = Suppression {
        boxes,
        scores,
        is_centered: node.flag("center_point_box", false)?,
        most_overlap: optional(3, "iou_threshold")?.unwrap_or_else(|| Tensor::scalar(boxes.element, 0)),
        least_score: optional(4, "score_threshold")?,
        most_boxes: b.abbreviate(&most_boxes.clamped(0, MOST_ELEMENTS)),
    };
    let chosen = suppression.choose(b)?;
    let output = b.compute(&[chosen.count(), 3.into()], Element::I64, |at| {
        let (indices, field) = (unravel(at.load(&chosen, &[at.index(0)]), &scores.shape), at.index(1));
        field.eq(0).select(indices[0], field.eq(1).select(indices[1], indices[2]))
    })?;
    Ok(vec![output])
}

struct Suppression<'n> {
    boxes: &'n Tensor,
    scores: &'n Tensor,
    is_centered: bool,
    most_overlap: Tensor,
    least_score: Option<Tensor>,
    most_boxes: Dim,
}

impl Suppression<'_> {
    /// The row-major positions in the scores of the boxes that are chosen.
    fn choose(&self, b: &TensorBuilder) -> Result<Tensor> {
        let lanes = &self.scores.shape[..2];
        let tensors = vec![
            b.fill(&[Dim::ZERO], Element::I64, 0)?,
            b.fill(lanes, self.scores.element.widened(), NO_FLOOR)?,
            b.fill(lanes, Element::Bool, 1)?,
        ];
        let mut types: Vec<_> = tensors.iter().map(Carried::like).collect();
        types[0].shape[0] = None;
        let goes_on = self.scores.count().least(&self.most_boxes).least(1);
        let start = LoopState { goes_on, step: self.most_boxes.greatest(FEWEST_SCORES), tensors };
        Ok(b.repeat_while(&start, &types, |state| self.attempt(b, state))?.tensors.remove(0))
    }

    /// The state's step is the fewest scores to take of a lane. Its tensors are the chosen positions, each lane's
    /// floor, and whether that has to be lowered.
    fn attempt(&self, b: &TensorBuilder, state: &LoopState) -> Result<LoopState> {
        let (scores, count) = (self.scores, &self.scores.shape[2]);
        let lowered = [&state.tensors[2], &self.floors(b, &state.step)?, &state.tensors[1]];
        let floors =
            b.map(lowered, lowered[1].element, |[is_too_high, new, old]| is_too_high.select(new, old))?;
        let is_candidate = b.compute(&scores.shape, Element::Bool, |at| {
            let score = at.broadcast(scores);
            self.is_above_threshold(at, score) & score.ge(at.load(&floors, &at.indices()[..2]))
        })?;
        let candidates = Candidates::at(b, self, &positions_of(b, &is_candidate)?)?;
        let chosen = take(b, &candidates.positions, &positions_of(b, &candidates.decide(b)?)?, 0)?;

        let totals = b.update(&b.fill(&[floors.count()], Element::I64, 0)?, &chosen.shape, |at| {
            let indices = vec![at.broadcast(&chosen) / count];
            Store { value: at.load_updated(None, &indices) + 1, indices, guard: None }
        })?;
        let is_too_high = b.compute(&floors.shape, Element::Bool, |at| {
            let (floor, total) =
                (at.broadcast(&floors), at.load(&totals, &[at.ravel(&at.indices(), &floors.shape)]));
            floor.gt(NO_FLOOR) & self.is_above_threshold(at, floor) & total.lt(&self.most_boxes)
        })?;
        let goes_on = b.reduce(&[], &floors.shape, Reduction::Max, |at| {
            at.load(&is_too_high, &at.reduced()).cast(Element::U32)
        })?;
        let goes_on = b.integer("a condition", &goes_on)?;
        Ok(LoopState { goes_on, step: &state.step * GROWTH, tensors: vec![chosen, floors, is_too_high] })
    }

    /// For each lane, a score that at least `fewest` reach: the lowest peak of that many interleaved blocks. A
    /// lane that is not much longer gets no floor.
    fn floors(&self, b: &TensorBuilder, fewest: &Dim) -> Result<Tensor> {
        let [batch, classes, count] = self.scores.dims("scores")?;
        let pays = (fewest * GROWTH).less_than(count);
        let blocks = b.select_extent(&pays, fewest, &Dim::ONE);
        let length = b.abbreviate(&(pays * count.floor_div(fewest)));
        let peaks =
            b.reduce(&[batch, classes, &blocks].map(Dim::clone), &[length], Reduction::Max, |at| {
                at.load(self.scores, &at.indices_with(2, at.reduced()[0] * &blocks + at.index(2)))
            })?;
        b.reduce(&peaks.shape[..2], &[blocks], Reduction::Min, |at| {
            let peak = at.load(&peaks, &[at.index(0), at.index(1), at.reduced()[0]]);
            peak.eq(peak).select(peak, NO_FLOOR)
        })
    }

    fn is_above_threshold<'t>(&self, at: Point<'t>, score: Scalar<'t>) -> Scalar<'t> {
        at.all(self.least_score.as_ref().map(|least| score.gt(at.load(least, &[]))))
    }
}

/// Sorts row-major positions in `scores` by lane, and then by falling score.
fn in_order(b: &TensorBuilder, scores: &Tensor, positions: &Tensor) -> Result<Tensor> {
    let list = b.reshape(positions, &[Dim::ONE, positions.count()])?;
    let own_scores = pick(b, &b.reshape(scores, &[Dim::ONE, scores.count()])?, &list)?;
    let lanes = b.map([&list], Element::I64, |[position]| position / &scores.shape[2])?;
    let by_score = Codes::of(b, &own_scores, true)?.order(b)?;
    let order = Codes::of_positions(b, &lanes, &Dim::product(&scores.shape[..2]))?.reorder(b, &by_score)?;
    b.reshape(&pick(b, &list, &order)?, &positions.shape)
}

struct Candidates<'n> {
    of: &'n Suppression<'n>,
    /// Of each candidate: its row-major position in the scores, and its lane.
    positions: Tensor,
    lanes: Tensor,
    /// For each lane that has candidates, where they end.
    lane_ends: Tensor,
}

impl<'n> Candidates<'n> {
    fn at(b: &TensorBuilder, of: &'n Suppression<'n>, positions: &Tensor) -> Result<Self> {
        let [batch, classes, count] = of.scores.dims("scores")?;
        let positions = in_order(b, of.scores, positions)?;
        let lanes = b.map([&positions], Element::I64, |[position]| position / count)?;
        let lane_ends = b.update(&b.fill(&[batch * classes], Element::I64, 0)?, &lanes.shape, |at| {
            Store { indices: vec![at.broadcast(&lanes)], value: at.index(0) + 1, guard: None }
        })?;
        Ok(Self { of, positions, lanes, lane_ends })
    }

    /// Whether each is chosen.
    fn decide(&self, b: &TensorBuilder) -> Result<Tensor> {
        let verdicts = b.fill(&self.lanes.shape, Element::Bool, 0)?;
        let rivals = b.fill(&[2, 2, 0].map(Dim::from), self.of.boxes.element.widened(), 0)?;
        let mut types = [Carried::like(&verdicts), Carried::like(&rivals)];
        types[1].shape[2] = None;
        let goes_on = self.lanes.count().least(1);
        let start = LoopState { goes_on, step: Dim::ZERO, tensors: vec![verdicts, rivals] };
        Ok(b.repeat_while(&start, &types, |state| self.decide_chunk(b, state))?.tensors.remove(0))
    }

    /// The state's step is the chunk's first candidate. Its tensors are the verdicts so far, and the *rivals*:
    /// the edges of the boxes that the lane of that candidate has chosen.
    fn decide_chunk(&self, b: &TensorBuilder, state: &LoopState) -> Result<LoopState> {
        let (start, verdicts, rivals) = (&state.step, &state.tensors[0], &state.tensors[1]);
        let length = b.abbreviate(&(self.lanes.count() - start).clamped(0, CHUNK));
        let (lanes, last) = (b.narrow(&self.lanes, 0, start, &length)?, &length - 1);
        let edges = self.edges(b, start, &lanes)?;
        let survives = self.survivors(b, &lanes, &edges, rivals)?;

        // How many boxes each candidate's lane has chosen, up to and including it.
        let in_chunk = b.reduce(&lanes.shape, &lanes.shape, Reduction::Sum, |at| {
            let other = at.reduced()[0];
            (other.le(at.index(0)) & shares_lane(at, &lanes, other) & at.load(&survives, &[other]))
                .cast(Element::I64)
        })?;
        let totals = b.compute(&lanes.shape, Element::I64, |at| {
            at.broadcast(&in_chunk) + shares_lane(at, &lanes, at.size(0)).select(at.size(&rivals.shape[2]), 0)
        })?;
        let verdicts = b.update(verdicts, &lanes.shape, |at| Store {
            indices: vec![at.index(0) + start],
            value: at.broadcast(&survives) & at.broadcast(&totals).le(&self.of.most_boxes),
            guard: None,
        })?;

        // The chunk's last lane goes on in the next, unless it is full or has ended.
        let next = b.compute(&[2.into()], Element::I64, |at| {
            let [lane, total] = [&lanes, &totals].map(|list| at.load(list, &[at.size(&last)]));
            let (lane_end, end) = (at.load(&self.lane_ends, &[lane]), at.size(start + &length));
            let is_open = total.lt(&self.of.most_boxes) & end.lt(lane_end);
            at.index(0).eq(0).select(is_open.select(end, lane_end), is_open.select(total, 0))
        })?;
        let next: Vec<_> = b.sizes("a count", &next)?.iter().map(|size| b.abbreviate(size)).collect();
        let inherited = b.compute(&[2.into(), 2.into(), next[1].clone()], rivals.element, |at| {
            at.load_if(at.index(2).lt(&rivals.shape[2]), rivals, &at.indices())
        })?;
        let rivals = b.update(&inherited, &[2.into(), 2.into(), &length * next[1].least(1)], |at| {
            let [lane, total, survives] =
                [&lanes, &totals, &survives].map(|list| at.load(list, &[at.index(2)]));
            Store {
                indices: at.indices_with(2, total - 1),
                value: at.load(&edges, &at.indices()),
                guard: Some(survives & lane.eq(at.load(&lanes, &[at.size(&last)]))),
            }
        })?;
        let goes_on = next[0].less_than(self.lanes.count());
        Ok(LoopState { goes_on, step: next[0].clone(), tensors: vec![verdicts, rivals] })
    }

    /// `[axis, low or high, candidate]`, for the chunk that has these `lanes`.
    fn edges(&self, b: &TensorBuilder, start: &Dim, lanes: &Tensor) -> Result<Tensor> {
        let rows = b.compute(&[lanes.count(), 4.into()], self.of.boxes.element.widened(), |at| {
            let lane = at.load(lanes, &[at.index(0)]);
            let own = at.load(&self.positions, &[at.index(0) + start]) - lane * &self.of.boxes.shape[1];
            at.load(self.of.boxes, &[lane / &self.of.scores.shape[1], own, at.index(1)])
        })?;
        b.compute(&[2.into(), 2.into(), lanes.count()], rows.element, |at| {
            let [first, second] = [0, 2].map(|field| at.load(&rows, &[at.index(2), at.index(0) + field]));
            match self.of.is_centered {
                true => at.index(1).eq(0).select(first - second / 2, first + second / 2),
                false => at.index(1).eq(0).select(lesser(first, second), greater(first, second)),
            }
        })
    }

    /// Whether each of a chunk's candidates would be chosen if lanes had no limit.
    fn survivors(
        &self,
        b: &TensorBuilder,
        lanes: &Tensor,
        edges: &Tensor,
        rivals: &Tensor,
    ) -> Result<Tensor> {
        let is_beaten = b.reduce(&lanes.shape, &rivals.shape[2..], Reduction::Max, |at| {
            self.overlaps(at, edges, rivals).cast(Element::U32)
        })?;
        let in_chunk = b.reduce(&lanes.shape, &lanes.shape, Reduction::Sum, |at| {
            let other = at.reduced()[0];
            let threatens = other.lt(at.index(0)) & shares_lane(at, lanes, other);
            (threatens & self.overlaps(at, edges, edges)).select(bit(at, other), 0)
        })?;
        // The set of those that would suppress each. One that a rival suppresses is in its own set.
        let threats = b.compute(&lanes.shape, Element::I64, |at| {
            let is_beaten = at.broadcast(&is_beaten).ne(0) & shares_lane(at, lanes, at.size(0));
            at.broadcast(&in_chunk) | is_beaten.select(bit(at, at.index(0)), 0)
        })?;
        let survivors = b.update(&b.fill(&[Dim::ONE], Element::I64, 0)?, &lanes.shape, |at| {
            let so_far = at.load_updated(None, &[at.size(0)]);
            let with_own = so_far | bit(at, at.index(0));
            let value = (with_own & at.broadcast(&threats)).eq(0).select(with_own, so_far);
            Store { indices: vec![at.size(0)], value, guard: None }
        })?;
        b.compute(&lanes.shape, Element::Bool, |at| {
            (at.load(&survivors, &[at.size(0)]) & bit(at, at.index(0))).ne(0)
        })
    }

    /// Whether the point's box in `edges` has too much in common with the reduced loop's box in `others`.
    fn overlaps<'t>(&self, at: Point<'t>, edges: &Tensor, others: &Tensor) -> Scalar<'t> {
        let [one, other] = [(edges, at.index(0)), (others, at.reduced()[0])].map(|(edges, index)| {
            [0, 1].map(|axis| [0, 1].map(|end| at.load(edges, &[at.size(axis), at.size(end), index])))
        });
        let shared =
            [0, 1].map(|axis| [greater(one[axis][0], other[axis][0]), lesser(one[axis][1], other[axis][1])]);
        let [one, other, shared] = [one, other, shared].map(|sides| {
            let [height, width] = sides.map(|[low, high]| greater(high - low, low.like(0)));
            height * width
        });
        (shared / (one + other - shared)).gt(at.load(&self.of.most_overlap, &[]))
    }
}

/// Whether the point's candidate is in the lane of `other`.
fn shares_lane<'t>(at: Point<'t>, lanes: &Tensor, other: Scalar<'t>) -> Scalar<'t> {
    at.load(lanes, &[at.index(0)]).eq(at.load(lanes, &[other]))
}

fn bit<'t>(at: Point<'t>, position: Scalar<'t>) -> Scalar<'t> {
    at.size(1).shift(Opcode::ShiftLeft, position)
}

// `Scalar::min` and `max` pass NaNs on, which takes several instructions.
fn lesser<'t>(x: Scalar<'t>, y: Scalar<'t>) -> Scalar<'t> {
    x.lt(y).select(x, y)
}

fn greater<'t>(x: Scalar<'t>, y: Scalar<'t>) -> Scalar<'t> {
    x.gt(y).select(x, y)
}
