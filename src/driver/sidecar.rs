//! `--emit-nvdla-json`.

use std::collections::HashSet;

use super::Job;
use crate::error::Result;
use crate::ffi::Op;
use crate::nvdla::{Settings, Sidecar};
use crate::ops::{NODE_NAME, Shapes};
use crate::output::with_suffix;
use crate::passes::placement::Placement;

/// The nodes that a rule or an attribute keeps on the CPU. Once the IR is marked, it no longer tells them
/// from those that a heuristic put there.
pub(super) fn pinned_names(placement: &Placement) -> HashSet<String> {
    placement.nodes.iter().filter(|node| node.is_pinned_to_cpu()).map(|node| node.name()).collect()
}

impl Job {
    /// `None` without the flag. Call it before partitioning, which moves the nodes.
    pub fn plan_sidecar(&self, module: Op, placement: &Placement) -> Result<Option<Sidecar>> {
        self.plan_sidecar_without(module, &pinned_names(placement))
    }

    pub(super) fn plan_sidecar_without(
        &self,
        module: Op,
        pinned: &HashSet<String>,
    ) -> Result<Option<Sidecar>> {
        let Some(form) = self.options.nvdla_form else { return Ok(None) };
        let settings = Settings { form, hardware: self.options.nvdla_config };
        let is_pinned = |op: Op| op.text(NODE_NAME).is_some_and(|name| pinned.contains(&name));
        let plan = || Sidecar::plan(module, &Shapes::infer(module)?, settings, &is_pinned);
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
