//! Looks ahead for tensors that are multiplied by weights, which is fastest with the summed axis last.

use std::collections::HashMap;

use super::stage::{Anchor, Stage};
use crate::cpu::expr::{Counter, Expr, TYPICAL_SIZE};
use crate::cpu::{Program, TensorId};

/// Fewer channels, as in a colour image, are read just as well from planes.
const FEWEST_CHANNELS: i64 = 8;

/// The axis that each such tensor should have last. The wish passes on to the tensors that it is
/// made of, so that a run of layers keeps one layout.
pub(super) fn channel_axes(program: &Program, stages: &[Stage]) -> HashMap<TensorId, usize> {
    let mut axes = HashMap::new();
    for stage in stages.iter().rev() {
        let channel = match stage.anchor {
            Anchor::Contraction(_) => summed_channel(program, stage),
            Anchor::None | Anchor::Reduction => axes.get(&stage.root).copied(),
            Anchor::Rows | Anchor::Update => None,
        };
        let Some(channel) = channel else { continue };
        for id in stage.graph.ids().filter(|id| !stage.inlined.contains_key(id)) {
            if let Expr::Element { tensor, indices, .. } = &stage.graph[id]
                && let Some(axis) = indices.iter().position(
                    |&index| matches!(&stage.graph[index], Expr::Index(index) if index.step(channel).is(1)),
                )
            {
                axes.entry(*tensor).or_insert(axis);
            }
        }
    }
    axes
}

/// The longest counter of a sum of products with constants.
fn summed_channel(program: &Program, stage: &Stage) -> Option<Counter> {
    let Anchor::Contraction(sum) = stage.anchor else { return None };
    let Expr::Reduce { counters, .. } = &stage.graph[sum] else { return None };
    let is_weight = |&id| matches!(stage.graph[id], Expr::Element { tensor, .. } if program.tensors[tensor].is_constant());
    let length = |counter: Counter| stage.graph.extents[counter].estimate(TYPICAL_SIZE);
    let longest = counters.iter().copied().max_by_key(|&counter| length(counter))?;
    (length(longest) >= FEWEST_CHANNELS && stage.operands.iter().any(is_weight)).then_some(longest)
}
