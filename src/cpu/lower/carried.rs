//! A loop's next value is made in the memory of its current one, which must not be needed any more.
//!
//! `fuse-kernels` ensures that with copies. This check is for IR that was written or edited by hand.

use std::collections::HashSet;

use super::Plan;
use crate::cpu::dataflow::{BlockSteps, Dataflow, Home, Step};
use crate::cpu::ids::TensorId;
use crate::error::{Result, invalid};

pub(super) fn check(flow: &Dataflow, plan: &Plan, block: &BlockSteps) -> Result<()> {
    for step in &block.steps {
        let Step::Host { op, makes, blocks, .. } = step else { continue };
        for inner in blocks {
            check(flow, plan, inner)?;
            if op.name() != "scf.if" && reads_overwritten(flow, plan, inner, makes) {
                let message = "a kernel that the loop yields overwrites a carried tensor that is still read";
                return Err(invalid!("{}: {message}; yield a copy, made last", op.name()).at(op.location()));
            }
        }
    }
    Ok(())
}

fn reads_overwritten(flow: &Dataflow, plan: &Plan, body: &BlockSteps, carried: &[TensorId]) -> bool {
    let slot =
        |tensor: TensorId| if let Home::SlotOf(owner) = flow.tensors[tensor].home { owner } else { tensor };
    let (mut overwritten, mut new_values) = (HashSet::new(), HashSet::new());
    body.steps.iter().any(|step| {
        if let Step::Compute(tensor) = *step
            && carried.contains(&slot(tensor))
            && plan.launches(tensor).iter().all(|launch| !launch.is_in_place())
        {
            overwritten.insert(slot(tensor));
            new_values.insert(tensor);
        }
        let is_stale = |tensor| overwritten.contains(&slot(tensor)) && !new_values.contains(&tensor);
        plan.touched(step).into_iter().any(is_stale)
    })
}
