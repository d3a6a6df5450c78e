//! The tensors in which a loop carries one value.
//!
//! Most values pass whole at each step. For a sequence that the body only appends to, that would take
//! quadratic time. Its items are kept in a run with spare room instead, and each step passes on just its new
//! items. The next step stores those in place before it does anything else. If they do not fit, the loop
//! pauses to make room.

use super::passage::{Passage, Rest};
use crate::error::{Result, bug};
use crate::ir::Dim;
use crate::ops::sequence::{Held, Part, Run, Sequence};
use crate::ops::{Carried, Tensor, TensorBuilder, replaced};

/// The room for items, and for elements, that a run has at least.
const LEAST_ROOM: i64 = 16;

pub(super) struct Carrier {
    passage: Passage,
    /// The type of the items, if the body only appends to a sequence.
    appended: Option<Carried>,
}

/// A sequence that grows, between two steps.
struct Growing {
    stored: Run,
    new: Run,
}

impl Growing {
    fn read(b: &TensorBuilder, item: &Carried, tensors: &[Tensor]) -> Result<Self> {
        let filled = b.sizes("a sequence's length", &tensors[2])?;
        let (length, end) = (b.abbreviate(&filled[0]), b.abbreviate(&filled[1]));
        let stored = Run { length, end, ..Run::new(item, &tensors[0], &tensors[1]) };
        Ok(Self { stored, new: Run::new(item, &tensors[3], &tensors[4]) })
    }

    fn tensors(self) -> Vec<Tensor> {
        let filled = Tensor::from_sizes(&[self.stored.length, self.stored.end]);
        vec![self.stored.data, self.stored.table, filled, self.new.data, self.new.table]
    }

    /// The stored data and table, each with the length that it needs to hold the new items too.
    fn needs(&self) -> [(&Tensor, Dim); 2] {
        let Self { stored, new } = self;
        [(&stored.data, &stored.end + &new.end), (&stored.table, &stored.length + &new.length)]
    }
}

impl Carrier {
    /// For a value that the body turns from `given` into `next`.
    pub fn new(passage: Passage, given: &Held, next: &Held) -> Self {
        let appended = match (&passage, given, next) {
            (
                Passage::Sequence { rest: Rest::Run(item), .. },
                Held::Sequence(given),
                Held::Sequence(next),
            ) => next.parts.starts_with(&given.parts).then(|| item.clone()),
            _ => None,
        };
        Self { passage, appended }
    }

    pub fn may_pause(&self) -> bool {
        self.appended.is_some()
    }

    pub fn types(&self) -> Vec<Carried> {
        let passed = self.passage.types();
        if self.may_pause() { [&passed[..], &[Carried::sizes(2)], &passed].concat() } else { passed }
    }

    pub fn start(&self, b: &TensorBuilder, initial: &Held) -> Result<Vec<Tensor>> {
        let sent = self.passage.send(b, initial)?;
        let Some(item) = &self.appended else { return Ok(sent) };
        Ok(Growing { stored: Run::pack(b, &[], item)?, new: Run::new(item, &sent[0], &sent[1]) }.tensors())
    }

    /// Doubling the room keeps the total copying linear.
    pub fn make_room(&self, b: &TensorBuilder, tensors: &[Tensor]) -> Result<Vec<Tensor>> {
        let Some(item) = &self.appended else { return Ok(tensors.to_vec()) };
        let mut growing = Growing::read(b, item, tensors)?;
        let [data, table] = growing.needs().map(|(old, needed)| {
            b.resize_stack(old, &replaced(&old.shape, 0, needed * 2 + LEAST_ROOM), &old.shape[0])
        });
        (growing.stored.data, growing.stored.table) = (data?, table?);
        Ok(growing.tensors())
    }

    /// The value that a step takes.
    pub fn open(&self, b: &TensorBuilder, tensors: &[Tensor]) -> Result<Held> {
        let Some(item) = &self.appended else { return self.passage.receive(b, tensors) };
        let Growing { stored, new } = Growing::read(b, item, tensors)?;
        self.ending_with(stored.extended(b, &new)?)
    }

    /// The tensors for the next step, and 1 if that has the room it needs.
    pub fn close(&self, b: &TensorBuilder, given: &Held, next: &Held) -> Result<(Vec<Tensor>, Dim)> {
        let Some(item) = &self.appended else { return Ok((self.passage.send(b, next)?, Dim::ONE)) };
        let (given, next) = (&given.sequence("a state")?.parts, &next.sequence("a state")?.parts);
        let (Some(Part::Run(stored)), Some(new)) = (given.last(), next.strip_prefix(&given[..])) else {
            return Err(bug!("a loop was inferred only to append to a sequence"));
        };
        let growing = Growing { stored: Run::clone(stored), new: Run::pack(b, new, item)? };
        let [data, table] = growing.needs().map(|(stored, needed)| needed.less_than(&stored.shape[0] + 1));
        Ok((growing.tensors(), data.least(table)))
    }

    /// The value after the loop.
    pub fn finish(&self, b: &TensorBuilder, tensors: &[Tensor]) -> Result<Held> {
        let Some(item) = &self.appended else { return self.passage.receive(b, tensors) };
        let Growing { stored, new } = Growing::read(b, item, tensors)?;
        self.ending_with(Run::pack(b, &[stored.into(), new.into()], item)?)
    }

    fn ending_with(&self, run: Run) -> Result<Held> {
        let Passage::Sequence { element, kept, .. } = &self.passage else {
            return Err(bug!("only a sequence can grow"));
        };
        Ok(Held::Sequence(Sequence { element: *element, parts: [kept.clone(), vec![run.into()]].concat() }))
    }
}
