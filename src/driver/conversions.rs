//! Counts the conversions to and from sticks that a build would run by themselves.

use std::sync::Arc;

use serde::Serialize;

use super::pipeline::UnsupportedNodes;
use super::{Event, Job};
use crate::cpu::{Conversion, lone_conversion_of};
use crate::error::Result;
use crate::ffi::{Op, PassOptions};
use crate::passes::kernels::FUSE;
use crate::passes::onnx_to_nnpa;

/// The launches that a profile of the model lists as `stick` and as `unstick`. One in a loop counts once.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct LoneConversions {
    pub to_nnpa: usize,
    pub from_nnpa: usize,
}

impl Job {
    /// Fusion decides which there are, so this takes the model that far. It fails if compiling would.
    pub fn lone_conversions(&self) -> Result<LoneConversions> {
        let job = Self { listener: Arc::new(|_: Event<'_>| ()), ..self.clone() };
        let placing = job.placing_passes(UnsupportedNodes::Refuse, |_, _, _| Ok(()));
        let fusing = PassOptions::default().with_flag("unoptimized", job.options.is_unoptimized);
        let lowering = job.nnpa_lowering_options().unwrap_or_default().with_attachment(onnx_to_nnpa::Sketch);
        let passes = placing.append(job.partitioning_passes());
        let passes = passes.then_with(&onnx_to_nnpa::PASS, lowering).then_with(&FUSE, fusing);
        let all: Vec<_> = self.step("counting conversions", || {
            job.with_module(|session, module| {
                job.run_passes(session, module, &passes)?;
                Ok(module
                    .with_op(|module| module.descendants().into_iter().filter_map(conversion_of).collect()))
            })
        })?;
        let to_nnpa = all.iter().filter(|&&found| found == Conversion::Stick).count();
        Ok(LoneConversions { to_nnpa, from_nnpa: all.len() - to_nnpa })
    }
}

fn conversion_of(op: Op) -> Option<Conversion> {
    match op.name() {
        "stickler.stick" => Some(Conversion::Stick),
        "stickler.unstick" => Some(Conversion::Unstick),
        _ => lone_conversion_of(op),
    }
}
