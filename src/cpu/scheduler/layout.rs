//! Chooses the order of each kernel's axes in memory.
//!
//! # The model
//!
//! A layout is a permutation of a tensor's axes, with no gaps between elements. Kernels read their sources
//! at any strides, so a layout is never wrong, only slow. The kernel that writes a tensor chooses:
//!
//! 1. A tiled contraction stores as its tiles do: the columns last.
//! 2. A kernel over rows keeps its axes in order.
//! 3. Any other follows a source that is not constant, so a transpose moves nothing. But if it has no
//!    reduction, and a later contraction with weights sums over one of its axes, that axis goes last.
//!    And if it is also returned, it is row-major where that keeps its last axis, which saves a copy.
//!
//! Two things overrule this. A tensor that is read outside kernels is row-major. And axes that a reshape
//! merges stay together and in order.
//!
//! # An example
//!
//! In `x → Conv → Relu → Pad → Conv → y`, all shapes are NCHW, and there are four launches:
//!
//! | Makes | Layout | Why |
//! |---|---|---|
//! | `Relu(Conv(x))` | `[0, 2, 3, 1]` | Its filters are the columns |
//! | The padded copy | `[0, 2, 3, 1]` | The second Conv sums over axis 1 |
//! | The second `Conv`, to a temporary | `[0, 2, 3, 1]` | Its filters are the columns |
//! | `y`, as a copy of that | `[0, 1, 2, 3]` | It is returned |
//!
//! So a run of layers keeps its channels last, and only its ends are transposed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::Scheduler;
use crate::cpu::dataflow::{Dataflow, Home};
use crate::cpu::dialect::KernelOp;
use crate::cpu::expr::{Expr, TYPICAL_SIZE};
use crate::cpu::fused::{FusedKernel, KernelKind};
use crate::cpu::ids::{Counter, ExprId, TensorId, counters};
use crate::cpu::lower::{Draft, Roles, in_order_of_memory};

/// Fewer channels, as in a colour image, are read just as well from planes.
const FEWEST_CHANNELS: i64 = 8;
const INTEGER_GROUP: i64 = 4;

impl Scheduler<'_> {
    /// `None` for a kernel with a target. `roles` is set if the kernel will be tiled.
    pub(super) fn layout(
        &self,
        kernel: &FusedKernel,
        draft: &Draft,
        roles: Option<&Roles>,
    ) -> Option<Vec<Counter>> {
        let wanted = match (kernel.kind, roles) {
            _ if kernel.target.is_some() => return None,
            (KernelKind::Rows, _) => kernel.axes(),
            (_, Some(roles)) => roles.natural_order(),
            (_, None) => self.order_of_source(draft),
        };
        let wanted = kernel.merged.iter().fold(wanted, |order, run| gather_at_last(&order, run));
        let is_free =
            self.lowering.flow.tensors[draft.result()].pin.is_none() && kernel.keeps_merged_runs(&wanted);
        let mut order = if is_free { wanted } else { kernel.axes() }.into_iter();
        // An axis of size 1 could be anywhere, so it stays where it is.
        let place = |axis: Counter| if kernel.graph.extents[axis].is(1) { Some(axis) } else { order.next() };
        counters(kernel.rank).map(place).collect()
    }

    fn order_of_source(&self, draft: &Draft) -> Vec<Counter> {
        let mut order =
            in_order_of_memory(&draft.graph, &draft.loops, |load| !self.lowering.is_constant(draft, load));
        if self.returned.contains(&draft.result()) && order.last() == draft.loops.last() {
            order.clone_from(&draft.loops);
        }
        if let Some(&channel) =
            self.channel_axes.get(&draft.result()).filter(|_| !draft.graph.has_reduction())
        {
            order.sort_by_key(|&counter| counter == channel);
        }
        order
    }
}

/// Moves all axes of `run` to the place of its last.
fn gather_at_last(order: &[Counter], run: &[Counter]) -> Vec<Counter> {
    let place = |axis: &Counter| match run.last() == Some(axis) {
        true => run.to_vec(),
        false => Vec::from_iter((!run.contains(axis)).then_some(*axis)),
    };
    order.iter().flat_map(place).collect()
}

/// The tensors that an output is a copy or a view of.
pub(super) fn returned(flow: &Dataflow, kernels: &[(TensorId, Rc<KernelOp>)]) -> HashSet<TensorId> {
    let copied = |(result, op): &(TensorId, Rc<KernelOp>)| match op.kernel.graph[op.kernel.value] {
        Expr::Element { tensor, .. } if matches!(flow.tensors[*result].home, Home::Output(..)) => {
            Some(tensor)
        }
        _ => None,
    };
    kernels.iter().filter_map(copied).collect()
}

/// For each tensor that is multiplied by weights, the axis that is summed. The wish to have it last passes
/// on to the tensors that it is made of.
pub(super) fn channel_axes(
    flow: &Dataflow,
    kernels: &[(TensorId, Rc<KernelOp>)],
) -> HashMap<TensorId, Counter> {
    let mut axes = HashMap::new();
    for (result, op) in kernels.iter().rev() {
        let channel = match op.kernel.kind {
            KernelKind::Contract => summed_channel(flow, &op.kernel),
            KernelKind::Map | KernelKind::Reduce => axes.get(result).copied(),
            KernelKind::Rows | KernelKind::Update => None,
        };
        let (Some(channel), graph) = (channel, &op.kernel.graph) else { continue };
        let follows_channel =
            |&index| matches!(&graph[index], Expr::Index(index) if index.step(channel).is(1));
        for id in graph.ids() {
            if let Expr::Element { tensor, indices, .. } = &graph[id]
                && let Some(axis) = indices.iter().position(follows_channel)
            {
                axes.entry(*tensor).or_insert(Counter::new(axis));
            }
        }
    }
    axes
}

/// The longest loop of a sum of products with constants. Integers are multiplied in groups, so for them it
/// must have whole groups, and then may be shorter.
fn summed_channel(flow: &Dataflow, kernel: &FusedKernel) -> Option<Counter> {
    let graph = &kernel.graph;
    let (sum, loops) = graph.reductions().next()?;
    let is_weight = |id: &ExprId| matches!(graph[*id], Expr::Element { tensor, .. } if flow.tensors[tensor].is_constant());
    let weights = graph.needed_by(sum, |_| true).into_iter().find(is_weight)?;
    let filters =
        graph.counters(weights).iter().copied().filter(|&counter| counter < kernel.rank).collect_vec();
    // A convolution with few filters is faster with its lanes along the signal.
    if graph.element(sum).is_float()
        && loops.len() > 1
        && graph.points(&filters).estimate(TYPICAL_SIZE) < FEWEST_CHANNELS
    {
        return None;
    }
    let suits = |counter: &Counter| match graph.element(sum).is_float() {
        true => graph.length(*counter) >= FEWEST_CHANNELS,
        false => graph.length(*counter) % INTEGER_GROUP == 0 && graph.counters(weights).contains(counter),
    };
    // The first of the longest, since a convolution's channels come before its window.
    loops.iter().copied().filter(suits).min_by_key(|&counter| Reverse(graph.length(counter)))
}
