//! What the estimates rest on, in words: their sizes, and any measured times.

use itertools::Itertools;

use crate::passes::placement::{InputSizes, Measurements, SizeSource};
use crate::quantity::counted;

const MOST_INPUTS: usize = 4;

/// `None` if the model has no dynamic dims. `assumed_dim` is the size of those that nothing gives one.
pub(super) fn sizes_text(sizes: &InputSizes, assumed_dim: Option<i64>) -> Option<String> {
    let listed = sizes.inputs.iter().take(MOST_INPUTS);
    let mut shapes =
        listed.map(|input| format!("{} [{}]", input.name, input.dims.iter().join(", "))).join(", ");
    if sizes.inputs.len() > MOST_INPUTS {
        shapes += &format!(" and {} more", sizes.inputs.len() - MOST_INPUTS);
    }
    let source = match sizes.source {
        SizeSource::Model => {
            return assumed_dim.map(|dim| format!("dims that depend on the data count as {dim}"));
        }
        SizeSource::Assumed => {
            return Some(format!("{shapes}, assumed; --input or --shapeInformation sets them"));
        }
        SizeSource::Samples => "the median sample",
        SizeSource::Profile => "the profile",
        SizeSource::Flags => "the flags",
    };
    let others = assumed_dim.map(|dim| format!("; other dynamic dims count as {dim}"));
    Some(format!("{shapes}, from {source}{}", others.unwrap_or_default()))
}

impl Measurements {
    pub(super) fn text(&self) -> String {
        let Self { cpu, nnpa_nodes, .. } = self;
        let emulated = if self.nnpa_emulated { ", as the emulator's times are not NNPA's" } else { "" };
        format!(
            "{} on the CPU ({cpu}) and {nnpa_nodes} on NNPA{emulated}; other times are fits",
            counted(self.cpu_nodes, "node")
        )
    }
}
