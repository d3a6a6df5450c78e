//! The error that a placement causes: in each output, and at each node.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::agreement::OutputError;
use super::bench::{Bench, Prepared, Probed, choice_of, outputs_of, silenced};
use super::bounds::{Bounds, Figures};
use crate::driver::Job;
use crate::error::Result;
use crate::ffi::Probe;
use crate::nnpa::{self, Choice};
use crate::ops::Tensor;
use crate::passes::placement::{Device, NodeId, Placed, Placement};

#[derive(Serialize)]
pub(crate) struct Verification {
    /// `None` without `--maccel=NNPA`. NNPA is always emulated.
    pub level: Option<String>,
    pub emulated: bool,
    /// How many nodes are in NVDLA's chains. Their rounding to fp16 shows in the outputs, but is not ranked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nvdla_nodes: Option<usize>,
    pub samples: usize,
    #[serde(flatten)]
    pub figures: Figures,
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

struct Subject {
    name: String,
    op: String,
    is_on_nvdla: bool,
    /// `Cpu` also for a node that has no call of its own to measure.
    placed: Choice,
    /// How many elements of its constants are too large for DLFloat16, and how many too small.
    constants_out_of_range: (u64, u64),
}

impl Subject {
    fn new(node: &Placed, placement: &Placement) -> Self {
        let has_no_call = node.is_absorbed() || node.leader.is_some() || nnpa::is_identity(node.op);
        let placed = if has_no_call { Choice::Cpu } else { choice_of(node) };
        let in_dlfloat16 = placement.shapes.node(node.op).ok().filter(|_| placed == Choice::DlFloat16);
        let inputs = in_dlfloat16.iter().flat_map(|node| node.inputs.iter().flatten());
        let counts = inputs.filter_map(Tensor::constant).map(nnpa::count_out_of_range);
        Self {
            name: node.name(),
            op: node.op.name().to_owned(),
            is_on_nvdla: node.device == Device::Nvdla,
            placed,
            constants_out_of_range: counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1)),
        }
    }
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
pub(crate) fn verify(job: &Job, inputs: &[PathBuf], bounds: &Bounds) -> Result<Verification> {
    let job = job.for_host()?;
    let Prepared { mut bench, judge, samples, study: subjects } =
        Bench::build(&job, inputs, bounds, |module, _| {
            let placement = job.place(module, &job.simplify_to_compile(module)?)?;
            let subjects = placement.nodes.iter().map(|node| Subject::new(node, &placement)).collect_vec();
            let probed =
                itertools::izip!(0.., &placement.nodes, &subjects).map(|(own, node, subject)| Probed {
                    head: node.leader.unwrap_or(NodeId::new(own)),
                    forms: Vec::from_iter(Some(subject.placed).filter(|&placed| placed != Choice::Cpu)),
                });
            let probed = probed.collect();
            Ok((placement, probed, subjects))
        })?;
    let mut probes = Bench::probes(subjects.iter().map(|subject| subject.placed));
    probes.iter_mut().for_each(|probe| probe.measures = 1);
    let model = silenced(&job).compile_and_load()?;

    let mut errors = Vec::new();
    for (number, sample) in (1..).zip(&samples) {
        errors.push(job.step(&format!("running sample {number} of {}", samples.len()), || {
            // While it measures, every node passes on its result from the CPU.
            let reference = bench.run(sample, &mut probes)?;
            judge.check_applies(&reference)?;
            Ok(judge.errors(&sample.name, &reference, &outputs_of(&model, sample)?))
        })?);
    }
    let outputs = OutputError::worst(errors);
    let on_nnpa = subjects.iter().zip(&probes).filter(|(subject, _)| subject.placed != Choice::Cpu);
    let nodes = on_nnpa.map(|(subject, probe)| NodeError::new(subject, probe));
    Ok(Verification {
        level: job.target.level.map(|level| level.to_string()),
        emulated: true,
        nvdla_nodes: job
            .options
            .use_nvdla
            .then(|| subjects.iter().filter(|subject| subject.is_on_nvdla).count()),
        samples: samples.len(),
        figures: Figures::of(&outputs),
        max_error: outputs.iter().map(|output| output.max_error).fold(0.0, f64::max),
        outputs,
        nodes: nodes.sorted_by(|a, b| b.error.total_cmp(&a.error)).collect(),
    })
}
