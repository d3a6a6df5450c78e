//! LSTM and GRU.

use std::ops::Deref;

use super::plan::{Planned, floats};
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::{Arrangement, Format, LANES, NO_AXES, StickShape};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::nnpa::weights::StickView;
use crate::ops::recurrent::{
    BIAS, Cell, Direction, LENGTHS, PEEPHOLES, RECURRENCE, Recurrent, STATES, WEIGHTS,
};
use crate::ops::{Node, Point, Tensor, TensorBuilder};

/// A recurrent op, with the methods that plan it for zDNN.
struct Network(Recurrent);

impl Deref for Network {
    type Target = Recurrent;

    fn deref(&self) -> &Recurrent {
        &self.0
    }
}

pub(super) fn plan(node: &Node, level: Level) -> Planned<'_> {
    floats(node, 0, 3..=3)?;
    let network = Network(Recurrent::parse(node, if node.is("LSTM") { Cell::Lstm } else { Cell::Gru })?);
    network.check_options(node)?;
    network.check_sizes(level)?;
    Ok(Box::new(move |step| network.write(step, node)))
}

impl Network {
    fn is_lstm(&self) -> bool {
        self.cell == Cell::Lstm
    }

    fn format(&self) -> Format {
        if self.is_lstm() { Format::LstmGates } else { Format::GruGates }
    }

    fn directions(&self) -> Dim {
        self.direction.count().into()
    }

    fn check_options(&self, node: &Node) -> Result<(), Refusal> {
        require!(self.has_default_activations(), "NNPA has only the default activations");
        require!(self.clip.is_none(), "NNPA does not clip");
        require!(!self.couples_gates, "NNPA has no input_forget");
        require!(node.optional(PEEPHOLES).is_none(), "NNPA has no peepholes");
        require!(
            self.is_lstm() || self.is_linear_before_reset,
            "NNPA has only the GRU with linear_before_reset"
        );
        require!(
            node.optional(LENGTHS).is_none() || !self.is_lstm() && self.direction != Direction::Both,
            "NNPA takes sequence_lens only in a GRU of one direction"
        );
        Ok(())
    }

    fn check_sizes(&self, level: Level) -> Result<(), Refusal> {
        let hidden = self.hidden.fixed().ok_or_else(|| refusal!("the number of hidden units is dynamic"))?;
        // z17 takes longer rows, but no more hidden units.
        let most = Level::Z16.largest_dims()[3] / self.cell.gates() / LANES * LANES;
        require!(hidden <= most, "there are {hidden} hidden units, and NNPA takes at most {most}");
        let dims = [self.steps.clone(), Dim::ONE, self.batch.clone(), self.features.clone()];
        StickShape { format: Format::Feature, dims }.check("the input", level)?;
        self.gate_shape(&self.features).check("the weight", level)?;
        self.state_shape(&self.steps).check("the result", level)
    }

    fn gate_shape(&self, rows: &Dim) -> StickShape {
        StickShape {
            format: self.format(),
            dims: [self.directions(), Dim::ONE, rows.clone(), self.hidden.clone()],
        }
    }

    fn state_shape(&self, steps: &Dim) -> StickShape {
        let dims = [steps.clone(), self.directions(), self.batch.clone(), self.hidden.clone()];
        StickShape { format: Format::States, dims }
    }

    /// Puts three items, one for each axis, in the order that the op's `layout` attribute gives. `outer` is
    /// the steps of the input, or the directions of a state.
    fn in_layout<T>(&self, [outer, batch, units]: [T; 3]) -> [T; 3] {
        if self.is_batch_first { [batch, outer, units] } else { [outer, batch, units] }
    }

    /// The arrangement of the input, and of an initial state.
    fn arrangement(&self) -> Arrangement {
        let [outer, batch, units] = self.in_layout([0..1, 1..2, 2..3]);
        Arrangement([outer, NO_AXES, batch, units])
    }

    fn last_state_shape(&self) -> [Dim; 3] {
        self.in_layout([self.directions(), self.batch.clone(), self.hidden.clone()])
    }

    /// `matrix` has a row of `depth` elements for each unit of each gate, and zDNN wants a column.
    fn gate_sticks(&self, step: &NnpaStep<'_>, matrix: &Tensor, depth: &Dim) -> Result<Sticks> {
        let rows = &self.hidden * self.cell.gates();
        let strides = [rows * depth, Dim::ZERO, Dim::ONE, depth.clone()];
        let view = StickView::new(self.gate_shape(depth), strides);
        if !self.is_lstm() || step.packed(matrix, &view).is_some() {
            return step.stick(matrix, view, None);
        }
        // The runtime takes the gates in zDNN's order.
        let reordered = step.b.compute(&matrix.shape, Element::F32, |at| {
            let row = at.index(1);
            let moves = self.format().gate_order().iter().zip(0..);
            let source = moves.fold(row, |found, (&from, to)| {
                let unit = row - &(&self.hidden * to);
                unit.is_within(&self.hidden).select(unit + &(&self.hidden * from as i64), found)
            });
            at.load(matrix, &at.indices_with(1, source))
        })?;
        step.stick_at_run_time(&reordered, view, None)
    }

    /// The weights and biases of the input, then those of the hidden state.
    fn parameters(&self, step: &NnpaStep<'_>) -> Result<Vec<Sticks>> {
        let (b, rows) = (step.b, &self.hidden * self.cell.gates());
        let biases = match step.optional(BIAS) {
            Some(biases) => step.plain(&biases),
            None => b.fill(&[self.directions(), &rows * 2], Element::F32, 0)?,
        };
        let mut parameters = Vec::new();
        for (half, weights, depth) in [(0, WEIGHTS, &self.features), (1, RECURRENCE, &self.hidden)] {
            let bias = b.narrow(&biases, 1, &(&rows * half), &rows)?;
            parameters.push(self.gate_sticks(step, &step.plain(&step.input(weights)?), depth)?);
            parameters.push(self.gate_sticks(step, &bias, &Dim::ONE)?);
        }
        Ok(parameters)
    }

    fn first_states(&self, step: &NnpaStep<'_>) -> Result<Vec<Sticks>> {
        let state = |position| {
            let state = step.optional(position).unwrap_or(NnpaValue::scalar(0.0));
            step.broadcast_sticks(&state, &self.last_state_shape(), &self.arrangement())
        };
        (STATES..=STATES + usize::from(self.is_lstm())).map(state).collect()
    }

    fn write(&self, step: &NnpaStep<'_>, node: &Node) -> Result<Vec<NnpaValue>> {
        let b = step.b;
        self.check_shapes(node, b)?;
        b.require_at_most(&Dim::ONE, &self.steps, || "the sequence is empty".to_owned())?;
        let (mut input, mut direction) = (step.input(0)?, self.direction);
        let lengths = node.optional(LENGTHS);
        if let Some(lengths) = lengths {
            // zDNN would start a reverse sequence at the last step, in its padding. See `aligned_step`.
            (input, direction) =
                (self.aligned_input(b, &step.plain(&input), lengths)?.into(), Direction::Forward);
        }
        let x = step.sticks(&input, &self.arrangement())?;
        let operands = [vec![x], self.first_states(step)?, self.parameters(step)?].concat();
        let call = step.call(if self.is_lstm() { "lstm" } else { "gru" }).int("direction", direction as i64);
        let mut call = operands.iter().fold(call, |call, operand| call.sticks(operand));
        let keeps_steps = node.wants(0) && node.op.results()[0].is_used() || lengths.is_some();
        call = call.new_sticks(&self.state_shape(if keeps_steps { &self.steps } else { &Dim::ONE }), None);
        if self.is_lstm() {
            call = call.new_sticks(&self.state_shape(&Dim::ONE), None);
        }
        let states: Vec<_> = call
            .emit_sticks()
            .into_iter()
            .map(|sticks| {
                step.plain(&NnpaValue::in_sticks(&sticks.shape.dims.clone(), Arrangement::IN_ORDER, sticks))
            })
            .collect();

        let mut results = vec![self.sequence(b, &states[0], lengths)?];
        for states in &states {
            results.push(self.last_state(b, states, lengths)?);
        }
        Ok(results.into_iter().map(NnpaValue::from).collect())
    }

    /// With `sequence_lens`, zDNN always runs forward, so each reverse sequence is flipped within its own
    /// length. This maps a time step to its flipped position, and back.
    fn aligned_step<'t>(&self, step: Scalar<'t>, length: Scalar<'t>) -> Scalar<'t> {
        if self.direction == Direction::Reverse { (length - 1 - step).max(0) } else { step }
    }

    fn aligned_input(&self, b: &TensorBuilder, input: &Tensor, lengths: &Tensor) -> Result<Tensor> {
        b.require_all(
            &lengths.shape,
            |at| length_of(at, lengths, at.index(0)).is_within(&(&self.steps + 1)),
            || "sequence_lens has a length that is negative or past the end of the input".to_owned(),
        )?;
        let [time, item, _] = self.in_layout([0, 1, 2]);
        b.compute(&input.shape, Element::F32, |at| {
            let source = self.aligned_step(at.index(time), length_of(at, lengths, at.index(item)));
            at.load(input, &at.indices_with(time, source))
        })
    }

    /// The result Y, which is zero past the end of each sequence.
    fn sequence(&self, b: &TensorBuilder, states: &Tensor, lengths: Option<&Tensor>) -> Result<Tensor> {
        let mut sequence = states.clone();
        if let Some(lengths) = lengths {
            sequence = b.compute(&states.shape, Element::F32, |at| {
                let (step, length) = (at.index(0), length_of(at, lengths, at.index(2)));
                at.load_if(step.lt(length), states, &at.indices_with(0, self.aligned_step(step, length)))
            })?;
        }
        if self.is_batch_first { b.transpose(&sequence, &[2, 0, 1, 3]) } else { Ok(sequence) }
    }

    /// The state at which each direction ended.
    fn last_state(&self, b: &TensorBuilder, states: &Tensor, lengths: Option<&Tensor>) -> Result<Tensor> {
        b.compute(&self.last_state_shape(), Element::F32, |at| {
            let [side, item, unit] = self.in_layout([0, 1, 2]).map(|axis| at.index(axis));
            let end = at.size(&states.shape[0] - 1);
            let step = match (lengths, self.direction) {
                (Some(lengths), _) => length_of(at, lengths, item) - 1,
                (None, Direction::Forward) => end,
                (None, Direction::Reverse) => at.size(0),
                (None, Direction::Both) => side.eq(0).select(end, 0),
            };
            at.load_if(step.ge(0), states, &[step, side, item, unit])
        })
    }
}

fn length_of<'t>(at: Point<'t>, lengths: &Tensor, item: Scalar<'t>) -> Scalar<'t> {
    at.load(lengths, &[item]).cast(Element::I64)
}
