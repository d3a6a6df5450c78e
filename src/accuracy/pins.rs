//! Writes a set of choices as a short config.
//!
//! The default heuristic already places most nodes as they are wanted. So the config *pins* only those that it
//! does not: the model is placed, the nodes that came out wrong get a pin, and so on until none does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::bench::{choice_of, silenced};
use super::space::{Choices, Freedom, Space};
use crate::config::{self, Brief, Config, Group, NodeView, Rewrite};
use crate::driver::Job;
use crate::error::Result;
use crate::nnpa::{Choice, Level};
use crate::passes::placement::{Device, Heuristic, InputSizes, Measurements, NodeId};
use crate::samples::Sample;

/// After this many placements, every node gets a pin.
const MOST_PLACEMENTS: usize = 12;

/// Why a node has a pin. Rules are written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pin {
    Elsewhere(Device),
    Given(Choice),
    /// onnx-mlir would send it to NNPA.
    Hazard,
    Accuracy,
    Speed(Choice),
}

/// What a config is to do.
pub(super) struct Wanted<'a> {
    pub choices: &'a Choices,
    /// The units that are on the CPU for the sake of accuracy.
    pub withheld: &'a BTreeSet<NodeId>,
}

/// A config, and what compiling makes of it.
pub(super) struct Configured {
    pub text: String,
    pub job: Job,
    pub choices: Choices,
    /// As `explain` estimates it.
    pub seconds: f64,
    pub sizes: InputSizes,
    pub profile: Option<Measurements>,
}

pub(super) struct Writer {
    pub job: Job,
    pub views: Vec<NodeView>,
}

impl Pin {
    fn group(self, nodes: Vec<usize>, space: &Space) -> Group {
        let on = |device, quantize| Rewrite { device: Some(device), quantize };
        let (rewrite, reason) = match self {
            Self::Elsewhere(device) => {
                (on(device.into(), None), "where the given config and flags have them")
            }
            Self::Given(choice) => (rewrite(choice), "as the given config has them"),
            Self::Hazard => (rewrite(Choice::Cpu), "they need numbers outside NNPA's range"),
            Self::Accuracy => {
                (rewrite(Choice::Cpu), "NNPA's rounding would cost more accuracy than the bound leaves")
            }
            Self::Speed(Choice::Cpu) => {
                (rewrite(Choice::Cpu), "estimated to be faster on the CPU, counting conversions")
            }
            Self::Speed(Choice::DlFloat16) => {
                (rewrite(Choice::DlFloat16), "estimated to be faster on NNPA, counting conversions")
            }
            Self::Speed(Choice::Int8) => (rewrite(Choice::Int8), "faster in int8, and within the bound"),
        };
        let reason = match &space.freedoms[NodeId::new(nodes[0])] {
            Freedom::Hazard(hazard) => format!("{reason}. For example, {hazard}"),
            _ => reason.to_owned(),
        };
        Group { rewrite, nodes, reason }
    }
}

fn rewrite(choice: Choice) -> Rewrite {
    match choice {
        Choice::Cpu => Rewrite { device: Some(config::Device::Cpu), quantize: None },
        _ => Rewrite { device: Some(config::Device::Nnpa), quantize: Some(choice == Choice::Int8) },
    }
}

impl Wanted<'_> {
    /// `None` if the node can run in only one way.
    fn pin(&self, space: &Space, node: NodeId) -> Option<Pin> {
        Some(match space.freedoms[node] {
            Freedom::Refused => return None,
            Freedom::Elsewhere(device) => Pin::Elsewhere(device),
            Freedom::Given(choice) => Pin::Given(choice),
            Freedom::Hazard(_) => Pin::Hazard,
            _ if self.withheld.contains(&space.head(node)) => Pin::Accuracy,
            _ => Pin::Speed(self.choices[node]),
        })
    }

    /// The nodes that most need a pin. Others often fall into place with those, as light nodes do.
    fn misplaced(&self, space: &Space, placed: &Choices, pinned: &BTreeSet<NodeId>) -> Vec<NodeId> {
        let vertices = &space.graph.vertices;
        // The CPU adds the bias of a product that it scales, wherever that Add is placed.
        let is_scaled = |product: NodeId| {
            self.choices[product] == Choice::Int8 && vertices[product].int8.is_some_and(|form| form.scales)
        };
        let misplaced = placed.indices().filter(|&node| {
            placed[node] != self.choices[node]
                && !pinned.contains(&node)
                && !vertices[node].absorber.is_some_and(is_scaled)
        });
        misplaced.min_set_by_key(|&node| {
            let vertex = &vertices[node];
            (vertex.needs_user, vertex.leader.is_some(), vertex.is_light)
        })
    }
}

impl Writer {
    /// A config that pins every node that could run in another way. It needs no look at the model.
    pub fn pinning_all(&self, space: &Space, wanted: &Wanted<'_>) -> Result<String> {
        self.text(space, wanted, &space.freedoms.indices().collect())
    }

    /// `samples` give the sizes of the estimate.
    pub fn configure(&self, space: &Space, wanted: &Wanted<'_>, samples: &[&Sample]) -> Result<Configured> {
        let mut job = silenced(&self.job);
        if !wanted.choices.contains(&Choice::Int8) {
            (job.options.quant_scales, job.options.quant_samples) = (None, None);
        }
        // Another heuristic may choose differently at other sizes.
        let pins_all = job.options.heuristic != Heuristic::default();
        let is_pinned = |&node: &NodeId| {
            pins_all || !matches!(space.freedoms[node], Freedom::Free(_) | Freedom::Follows(_))
        };
        let mut pinned: BTreeSet<NodeId> = space.freedoms.indices().filter(is_pinned).collect();
        let settle = |module| {
            let simplified = job.simplify(module)?;
            let mut placements = 0;
            loop {
                let text = self.text(space, wanted, &pinned)?;
                let config = Arc::new(Config::parse("the tuned config", text.as_str())?);
                let job = Job { config, ..job.clone() };
                let placement = job.place(module, &simplified)?;
                let choices = placement.nodes.iter().map(choice_of).collect();
                let misplaced = wanted.misplaced(space, &choices, &pinned);
                if misplaced.is_empty() {
                    let sizes = placement.sizes().of_samples(samples.iter().copied())?;
                    let graph = placement.graph(&sizes);
                    let (seconds, profile) =
                        (graph.time(&placement.sides()), Measurements::new(&placement, &graph));
                    return Ok(Configured { text, job, choices, seconds, sizes: sizes.of_inputs(), profile });
                }
                placements += 1;
                pinned.extend(if placements < MOST_PLACEMENTS {
                    misplaced
                } else {
                    choices.indices().collect()
                });
            }
        };
        job.with_module(|_, module| module.with_op(settle))
    }

    fn text(&self, space: &Space, wanted: &Wanted<'_>, pinned: &BTreeSet<NodeId>) -> Result<String> {
        let mut by_pin = BTreeMap::<Pin, Vec<usize>>::new();
        for (pin, node) in pinned.iter().filter_map(|&node| Some((wanted.pin(space, node)?, node))) {
            by_pin.entry(pin).or_default().push(node.index());
        }
        let closing = "no other node is quantized: it would cost too much accuracy, or save no time";
        let brief = Brief {
            nodes: &self.views,
            groups: by_pin.into_iter().map(|(pin, nodes)| pin.group(nodes, space)).collect(),
            closing: Some((Rewrite { device: None, quantize: Some(false) }, closing.to_owned())),
            flags: self.flags(wanted.choices.contains(&Choice::Int8)),
        };
        Ok(self.job.config.to_brief_json(&brief)?)
    }

    /// onnx-mlir quantizes nothing without `--nnpa-quant-dynamic`, and the closing rule keeps that in check.
    fn flags(&self, has_int8: bool) -> Vec<String> {
        let job = &self.job;
        let Some(settings) = job.nnpa_settings() else { return Vec::new() };
        let nvdla = job.placement_settings().nvdla;
        let accelerators = if nvdla.is_some() { "NNPA,NVDLA" } else { "NNPA" };
        let mut flags = vec![format!("--maccel={accelerators}"), format!("--march={}", settings.level)];
        flags.extend(nvdla.map(|hardware| format!("--nvdla-config={hardware}")));
        if settings.level >= Level::Z17 {
            let symmetry = if settings.has_symmetric_activations { "=symWeight,symActivation" } else { "" };
            flags.push(format!("--nnpa-quant-dynamic{symmetry}"));
        }
        if has_int8 {
            flags.extend(
                job.options.quant_scales.map(|scales| format!("--nnpa-quant-scales={}", scales.name())),
            );
            let samples =
                job.options.quant_samples.iter().map(|path| config::as_one_word(&path.to_string_lossy()));
            flags.extend(samples.map(|path| format!("--nnpa-quant-samples={path}")));
        }
        flags.extend((!settings.saturates).then(|| "--nnpa-disable-saturation".to_owned()));
        flags
    }
}
