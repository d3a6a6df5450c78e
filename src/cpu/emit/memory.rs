//! Loads and stores of scalars and of vectors, at any stride.

use itertools::Itertools;

use super::cursor::{Cursor, Lanes};
use super::numbers::{self, stored_as};
use crate::cpu::expr::{Affine, Expr, Load};
use crate::cpu::ids::{BufferId, ExprId};
use crate::ffi::Value;
use crate::ir::{Builder, Comparison, Dim, Element, Opcode};

const LONGEST_SPAN_STEP: i64 = 4;

/// Where a scalar or the lanes of a vector are.
struct Place {
    element: Element,
    /// The address in the first lane, before `scattered` is added.
    first: Value,
    lanes: Option<Lanes>,
    step: Dim,
    /// An offset for each lane.
    scattered: Option<Value>,
}

/// Lanes that lie so close together that going through all memory between them beats a gather.
struct Span {
    lanes: Lanes,
    step: i64,
}

impl Span {
    fn length(&self) -> i64 {
        (self.lanes.count - 1) * self.step + 1
    }

    /// Puts each lane in its place, with zeros between.
    fn stretch(&self, b: &Builder, vector: Value, element: Element) -> Value {
        let count = self.lanes.count;
        let pick = |position: i64| if position % self.step == 0 { position / self.step } else { count };
        let picks: Vec<_> = (0..count * self.step).map(pick).collect();
        b.shuffle(vector, b.spread(b.number(element, 0), Some(count)), &picks)
    }

    fn read(&self, b: &Builder, place: &Place) -> Value {
        let (stored, bytes) = (stored_as(place.element), place.element.bytes());
        let all = match self.lanes.mask.map(|mask| self.stretch(b, mask, Element::Bool)) {
            Some(mask) => {
                b.masked_load(place.first, mask, b.spread(b.number(stored, 0), mask.ty().lanes()), bytes)
            }
            None => b.load(place.first, b.ty(stored).vector(self.length()), bytes),
        };
        b.shuffle(all, all, &(0..self.lanes.count).map(|lane| lane * self.step).collect::<Vec<_>>())
    }

    fn write(&self, b: &Builder, place: &Place, value: Value) {
        let mask =
            self.lanes.mask.unwrap_or_else(|| b.spread(b.number(Element::Bool, 1), Some(self.lanes.count)));
        let value = self.stretch(b, value, stored_as(place.element));
        b.masked_store(value, place.first, self.stretch(b, mask, Element::Bool), place.element.bytes());
    }
}

impl Cursor<'_> {
    pub fn address(&self, buffer: BufferId, element: Element, index: Value) -> Value {
        self.b.offset(self.frame.buffers[buffer], self.b.ty(stored_as(element)), index)
    }

    pub fn load(&mut self, id: ExprId, load: &Load) -> Value {
        let (element, is_wanted) =
            (self.graph.element(id), load.guard.map_or(Some(true), |guard| self.settled(guard)));
        if is_wanted == Some(false) {
            return numbers::constant(&self.b, element, 0.into());
        }
        if let Some(repeated) = is_wanted.and_then(|_| self.load_repeating(id, load)) {
            return repeated;
        }
        let mut place = self.place(load.buffer, element, &load.address, load.indirect, self.lanes_of(id));
        let guard = load.guard.filter(|_| is_wanted.is_none()).map(|guard| self.value(guard));
        match (guard, &mut place.lanes) {
            (None, _) => self.read(&place),
            (Some(guard), Some(lanes)) if guard.ty().lanes().is_some() => {
                lanes.mask = Some(lanes.mask.map_or(guard, |mask| self.b.binary(Opcode::And, mask, guard)));
                self.read(&place)
            }
            (Some(guard), lanes) => {
                let zero = self
                    .b
                    .spread(numbers::constant(&self.b, element, 0.into()), lanes.map(|lanes| lanes.count));
                self.b.branch(guard, |b, taken| vec![if taken { self.inside(b).read(&place) } else { zero }])
                    [0]
            }
        }
    }

    /// If the lanes repeat each of a run of elements, as an enlarged image's do, this reads that run.
    fn load_repeating(&mut self, id: ExprId, load: &Load) -> Option<Value> {
        let (graph, b, lanes) = (self.graph, self.b, self.lanes_of(id)?);
        let (mut part, mut others) = (load.indirect?, Vec::new());
        // The addends that do not vary with the lanes are taken off, until one part is left.
        while let Expr::Apply(Opcode::AddI, _) = graph[part] {
            let (varying, same): (Vec<_>, Vec<_>) =
                graph[part].operands().into_iter().partition(|&addend| self.lanes_of(addend).is_some());
            part = varying.into_iter().exactly_one().ok()?;
            others.extend(same);
        }
        let (counter, repeats, step) = graph.repetition(part)?;
        let is_run = counter == lanes.counter && step.is(1) && load.address.step(counter).is(0);
        if !is_run || lanes.count % repeats != 0 {
            return None;
        }
        let start = b.binary(Opcode::DivU, self.counter(counter), b.i64(repeats));
        let start = b.add(start, self.first_index(&load.address));
        let index = others.into_iter().fold(start, |index, other| b.add(index, self.value(other)));
        let count = lanes.count / repeats;
        let mask = lanes
            .mask
            .map(|mask| b.shuffle(mask, mask, &(0..count).map(|lane| lane * repeats).collect_vec()));
        let (element, lanes_read) = (graph.element(id), Some(Lanes { count, mask, ..lanes }));
        let first = self.address(load.buffer, element, index);
        let run = self.read(&Place { element, first, lanes: lanes_read, step, scattered: None });
        Some(b.shuffle(run, run, &(0..lanes.count).map(|lane| lane / repeats).collect_vec()))
    }

    /// What the result holds at the current point.
    pub fn load_result(&mut self) -> Value {
        let place = self.result_place();
        self.read(&place)
    }

    /// Computes the kernel's value at the current point, and stores it.
    pub fn compute_result(&mut self) {
        let value = self.value(self.frame.kernel.value);
        self.store_result(value);
    }

    pub fn store_result(&mut self, value: Value) {
        let mut place = self.result_place();
        self.hide_mask(&mut place);
        let (mut value, bytes) =
            (self.b.spread(value, place.lanes.map(|lanes| lanes.count)), place.element.bytes());
        if place.element == Element::Bool {
            value = self.b.apply(Opcode::ExtendU, &[value], Element::I8);
        }
        if let Some(span) = self.span(&place).filter(|_| self.frame.target.has_masks) {
            return span.write(&self.b, &place, value);
        }
        self.reach(&place, |b, address, mask| {
            match mask {
                Some(mask) => b.masked_store(value, address, mask, bytes),
                None => b.store(value, address, bytes),
            }
            Vec::new()
        });
    }

    /// LLVM 22 turns a truncating store whose mask is a constant with one lane on into a scalar store of
    /// the wide type, which overwrites the elements after it. Any truncation that LLVM finds or makes can
    /// lead to that, so no narrow integer is stored under a mask that it can fold to a constant.
    fn hide_mask(&self, place: &mut Place) {
        let stored = stored_as(place.element);
        let is_at_risk = self.frame.target.has_truncating_stores && stored.is_integer() && stored.bits() < 64;
        if is_at_risk && let Some(Lanes { count, mask: Some(mask), .. }) = &mut place.lanes {
            let end = self.b.spread(self.frame.prologue.opaque(*count), Some(*count));
            let every_lane = self.b.compare(self.b.iota(Element::I32, *count), Comparison::Less, end);
            *mask = self.b.binary(Opcode::And, *mask, every_lane);
        }
    }

    fn result_place(&mut self) -> Place {
        let kernel = self.frame.kernel;
        self.place(
            BufferId::RESULT,
            self.graph.element(kernel.value),
            &kernel.address,
            kernel.indirect,
            self.lanes,
        )
    }

    fn place(
        &mut self,
        buffer: BufferId,
        element: Element,
        address: &Affine,
        indirect: Option<ExprId>,
        lanes: Option<Lanes>,
    ) -> Place {
        let run = indirect.and_then(|offset| {
            let lanes = self.lanes_of(offset).filter(|lanes| lanes.is_aligned)?;
            self.graph.step_within_vectors(offset, lanes.counter, lanes.count)
        });
        let indirect = indirect
            .map(|offset| if run.is_some() { self.in_first_lane(offset) } else { self.value(offset) });
        let scattered = indirect.filter(|offsets| offsets.ty().lanes().is_some());
        let index = self.first_index(address);
        let index =
            indirect.filter(|_| scattered.is_none()).map_or(index, |offset| self.b.add(index, offset));
        let step = lanes.map_or(Dim::ONE, |lanes| address.step(lanes.counter) + run.unwrap_or(0));
        Place { element, first: self.address(buffer, element, index), lanes, step, scattered }
    }

    fn read(&self, place: &Place) -> Value {
        let (stored, bytes) = (stored_as(place.element), place.element.bytes());
        let zeros = self.b.spread(self.b.number(stored, 0), place.lanes.map(|lanes| lanes.count));
        let value = match self.span(place) {
            Some(span) => span.read(&self.b, place),
            None => self.reach(place, |b, address, mask| match mask {
                Some(mask) => vec![b.masked_load(address, mask, zeros, bytes)],
                None => vec![b.load(address, zeros.ty(), bytes)],
            })[0],
        };
        if place.element == Element::Bool {
            self.b.compare(value, Comparison::NotEqual, zeros)
        } else {
            value
        }
    }

    fn span(&self, place: &Place) -> Option<Span> {
        let (lanes, step) =
            (place.lanes?, place.step.fixed().filter(|step| (2..=LONGEST_SPAN_STEP).contains(step))?);
        let is_cheap = lanes.mask.is_none() || self.frame.target.has_masks;
        (is_cheap && place.scattered.is_none()).then_some(Span { lanes, step })
    }

    /// Calls `access` with one address if the lanes are neighbours, or else with one for each.
    fn reach(
        &self,
        place: &Place,
        access: impl Fn(&Builder, Value, Option<Value>) -> Vec<Value>,
    ) -> Vec<Value> {
        let Some(Lanes { count, mask, .. }) = place.lanes else { return access(&self.b, place.first, None) };
        let apart = |b: &Builder| {
            let ramp = self.inside(b).ramp(&place.step, count);
            let offsets = place.scattered.map_or(ramp, |scattered| b.add(ramp, scattered));
            let mask = mask.unwrap_or_else(|| b.spread(b.number(Element::Bool, 1), Some(count)));
            access(b, b.offset(place.first, b.ty(stored_as(place.element)), offsets), Some(mask))
        };
        match (place.step.fixed(), place.scattered) {
            (Some(1), None) => access(&self.b, place.first, mask),
            // An axis that might be broadcast has a step of 0 or 1, and it is nearly always 1.
            (None, None) => {
                let is_run = self.b.compare(self.size(&place.step), Comparison::Equal, self.size(1));
                self.b.branch(is_run, |b, taken| if taken { access(b, place.first, mask) } else { apart(b) })
            }
            _ => apart(&self.b),
        }
    }
}
