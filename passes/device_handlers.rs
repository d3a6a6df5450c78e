//! `use-device-handlers`: chooses handlers for the partitions that no other pass has lowered.

use super::placement::{marked_device, with_handlers};
use crate::error::Result;
use crate::ffi::{Op, PassRecord};
use crate::ir::Function;
use crate::ops::{HANDLED, awaits_own_pass};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "use-device-handlers",
    summary: "Has a handler, or else the CPU, run the partitions of NVDLA and of further devices",
    options: &[],
    run: |module, _| mark(module),
};

fn mark(module: Op) -> Result<()> {
    for accelerator in with_handlers(module)? {
        let mut partitions = Vec::new();
        for function in Function::all_in(module).into_iter().filter(|function| awaits_own_pass(function.op)) {
            partitions
                .extend((marked_device(function.op)? == Some(accelerator.device())).then_some(function));
        }
        accelerator.write_stand_ins(module, &partitions)?;
        partitions.iter().for_each(|function| function.op.set_attribute(HANDLED, module.context().unit()));
    }
    Ok(())
}
