//! NVDLA as a device: each chain is a partition.
//!
//! The IR holds only `device = "nvdla"`. Looking for chains among the marked nodes finds the same ones, in the
//! same order, as placement did. That is how partitions, stand-ins and the sidecar agree on their numbers.

use std::collections::HashMap;

use super::{Accelerator, Model};
use crate::error::{Result, ensure, invalid};
use crate::ffi::Op;
use crate::ir::Function;
use crate::nnpa::Refusal;
use crate::nvdla::{Exclusion, Form, Hardware, Settings, Sidecar, choice};
use crate::offload::is_handled;
use crate::ops::{Shapes, describe, is_node};
use crate::passes::placement::{Device, Placed, Quantization, Reason, marked_device};

/// On the module, while NVDLA is a device.
const RECORD: &str = "stickler.nvdla_config";

#[derive(Clone, Copy, Default)]
pub(crate) struct Nvdla(pub Hardware);

impl Accelerator for Nvdla {
    fn device(&self) -> Device {
        Device::Nvdla
    }

    fn description(&self) -> String {
        format!("NVDLA {}", self.0)
    }

    fn claim(&self, model: &Model<'_>, nodes: &mut [Placed]) -> Result<()> {
        let position_of: HashMap<Op, usize> = nodes.iter().map(|node| node.op).zip(0..).collect();
        let found = self.plan(model.module, model.shapes, &|op| exclusion(&nodes[*position_of.get(&op)?]))?;
        let is_requested = |op: &Op| nodes[position_of[op]].requested_device().is_some();
        let chosen: Vec<_> = found
            .chains()
            .filter(|chain| chain.has_products() || chain.ops.iter().any(is_requested))
            .collect();
        for (number, chain) in chosen.into_iter().enumerate() {
            for op in &chain.ops {
                let node = &mut nodes[position_of[op]];
                (node.device, node.reason) = (Device::Nvdla, Reason::Grouped(format!("in chain {number}")));
            }
        }
        for node in nodes.iter_mut().filter(|node| node.device != Device::Nvdla) {
            let limit = match found.verdict(node.op) {
                Some(verdict) if verdict.chain.is_none() => &verdict.reason,
                Some(_) => "its chain has no convolution or dense layer to pay for the round trip",
                None => "it is not in a function of one block",
            };
            if node.is_open_to(Device::Nvdla) {
                node.reason = Reason::Refused(Refusal { limit: limit.to_owned(), remedy: None });
            }
            node.left_out_of_chains = Some(limit.to_owned());
        }
        Ok(())
    }

    fn groups(&self, module: Op) -> Result<Vec<Vec<Op>>> {
        let found = self.marked_chains(module)?;
        Ok(found.iter().flat_map(Sidecar::chains).map(|chain| chain.ops.clone()).collect())
    }

    fn write_stand_ins(&self, module: Op, partitions: &[Function]) -> Result<()> {
        let found = self.marked_chains(module)?;
        let starting_at: HashMap<Op, _> =
            found.iter().flat_map(Sidecar::chains).map(|chain| (chain.ops[0], chain)).collect();
        for &function in partitions {
            let nodes: Vec<Op> = function.body.ops().into_iter().filter(|&op| is_node(op)).collect();
            let chain =
                nodes.first().and_then(|first| starting_at.get(first)).filter(|chain| chain.ops == nodes);
            let name = function.name();
            chain
                .ok_or_else(|| {
                    invalid!("function '{name}' is not one NVDLA chain").at(function.op.location())
                })?
                .write_stand_in();
        }
        Ok(())
    }
}

impl Nvdla {
    pub fn recorded(module: Op) -> Result<Option<Self>> {
        let read = |name: String| choice(&name).map(Self).map_err(|error| error.about(RECORD));
        module.text(RECORD).map(read).transpose()
    }

    pub fn record(hardware: Option<Hardware>, module: Op) {
        match hardware {
            Some(hardware) => module.set_attribute(RECORD, module.context().text(&hardware.to_string())),
            None => module.remove_attribute(RECORD),
        }
    }

    /// The [`Exclusion`] that finds a placed module's chains again.
    pub fn unless_marked(op: Op) -> Option<String> {
        (!is_marked(op)).then(|| "it is not placed on NVDLA".to_owned())
    }

    fn plan(self, module: Op, shapes: &Shapes, exclusion: Exclusion<'_>) -> Result<Sidecar> {
        let settings = Settings { form: Form::Compilable, hardware: self.0, is_device: true };
        Sidecar::plan(module, shapes, settings, exclusion)
    }

    /// `None` if no node is marked for NVDLA. It is an error if one is, but can be in no chain.
    fn marked_chains(self, module: Op) -> Result<Option<Sidecar>> {
        let marked: Vec<Op> = module.descendants().into_iter().filter(|&op| is_marked(op)).collect();
        if marked.is_empty() {
            return Ok(None);
        }
        let found = self.plan(module, &Shapes::infer(module)?, &Self::unless_marked)?;
        for op in marked {
            let check = || {
                let verdict =
                    found.verdict(op).ok_or_else(|| invalid!("it is not in a function of one block"))?;
                ensure!(verdict.chain.is_some(), "it cannot run on NVDLA: {}", verdict.reason);
                Ok(())
            };
            check().map_err(|error: crate::error::Error| error.about(describe(op)).at(op.location()))?;
        }
        Ok(Some(found))
    }
}

/// The nodes of a stand-in do not count.
fn is_marked(op: Op) -> bool {
    let mark = |op| marked_device(op).ok().flatten();
    let function = op.parent().filter(|parent| parent.name() == "func.func");
    is_node(op)
        && mark(op).or_else(|| mark(function?)) == Some(Device::Nvdla)
        && !function.is_some_and(is_handled)
}

fn exclusion(node: &Placed) -> Option<String> {
    match node.requested_device() {
        _ if node.device != Device::Cpu => Some(format!("it runs on {}", node.device.title())),
        Some(Device::Nnpa) => Some("a rule asks for NNPA".to_owned()),
        Some(device) => sidecar_exclusion(device),
        None => {
            (node.quantization == Quantization::Requested).then(|| "a rule asks for int8 on NNPA".to_owned())
        }
    }
}

/// Why a sidecar that stands alone leaves out a node that asks for `device`, if it does.
pub(crate) fn sidecar_exclusion(device: Device) -> Option<String> {
    match device {
        Device::Cpu => Some("a rule pins it to the CPU".to_owned()),
        Device::Own(name) => Some(format!("it runs on {name}")),
        Device::Nnpa | Device::Nvdla => None,
    }
}
