//! The attributes and shapes that the recurrent ops share.

use super::{BIAS, INPUT, LENGTHS, PEEPHOLES, RECURRENCE, STATES, WEIGHTS};
use crate::error::{Result, ensure};
use crate::ir::Dim;
use crate::ops::elementwise::Activation;
use crate::ops::{Node, TensorBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Plain,
    Gru,
    Lstm,
}

impl Cell {
    pub fn gates(self) -> i64 {
        match self {
            Self::Plain => 1,
            Self::Gru => 3,
            Self::Lstm => 4,
        }
    }

    pub(super) fn states(self) -> usize {
        if self == Self::Lstm { 2 } else { 1 }
    }

    pub(super) fn default_activations(self) -> &'static [Activation] {
        match self {
            Self::Plain => &[Activation::Tanh],
            Self::Gru => &[Activation::Sigmoid, Activation::Tanh],
            Self::Lstm => &[Activation::Sigmoid, Activation::Tanh, Activation::Tanh],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Reverse,
    Both,
}

impl Direction {
    pub fn count(self) -> i64 {
        if self == Self::Both { 2 } else { 1 }
    }
}

pub(crate) struct Recurrent {
    pub cell: Cell,
    pub direction: Direction,
    pub steps: Dim,
    pub batch: Dim,
    pub features: Dim,
    pub hidden: Dim,
    /// The attribute `layout`.
    pub is_batch_first: bool,
    pub clip: Option<f64>,
    /// LSTM's `input_forget`.
    pub couples_gates: bool,
    /// GRU's `linear_before_reset`.
    pub is_linear_before_reset: bool,
    /// The cell's functions for the first direction, then for the second.
    pub(super) activations: Vec<Activation>,
}

impl Recurrent {
    pub fn parse(node: &Node, cell: Cell) -> Result<Self> {
        let direction = match node.choice("direction", &["forward", "reverse", "bidirectional"])? {
            "forward" => Direction::Forward,
            "reverse" => Direction::Reverse,
            _ => Direction::Both,
        };
        let is_batch_first = node.flag("layout", false)?;
        let [first, second, features] = node.input(INPUT)?.dims("X")?.map(Dim::clone);
        let (steps, batch) = if is_batch_first { (second, first) } else { (first, second) };
        let [_, _, hidden] = node.input(RECURRENCE)?.dims("R")?;
        Ok(Self {
            cell,
            direction,
            steps,
            batch,
            features,
            hidden: node.int("hidden_size")?.map_or(hidden.clone(), Dim::from),
            is_batch_first,
            clip: node.float("clip")?,
            couples_gates: node.flag("input_forget", false)?,
            is_linear_before_reset: node.flag("linear_before_reset", false)?,
            activations: activations(node, cell.default_activations().repeat(direction.count() as usize))?,
        })
    }

    pub fn has_default_activations(&self) -> bool {
        let defaults = self.cell.default_activations();
        self.activations.chunks(defaults.len()).all(|given| given == defaults)
    }

    /// Requires that the inputs agree with each other.
    pub fn check_shapes(&self, node: &Node, b: &TensorBuilder) -> Result<()> {
        let (directions, rows) = (&Dim::from(self.direction.count()), &(&self.hidden * self.cell.gates()));
        let (batch, hidden) = (&self.batch, &self.hidden);
        let state =
            if self.is_batch_first { [batch, directions, hidden] } else { [directions, batch, hidden] };
        let expected: [(usize, &str, &[&Dim]); 7] = [
            (RECURRENCE, "R", &[directions, rows, hidden]),
            (WEIGHTS, "W", &[directions, rows, &self.features]),
            (BIAS, "B", &[directions, &(rows * 2)]),
            (LENGTHS, "sequence_lens", &[batch]),
            (STATES, "initial_h", &state),
            (STATES + 1, "initial_c", &state),
            (PEEPHOLES, "P", &[directions, &(hidden * 3)]),
        ];
        for (position, role, shape) in expected {
            if let Some(tensor) = node.optional(position) {
                b.require_shape(role, tensor, &shape.iter().map(|&dim| dim.clone()).collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }
}

fn activations(node: &Node, defaults: Vec<Activation>) -> Result<Vec<Activation>> {
    let Some(names) = node.texts("activations")?.filter(|names| !names.is_empty()) else {
        return Ok(defaults);
    };
    // RNN's own default lists two functions, whatever the direction.
    ensure!(
        names.len() >= defaults.len(),
        "activations has {} entries, expected {}",
        names.len(),
        defaults.len()
    );
    let mut alphas = node.floats("activation_alpha")?.into_iter().flatten();
    let mut betas = node.floats("activation_beta")?.into_iter().flatten();
    names[..defaults.len()].iter().map(|name| Activation::named(name, &mut alphas, &mut betas)).collect()
}
