//! A typed view of a function on tensors: where each tensor comes from, and the steps in order.
//!
//! The function computes either with loop nests, before fusion, or with kernel ops, after it. Around them
//! stand the *host* ops that the calling thread runs: scalar arithmetic, checks, branches, loops and calls
//! of the accelerator.

mod cache;
mod control;
mod hand_over;
mod nests;
mod normalize;
mod reader;
mod reshape;

use std::collections::HashMap;
use std::rc::Rc;

use index_vec::IndexVec;

use super::dialect::KernelOp;
use super::ids::TensorId;
use crate::ffi::{Block, Op, Value};
use crate::ir::{Constant, Dim, Element, LoopNest, Sizes};

pub(crate) struct TensorDef {
    /// Signless.
    pub element: Element,
    pub shape: Vec<Dim>,
    pub origin: Origin,
    pub home: Home,
    /// Why it must be in memory in row-major order, if it must.
    pub pin: Option<Pin>,
    /// Runs of axes that a reshape reads as one. Each must lie in memory whole and in order.
    pub merged: Vec<Vec<usize>>,
    /// The op that makes it, or that it is a copy for. Inputs and temporaries have none.
    pub op: Option<Op>,
    /// The name of the node that it is computed for.
    pub node: Option<String>,
}

pub(crate) enum Origin {
    Input(usize),
    Constant(Constant),
    /// Before fusion.
    Nest {
        nest: LoopNest,
        sources: Vec<TensorId>,
    },
    /// After fusion.
    Kernel(Rc<KernelOp>),
    /// `tensor.from_elements`, or a scalar that a nest captures.
    Elements(Vec<Value>),
    /// `tensor.empty`, whose elements may be anything.
    Empty,
    /// A result of a host step.
    Host,
    /// Memory that lowering adds, for one kernel to pass data to the next.
    Temporary,
    /// A constant that lowering makes of another, such as packed weights.
    Derived,
}

/// Whose memory holds a tensor that is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Home {
    Own,
    /// The position among the outputs, and the value that is returned there.
    Output(usize, Value),
    /// The slot that a branch or loop has reserved for its result or carried tensor.
    SlotOf(TensorId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pin {
    ReadByHost,
    /// Its elements are stored at indices, as by an update.
    Updated,
    /// It is returned, yielded, or given to a loop or update to overwrite.
    HandedOver,
}

pub(crate) enum Step {
    /// Makes a tensor, if it has to be in memory.
    Compute(TensorId),
    /// An op that the calling thread runs.
    Host { op: Op, reads: Vec<TensorId>, makes: Vec<TensorId>, blocks: Vec<BlockSteps> },
}

/// A value that enters or leaves a block. If it is a tensor, this also has the one that is handed over.
pub(crate) type Passed = (Value, Option<TensorId>);

pub(crate) struct BlockSteps {
    pub block: Block,
    /// The values that a loop starts with.
    pub first: Vec<Passed>,
    pub steps: Vec<Step>,
    /// The terminator's operands.
    pub results: Vec<Passed>,
}

#[derive(Default)]
pub(crate) struct Dataflow {
    pub tensors: IndexVec<TensorId, TensorDef>,
    pub ids: HashMap<Value, TensorId>,
    /// Of the returned values that are only another shape of their tensor.
    pub output_shapes: HashMap<Value, Vec<Dim>>,
    /// The pairs of sizes that an op needs to be equal, and that are not known to be.
    pub equal_sizes: HashMap<Op, Vec<[Dim; 2]>>,
    /// The sizes that the function's integers hold.
    pub sizes: Sizes,
}

impl Dataflow {
    /// The kernel ops in program order, by their results.
    pub fn kernels(&self) -> Vec<(TensorId, Rc<KernelOp>)> {
        let kernel = |(id, tensor): (TensorId, &TensorDef)| match &tensor.origin {
            Origin::Kernel(kernel) => Some((id, kernel.clone())),
            _ => None,
        };
        self.tensors.iter_enumerated().filter_map(kernel).collect()
    }

    pub fn are_in_one_block(&self, first: TensorId, second: TensorId) -> bool {
        self.tensors[first].block() == self.tensors[second].block()
    }
}

impl TensorDef {
    /// With memory of its own, and no op.
    pub fn new(element: Element, shape: Vec<Dim>, origin: Origin) -> Self {
        let element = element.signless();
        Self { element, shape, origin, home: Home::Own, pin: None, merged: Vec::new(), op: None, node: None }
    }

    pub fn count(&self) -> Dim {
        Dim::product(&self.shape)
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.origin, Origin::Constant(_) | Origin::Derived)
    }

    pub fn must_be_stored(&self) -> bool {
        self.pin.is_some() || !self.merged.is_empty()
    }

    pub fn nest(&self) -> Option<(&LoopNest, &[TensorId])> {
        if let Origin::Nest { nest, sources } = &self.origin { Some((nest, sources)) } else { None }
    }

    fn block(&self) -> Option<Block> {
        self.op?.block()
    }
}
