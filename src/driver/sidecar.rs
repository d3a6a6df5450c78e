//! `--emit-nvdla-json`.

use std::collections::HashSet;

use super::Job;
use crate::error::Result;
use crate::ffi::Op;
use crate::nvdla::{Settings, Sidecar};
use crate::output::with_suffix;
use crate::passes::placement::Placement;

impl Job {
    /// `None` without the flag. Call it before partitioning, which moves the nodes.
    pub fn plan_sidecar(&self, module: Op, placement: &Placement) -> Result<Option<Sidecar>> {
        let Some(form) = self.options.nvdla_form else { return Ok(None) };
        let settings = Settings { form, hardware: self.options.nvdla_config };
        let pinned: HashSet<Op> =
            placement.nodes.iter().filter(|node| node.is_pinned_to_cpu()).map(|node| node.op).collect();
        let plan = || Sidecar::plan(module, &placement.shapes, settings, &|op| pinned.contains(&op));
        self.step("planning the sidecar", plan).map(Some)
    }

    pub(super) fn write_sidecar(&self, sidecar: &Sidecar) -> Result<()> {
        sidecar.warning().iter().for_each(|warning| self.warn(warning));
        let first = with_suffix(&self.base(), ".nvdla.json");
        let paths = self.step("writing the sidecar", || sidecar.write(&first))?;
        match paths.len() {
            0 => {}
            1 => self.note(&format!("the NVDLA sidecar is {}", first.display())),
            count => {
                self.note(&format!("the NVDLA sidecar has {count} chains, the first in {}", first.display()))
            }
        }
        Ok(())
    }
}
