//! Reductions inside a kernel.

use super::lanes::Scope;
use super::numbers;
use crate::cpu::expr::Counter;
use crate::cpu::kernel::{Map, Schedule};
use crate::ffi::Value;
use crate::ir::{Id, Opcode};

/// Several registers' worth of partial results hide the time that each step waits for the last.
const MOST_REGISTERS: i64 = 4;

struct Reduction {
    combiner: Opcode,
    value: Id,
    /// Set if the last counter runs across this many lanes.
    across: Option<i64>,
    /// Whether each value is also stored in the result.
    is_kept: bool,
}

impl Scope<'_> {
    /// A reduction that differs from lane to lane is done in each. Any other uses the lanes itself.
    pub fn reduce(&mut self, id: Id, combiner: Opcode, counters: &[Counter], value: Id) -> Value {
        let (element, outer_lanes) = (self.graph.element(id), self.lanes_of(id));
        let is_kept =
            matches!(self.frame.kernel.schedule, Schedule::Map(Map { kept, .. }) if kept == Some(id));
        let across = counters.last().filter(|_| outer_lanes.is_none()).map(|&last| self.lanes_for(last));
        let identity = combiner.identity(element).expect("only associative ops reduce");
        let count = across.or(outer_lanes.map(|lanes| lanes.count));
        let start = self.b.spread(numbers::constant(&self.b, element, identity), count);
        let partial = self.accumulate(&Reduction { combiner, value, across, is_kept }, counters, start);
        if across.is_some() { self.combine_lanes(combiner, partial) } else { partial }
    }

    fn lanes_for(&self, counter: Counter) -> i64 {
        let lanes = self.frame.target.lanes;
        let registers = self.graph.extents[counter].fixed().map_or(2, |extent| extent / lanes / 4);
        lanes << registers.clamp(1, MOST_REGISTERS).ilog2()
    }

    fn accumulate(&mut self, reduction: &Reduction, counters: &[Counter], so_far: Value) -> Value {
        let Some((&counter, inner)) = counters.split_first() else { return self.take_in(reduction, so_far) };
        self.hoist(reduction.value, counter);
        let body = |mut scope: Self, carried: &[Value]| vec![scope.accumulate(reduction, inner, carried[0])];
        match reduction.across.filter(|_| inner.is_empty()) {
            Some(count) => {
                let range = [self.size(0), self.size(&self.graph.extents[counter])];
                self.each_vector(counter, range, count, &[so_far], &body)[0]
            }
            None => self.each(counter, &[so_far], body)[0],
        }
    }

    fn take_in(&mut self, reduction: &Reduction, so_far: Value) -> Value {
        let value = self.value(reduction.value);
        if reduction.is_kept {
            self.store_result(value, None);
        }
        let combined = self.b.binary(reduction.combiner, so_far, self.b.spread(value, so_far.ty().lanes()));
        let mask = self.lanes.and_then(|lanes| lanes.mask).filter(|_| reduction.across.is_some());
        mask.map_or(combined, |mask| self.b.select(mask, combined, so_far))
    }

    /// Folds the vector in half until one number is left.
    fn combine_lanes(&self, combiner: Opcode, mut vector: Value) -> Value {
        while let Some(half) = vector.ty().lanes().map(|count| count / 2).filter(|&half| half > 0) {
            let part =
                |start: i64| self.b.shuffle(vector, vector, &(start..start + half).collect::<Vec<_>>());
            vector = self.b.binary(combiner, part(0), part(half));
        }
        self.b.first_lane(vector)
    }
}
