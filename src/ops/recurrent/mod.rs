//! RNN, GRU and LSTM.

mod cell;
mod parse;

pub(crate) use parse::{Cell, Direction, Recurrent};

use self::cell::Layer;
use super::index::require_below;
use super::{Node, OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Dim, Element};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "GRU",
        "X: float, W: X, R: X, B?: X, sequence_lens?: integer, initial_h?: X -> Y?: X, Y_h?: X",
        |node, b| lower(node, b, Cell::Gru),
    )
    .attributes(
        "activation_alpha: floats, activation_beta: floats, activations: strings, clip: float, \
         direction: string, hidden_size: int, layout: int, linear_before_reset: int",
    ),
    OpRecord::new(
        "LSTM",
        "X: float, W: X, R: X, B?: X, sequence_lens?: integer, initial_h?: X, initial_c?: X, P?: X \
         -> Y?: X, Y_h?: X, Y_c?: X",
        |node, b| lower(node, b, Cell::Lstm),
    )
    .attributes(
        "activation_alpha: floats, activation_beta: floats, activations: strings, clip: float, \
         direction: string, hidden_size: int, input_forget: int, layout: int",
    ),
    OpRecord::new(
        "RNN",
        "X: float, W: X, R: X, B?: X, sequence_lens?: integer, initial_h?: X -> Y?: X, Y_h?: X",
        |node, b| lower(node, b, Cell::Plain),
    )
    .attributes(
        "activation_alpha: floats, activation_beta: floats, activations: strings, clip: float, \
         direction: string, hidden_size: int, layout: int",
    ),
];

/// The positions of the inputs.
const INPUT: usize = 0;
pub(crate) const WEIGHTS: usize = 1;
pub(crate) const RECURRENCE: usize = 2;
pub(crate) const BIAS: usize = 3;
pub(crate) const LENGTHS: usize = 4;
/// The initial hidden state. An LSTM's initial cell state is the next input.
pub(crate) const STATES: usize = 5;
pub(crate) const PEEPHOLES: usize = 7;

pub(crate) fn lower(node: &Node, b: &TensorBuilder, cell: Cell) -> Result<Vec<Tensor>> {
    let recurrent = Recurrent::parse(node, cell)?;
    recurrent.check_shapes(node, b)?;
    let element = node.input(INPUT)?.element;
    let reorder = |tensor: &Tensor, batch_first: &[usize]| match recurrent.is_batch_first {
        true => b.transpose(tensor, batch_first),
        false => Ok(tensor.clone()),
    };
    let input = reorder(node.input(INPUT)?, &[1, 0, 2])?;
    let state_shape = [recurrent.batch.clone(), recurrent.hidden.clone()];

    // For each output, its part from each direction.
    let mut parts = vec![Vec::new(); 1 + cell.states()];
    for direction in 0..recurrent.direction.count() {
        let initial = (STATES..STATES + cell.states()).map(|position| match node.optional(position) {
            Some(state) => {
                b.cast(&b.slice_at(&reorder(state, &[1, 0, 2])?, &direction.into())?, element.widened())
            }
            None => b.fill(&state_shape, element.widened(), 0),
        });
        let layer = Layer::new(node, b, &recurrent, direction, &input)?;
        let results = run(node, b, &recurrent, &layer, initial.collect::<Result<_>>()?)?;
        for (parts, result) in parts.iter_mut().zip(results) {
            let mut shape = result.shape.clone();
            shape.insert(result.rank() - 2, Dim::ONE);
            parts.push(b.reshape(&b.cast(&result, element)?, &shape)?);
        }
    }
    let mut outputs = vec![reorder(&b.concat(&parts[0], 1)?, &[2, 0, 1, 3])?];
    for state in &parts[1..] {
        outputs.push(reorder(&b.concat(state, 0)?, &[1, 0, 2])?);
    }
    Ok(outputs)
}

/// One direction's hidden state at every time, and then its last states.
fn run(
    node: &Node,
    b: &TensorBuilder,
    recurrent: &Recurrent,
    layer: &Layer<'_>,
    initial: Vec<Tensor>,
) -> Result<Vec<Tensor>> {
    let (steps, lengths) = (&recurrent.steps, node.optional(LENGTHS));
    lengths.map_or(Ok(()), |lengths| require_below(b, "a sequence length", lengths, &(steps + 1)))?;
    let (shape, element) = (initial[0].shape.clone(), initial[0].element);
    // `inside` for the sequences that reach `time`, and `outside` for those that have ended.
    let by_length = |time: &Dim, inside: &Tensor, outside: &Tensor| match lengths {
        Some(lengths) => b.compute(&shape, element, |at| {
            let length = at.load(lengths, &[at.index(0)]).cast(Element::I64);
            length.gt(time).select(at.broadcast(inside), at.broadcast(outside))
        }),
        None => Ok(inside.clone()),
    };
    let zero = Tensor::scalar(element, 0);
    let history = b.fill(&[std::slice::from_ref(steps), &shape].concat(), element, 0)?;
    let mut results = b.repeat(steps, [vec![history], initial].concat(), |step, carried| {
        let time = if layer.runs_backward { steps - step - 1 } else { step.clone() };
        let states = layer.step(b, &time, &carried[1..])?;
        let mut next = vec![b.with_slice(&carried[0], &time, &by_length(&time, &states[0], &zero)?)?];
        for (new, old) in states.iter().zip(&carried[1..]) {
            next.push(by_length(&time, new, old)?);
        }
        Ok(next)
    })?;
    // As in ONNX Runtime, an empty sequence ends in zeros.
    for state in &mut results[1..] {
        *state = by_length(&Dim::ZERO, state, &zero)?;
    }
    Ok(results)
}
