//! What differs between two configs for one model.

use std::collections::HashMap;

use serde::Serialize;

use super::explanation::{Estimates, Explanation, Node, Totals};
use crate::passes::placement::Device;

/// The outcome of the other config.
#[derive(Serialize)]
pub(crate) struct Comparison {
    pub config: Option<String>,
    pub totals: Totals,
    pub estimates: Option<Estimates>,
    pub partitions: usize,
    /// `compile_options` can fix shapes, and so fold nodes under one config only.
    pub only_here: Vec<String>,
    pub only_there: Vec<String>,
}

/// A node under the other config.
#[derive(Serialize)]
pub(crate) struct Other {
    pub device: Device,
    pub quantized: bool,
    pub rule: Option<usize>,
    pub reason: String,
}

impl Explanation {
    /// Keeps only the nodes that `other` runs differently. A different reason alone is no difference.
    pub fn compare(&mut self, other: Explanation) {
        let mut unpaired: HashMap<&str, &Node> = other.nodes.iter().map(|node| (&*node.name, node)).collect();
        let mut only_here = Vec::new();
        self.nodes.retain_mut(|node| {
            let Some(twin) = unpaired.remove(&*node.name) else {
                only_here.push(node.name.clone());
                return false;
            };
            let Node { device, quantized, rule, .. } = *twin;
            node.against = Some(Other { device, quantized, rule, reason: twin.reason.clone() });
            (node.device, node.quantized) != (device, quantized)
        });
        let names = other.nodes.iter().map(|node| &node.name);
        let only_there = names.filter(|name| unpaired.contains_key(name.as_str())).cloned().collect();
        let Explanation { config, totals, estimates, partitions, .. } = other;
        self.against = Some(Comparison {
            config,
            totals,
            estimates,
            partitions: partitions.len(),
            only_here,
            only_there,
        });
    }
}
