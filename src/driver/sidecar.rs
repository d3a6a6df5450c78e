//! The NVDLA sidecar of `--emit-nvdla-json` and `--maccel=NVDLA`.

use std::collections::HashMap;

use super::Job;
use crate::error::Result;
use crate::ffi::Op;
use crate::nvdla::{Form, Settings, Sidecar};
use crate::offload::has_numbered_partitions;
use crate::ops::{NODE_NAME, Shapes};
use crate::output::with_suffix;
use crate::passes::placement::{Placed, Placement, sidecar_exclusion};

/// Why the sidecar leaves nodes out, by their names. Once the IR is marked, it no longer says.
pub(super) type Exclusions = HashMap<String, String>;

pub(super) fn exclusions(placement: &Placement) -> Exclusions {
    let reason = |node: &Placed| match placement.settings.nvdla {
        Some(_) => node.left_out_of_chains.clone(),
        None => node.requested_device().and_then(sidecar_exclusion),
    };
    placement.nodes.iter().filter_map(|node| Some((node.name(), reason(node)?))).collect()
}

impl Job {
    /// `None` if there is no sidecar. A device's has the weights, unless the flag says otherwise.
    pub(super) fn sidecar_form(&self) -> Option<Form> {
        self.options.nvdla_form.or(self.options.use_nvdla.then_some(Form::Compilable))
    }

    /// Call it before partitioning, which moves the nodes.
    pub fn plan_sidecar(&self, module: Op, placement: &Placement) -> Result<Option<Sidecar>> {
        self.plan_sidecar_without(module, &exclusions(placement))
    }

    pub(super) fn plan_sidecar_without(&self, module: Op, excluded: &Exclusions) -> Result<Option<Sidecar>> {
        let Some(form) = self.sidecar_form() else { return Ok(None) };
        if self.options.use_nvdla && has_numbered_partitions(module) {
            self.warn("the module is partitioned already, so no NVDLA sidecar is written");
            return Ok(None);
        }
        let settings =
            Settings { form, hardware: self.options.nvdla_config, is_device: self.options.use_nvdla };
        let exclusion = |op: Op| excluded.get(&op.text(NODE_NAME)?).cloned();
        let plan = || Sidecar::plan(module, &Shapes::infer(module)?, settings, &exclusion);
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
