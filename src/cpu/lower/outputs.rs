//! A tensor that is both returned and read, such as a cache of keys, is made in the output's memory.
//!
//! `fuse-kernels` returns a copy of it, which leaves its layout free. Only now is it known whether that
//! copy changes anything.

use super::{Launch, Plan};
use crate::cpu::dataflow::{Dataflow, Home, Origin, Pin};
use crate::cpu::expr::Expr;
use crate::cpu::ids::TensorId;
use crate::cpu::kernel::Arrangement;

pub(super) fn drop_copies(flow: &mut Dataflow, plan: &mut Plan) {
    for output in flow.tensors.indices() {
        let (home @ Home::Output(_, value), [launch]) = (flow.tensors[output].home, plan.launches(output))
        else {
            continue;
        };
        let Some(source) = copied_tensor(launch) else { continue };
        // An update works in the memory of the tensor that is handed over to it.
        let updated = plan.launches(source).first().filter(|launch| launch.is_in_place()).map(Launch::result);
        let (owner, pin) = updated.map_or((source, None), |updated| (updated, Some(Pin::HandedOver)));
        let of = &flow.tensors[owner];
        if matches!(of.origin, Origin::Kernel(_))
            && (of.home, of.pin) == (Home::Own, pin)
            && of.shape == flow.tensors[output].shape
            && !flow.output_shapes.contains_key(&value)
            && flow.are_in_one_block(owner, output)
        {
            flow.tensors[owner].home = home;
            plan.launches.remove(&output);
        }
    }
}

/// The tensor whose elements a launch stores unchanged, each at the address that it had.
fn copied_tensor(Launch { kernel, buffers, .. }: &Launch) -> Option<TensorId> {
    let Arrangement::Map(_) = kernel.arrangement else { return None };
    let Expr::Load(load) = &kernel.graph[kernel.value] else { return None };
    (load.is_plain() && load.address == kernel.address).then(|| buffers[load.buffer])
}
