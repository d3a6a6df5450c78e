//! Writes a placement as a config that gives the same decisions whatever the heuristic.

use itertools::Itertools;

use super::{Placed, Placement, Reason};
use crate::config::{Brief, Config, Decision, Device, Group, Rewrite};
use crate::error::{Result, invalid};

/// `--save-config-rules`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SavedRules {
    /// One rule for each node, as onnx-mlir writes them.
    #[default]
    Each,
    Fewest,
}

impl SavedRules {
    pub fn from_name(name: &str) -> Result<Self> {
        match name {
            "each" => Ok(Self::Each),
            "fewest" => Ok(Self::Fewest),
            _ => Err(invalid!("found {name:?}, expected each or fewest")),
        }
    }
}

impl Placement {
    pub fn saved_config(&self, config: &Config, rules: SavedRules) -> Result<String> {
        if rules == SavedRules::Fewest {
            let brief = Brief { nodes: &self.views, groups: self.groups(), closing: None, flags: Vec::new() };
            return Ok(config.to_brief_json(&brief)?);
        }
        let nodes = self.nodes.iter().zip(&self.views);
        let decisions = nodes.map(|(node, view)| Decision { node: view, rewrite: self.saved_rewrite(node) });
        Ok(config.to_saved_json(&decisions.collect_vec())?)
    }

    /// A node that is on the CPU only for lack of NNPA is not saved as `cpu`. That would pin it, and so keep it
    /// out of the NVDLA sidecar, or off NNPA when the config is later used with `--maccel=NNPA`.
    fn saved_rewrite(&self, node: &Placed) -> Rewrite {
        let (device, quantize) = match node.reason {
            Reason::NoAccelerator | Reason::Unasked => (node.request.device, node.request.quantize),
            Reason::Refused(_) if self.settings.has_sidecar || self.settings.level.is_none() => {
                (None, node.saved_quantize())
            }
            _ => (Some(node.device.into()), node.saved_quantize()),
        };
        Rewrite { device: device.or(Some(Device::Auto)), quantize }
    }

    /// The nodes by their rewrite. The last group is matched by `onnx.*`, so it is one that is safe for any node.
    fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::<Group>::new();
        for (position, node) in self.nodes.iter().enumerate() {
            let saved = self.saved_rewrite(node);
            // Saying `false` where it is moot lets more nodes share a rule. But it would stop a later flag.
            let quantize = saved.quantize.or(self.settings.level.map(|_| false));
            let rewrite = Rewrite { quantize, ..saved };
            match groups.iter_mut().find(|group| group.rewrite == rewrite) {
                Some(group) => group.nodes.push(position),
                None => groups.push(Group { rewrite, nodes: vec![position], reason: String::new() }),
            }
        }
        for group in &mut groups {
            let causes = group.nodes.iter().map(|&node| cause(&self.nodes[node])).counts();
            let causes = causes.into_iter().sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
            group.reason = causes.map(|(cause, _)| cause).join(", or ");
        }
        groups.sort_by_key(|Group { rewrite, .. }| {
            (
                rewrite.device == Some(Device::Auto),
                rewrite.device == Some(Device::Cpu),
                rewrite.quantize != Some(true),
            )
        });
        groups
    }
}

/// Why the node runs as it does, in words that fit many nodes.
fn cause(node: &Placed) -> String {
    match &node.reason {
        Reason::NoAccelerator | Reason::Unasked => "sent to no accelerator that is on".to_owned(),
        Reason::Refused(_) => "refused by the accelerator".to_owned(),
        _ if node.is_quantized() && node.request.quantize.is_none() && node.quantization.is_dynamic() => {
            "quantized by --nnpa-quant-dynamic".to_owned()
        }
        Reason::Requested | Reason::QuantizeRequested | Reason::Stranded(_) => {
            "asked for by the given config".to_owned()
        }
        Reason::Heuristic(heuristic) | Reason::TooLight(heuristic) => {
            format!("placed by {}", heuristic.name())
        }
        Reason::Enclosed
        | Reason::Grouped(_)
        | Reason::Fused(_)
        | Reason::Absorbed(_)
        | Reason::InGroup(_) => "kept with the nodes that share a kernel or a call".to_owned(),
    }
}
