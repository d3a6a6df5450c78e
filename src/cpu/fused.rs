//! What a kernel computes, which is all that fusion settles. It says nothing of memory or loop order.

use serde::{Deserialize, Serialize};

use super::expr::{Expr, ExprGraph};
use super::ids::{Counter, ExprId, counters};
use crate::ir::{Dim, Element};

/// The reductions that a kernel holds, which settle the schedules that it can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KernelKind {
    /// No reduction.
    Map,
    /// Any reductions, done anew for each element of the result.
    Reduce,
    /// One sum of products for each element, as in MatMul and Conv. What follows it is its epilogue.
    Contract,
    /// Reductions along the result's last axis, done once for each row, as in Softmax.
    Rows,
    /// Stores single elements, in order, into a tensor that exists, as ScatterND does.
    Update,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Conversion {
    Stick,
    Unstick,
}

impl Conversion {
    /// As the runtime's function for it appears in a profile.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stick => "stick",
            Self::Unstick => "unstick",
        }
    }
}

pub(crate) struct FusedKernel {
    pub kind: KernelKind,
    /// It reads tensors with `Expr::Element`, and has no `Expr::Load`.
    pub graph: ExprGraph,
    /// The first `rank` counters run over the result's axes, and the rest are reduced. With a target,
    /// they are the loops around the store.
    pub rank: usize,
    pub value: ExprId,
    /// In an update or a placed kernel, the element that the value is stored to.
    pub target: Option<ExprId>,
    /// Set if it does no node's work, and only converts a tensor for NNPA.
    pub converts: Option<Conversion>,
    /// Runs of the result's axes that a reshape reads as one. Each must lie in memory whole and in order.
    pub merged: Vec<Vec<Counter>>,
    /// The names of the model's nodes whose work it does.
    pub nodes: Vec<String>,
}

impl FusedKernel {
    pub fn element(&self) -> Element {
        self.graph.element(self.value)
    }

    /// Whether it stores each value at indices of its own, as into sticks, and is no update.
    pub fn is_placed(&self) -> bool {
        self.target.is_some() && self.kind != KernelKind::Update
    }

    /// The result's shape, unless there is a target.
    pub fn shape(&self) -> &[Dim] {
        &self.graph.extents.raw[..self.rank]
    }

    /// The result's axes that need a loop.
    pub fn axes(&self) -> Vec<Counter> {
        self.graph.moving(counters(self.rank))
    }

    /// Whether no two steps of an update's loop touch the same element of its result. That is so if the loop's
    /// counter is the index, on one axis, of the store and of each load from the result.
    pub fn keeps_steps_apart(&self, counter: Counter) -> bool {
        let Some(Expr::Element { tensor: updated, indices, .. }) = self.target.map(|id| &self.graph[id])
        else {
            return false;
        };
        let is_counter = |&index: &ExprId| self.graph.counter_of(index) == Some(counter);
        indices.iter().position(is_counter).is_some_and(|axis| {
            self.graph.ids().all(|id| match &self.graph[id] {
                Expr::Element { tensor, indices, .. } if tensor == updated => is_counter(&indices[axis]),
                _ => true,
            })
        })
    }

    /// Whether a result whose axes lie in memory in this order can be read by its reshapes.
    pub fn keeps_merged_runs(&self, order: &[Counter]) -> bool {
        self.merged.iter().all(|run| order.windows(run.len()).any(|window| window == run))
    }
}
