//! Evaluates expressions inside loops. What varies with the vector counter is a vector.

use std::collections::{HashMap, HashSet};

use super::frame::Frame;
use super::numbers;
use crate::cpu::expr::{Affine, Expr, ExprGraph};
use crate::cpu::ids::{Counter, ExprId};
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Dim, Element, Opcode};

#[derive(Clone, Copy)]
pub(super) struct Lanes {
    /// Its value in the cursor is that of the first lane.
    pub counter: Counter,
    pub count: i64,
    /// The lanes that are within the loop's end, unless all are.
    pub mask: Option<Value>,
    /// Whether the first lane's step is a multiple of `count`.
    pub is_aligned: bool,
}

/// A point in a kernel's code, with the counters and values that are known there.
#[derive(Clone)]
pub(super) struct Cursor<'f> {
    pub frame: &'f Frame<'f>,
    pub graph: &'f ExprGraph,
    pub b: Builder,
    pub lanes: Option<Lanes>,
    counters: HashMap<Counter, Value>,
    /// The steps that unrolled loops are at.
    unrolled: HashMap<Counter, usize>,
    values: HashMap<ExprId, Value>,
    /// The outcomes of comparisons that are the same throughout the code that follows.
    assumed: HashMap<ExprId, bool>,
}

impl<'f> Cursor<'f> {
    pub fn new(frame: &'f Frame<'f>, b: Builder) -> Self {
        Self {
            frame,
            graph: &frame.kernel.graph,
            b,
            lanes: None,
            counters: HashMap::new(),
            unrolled: HashMap::new(),
            values: HashMap::new(),
            assumed: HashMap::new(),
        }
    }

    pub fn inside(&self, b: &Builder) -> Self {
        Self { b: *b, ..self.clone() }
    }

    pub fn bind(&mut self, counter: Counter, value: Value) {
        self.unbind(counter);
        self.counters.insert(counter, value);
    }

    fn unbind(&mut self, counter: Counter) {
        if self.counters.remove(&counter).is_some() {
            self.values.retain(|&id, _| !self.graph.counters(id).contains(&counter));
        }
    }

    pub fn counter(&self, counter: Counter) -> Value {
        self.counters[&counter]
    }

    pub fn knows(&self, counter: Counter) -> bool {
        self.counters.contains_key(&counter)
    }

    pub fn assume(&mut self, comparison: ExprId, holds: bool) {
        self.assumed.insert(comparison, holds);
    }

    /// The value of a condition, if the assumptions settle it.
    pub fn settled(&self, condition: ExprId) -> Option<bool> {
        if self.assumed.is_empty() || self.graph.element(condition) != Element::Bool {
            return None;
        }
        let side = |id| self.assumed.get(&id).copied();
        side(condition).or_else(|| match &self.graph[condition] {
            Expr::Apply(Opcode::And, sides) => match [side(sides[0]), side(sides[1])] {
                [Some(false), _] | [_, Some(false)] => Some(false),
                [first, second] => first.and(second),
            },
            _ => None,
        })
    }

    pub fn bind_all(&mut self, counters: &[Counter], values: &[Value]) {
        counters.iter().zip(values).for_each(|(&counter, &value)| self.bind(counter, value));
    }

    /// Binds `counters` to the point that is number `flat` in row-major order.
    pub fn bind_point(&mut self, counters: &[Counter], flat: Value) {
        let extents: Vec<_> = counters.iter().map(|&counter| self.graph.extents[counter].clone()).collect();
        self.bind_all(counters, &self.split(flat, &extents));
    }

    /// Says what an expression's value is, so that it is not computed.
    pub fn provide(&mut self, id: ExprId, value: Value) {
        self.values.insert(id, value);
    }

    pub fn size(&self, dim: impl Into<Dim>) -> Value {
        self.frame.prologue.size(&dim.into())
    }

    /// The row-major indices of point number `flat`.
    pub fn split(&self, mut flat: Value, extents: &[Dim]) -> Vec<Value> {
        let mut indices = vec![self.size(0); extents.len()];
        let mut axes = (0..extents.len()).filter(|&axis| !extents[axis].is(1));
        let first = axes.next();
        for axis in axes.rev() {
            let extent = self.size(extents[axis].greatest(1));
            indices[axis] = self.b.binary(Opcode::RemU, flat, extent);
            flat = self.b.binary(Opcode::DivU, flat, extent);
        }
        first.into_iter().for_each(|axis| indices[axis] = flat);
        indices
    }

    /// Computes, ahead of a loop over `next`, each part of `root` that the known counters settle.
    pub fn hoist(&mut self, root: ExprId, next: Counter) {
        let (mut pending, mut seen) = (vec![root], HashSet::new());
        while let Some(id) = pending.pop() {
            if self.values.contains_key(&id) || !seen.insert(id) {
                continue;
            }
            let is_known = |counter: &Counter| *counter != next && self.counters.contains_key(counter);
            if self.graph.counters(id).iter().all(is_known) {
                self.value(id);
            } else {
                pending.extend(self.graph[id].operands());
            }
        }
    }

    pub fn value(&mut self, id: ExprId) -> Value {
        if let Some(&value) = self.values.get(&id) {
            return value;
        }
        let (graph, element) = (self.graph, self.graph.element(id));
        if let Some(holds) = self.settled(id) {
            return self.b.number(element, i64::from(holds));
        }
        let value = match &graph[id] {
            Expr::Constant(number) => numbers::constant(&self.b, element, *number),
            Expr::Index(affine) => self.index(affine),
            Expr::Apply(opcode, operands) => {
                let from = graph.element(operands[0]);
                let operands: Vec<_> = operands.iter().map(|&operand| self.value(operand)).collect();
                let lanes = operands.iter().find_map(|operand| operand.ty().lanes());
                let operands: Vec<_> =
                    operands.into_iter().map(|operand| self.b.spread(operand, lanes)).collect();
                numbers::apply(&self.b, self.frame.target, *opcode, &operands, from, element)
            }
            Expr::Choose { counter, options } => self.value(options[self.unrolled[counter]]),
            Expr::Load(load) => self.load(id, load),
            Expr::Reduce { .. } => self.reduce(id, None)[0],
            Expr::Element { .. } => unreachable!("lowering leaves only loads"),
        };
        self.values.insert(id, value);
        value
    }

    /// The cursor's lanes, if `id` varies across them.
    pub fn lanes_of(&self, id: ExprId) -> Option<Lanes> {
        self.lanes.filter(|lanes| self.graph.counters(id).contains(&lanes.counter))
    }

    /// The scalar that an expression is in the first lane.
    pub fn in_first_lane(&self, id: ExprId) -> Value {
        let mut scalar = Self { lanes: None, ..self.clone() };
        scalar.values.retain(|&known, _| self.lanes_of(known).is_none());
        scalar.value(id)
    }

    /// The value in the first lane.
    pub fn first_index(&self, affine: &Affine) -> Value {
        affine.steps.iter().fold(self.size(&affine.offset), |sum, (counter, step)| {
            let counter = self.counters[counter];
            self.b.add(sum, if step.is(1) { counter } else { self.b.mul(counter, self.size(step)) })
        })
    }

    /// `0, step, 2 · step, …`
    pub fn ramp(&self, step: &Dim, count: i64) -> Value {
        self.b.mul(self.b.iota(Element::I64, count), self.b.spread(self.size(step), Some(count)))
    }

    fn index(&self, affine: &Affine) -> Value {
        let first = self.first_index(affine);
        match self.lanes.filter(|lanes| affine.steps.contains_key(&lanes.counter)) {
            Some(Lanes { counter, count, .. }) => {
                self.b.add(self.b.spread(first, Some(count)), self.ramp(&affine.step(counter), count))
            }
            None => first,
        }
    }

    /// Puts `count` steps of `counter` from `start`, a multiple of that, in the lanes. With `end`, lanes past it are off.
    pub fn enter_lanes(&mut self, counter: Counter, start: Value, count: i64, end: Option<Value>) {
        let b = self.b;
        let mask = end.map(|end| {
            let left = b.least(b.sub(end, start), b.i64(count));
            let left = b.spread(b.apply(Opcode::Truncate, &[left], Element::I32), Some(count));
            b.compare(b.iota(Element::I32, count), Comparison::Less, left)
        });
        self.bind(counter, start);
        self.lanes = Some(Lanes { counter, count, mask, is_aligned: true });
    }

    /// Writes out the steps of a counter of fixed extent. What does not vary with it is computed once.
    pub fn unroll(&mut self, counter: Counter, body: &mut dyn FnMut(&mut Self)) {
        for step in 0..self.graph.extents[counter].fixed().unwrap_or(0) {
            self.bind(counter, self.size(step));
            self.unrolled.insert(counter, step as usize);
            body(self);
        }
        self.unbind(counter);
    }

    /// A loop of one step at a time over all of `counter`.
    pub fn each(
        &self,
        counter: Counter,
        carried: &[Value],
        body: impl FnOnce(Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        self.each_in(counter, [self.size(0), self.size(&self.graph.extents[counter])], carried, body)
    }

    /// The same, over a part of it.
    pub fn each_in(
        &self,
        counter: Counter,
        [start, end]: [Value; 2],
        carried: &[Value],
        body: impl FnOnce(Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        self.b.for_loop([start, end, self.size(1)], carried, |b, index, carried| {
            let mut cursor = self.inside(b);
            cursor.bind(counter, index);
            body(cursor, carried)
        })
    }

    /// What to take in the place of `step`, so that a range is gone through in several runs side by side.
    pub fn interleave(&self, step: Value, [start, end]: [Value; 2]) -> Value {
        const RUNS: i64 = 4;
        let (b, runs) = (self.b, self.size(RUNS));
        let (past, length) = (b.sub(step, start), b.binary(Opcode::DivU, b.sub(end, start), runs));
        let [round, run] = [Opcode::DivU, Opcode::RemU].map(|opcode| b.binary(opcode, past, runs));
        b.select(
            b.compare(round, Comparison::Less, length),
            b.add(b.add(start, round), b.mul(run, length)),
            step,
        )
    }

    /// A loop of `count` steps at a time. `start` is a multiple of that. One at a time makes scalar code.
    pub fn each_vector(
        &self,
        counter: Counter,
        [start, end]: [Value; 2],
        count: i64,
        carried: &[Value],
        body: &dyn Fn(Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        if count == 1 {
            return self.each_in(counter, [start, end], carried, body);
        }
        let run = |[start, stop]: [Value; 2], is_masked: bool, carried: &[Value]| {
            self.b.for_loop([start, stop, self.size(count)], carried, |b, index, carried| {
                let mut cursor = self.inside(b);
                cursor.enter_lanes(counter, index, count, is_masked.then_some(end));
                body(cursor, carried)
            })
        };
        // A mask for every step makes less code, which is worth it unless rows are gone through often.
        let is_all_masked = self.frame.target.has_masks && !self.graph.has_reduction();
        match self.graph.extents[counter].fixed() {
            Some(extent) if extent % count == 0 => run([start, end], false, carried),
            extent if is_all_masked || extent.is_some_and(|extent| extent < count) => {
                run([start, end], true, carried)
            }
            _ => {
                let whole = self.b.sub(end, self.b.binary(Opcode::RemU, end, self.size(count)));
                run([whole, end], true, &run([start, whole], false, carried))
            }
        }
    }
}
