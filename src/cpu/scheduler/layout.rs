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

use std::collections::HashMap;
use std::rc::Rc;

use super::Scheduler;
use crate::cpu::dataflow::Dataflow;
use crate::cpu::dialect::KernelOp;
use crate::cpu::expr::Expr;
use crate::cpu::fused::{FusedKernel, KernelKind};
use crate::cpu::ids::{Counter, TensorId, counters};
use crate::cpu::lower::{Draft, Roles, in_order_of_memory};

/// Fewer channels, as in a colour image, are read just as well from planes.
const FEWEST_CHANNELS: i64 = 8;

impl Scheduler<'_> {
    /// `None` for an update. `roles` is set if the kernel will be tiled.
    pub(super) fn layout(
        &self,
        kernel: &FusedKernel,
        draft: &Draft,
        roles: Option<&Roles>,
    ) -> Option<Vec<Counter>> {
        let wanted = match (kernel.kind, roles) {
            (KernelKind::Update, _) => return None,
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

/// The longest loop of a sum of products with constants.
fn summed_channel(flow: &Dataflow, kernel: &FusedKernel) -> Option<Counter> {
    let graph = &kernel.graph;
    let (sum, loops) = graph.reductions().next()?;
    let is_weight =
        |id| matches!(graph[id], Expr::Element { tensor, .. } if flow.tensors[tensor].is_constant());
    let has_weights = graph.needed_by(sum, |_| true).into_iter().any(is_weight);
    let longest = loops.iter().copied().max_by_key(|&counter| graph.length(counter))?;
    (has_weights && graph.length(longest) >= FEWEST_CHANNELS).then_some(longest)
}
