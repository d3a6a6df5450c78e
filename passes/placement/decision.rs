//! What is decided about one node, and how that reads.

use super::heuristic::MOVES_IT;
use super::{DEVICE, Device, Heuristic, NodeId, QUANTIZE, Quantization, Side};
use crate::config::{self, Rewrite};
use crate::ffi::Op;
use crate::nnpa::Refusal;
use crate::ops::NODE_NAME;

/// Why a node is on its device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The accelerator that it asks for is off, or all are.
    NoAccelerator,
    /// The only accelerators are the user's own, and nothing sends it to one.
    Unasked,
    /// It is in a subgraph of a node that runs on a device of the user's own.
    Enclosed,
    /// Its accelerator runs it as part of a group, which the text names.
    Grouped(String),
    /// A rule or an attribute names the device.
    Requested,
    /// Only NNPA quantizes, so asking for that outranks the heuristic.
    QuantizeRequested,
    /// A MatMulInteger that NNPA runs together with the nodes that quantize its input and scale its result.
    /// The text names the zDNN calls.
    Fused(String),
    /// One of those other nodes, which has no code of its own. The text says which matmul does its work.
    Absorbed(String),
    /// It goes with other nodes, as the text says. See `groups`.
    InGroup(String),
    Refused(Refusal),
    /// It was requested for NNPA, which runs it only as part of a user, and that user is on the CPU.
    Stranded(Refusal),
    Heuristic(Heuristic),
    /// The heuristic would have it on NNPA, but there it only adds conversions. See `crossings`.
    TooLight(Heuristic),
}

pub(crate) struct Placed {
    pub op: Op,
    /// The first rule that matches, whether or not it sets anything.
    pub rule: Option<config::RuleId>,
    pub device: Device,
    pub reason: Reason,
    /// Whether NNPA is on and could run it, wherever it does run.
    pub suits_nnpa: bool,
    /// The node whose device it takes, and whose zDNN call does its work.
    pub leader: Option<NodeId>,
    /// Why NNPA, which could run it, would give a wrong result. Only a request sends it there.
    pub hazard: Option<Refusal>,
    /// Why NVDLA, which is on, does not run it. The sidecar's index lists this, whatever NNPA then decides.
    pub left_out_of_chains: Option<String>,
    /// What the rule sets.
    pub(super) ruled: Rewrite,
    /// What the rule sets, and otherwise the attributes that the node came with.
    pub(super) request: Rewrite,
    pub(super) quantization: Quantization,
}

impl Placed {
    pub fn name(&self) -> String {
        self.op.text(NODE_NAME).unwrap_or_default()
    }

    pub fn side(&self) -> Side {
        if self.device == Device::Nnpa { Side::Nnpa } else { Side::Cpu }
    }

    pub fn requested_device(&self) -> Option<Device> {
        self.request.device.and_then(Device::named)
    }

    /// Whether it asks for no other device, and no other accelerator has taken it.
    pub(super) fn is_open_to(&self, device: Device) -> bool {
        [Device::Cpu, device].contains(&self.device)
            && self.requested_device().is_none_or(|asked| asked == device)
    }

    /// Whether the generated code works in int8 on NNPA.
    pub fn is_quantized(&self) -> bool {
        self.device == Device::Nnpa && self.quantization.is_int8()
    }

    /// Whether the user asked for the CPU, as opposed to the node ending up there.
    pub fn is_pinned_to_cpu(&self) -> bool {
        self.request.device == Some(config::Device::Cpu)
    }

    /// What a rule or an attribute says of `quantize`.
    pub fn asks_for_int8(&self) -> Option<bool> {
        self.request.quantize
    }

    pub fn is_left_to_heuristic(&self) -> bool {
        matches!(self.reason, Reason::Heuristic(_) | Reason::TooLight(_))
    }

    pub fn is_absorbed(&self) -> bool {
        matches!(self.reason, Reason::Absorbed(_))
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        if let Reason::Refused(refusal) = &self.reason { Some(refusal) } else { None }
    }

    /// Why a node that was sent to an accelerator is on the CPU.
    pub fn fallback(&self) -> Option<&Refusal> {
        self.refusal().filter(|_| self.requested_device().is_some())
    }

    /// The hazard of a node that runs on NNPA anyway, because a request sent it there.
    pub(super) fn overruled_hazard(&self) -> Option<&Refusal> {
        self.hazard.as_ref().filter(|_| self.device == Device::Nnpa)
    }

    /// Why a node that was to be quantized is not.
    pub(super) fn unmet_quantize_request(&self) -> Option<&Refusal> {
        if let Quantization::Unmet(refusal) = &self.quantization { Some(refusal) } else { None }
    }

    /// As in onnx-mlir, a node that nobody placed stays unmarked.
    pub(super) fn device_mark(&self) -> Option<config::Device> {
        let is_unplaced = matches!(self.reason, Reason::NoAccelerator | Reason::Unasked | Reason::Refused(_));
        match self.request.device {
            None | Some(config::Device::Auto) if is_unplaced => self.request.device,
            _ => Some(self.device.into()),
        }
    }

    pub(super) fn quantize_mark(&self) -> Option<bool> {
        let is_quantized_here = self.is_quantized() && self.quantization != Quantization::InModel;
        (is_quantized_here || self.request.quantize.is_some()).then_some(is_quantized_here)
    }

    /// `quantize` for the saved config. It is left out only if no flag or attribute could quantize the node.
    pub(super) fn saved_quantize(&self) -> Option<bool> {
        let is_moot = self.quantization == Quantization::Impossible && self.request.quantize.is_none();
        (!is_moot).then(|| self.is_quantized())
    }

    /// The whole decision in words.
    pub fn explanation(&self) -> String {
        let mut placed = self.device_explanation();
        if let Some(hazard) = self.overruled_hazard() {
            placed += &format!(", although {hazard}");
        }
        match self.quantization_explanation() {
            Some(quantized) => format!("{placed}; {quantized}"),
            None => placed,
        }
    }

    fn device_explanation(&self) -> String {
        let asker = || self.asker(self.ruled.device.is_some(), DEVICE);
        let asked = self.requested_device().unwrap_or(Device::Nnpa);
        match (&self.reason, self.device) {
            (Reason::NoAccelerator, _) => {
                let off = if asked == Device::Nvdla { "NVDLA" } else { "NNPA" };
                format!("{off} is off; use --maccel={off}")
            }
            (Reason::Unasked, _) => "no rule sends it to another device".to_owned(),
            (Reason::Enclosed, device) => format!("it is inside a node that runs on {}", device.title()),
            (Reason::Grouped(group), device) if device == asked => {
                format!("{} sends it to {}, {group}", asker(), device.title())
            }
            (Reason::Grouped(group), device) => format!("{} can run it, {group}", device.title()),
            (Reason::Requested, Device::Cpu) => format!("{} pins it to the CPU", asker()),
            (Reason::Requested, device) => format!("{} sends it to {}", asker(), device.title()),
            (Reason::Stranded(refusal), _) => {
                format!("{} keeps it in an NNPA partition, where the CPU moves its data: {refusal}", asker())
            }
            (Reason::QuantizeRequested, _) => "only NNPA quantizes".to_owned(),
            (Reason::Fused(fate) | Reason::Absorbed(fate) | Reason::InGroup(fate), _) => fate.clone(),
            (Reason::Refused(refusal), _) if self.fallback().is_some() => {
                format!("{} asks for {}, but {refusal}", asker(), asked.title())
            }
            (Reason::Refused(refusal), _) => refusal.to_string(),
            (Reason::Heuristic(heuristic), _) => heuristic.explanation(self.side()),
            (Reason::TooLight(heuristic), _) => {
                format!(
                    "{}: it is light, and on NNPA it would only add conversions; {MOVES_IT}",
                    heuristic.name()
                )
            }
        }
    }

    fn quantization_explanation(&self) -> Option<String> {
        let asker = || self.asker(self.ruled.quantize.is_some(), QUANTIZE);
        Some(match &self.quantization {
            Quantization::Unmet(_) if self.reason == Reason::NoAccelerator => return None,
            Quantization::Unmet(refusal) if self.refusal() == Some(refusal) => "not quantized".to_owned(),
            Quantization::Unmet(refusal) => format!("not quantized: {refusal}"),
            _ if self.side() == Side::Cpu => return None,
            Quantization::Impossible | Quantization::Off => return None,
            Quantization::Requested => format!("quantized by {}", asker()),
            Quantization::ByDefault => "quantized by --nnpa-quant-dynamic".to_owned(),
            Quantization::InModel => "int8 in the model".to_owned(),
            Quantization::Declined => format!("kept from int8 by {}", asker()),
            Quantization::PassedOver(refusal) => format!("not quantized: {refusal}"),
        })
    }

    /// Names the rule or the attribute that made a request.
    fn asker(&self, is_set_by_rule: bool, attribute: &str) -> String {
        match self.rule.filter(|_| is_set_by_rule) {
            Some(rule) => format!("rule {rule}"),
            None => format!("its {attribute} attribute"),
        }
    }
}
