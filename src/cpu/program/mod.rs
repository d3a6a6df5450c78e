//! A typed view of a function on tensors: where each tensor comes from, and the steps in order.

mod control;
mod reader;
mod reshape;

use std::collections::HashMap;

use crate::ffi::{Op, Value};
use crate::ir::{Constant, Dim, Element, LoopNest, Sizes};

/// A position in `Program::tensors`. Sources come before the tensors made of them.
pub(crate) type TensorId = usize;

pub(crate) struct Tensor {
    /// Signless.
    pub element: Element,
    pub shape: Vec<Dim>,
    pub origin: Origin,
    pub home: Home,
    /// Whether it must be in memory, in row-major order.
    pub is_pinned: bool,
    /// Runs of axes that a reshape reads as one. Each must lie in memory whole and in order.
    pub merged: Vec<Vec<usize>>,
    /// Tensors of one block share this number.
    pub scope: usize,
    /// The name of the node that it is computed for.
    pub node: Option<String>,
}

pub(crate) enum Origin {
    Input(usize),
    Constant(Constant),
    Nest {
        nest: LoopNest,
        sources: Vec<TensorId>,
    },
    /// `tensor.from_elements`.
    Elements(Vec<Value>),
    /// `tensor.empty`, whose elements may be anything.
    Empty,
    /// A result of a host step.
    Host,
}

/// Whose memory holds a tensor that is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Home {
    Own,
    /// The position among the outputs, and the value that is returned there.
    Output(usize, Value),
    /// The slot that a host step has reserved for this tensor.
    SlotOf(TensorId),
}

pub(crate) enum Step {
    /// Makes a tensor, if planning finds that it has to be in memory.
    Compute(TensorId),
    /// An op that the calling thread runs.
    Host { op: Op, reads: Vec<TensorId>, makes: Vec<TensorId>, scopes: Vec<Scope> },
}

/// The steps of a block.
pub(crate) struct Scope {
    /// The values that a loop starts with, in the form of `results`.
    pub first: Vec<(Value, Option<TensorId>)>,
    pub steps: Vec<Step>,
    /// The terminator's operands. A tensor among them has been copied to where it belongs.
    pub results: Vec<(Value, Option<TensorId>)>,
}

#[derive(Default)]
pub(crate) struct Program {
    pub tensors: Vec<Tensor>,
    pub ids: HashMap<Value, TensorId>,
    /// Of the returned values that are only another shape of their tensor.
    pub output_shapes: HashMap<Value, Vec<Dim>>,
    /// The sizes that the function's integers hold.
    pub sizes: Sizes,
}

impl Tensor {
    pub fn count(&self) -> Dim {
        Dim::product(&self.shape)
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.origin, Origin::Constant(_))
    }

    pub fn must_be_stored(&self) -> bool {
        self.is_pinned || !self.merged.is_empty()
    }

    pub fn nest(&self) -> Option<(&LoopNest, &[TensorId])> {
        if let Origin::Nest { nest, sources } = &self.origin { Some((nest, sources)) } else { None }
    }
}
