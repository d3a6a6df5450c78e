//! What placement, partitioning and reports know of a device other than the CPU.

mod nnpa;
mod nvdla;
mod own;

use std::collections::HashMap;

pub(crate) use self::nvdla::{Nvdla, sidecar_exclusion};
pub(crate) use self::own::{DEVICES, declare_devices, record_devices, recorded_devices};
use super::{Device, Estimator, Placed, PlacementSettings};
use crate::error::{Error, Fault, Result};
use crate::ffi::Op;
use crate::ir::Function;
use crate::nnpa::Refusal;
use crate::ops::{Node, Shapes};

pub(crate) trait Accelerator {
    fn device(&self) -> Device;

    /// For reports, as in `NVDLA nv_full`.
    fn description(&self) -> String;

    /// Moves to the device the nodes that it is to run, of those that are [open](Placed::is_open_to) to it. It
    /// gives the others a reason.
    fn claim(&self, model: &Model<'_>, nodes: &mut [Placed]) -> Result<()>;

    /// The marked nodes that must form a partition by themselves, in the order of the partitions' numbers. Nodes
    /// in no group go into as few partitions as possible.
    fn groups(&self, _module: Op) -> Result<Vec<Vec<Op>>> {
        Ok(Vec::new())
    }

    /// Rewrites its partitions to what the CPU computes in the device's place.
    fn write_stand_ins(&self, _module: Op, _partitions: &[Function]) -> Result<()> {
        Ok(())
    }
}

impl PlacementSettings {
    /// In the order that they choose their nodes.
    pub fn accelerators(&self) -> Vec<Box<dyn Accelerator>> {
        let mut all: Vec<Box<dyn Accelerator>> = Vec::new();
        all.extend(self.devices.iter().map(|&name| Box::new(own::OwnDevice(name)) as _));
        all.extend(self.nvdla.map(|hardware| Box::new(Nvdla(hardware)) as _));
        let (heuristic, scales) = (self.heuristic, self.scales.unwrap_or_default());
        all.extend(self.level.map(|level| Box::new(nnpa::Nnpa { level, heuristic, scales }) as _));
        all
    }
}

/// The accelerators whose partitions a handler may run, for a pass that comes after placement.
pub(crate) fn with_handlers(module: Op) -> Result<Vec<Box<dyn Accelerator>>> {
    let nvdla = Some(Nvdla::recorded(module)?.unwrap_or_default().0);
    Ok(PlacementSettings { nvdla, devices: recorded_devices(module)?, ..Default::default() }.accelerators())
}

/// The module that is being placed.
pub(crate) struct Model<'a> {
    module: Op,
    shapes: &'a Shapes,
    estimator: &'a Estimator,
    invalid: HashMap<Op, &'a Error>,
}

impl<'a> Model<'a> {
    pub(super) fn new(module: Op, shapes: &'a Shapes, estimator: &'a Estimator) -> Self {
        let invalid = shapes.failures.iter().filter(|failure| failure.1.fault != Fault::Unsupported);
        Self { module, shapes, estimator, invalid: invalid.map(|(op, error)| (*op, error)).collect() }
    }

    pub(super) fn node(&self, op: Op) -> Result<Node, Refusal> {
        Ok(self.invalid.get(&op).map_or_else(|| self.shapes.node(op), |&error| Err(error.clone()))?)
    }
}
