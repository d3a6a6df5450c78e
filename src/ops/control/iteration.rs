//! The loop that Loop and Scan share.
//!
//! Each step gives *carried* tensors, which the next step takes, and *slices*, which are collected into
//! *stacks* along a new first axis (ONNX's scan outputs). Lowering has two phases:
//!
//! 1. `survey` infers the body without emitting it, to find which sizes change from step to step.
//! 2. `steps_up_to` emits an `scf.while` that fills stacks of a given capacity. If the body can stop the
//!    loop, the number of steps is unknown, so an outer loop doubles the capacity whenever it is reached:
//!    40 steps run with capacities 16, 32 and 64, and the stacks are then cut to 40.

use std::slice::from_ref;

use crate::error::{Result, ensure, unsupported};
use crate::ir::{Dim, show_shape};
use crate::ops::{Carried, LoopState, Tensor, TensorBuilder, Walk};

/// A stack's initial capacity when the number of steps is not known.
const FIRST_CAPACITY: i64 = 16;

/// What one step gives.
pub(super) struct Outcome {
    /// The body's condition: 1 to run another step, or 0 to stop.
    pub goes_on: Dim,
    pub carried: Vec<Tensor>,
    pub slices: Vec<Tensor>,
}

/// Takes the step's number and the carried tensors.
type LoopBody<'a> = &'a dyn Fn(&mut Walk<'_>, &Dim, &[Tensor]) -> Result<Outcome>;

pub(super) struct Iteration<'a> {
    /// The trip count, unless the body stops the loop sooner.
    pub count: Dim,
    pub step: LoopBody<'a>,
}

/// The types that hold for every step.
struct Survey {
    carried: Vec<Carried>,
    /// A size that the body computes is `None`, since it is not known before the first step.
    slices: Vec<Carried>,
    may_stop_early: bool,
}

impl Iteration<'_> {
    /// Returns the last carried values, and then the stacks.
    pub fn run(&self, walk: &mut Walk<'_>, initial: &[Tensor]) -> Result<Vec<Tensor>> {
        let (b, survey) = (walk.builder, self.survey(walk, initial)?);
        let empty = |slice: &Carried| {
            let shape = slice.shape.iter().map(|size| size.clone().unwrap_or(Dim::ZERO));
            b.compute(&[Dim::ZERO].into_iter().chain(shape).collect::<Vec<_>>(), slice.element, |at| {
                at.number(slice.element, 0)
            })
        };
        let stacks = survey.slices.iter().map(empty).collect::<Result<Vec<_>>>()?;
        let start = LoopState {
            goes_on: Dim::ZERO.less_than(&self.count),
            step: Dim::ZERO,
            tensors: [initial, &stacks].concat(),
        };
        let mut end = if survey.may_stop_early && !stacks.is_empty() {
            // Doubling the capacity keeps the total copying linear in the number of steps.
            let stacks = survey.slices.iter().map(|slice| slice.stacked(None));
            let types: Vec<_> = survey.carried.iter().cloned().chain(stacks).collect();
            b.repeat_while(&start, &types, |state| {
                let capacity = (&state.step * 2).greatest(FIRST_CAPACITY).least(&self.count);
                self.steps_up_to(walk, &survey, state, &capacity)
            })?
        } else {
            self.steps_up_to(walk, &survey, &start, &self.count)?
        };
        let length = if survey.may_stop_early { &end.step } else { &self.count };
        for stack in &mut end.tensors[initial.len()..] {
            *stack = b.narrow(stack, 0, &Dim::ZERO, length)?;
        }
        Ok(end.tensors)
    }

    /// Infers the body repeatedly, and makes each carried size that it changes dynamic, until none does.
    fn survey(&self, walk: &mut Walk<'_>, initial: &[Tensor]) -> Result<Survey> {
        let (b, outside) = (walk.builder, walk.builder.symbols.count());
        let mut carried: Vec<_> = initial.iter().map(Carried::like).collect();
        loop {
            let outcome = walk.trial(|walk| {
                let arguments: Vec<_> = carried.iter().map(|ty| b.receive(ty, None)).collect();
                (self.step)(walk, &b.symbols.extent(), &arguments)
            })?;
            let looser = carried.iter().zip(&outcome.carried).map(|(ty, next)| loosen(ty, next));
            let looser = looser.collect::<Result<Vec<_>>>()?;
            if looser == carried {
                let slice = |slice: &Tensor| Carried {
                    element: slice.element,
                    shape: slice
                        .shape
                        .iter()
                        .map(|size| size.uses_only_first(outside).then(|| size.clone()))
                        .collect(),
                };
                let slices = outcome.slices.iter().map(slice).collect();
                return Ok(Survey { carried, slices, may_stop_early: !outcome.goes_on.is(1) });
            }
            carried = looser;
        }
    }

    /// Continues from `start` until the loop ends, or has made `capacity` steps in all.
    fn steps_up_to(
        &self,
        walk: &mut Walk<'_>,
        survey: &Survey,
        start: &LoopState,
        capacity: &Dim,
    ) -> Result<LoopState> {
        let (b, own) = (walk.builder, survey.carried.len());
        let (mut start, mut types) = (start.clone(), survey.carried.clone());
        for (stack, slice) in start.tensors[own..].iter_mut().zip(&survey.slices) {
            *stack = resize(b, stack, &[from_ref(capacity), &stack.shape[1..]].concat(), &start.step)?;
            types.push(slice.stacked(Some(capacity.clone())));
        }
        // This loop also ends at `capacity`, so one more carried tensor says whether steps remain.
        let has_more = Tensor::from_sizes(from_ref(&start.goes_on));
        types.push(Carried::like(&has_more));
        start.tensors.push(has_more);
        let mut end = b.repeat_while(&start, &types, |state| {
            let Outcome { goes_on, carried: mut tensors, slices } =
                (self.step)(walk, &state.step, &state.tensors[..own])?;
            for ((stack, slice), ty) in state.tensors[own..].iter().zip(&slices).zip(&survey.slices) {
                let is_open = ty.shape.contains(&None);
                let stack = if is_open { open_to(b, stack, slice, &state.step)? } else { stack.clone() };
                tensors.push(b.with_slice(&stack, &state.step, slice)?);
            }
            let step = &state.step + 1;
            tensors.push(Tensor::from_sizes(&[step.less_than(&self.count) * &goes_on]));
            Ok(LoopState { goes_on: step.less_than(capacity) * goes_on, step, tensors })
        })?;
        if let Some(has_more) = end.tensors.pop() {
            end.goes_on = b.sizes("a condition", &has_more)?.remove(0);
        }
        Ok(end)
    }
}

fn loosen(ty: &Carried, next: &Tensor) -> Result<Carried> {
    ensure!(ty.element == next.element, "the body turns a carried {} into {}", ty.element, next.element);
    ty.loosened_for(next).ok_or_else(|| {
        unsupported!(
            "the body turns a carried tensor of rank {} into shape {}",
            ty.shape.len(),
            show_shape(&next.shape)
        )
    })
}

/// A stack of `shape` that keeps the first `filled` slices.
fn resize(b: &TensorBuilder, stack: &Tensor, shape: &[Dim], filled: &Dim) -> Result<Tensor> {
    b.compute(shape, stack.element, |at| at.load_if(at.index(0).lt(filled), stack, &at.indices()))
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
    resize(b, stack, &[&stack.shape[..1], &slice.shape].concat(), filled)
}
