//! One time step of one direction.

use std::ops::Range;

use super::{BIAS, Cell, Direction, PEEPHOLES, RECURRENCE, Recurrent, WEIGHTS};
use crate::error::Result;
use crate::ir::{Dim, Scalar};
use crate::ops::elementwise::Activation;
use crate::ops::{Node, Point, Reduction, Tensor, TensorBuilder};

pub(super) struct Layer<'a> {
    pub runs_backward: bool,
    node: &'a Node,
    recurrent: &'a Recurrent,
    direction: i64,
    activations: &'a [Activation],
    /// `X · Wᵀ` for all times at once, as `[time, batch, gate · hidden]`.
    projected: Tensor,
}

impl<'a> Layer<'a> {
    /// `input` has time as its first axis.
    pub fn new(
        node: &'a Node,
        b: &TensorBuilder,
        recurrent: &'a Recurrent,
        direction: i64,
        input: &Tensor,
    ) -> Result<Self> {
        let count = recurrent.cell.default_activations().len();
        let weights = node.input(WEIGHTS)?;
        Ok(Self {
            runs_backward: recurrent.direction == Direction::Reverse || direction == 1,
            node,
            recurrent,
            direction,
            activations: &recurrent.activations[direction as usize * count..][..count],
            projected: project(
                b,
                input,
                weights,
                direction,
                &Dim::ZERO,
                &(&recurrent.hidden * recurrent.cell.gates()),
            )?,
        })
    }

    /// The next hidden state, and for an LSTM the next cell state.
    pub fn step(&self, b: &TensorBuilder, time: &Dim, states: &[Tensor]) -> Result<Vec<Tensor>> {
        let (hidden, inputs) = (&states[0], b.slice_at(&self.projected, time)?);
        match self.recurrent.cell {
            Cell::Plain => {
                let recurred = self.recur(b, hidden, 0..1)?;
                let next = b.compute(&hidden.shape, hidden.element, |at| {
                    self.activate(0, self.gate(at, &inputs, &recurred, 0))
                })?;
                Ok(vec![next])
            }
            Cell::Gru => Ok(vec![self.gru(b, &inputs, hidden)?]),
            Cell::Lstm => self.lstm(b, &inputs, hidden, &states[1]),
        }
    }

    fn gru(&self, b: &TensorBuilder, inputs: &Tensor, hidden: &Tensor) -> Result<Tensor> {
        const UPDATE: i64 = 0;
        const RESET: i64 = 1;
        const CANDIDATE: i64 = 2;
        let is_linear_first = self.recurrent.is_linear_before_reset;
        let recurred = self.recur(b, hidden, 0..if is_linear_first { CANDIDATE + 1 } else { CANDIDATE })?;
        let reset = b.compute(&hidden.shape, hidden.element, |at| {
            self.activate(0, self.gate(at, inputs, &recurred, RESET))
        })?;
        let remembered = if is_linear_first {
            b.compute(&hidden.shape, hidden.element, |at| {
                at.broadcast(&reset) * (self.part(at, &recurred, CANDIDATE) + self.bias(at, 1, CANDIDATE))
            })?
        } else {
            let kept = b.map([&reset, hidden], hidden.element, |[reset, hidden]| reset * hidden)?;
            let recurred = self.recur(b, &kept, CANDIDATE..CANDIDATE + 1)?;
            b.compute(&hidden.shape, hidden.element, |at| {
                at.broadcast(&recurred) + self.bias(at, 1, CANDIDATE)
            })?
        };
        b.compute(&hidden.shape, hidden.element, |at| {
            let update = self.activate(0, self.gate(at, inputs, &recurred, UPDATE));
            let candidate =
                self.part(at, inputs, CANDIDATE) + self.bias(at, 0, CANDIDATE) + at.broadcast(&remembered);
            (1.0 - update) * self.activate(1, candidate) + update * at.broadcast(hidden)
        })
    }

    fn lstm(
        &self,
        b: &TensorBuilder,
        inputs: &Tensor,
        hidden: &Tensor,
        cell: &Tensor,
    ) -> Result<Vec<Tensor>> {
        const INPUT: i64 = 0;
        const OUTPUT: i64 = 1;
        const FORGET: i64 = 2;
        const CANDIDATE: i64 = 3;
        let recurred = self.recur(b, hidden, 0..CANDIDATE + 1)?;
        let next_cell = b.compute(&cell.shape, cell.element, |at| {
            let open =
                |gate| self.activate(0, self.peep(at, self.gate(at, inputs, &recurred, gate), cell, gate));
            let forget = if self.recurrent.couples_gates { 1.0 - open(INPUT) } else { open(FORGET) };
            forget * at.broadcast(cell)
                + open(INPUT) * self.activate(1, self.gate(at, inputs, &recurred, CANDIDATE))
        })?;
        let next_hidden = b.compute(&cell.shape, cell.element, |at| {
            let output = self.peep(at, self.gate(at, inputs, &recurred, OUTPUT), &next_cell, OUTPUT);
            self.activate(0, output) * self.activations[2].apply(at.broadcast(&next_cell))
        })?;
        Ok(vec![next_hidden, next_cell])
    }

    /// `hidden · Rᵀ` for some of the gates.
    fn recur(&self, b: &TensorBuilder, hidden: &Tensor, gates: Range<i64>) -> Result<Tensor> {
        let (weights, size) = (self.node.input(RECURRENCE)?, &self.recurrent.hidden);
        project(
            b,
            hidden,
            weights,
            self.direction,
            &(size * gates.start),
            &(size * (gates.end - gates.start)),
        )
    }

    /// A gate's value before its activation.
    fn gate<'t>(&self, at: Point<'t>, inputs: &Tensor, recurred: &Tensor, gate: i64) -> Scalar<'t> {
        self.part(at, inputs, gate)
            + self.part(at, recurred, gate)
            + (self.bias(at, 0, gate) + self.bias(at, 1, gate))
    }

    fn column<'t>(&self, at: Point<'t>, gate: i64) -> Scalar<'t> {
        at.index(1) + &(&self.recurrent.hidden * gate)
    }

    fn part<'t>(&self, at: Point<'t>, gates: &Tensor, gate: i64) -> Scalar<'t> {
        at.load(gates, &[at.index(0), self.column(at, gate)])
    }

    /// `half` is 0 for the bias of W, and 1 for that of R.
    fn bias<'t>(&self, at: Point<'t>, half: i64, gate: i64) -> Scalar<'t> {
        let column = self.column(at, half * self.recurrent.cell.gates() + gate);
        match self.node.optional(BIAS) {
            Some(bias) => at.load(bias, &[at.size(self.direction), column]),
            None => at.number(self.projected.element, 0),
        }
    }

    fn peep<'t>(&self, at: Point<'t>, value: Scalar<'t>, cell: &Tensor, gate: i64) -> Scalar<'t> {
        let Some(peepholes) = self.node.optional(PEEPHOLES) else { return value };
        value + at.load(peepholes, &[at.size(self.direction), self.column(at, gate)]) * at.broadcast(cell)
    }

    fn activate<'t>(&self, function: usize, value: Scalar<'t>) -> Scalar<'t> {
        self.activations[function]
            .apply(self.recurrent.clip.map_or(value, |limit| value.clamp(-limit, limit)))
    }
}

/// Multiplies the last axis of `input` with `rows` rows of one direction's weights, from row `first`.
fn project(
    b: &TensorBuilder,
    input: &Tensor,
    weights: &Tensor,
    direction: i64,
    first: &Dim,
    rows: &Dim,
) -> Result<Tensor> {
    let last = input.rank() - 1;
    let shape = [&input.shape[..last], std::slice::from_ref(rows)].concat();
    b.reduce(&shape, &input.shape[last..], Reduction::Sum, |at| {
        let step = at.reduced()[0];
        at.load(input, &at.indices_with(last, step))
            * at.load(weights, &[at.size(direction), at.index(last) + first, step])
    })
}
