//! Reductions inside a kernel.

use super::cursor::Cursor;
use super::numbers;
use crate::cpu::expr::Expr;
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
    /// A sum has a partial result for each step of this loop.
    together: Option<Counter>,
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
    /// Returns its value for each step of `together`, or else its one value.
    pub fn reduce(&mut self, id: ExprId, together: Option<Counter>) -> Vec<Value> {
        let (b, element, outer_lanes) = (self.b, self.graph.element(id), self.lanes_of(id));
        let &Expr::Reduce { combiner, ref counters, value } = &self.graph[id] else {
            unreachable!("the expression is a reduction")
        };
        let is_kept =
            matches!(self.frame.kernel.arrangement, Arrangement::Map(Map { kept, .. }) if kept == Some(id));
        let steps = self.graph.points(together.as_slice()).fixed().expect("the steps together are fixed");
        let is_scalar = matches!(self.frame.kernel.arrangement, Arrangement::Map(Map { lanes: 1, .. }));
        let across = counters
            .last()
            .filter(|_| outer_lanes.is_none() && !is_scalar)
            .map(|&last| self.lanes_for(last, steps));
        let reduction = Reduction { combiner, value, across, is_kept, together };
        let identity = combiner.identity(element).expect("only associative ops reduce");
        let count = across.or(outer_lanes.map(|lanes| lanes.count));
        let start =
            vec![identity; steps as usize].into_iter().chain(reduction.order().map(|_| (-0.0).into()));
        let start: Vec<_> =
            start.map(|number| b.spread(numbers::constant(&b, element, number), count)).collect();

        if (combiner, element) == (Opcode::AddF, Element::F32)
            && self.short_length(&reduction, counters).is_none()
        {
            let zero = b.spread(b.number(Element::F64, -0.0), outer_lanes.map(|lanes| lanes.count));
            let totals = self.add_in_blocks(&reduction, counters, &start, &vec![zero; start.len()]);
            return totals.into_iter().map(|total| b.apply(Opcode::TruncateF, &[total], element)).collect();
        }
        let mut partial = self.accumulate(&reduction, counters, &start);
        let finish = |vector, combine: &dyn Fn(Value, Value) -> Value| match across {
            Some(_) => combine_lanes(&b, vector, combine),
            None => vector,
        };
        let add = |left, right| b.binary(Opcode::AddF, left, right);
        let nans = reduction.order().and_then(|_| partial.pop()).map(|nans| finish(nans, &add));
        let results =
            partial.into_iter().map(|one| finish(one, &|left, right| reduction.combine(&b, left, right)));
        results.map(|result| nans.map_or(result, |nans| add(result, nans))).collect()
    }

    /// How many terms each lane takes in over `counters`, if that is known to be few enough for f32.
    fn short_length(&self, reduction: &Reduction, counters: &[Counter]) -> Option<i64> {
        let Some((&last, outer)) = counters.split_last() else { return Some(1) };
        let length =
            self.graph.points(outer) * self.graph.extents[last].ceil_div(reduction.across.unwrap_or(1));
        length.fixed().filter(|&length| length <= LONGEST_F32_SUM)
    }

    /// Adds the terms over `counters` to the f64 `totals`, in blocks that are each summed in f32 from `zero`.
    fn add_in_blocks(
        &mut self,
        reduction: &Reduction,
        counters: &[Counter],
        zero: &[Value],
        totals: &[Value],
    ) -> Vec<Value> {
        let (&counter, inner) = counters.split_first().expect("a long sum has a counter");
        self.hoist(reduction.value, counter);
        let Some(length) = self.short_length(reduction, inner) else {
            return self.each(counter, totals, |mut cursor, totals| {
                cursor.add_in_blocks(reduction, inner, zero, totals)
            });
        };
        let lanes = reduction.across.filter(|_| inner.is_empty());
        let block = self.size(LONGEST_F32_SUM / length.max(1) * lanes.unwrap_or(1));
        let end = self.size(&self.graph.extents[counter]);
        self.b.for_loop([self.size(0), end, block], totals, |b, start, totals| {
            let range = [start, b.least(b.add(start, block), end)];
            let add = |left, right| b.binary(Opcode::AddF, left, right);
            let add_to_total = |(&total, sum): (&Value, Value)| {
                let sum = if reduction.across.is_some() { combine_lanes(b, sum, &add) } else { sum };
                add(total, b.apply(Opcode::ExtendF, &[sum], Element::F64))
            };
            let sums = self.inside(b).accumulate_range(reduction, counters, range, zero);
            totals.iter().zip(sums).map(add_to_total).collect()
        })
    }

    /// For `count` reductions at once.
    fn lanes_for(&self, counter: Counter, count: i64) -> i64 {
        let lanes = self.frame.target.lanes;
        let registers = self.graph.extents[counter].fixed().map_or(2, |extent| extent / lanes / 4);
        lanes << registers.clamp(1, (MOST_REGISTERS / count).max(1)).ilog2()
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
            None => self.each_in(counter, range, so_far, |mut cursor, so_far| {
                if let Arrangement::Map(Map { interleaved: true, inner: Some(_), .. }) =
                    self.frame.kernel.arrangement
                {
                    cursor.bind(counter, cursor.interleave(cursor.counter(counter), range));
                }
                body(cursor, so_far)
            }),
        }
    }

    /// Whether many copies of an expression are still little code.
    fn is_light(&self, id: ExprId) -> bool {
        const MOST_EXPRESSIONS: usize = 24;
        let needed = self.graph.needed_by(id, |_| true);
        needed.len() <= MOST_EXPRESSIONS && !needed.iter().any(|&id| self.graph[id].is_costly())
    }

    fn take_in(&mut self, reduction: &Reduction, so_far: &[Value]) -> Vec<Value> {
        let (b, mut next) = (self.b, Vec::new());
        let mut step = |cursor: &mut Self| next.push(cursor.with_term(reduction, so_far[next.len()]));
        match reduction.together {
            Some(counter) => self.unroll(counter, &mut step),
            None => step(self),
        }
        if reduction.is_kept {
            let value = self.value(reduction.value);
            self.store_result(value);
        }
        if let (Some(_), &[_, nans]) = (reduction.order(), so_far) {
            let value = b.spread(self.value(reduction.value), nans.ty().lanes());
            next.push(b.select(numbers::is_nan(&b, value), value, nans));
        }
        match self.lanes.and_then(|lanes| lanes.mask).filter(|_| reduction.across.is_some()) {
            Some(mask) => {
                next.iter().zip(so_far).map(|(&next, &so_far)| b.select(mask, next, so_far)).collect()
            }
            None => next,
        }
    }

    fn with_term(&mut self, reduction: &Reduction, so_far: Value) -> Value {
        match (reduction.combiner, self.graph.element(reduction.value)) {
            (Opcode::AddF, Element::F32 | Element::F64) => self.add_term(reduction.value, so_far),
            _ => {
                let value = self.value(reduction.value);
                reduction.combine(&self.b, so_far, self.b.spread(value, so_far.ty().lanes()))
            }
        }
    }

    /// Adds a float to a sum. A product takes one instruction for both.
    pub fn add_term(&mut self, term: ExprId, so_far: Value) -> Value {
        let (b, graph, target) = (self.b, self.graph, self.frame.target);
        let mut vector = |id: ExprId| b.spread(self.value(id), so_far.ty().lanes());
        match &graph[term] {
            Expr::Apply(Opcode::MulF, factors) => {
                numbers::multiply_add(&b, target, vector(factors[0]), vector(factors[1]), so_far)
            }
            _ => b.binary(Opcode::AddF, so_far, vector(term)),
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
