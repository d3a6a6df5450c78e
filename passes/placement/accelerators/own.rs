//! Devices of the user's own. Stickler knows only their names, so they get the nodes that ask for them.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Accelerator, Model};
use crate::config::DeviceName;
use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions};
use crate::passes::placement::{Device, Placed, Reason};

pub(crate) const DEVICES: PassOption =
    PassOption::text("devices", "Further device names, besides those that the module records");

/// On the module: the names that `device` attributes may use.
const RECORD: &str = "stickler.devices";

pub(super) struct OwnDevice(pub DeviceName);

impl Accelerator for OwnDevice {
    fn device(&self) -> Device {
        Device::Own(self.0)
    }

    fn description(&self) -> String {
        self.0.to_string()
    }

    fn claim(&self, _: &Model<'_>, nodes: &mut [Placed]) -> Result<()> {
        let (device, mut inside) = (self.device(), HashSet::new());
        for node in nodes {
            if inside.contains(&node.op) {
                (node.device, node.reason) = (device, Reason::Enclosed);
            } else if node.is_open_to(device) && node.requested_device().is_some() {
                (node.device, node.reason) = (device, Reason::Requested);
                inside.extend(node.op.descendants());
            } else if node.is_open_to(device) {
                node.reason = Reason::Unasked;
            }
        }
        Ok(())
    }
}

pub(crate) fn recorded_devices(module: Op) -> Result<Vec<DeviceName>> {
    let Some(record) = module.attribute(RECORD) else { return Ok(Vec::new()) };
    let names = record.as_array().and_then(|names| {
        names.into_iter().map(|name| DeviceName::parse(&name.as_text()?).ok()).collect::<Option<_>>()
    });
    names.ok_or_else(|| invalid!("attribute '{RECORD}' is {record}, expected a list of device names"))
}

/// Records the names in the pass option. Returns all that the module then records.
pub(crate) fn declare_devices(module: Op, options: &PassOptions) -> Result<Vec<DeviceName>> {
    let given = DeviceName::parse_list(options.text(DEVICES.name).unwrap_or_default());
    record_devices(module, &given.map_err(|message| invalid!("{}: {message}", DEVICES.name))?)
}

/// Adds to the module's record, and returns all that it then holds.
pub(crate) fn record_devices(module: Op, more: &[DeviceName]) -> Result<Vec<DeviceName>> {
    let all = recorded_devices(module)?.iter().chain(more).copied().unique().collect_vec();
    if !all.is_empty() {
        let names = all.iter().map(|name| module.context().text(name.as_str())).collect_vec();
        module.set_attribute(RECORD, module.context().array(&names));
    }
    Ok(all)
}
