//! Copies of a vector loop's body for the regions where its comparisons of indices are settled.
//!
//! Concat and Pad choose among loads by where an index lies. All but a few vectors lie wholly in one
//! region, and there the choice needs neither a comparison of lanes nor a mask.

use itertools::Itertools;

use super::cursor::Cursor;
use crate::cpu::expr::{Affine, Expr, TYPICAL_SIZE};
use crate::cpu::ids::{Counter, ExprId};
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Dim, Opcode};

/// The copies have no more expressions than this in all.
const MOST_COPIED_EXPRESSIONS: usize = 1000;

/// A comparison whose outcome changes once along the loop: where `position + rest` turns from negative.
/// The *position* is the loop's counter times a step that all borders share.
struct Border {
    comparison: ExprId,
    step: i64,
    rest: Affine,
    holds_after: bool,
}

/// The vectors that are past the first `passed` borders and before the others start at these positions.
struct Region {
    passed: usize,
    first: Option<Value>,
    end: Option<Value>,
}

#[derive(Default)]
pub(super) struct Regions {
    borders: Vec<Border>,
    regions: Vec<Region>,
}

impl Regions {
    /// For a loop over `inner` in vectors of `lanes`, which is about to start at the cursor.
    pub fn new(cursor: &Cursor<'_>, inner: Counter, lanes: i64) -> Self {
        let graph = cursor.graph;
        let mut borders = graph.ids().filter_map(|id| Border::of(cursor, id, inner)).collect_vec();
        let Some(step) = borders.first().map(|border| border.step).filter(|_| cursor.frame.target.optimize)
        else {
            return Self::default();
        };
        borders.retain(|border| border.step == step);
        let place = |border: &Border| border.rest.offset.estimate(TYPICAL_SIZE).saturating_neg() / step;
        borders.sort_by_key(place);
        let length = graph.length(inner);
        let ends =
            [0].into_iter().chain(borders.iter().map(|border| place(border).min(length))).chain([length]);
        let is_wide = |(start, end): (i64, i64)| end.saturating_sub(start.max(0)) >= lanes;
        let wide = ends.tuple_windows().positions(is_wide).take(MOST_COPIED_EXPRESSIONS / graph.ids().len());

        let b = cursor.b;
        let region = |passed: usize| {
            let (before, after) = borders.split_at(passed);
            let firsts = before.iter().map(|border| border.limit(cursor, false));
            let ends =
                after.iter().map(|border| b.sub(border.limit(cursor, true), b.i64(step * (lanes - 1))));
            let first = firsts.reduce(|one, other| b.binary(Opcode::MaxS, one, other));
            Region { passed, first, end: ends.reduce(|one, other| b.least(one, other)) }
        };
        Self { regions: wide.map(region).collect(), borders }
    }

    /// Calls `body` for each region, and for vectors that lie in none. The cursor has its lanes.
    pub fn dispatch(&self, cursor: Cursor<'_>, body: &dyn Fn(Cursor<'_>)) {
        // Without cheap masks, only a loop's last vector has one.
        let is_tail =
            cursor.lanes.is_some_and(|lanes| lanes.mask.is_some()) && !cursor.frame.target.has_masks;
        self.try_regions(cursor, if is_tail { &[] } else { &self.regions }, body);
    }

    fn try_regions(&self, cursor: Cursor<'_>, regions: &[Region], body: &dyn Fn(Cursor<'_>)) {
        let (Some((region, others)), Some(lanes), b) = (regions.split_first(), cursor.lanes, cursor.b) else {
            return body(cursor);
        };
        let position = b.mul(cursor.counter(lanes.counter), b.i64(self.borders[0].step));
        let sides = [(region.first, Comparison::GreaterOrEqual), (region.end, Comparison::Less)];
        let tests = sides.into_iter().filter_map(|(limit, how)| Some(b.compare(position, how, limit?)));
        let is_inside =
            tests.reduce(|one, other| b.binary(Opcode::And, one, other)).expect("there is a border");
        b.branch(is_inside, |b: &Builder, taken| {
            let mut cursor = cursor.inside(b);
            if taken {
                for (number, border) in self.borders.iter().enumerate() {
                    cursor.assume(border.comparison, (number < region.passed) == border.holds_after);
                }
                body(cursor);
            } else {
                self.try_regions(cursor, others, body);
            }
            Vec::new()
        });
    }
}

impl Border {
    fn of(cursor: &Cursor<'_>, comparison: ExprId, inner: Counter) -> Option<Self> {
        let Expr::Apply(Opcode::CompareSigned(how), sides) = &cursor.graph[comparison] else { return None };
        let (Expr::Index(left), Expr::Index(right)) = (&cursor.graph[sides[0]], &cursor.graph[sides[1]])
        else {
            return None;
        };
        // `-1 - x` is negative just where `x` is not.
        let flipped = |x: &Affine| x.times(&Dim::from(-1)).plus(&Affine::constant(-1));
        let minus = |x: &Affine, y: &Affine| x.plus(&y.times(&Dim::from(-1)));
        let (difference, holds_after) = match how {
            Comparison::GreaterOrEqual => (minus(left, right), true),
            Comparison::Less => (minus(left, right), false),
            Comparison::LessOrEqual => (minus(right, left), true),
            Comparison::Greater => (minus(right, left), false),
            Comparison::Equal | Comparison::NotEqual => return None,
        };
        let step = difference.step(inner).fixed().filter(|&step| step != 0)?;
        let (mut rest, holds_after) =
            if step > 0 { (difference, holds_after) } else { (flipped(&difference), !holds_after) };
        rest.steps.remove(&inner);
        // Far from the ends of i64, none of this arithmetic wraps.
        let is_modest =
            |dim: &Dim| !dim.depends_on_data() && dim.estimate(TYPICAL_SIZE).unsigned_abs() < 1 << 32;
        let is_usable = rest.steps.values().chain([&rest.offset, &step.into()]).all(is_modest);
        is_usable.then_some(Self { comparison, step: step.abs(), rest, holds_after })
    }

    /// The position from which `position + rest` is not negative: for some steps of the loops that are yet
    /// to start, or else for all.
    fn limit(&self, cursor: &Cursor<'_>, for_some: bool) -> Value {
        let (known, free): (Vec<_>, Vec<_>) =
            self.rest.steps.clone().into_iter().partition(|(counter, _)| cursor.knows(*counter));
        let reach = |(counter, step): (Counter, Dim)| {
            (if for_some { step.greatest(0) } else { step.least(0) }) * (&cursor.graph.extents[counter] - 1)
        };
        let offset = free.into_iter().map(reach).fold(self.rest.offset.clone(), |sum, reach| sum + reach);
        cursor.b.sub(cursor.b.i64(0), cursor.first_index(&Affine { offset, ..Affine::sum_of(known) }))
    }
}
