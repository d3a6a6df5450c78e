//! The loop that Loop and Scan share.
//!
//! Each step gives *carried* values, which the next step takes, and *slices*, which are collected into
//! *stacks* along a new first axis (ONNX's scan outputs). Lowering has two phases:
//!
//! 1. `survey` infers the body without emitting it, to find which sizes change from step to step.
//! 2. `steps_up_to` emits an `scf.while` that fills stacks of a given capacity. If the body can stop the
//!    loop, the number of steps is unknown, so an outer loop doubles the capacity whenever it is reached:
//!    40 steps run with capacities 16, 32 and 64, and the stacks are then cut to 40. That loop also makes
//!    room in the sequences that the body appends to; see `carrier.rs`.

use std::iter::zip;
use std::slice::from_ref;

use itertools::{Itertools, izip};

use super::carrier::Carrier;
use super::passage::Passage;
use crate::error::Result;
use crate::ir::{Dim, show_shape};
use crate::ops::sequence::Held;
use crate::ops::{Carried, LoopState, Tensor, TensorBuilder, Walk};

/// A stack's initial capacity when the number of steps is not known.
const FIRST_CAPACITY: i64 = 16;

/// What one step gives.
pub(super) struct Outcome {
    /// The body's condition: 1 to run another step, or 0 to stop.
    pub goes_on: Dim,
    pub carried: Vec<Held>,
    pub slices: Vec<Tensor>,
}

/// Takes the step's number and the carried values.
type LoopBody<'a> = &'a dyn Fn(&mut Walk<'_>, &Dim, &[Held]) -> Result<Outcome>;

pub(super) struct Iteration<'a> {
    /// The trip count, unless the body stops the loop sooner.
    pub count: Dim,
    pub step: LoopBody<'a>,
}

/// The types that hold for every step.
struct Survey {
    carriers: Vec<Carrier>,
    /// A size that the body computes is `None`, since it is not known before the first step.
    slices: Vec<Carried>,
    may_stop_early: bool,
}

impl Survey {
    /// Of the carriers' tensors.
    fn carried_types(&self) -> Vec<Carried> {
        self.carriers.iter().flat_map(Carrier::types).collect()
    }

    /// Applies `work` to each carrier and its share of a state's tensors.
    fn each_carrier<T>(
        &self,
        mut tensors: &[Tensor],
        work: impl Fn(&Carrier, &[Tensor]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let share = |carrier: &Carrier| {
            let (own, rest) = tensors.split_at(carrier.types().len());
            tensors = rest;
            work(carrier, own)
        };
        self.carriers.iter().map(share).collect()
    }
}

impl Iteration<'_> {
    /// Returns the last carried values, and the stacks.
    pub fn run(&self, walk: &mut Walk<'_>, initial: &[Held]) -> Result<(Vec<Held>, Vec<Tensor>)> {
        let (b, survey) = (walk.builder, self.survey(walk, initial)?);
        let carried = zip(&survey.carriers, initial).map(|(carrier, initial)| carrier.start(b, initial));
        let stacks = survey.slices.iter().map(|slice| b.zeros(&slice.stacked(None)));
        let start = LoopState {
            goes_on: Dim::ZERO.less_than(&self.count),
            step: Dim::ZERO,
            tensors: carried.flatten_ok().chain(stacks).try_collect()?,
        };
        let stacks_grow = survey.may_stop_early && !survey.slices.is_empty();
        let end = if stacks_grow || survey.carriers.iter().any(Carrier::may_pause) {
            let mut types = survey.carried_types();
            types.extend(survey.slices.iter().map(|slice| slice.stacked(None)));
            b.repeat_while(&start, &types, |state| {
                // Doubling the capacity keeps the total copying linear in the number of steps.
                let doubled = (&state.step * 2).greatest(FIRST_CAPACITY).least(&self.count);
                self.steps_up_to(walk, &survey, state, if stacks_grow { &doubled } else { &self.count })
            })?
        } else {
            self.steps_up_to(walk, &survey, &start, &self.count)?
        };
        let length = if survey.may_stop_early { &end.step } else { &self.count };
        let stacks = end.tensors[survey.carried_types().len()..].iter();
        Ok((
            survey.each_carrier(&end.tensors, |carrier, tensors| carrier.finish(b, tensors))?,
            stacks.map(|stack| b.narrow(stack, 0, &Dim::ZERO, length)).try_collect()?,
        ))
    }

    /// Infers the body repeatedly, and makes each carried size that it changes dynamic, until none does.
    fn survey(&self, walk: &mut Walk<'_>, initial: &[Held]) -> Result<Survey> {
        let (b, outside) = (walk.builder, walk.builder.symbols.count());
        let mut passages = initial.iter().map(Passage::of).collect_vec();
        loop {
            let (given, outcome) = walk.trial(|walk| -> Result<_> {
                let given: Vec<_> = passages.iter().map(|passage| passage.any_value(b)).try_collect()?;
                (self.step)(walk, &b.symbols.extent(), &given).map(|outcome| (given, outcome))
            })?;
            let widen = |(position, (passage, next)): (usize, (&Passage, _))| {
                let wider = passage.widened(next, outside);
                wider.map_err(|error| error.about(format!("carried value {position}, from step to step")))
            };
            let wider: Vec<_> = zip(&passages, &outcome.carried).enumerate().map(widen).try_collect()?;
            if wider == passages {
                let carriers = izip!(passages, &given, &outcome.carried);
                let slices = outcome.slices.iter().map(|slice| Carried::like(slice).known_outside(outside));
                return Ok(Survey {
                    carriers: carriers
                        .map(|(passage, given, next)| Carrier::new(passage, given, next))
                        .collect(),
                    slices: slices.collect(),
                    may_stop_early: !outcome.goes_on.is(1),
                });
            }
            passages = wider;
        }
    }

    /// Continues from `start` until the loop ends, or has made `capacity` steps in all, or a carrier is full.
    fn steps_up_to(
        &self,
        walk: &mut Walk<'_>,
        survey: &Survey,
        start: &LoopState,
        capacity: &Dim,
    ) -> Result<LoopState> {
        let (b, mut types) = (walk.builder, survey.carried_types());
        let own = types.len();
        let mut tensors =
            survey.each_carrier(&start.tensors, |carrier, own| carrier.make_room(b, own))?.concat();
        for (stack, slice) in start.tensors[own..].iter().zip(&survey.slices) {
            tensors.push(b.resize_stack(
                stack,
                &[from_ref(capacity), &stack.shape[1..]].concat(),
                &start.step,
            )?);
            types.push(slice.stacked(Some(capacity.clone())));
        }
        // This loop may end before the whole one does, so one more carried tensor says whether steps remain.
        tensors.push(Tensor::from_sizes(from_ref(&start.goes_on)));
        types.push(Carried::sizes(1));
        let mut end = b.repeat_while(&LoopState { tensors, ..start.clone() }, &types, |state| {
            let given = survey.each_carrier(&state.tensors, |carrier, own| carrier.open(b, own))?;
            let Outcome { goes_on, carried, slices } = (self.step)(walk, &state.step, &given)?;
            let (step, mut tensors) = (&state.step + 1, Vec::new());
            let mut has_room = step.less_than(capacity);
            for (carrier, given, next) in izip!(&survey.carriers, &given, &carried) {
                let (sent, fits) = carrier.close(b, given, next)?;
                tensors.extend(sent);
                has_room = has_room.least(fits);
            }
            for ((stack, slice), ty) in state.tensors[own..].iter().zip(&slices).zip(&survey.slices) {
                let is_open = ty.shape.contains(&None);
                let stack = if is_open { open_to(b, stack, slice, &state.step)? } else { stack.clone() };
                tensors.push(b.with_slice(&stack, &state.step, slice)?);
            }
            tensors.push(Tensor::from_sizes(&[step.less_than(&self.count) * &goes_on]));
            Ok(LoopState { goes_on: has_room * goes_on, step, tensors })
        })?;
        if let Some(has_more) = end.tensors.pop() {
            end.goes_on = b.sizes("a condition", &has_more)?.remove(0);
        }
        Ok(end)
    }
}

/// Resizes a stack for slices whose shape the body computes. Every slice must match the first one.
fn open_to(b: &TensorBuilder, stack: &Tensor, slice: &Tensor, filled: &Dim) -> Result<Tensor> {
    for (size, earlier) in slice.shape.iter().zip(&stack.shape[1..]) {
        b.require(&size.equals(earlier).greatest(filled.equals(0)), || {
            format!(
                "a scan output changes its shape from {} to {}",
                show_shape(&stack.shape[1..]),
                show_shape(&slice.shape)
            )
        })?;
    }
    b.resize_stack(stack, &[&stack.shape[..1], &slice.shape].concat(), filled)
}
