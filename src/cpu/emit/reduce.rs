//! Reductions inside a kernel.

use super::cursor::Cursor;
use super::numbers;
use crate::cpu::ids::{Counter, ExprId};
use crate::cpu::kernel::{Arrangement, Map};
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Element, Opcode};

/// Several registers' worth of partial results hide the time that each step waits for the last.
const MOST_REGISTERS: i64 = 4;
/// A window of no more points is written out in full.
const MOST_UNROLLED: i64 = 25;

/// An f32 sum of many terms rounds the later ones away. So no lane adds up more than this many before
/// it passes them on to a total in f64.
const LONGEST_F32_SUM: i64 = 256;

struct Reduction {
    combiner: Opcode,
    value: ExprId,
    /// Set if the last counter runs across this many lanes.
    across: Option<i64>,
    /// Whether each value is also stored in the result.
    is_kept: bool,
}

impl Reduction {
    /// The greatest or least of floats is one instruction only if NaNs are passed over. So they are
    /// collected in a second partial result, which is otherwise -0, and added at the end.
    fn order(&self) -> Option<Comparison> {
        match self.combiner {
            Opcode::MaxF => Some(Comparison::Greater),
            Opcode::MinF => Some(Comparison::Less),
            _ => None,
        }
    }

    fn combine(&self, b: &Builder, so_far: Value, value: Value) -> Value {
        match self.order() {
            Some(order) => {
                b.select(b.apply(Opcode::CompareFloat(order), &[value, so_far], Element::Bool), value, so_far)
            }
            None => b.binary(self.combiner, so_far, value),
        }
    }
}

impl Cursor<'_> {
    /// A reduction that differs from lane to lane is done in each. Any other uses the lanes itself.
    pub fn reduce(&mut self, id: ExprId, combiner: Opcode, counters: &[Counter], value: ExprId) -> Value {
        let (b, element, outer_lanes) = (self.b, self.graph.element(id), self.lanes_of(id));
        let is_kept =
            matches!(self.frame.kernel.arrangement, Arrangement::Map(Map { kept, .. }) if kept == Some(id));
        let across = counters.last().filter(|_| outer_lanes.is_none()).map(|&last| self.lanes_for(last));
        let reduction = Reduction { combiner, value, across, is_kept };
        let identity = combiner.identity(element).expect("only associative ops reduce");
        let count = across.or(outer_lanes.map(|lanes| lanes.count));
        let start = [identity].into_iter().chain(reduction.order().map(|_| (-0.0).into()));
        let start: Vec<_> =
            start.map(|number| b.spread(numbers::constant(&b, element, number), count)).collect();

        if (combiner, element) == (Opcode::AddF, Element::F32)
            && self.short_length(&reduction, counters).is_none()
        {
            let zero = b.spread(b.number(Element::F64, -0.0), outer_lanes.map(|lanes| lanes.count));
            let total = self.add_in_blocks(&reduction, counters, &start, zero);
            return b.apply(Opcode::TruncateF, &[total], element);
        }
        let partial = self.accumulate(&reduction, counters, &start);
        let finish = |vector, combine: &dyn Fn(Value, Value) -> Value| match across {
            Some(_) => combine_lanes(&b, vector, combine),
            None => vector,
        };
        let add = |left, right| b.binary(Opcode::AddF, left, right);
        let result = finish(partial[0], &|left, right| reduction.combine(&b, left, right));
        partial.get(1).map_or(result, |&nans| add(result, finish(nans, &add)))
    }

    /// How many terms each lane takes in over `counters`, if that is known to be few enough for f32.
    fn short_length(&self, reduction: &Reduction, counters: &[Counter]) -> Option<i64> {
        let Some((&last, outer)) = counters.split_last() else { return Some(1) };
        let length =
            self.graph.points(outer) * self.graph.extents[last].ceil_div(reduction.across.unwrap_or(1));
        length.fixed().filter(|&length| length <= LONGEST_F32_SUM)
    }

    /// Adds the terms over `counters` to the f64 `total`, in blocks that are each summed in f32 from `zero`.
    fn add_in_blocks(
        &mut self,
        reduction: &Reduction,
        counters: &[Counter],
        zero: &[Value],
        total: Value,
    ) -> Value {
        let (&counter, inner) = counters.split_first().expect("a long sum has a counter");
        self.hoist(reduction.value, counter);
        let Some(length) = self.short_length(reduction, inner) else {
            return self.each(counter, &[total], |mut cursor, total| {
                vec![cursor.add_in_blocks(reduction, inner, zero, total[0])]
            })[0];
        };
        let lanes = reduction.across.filter(|_| inner.is_empty());
        let block = self.size(LONGEST_F32_SUM / length.max(1) * lanes.unwrap_or(1));
        let end = self.size(&self.graph.extents[counter]);
        self.b.for_loop([self.size(0), end, block], &[total], |b, start, total| {
            let range = [start, b.least(b.add(start, block), end)];
            let mut sum = self.inside(b).accumulate_range(reduction, counters, range, zero)[0];
            if reduction.across.is_some() {
                sum = combine_lanes(b, sum, &|left, right| b.binary(Opcode::AddF, left, right));
            }
            vec![b.binary(Opcode::AddF, total[0], b.apply(Opcode::ExtendF, &[sum], Element::F64))]
        })[0]
    }

    fn lanes_for(&self, counter: Counter) -> i64 {
        let lanes = self.frame.target.lanes;
        let registers = self.graph.extents[counter].fixed().map_or(2, |extent| extent / lanes / 4);
        lanes << registers.clamp(1, MOST_REGISTERS).ilog2()
    }

    fn accumulate(&mut self, reduction: &Reduction, counters: &[Counter], so_far: &[Value]) -> Vec<Value> {
        let Some((&counter, inner)) = counters.split_first() else { return self.take_in(reduction, so_far) };
        self.hoist(reduction.value, counter);
        let is_small =
            self.graph.points(counters).fixed().is_some_and(|points| (1..=MOST_UNROLLED).contains(&points));
        if is_small
            && reduction.across.is_none()
            && self.frame.target.optimize
            && self.is_light(reduction.value)
        {
            let mut so_far = so_far.to_vec();
            self.unroll(counter, &mut |cursor| so_far = cursor.accumulate(reduction, inner, &so_far));
            return so_far;
        }
        self.accumulate_range(
            reduction,
            counters,
            [self.size(0), self.size(&self.graph.extents[counter])],
            so_far,
        )
    }

    /// Loops over a range of the first counter, and over the others whole.
    fn accumulate_range(
        &self,
        reduction: &Reduction,
        counters: &[Counter],
        range: [Value; 2],
        so_far: &[Value],
    ) -> Vec<Value> {
        let (counter, inner) = (counters[0], &counters[1..]);
        let body = |mut cursor: Self, so_far: &[Value]| cursor.accumulate(reduction, inner, so_far);
        match reduction.across.filter(|_| inner.is_empty()) {
            Some(count) => self.each_vector(counter, range, count, so_far, &body),
            None => self.each_in(counter, range, so_far, body),
        }
    }

    /// Whether many copies of an expression are still little code.
    fn is_light(&self, id: ExprId) -> bool {
        const MOST_EXPRESSIONS: usize = 24;
        let needed = self.graph.needed_by(id, |_| true);
        needed.len() <= MOST_EXPRESSIONS && !needed.iter().any(|&id| self.graph[id].is_costly())
    }

    fn take_in(&mut self, reduction: &Reduction, so_far: &[Value]) -> Vec<Value> {
        let (b, value) = (self.b, self.value(reduction.value));
        if reduction.is_kept {
            self.store_result(value, None);
        }
        let value = b.spread(value, so_far[0].ty().lanes());
        let mut next = vec![reduction.combine(&b, so_far[0], value)];
        next.extend(so_far.get(1).map(|&nans| b.select(numbers::is_nan(&b, value), value, nans)));
        match self.lanes.and_then(|lanes| lanes.mask).filter(|_| reduction.across.is_some()) {
            Some(mask) => {
                next.iter().zip(so_far).map(|(&next, &so_far)| b.select(mask, next, so_far)).collect()
            }
            None => next,
        }
    }
}

/// Folds the vector in half until one number is left.
fn combine_lanes(b: &Builder, mut vector: Value, combine: &dyn Fn(Value, Value) -> Value) -> Value {
    while let Some(half) = vector.ty().lanes().map(|count| count / 2).filter(|&half| half > 0) {
        let part = |start: i64| b.shuffle(vector, vector, &(start..start + half).collect::<Vec<_>>());
        vector = combine(part(0), part(half));
    }
    b.first_lane(vector)
}
