//! Carries on from a module that the plugin's passes have already taken part of the way.

use std::collections::HashSet;

use super::{Emit, Job};
use crate::cpu::{TargetName, is_kernel, read_target};
use crate::error::{Result, ensure};
use crate::ffi::Op;
use crate::ir::{is_compiled, members, modules};
use crate::llvm::{Architecture, Machine};
use crate::offload::partition_number;
use crate::passes::kernels::{EMIT, FUSE};
use crate::passes::partition;
use crate::passes::placement::{Device, marked_device, recorded_devices};

impl Job {
    /// The job that finishes `module`: it skips the passes that have run, and keeps the target that they chose.
    /// The passes before `fuse-kernels` need no skipping, since they leave linalg as it is.
    pub(super) fn resuming(&self, module: Op, stop: Emit) -> Result<Self> {
        let compiled = modules(module).into_iter().find(|&module| is_compiled(module));
        let has_kernels = |function: &Op| function.descendants().into_iter().any(is_kernel);
        let (last_pass, holder) = match compiled {
            Some(compiled) => (&EMIT, compiled),
            None => match members(module).into_iter().find(has_kernels) {
                Some(function) => (&FUSE, function),
                None => {
                    return self.with_devices_of(module, stop).map_err(|error| error.at(module.location()));
                }
            },
        };
        let mut job = self.clone();
        let mut resume = || {
            ensure!(stop >= Emit::LlvmDialect, "the module is already past the stage that is asked for");
            job.options.start_after.get_or_insert(last_pass.name.into());
            // Until its code is emitted, a kernel can still be scheduled for the machine that the flags name.
            let is_final = compiled.is_some() || !self.target.is_machine_named;
            read_target(holder)?.filter(|_| is_final).map_or(Ok(()), |target| job.adopt(&target))
        };
        resume().map_err(|error| error.at(module.location()))?;
        Ok(job)
    }

    /// Placing a partitioned module again would change the numbers that handlers and a sidecar go by.
    fn with_devices_of(&self, module: Op, stop: Emit) -> Result<Self> {
        let mut job = self.clone();
        job.options.devices.extend(recorded_devices(module)?);
        let numbered = members(module).into_iter().filter(|&function| partition_number(function).is_some());
        for function in numbered.filter(|_| stop >= Emit::Linalg) {
            job.options.use_nvdla |= marked_device(function)? == Some(Device::Nvdla);
            job.options.start_after.get_or_insert(partition::PASS.name.into());
        }
        Ok(job)
    }

    fn adopt(&mut self, recorded: &TargetName) -> Result<()> {
        let machine = Machine::with_features(Architecture::of_triple(&recorded.triple)?, &recorded.features);
        let (own, named) = (machine.architecture, self.target.machine.architecture);
        self.options.is_unoptimized |= recorded.unoptimized;
        let set = |features: &str| features.split(',').map(String::from).collect::<HashSet<_>>();
        if own == named && set(&recorded.features) == set(&self.target.machine.features()?) {
            return Ok(());
        }
        if self.target.is_machine_named {
            ensure!(own == named, "the module's code is for {}, not {}", own.name(), named.name());
            if set(&machine.features()?) != set(&self.target.machine.features()?) {
                self.warn("the module's code is already emitted for other CPU features, which are kept");
            }
        }
        self.target.is_emulated = self.options.emulate_nnpa || own != Architecture::S390x;
        self.target.machine = machine;
        Ok(())
    }
}
