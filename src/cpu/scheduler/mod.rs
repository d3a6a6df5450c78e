//! Chooses a layout and a schedule for each kernel op that lacks them, and which kernels to chain.
//!
//! All that weighs speed is here. Kernels are taken in program order, so the layouts of a kernel's sources
//! are known. Each is lowered as soon as it has its choices, which checks them and shows what can be chained.

mod chain;
mod contraction;
mod layout;
mod tiles;
mod vectors;

use std::collections::{HashMap, HashSet};

use super::dataflow::Dataflow;
use super::dialect::{KernelOp, write_target};
use super::fused::KernelKind;
use super::ids::{Counter, TensorId};
use super::lower::{Lowering, worth_keeping};
use super::schedule::{Choices, Rows, Schedule};
use super::target::{Target, TargetName};
use crate::error::Result;
use crate::ir::Function;

/// Sets attributes. Those that a kernel already has are kept.
pub(crate) fn schedule(function: Function, target_name: &TargetName) -> Result<()> {
    let ((mut flow, _), target) = (Dataflow::of_kernels(function)?, Target::new(target_name));
    let kernels = flow.kernels();
    let (channel_axes, returned) = (layout::channel_axes(&flow, &kernels), layout::returned(&flow, &kernels));
    let mut scheduler =
        Scheduler { lowering: Lowering::new(&mut flow, &target), target: &target, channel_axes, returned };
    let mut chosen = HashMap::new();
    for (tensor, op) in &kernels {
        chosen.insert(*tensor, scheduler.choose(*tensor, op).map_err(|error| op.blame(error))?);
    }
    scheduler.chain(&kernels, &mut chosen);
    kernels.iter().for_each(|(tensor, op)| op.set_choices(&chosen[tensor]));
    write_target(function.op, target_name);
    Ok(())
}

struct Scheduler<'a> {
    lowering: Lowering<'a>,
    target: &'a Target,
    /// The axis that some tensors' users want last.
    channel_axes: HashMap<TensorId, Counter>,
    returned: HashSet<TensorId>,
}

impl Scheduler<'_> {
    fn choose(&mut self, tensor: TensorId, op: &KernelOp) -> Result<Choices> {
        let (kernel, given) = (&op.kernel, op.choices.clone());
        let mut draft = self.lowering.draft(tensor, kernel);
        let roles = (kernel.kind == KernelKind::Contract).then(|| self.roles(&draft)).flatten();
        let layout = given.layout.or_else(|| self.layout(kernel, &draft, roles.as_ref()));
        self.lowering.lay_out(kernel, &mut draft, layout.as_deref())?;
        let schedule = given.schedule.unwrap_or_else(|| match (kernel.kind, roles) {
            (KernelKind::Update, _) => Schedule::InOrder {},
            (KernelKind::Rows, _) => {
                let keep = worth_keeping(&draft.graph, draft.value).is_some();
                let lanes =
                    kernel.axes().pop().map(|row| self.lanes_for_sticks(&draft, row, self.target.lanes));
                Schedule::Rows(Rows { lanes, keep })
            }
            (_, Some(roles)) => Schedule::Tiles(self.tiles(draft.clone(), roles).into()),
            (_, None) => Schedule::Vectors(self.vectors(draft.clone())),
        });
        self.lowering.finish(tensor, op, draft, &schedule)?;
        Ok(Choices { layout, schedule: Some(schedule), chain: given.chain })
    }
}
