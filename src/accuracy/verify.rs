//! The error that a placement causes: in each output, and at each node.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::agreement::OutputError;
use super::bench::{Bench, Purpose, Subject, silenced};
use crate::driver::Job;
use crate::error::Result;
use crate::ffi::Probe;
use crate::nnpa::Choice;
use crate::passes::placement::Device;

#[derive(Serialize)]
pub(crate) struct Verification {
    /// `None` without `--maccel=NNPA`. NNPA is always emulated.
    pub level: Option<String>,
    pub emulated: bool,
    /// How many nodes are in NVDLA's chains. Their rounding to fp16 shows in the outputs, but is not ranked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nvdla_nodes: Option<usize>,
    pub samples: usize,
    /// The least over all outputs and samples.
    pub cosine: f64,
    /// The largest over all outputs and samples.
    pub max_error: f64,
    pub outputs: Vec<OutputError>,
    /// The nodes on NNPA, the one that adds the most error first.
    pub nodes: Vec<NodeError>,
}

/// The error that NNPA adds at one node, when the node gets its inputs from the f32 run on the CPU.
#[derive(Serialize)]
pub(crate) struct NodeError {
    pub name: String,
    pub op: String,
    pub precision: Choice,
    /// The mean absolute error of its results over their mean magnitude. If any become NaN it is
    /// infinite, and so null in JSON.
    pub error: f64,
    /// Elements of its operands that are too large for DLFloat16.
    pub saturated: u64,
    /// Elements of its operands and results that are too small for it.
    pub flushed: u64,
    /// Elements of its results that became NaN, usually by overflow.
    pub became_nan: u64,
}

impl NodeError {
    fn new(subject: &Subject, probe: &Probe) -> Self {
        let error = match probe {
            Probe { became_nan: 1.., .. } => f64::INFINITY,
            Probe { difference: 0.0, .. } => 0.0,
            // Results that should all be 0 have nothing to be relative to.
            Probe { magnitude: 0.0, .. } => 1.0,
            _ => probe.difference / probe.magnitude,
        };
        Self {
            name: subject.name.clone(),
            op: subject.op.clone(),
            precision: subject.placed,
            error,
            saturated: probe.saturated as u64 + subject.constants_out_of_range.0,
            flushed: probe.flushed as u64 + subject.constants_out_of_range.1,
            became_nan: probe.became_nan as u64,
        }
    }

    pub fn leaves_range(&self) -> bool {
        self.saturated + self.flushed + self.became_nan > 0
    }
}

/// `inputs` are the files and folders that hold the samples.
pub(crate) fn verify(job: &Job, inputs: &[PathBuf]) -> Result<Verification> {
    let job = job.for_host()?;
    let (mut bench, samples) = Bench::build(&job, Purpose::Verify, inputs)?;
    let mut probes = Bench::probes(bench.subjects.iter().map(|subject| subject.placed));
    probes.iter_mut().for_each(|probe| probe.measures = 1);
    let model = silenced(&job).compile_and_load()?;

    let mut errors = Vec::new();
    for (number, sample) in (1..).zip(&samples) {
        errors.push(job.step(&format!("running sample {number} of {}", samples.len()), || {
            // While it measures, every node passes on its result from the CPU.
            let reference = bench.run(sample, &mut probes)?;
            bench.errors_of(&model, sample, &reference)
        })?);
    }
    let outputs = OutputError::worst(errors);
    let on_nnpa = bench.subjects.iter().zip(&probes).filter(|(subject, _)| subject.placed != Choice::Cpu);
    let nodes = on_nnpa.map(|(subject, probe)| NodeError::new(subject, probe));
    let is_on_nvdla = |subject: &&Subject| subject.elsewhere == Some(Device::Nvdla);
    Ok(Verification {
        level: job.target.level.map(|level| level.to_string()),
        emulated: true,
        nvdla_nodes: job.options.use_nvdla.then(|| bench.subjects.iter().filter(is_on_nvdla).count()),
        samples: samples.len(),
        cosine: OutputError::least_cosine(&outputs),
        max_error: outputs.iter().map(|output| output.max_error).fold(0.0, f64::max),
        outputs,
        nodes: nodes.sorted_by(|a, b| b.error.total_cmp(&a.error)).collect(),
    })
}
