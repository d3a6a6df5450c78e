//! One build of a model in which each run chooses, node by node, the CPU, DLFloat16 or int8.
//!
//! Compiling once for each trial would be too slow. So the *bench* compiles each node, here called a
//! *subject*, in every form that it may take. Each subject has a *probe*, a record that the caller passes
//! to a run: it selects the form, and can receive the error that the form adds.

use std::path::PathBuf;
use std::sync::Arc;

use index_vec::define_index_type;
use itertools::Itertools;

use super::agreement::OutputError;
use crate::driver::{Event, Job};
use crate::error::Result;
use crate::ffi::{Array, CompiledModel, Op, Probe};
use crate::ir::{Builder, Function};
use crate::nnpa::{self, Choice};
use crate::ops::Tensor;
use crate::passes::partition::outline_in_place;
use crate::passes::placement::{DEVICE, Device, Placed, Placement, Side};
use crate::passes::smoothing::smooth;
use crate::samples::{self, Sample};

define_index_type! {
    /// The position of a subject in graph order, and so of its probe and its choice.
    pub(super) struct SubjectId = usize;
}

/// A node of the model.
pub(super) struct Subject {
    pub name: String,
    pub op: String,
    /// How it runs under the user's config and flags.
    pub placed: Choice,
    /// Its device, if that is neither the CPU nor NNPA. The bench runs such a node in f32.
    pub elsewhere: Option<Device>,
    /// Whether a rule or an attribute sets its device or quantization, which `tune` must then keep.
    pub is_requested: bool,
    /// Whether NNPA can run it. Also true for a node that is pinned to the CPU, where that is not checked.
    pub is_eligible: bool,
    /// The subject whose call does its work. It has no choices of its own then.
    pub leader: Option<SubjectId>,
    /// Why it must stay on the CPU although NNPA takes it.
    pub hazard: Option<String>,
    /// The forms on NNPA that are compiled for it, the most exact first.
    pub choices: Vec<Choice>,
    /// How many elements of its constants are too large for DLFloat16, and how many too small.
    pub constants_out_of_range: (u64, u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Nodes can run as placed.
    Verify,
    /// Nodes that nobody placed can run in any way that NNPA allows.
    Tune,
}

pub(super) struct Bench {
    model: CompiledModel,
    pub subjects: Vec<Subject>,
    output_names: Vec<String>,
}

/// A copy of `job` that reports only progress, so that compiling the model again repeats no warnings.
/// Like the bench, it takes any past as an input, since samples hold that.
pub(crate) fn silenced(job: &Job) -> Job {
    let (listener, mut job) = (job.listener.clone(), job.clone());
    (job.options.save_config_file, job.options.report_unsupported) = (None, false);
    (job.options.kv_cache, job.options.strict_config) = (false, false);
    job.listener = Arc::new(move |event| {
        if matches!(event, Event::Step(_) | Event::Detail(_)) {
            listener(event);
        }
    });
    job
}

impl Subject {
    fn new(placed: &Placed, placement: &Placement, purpose: Purpose) -> Self {
        let elsewhere = Some(placed.device).filter(|device| device.takes_handlers());
        // The bench runs calls one at a time, and these nodes have none of their own.
        let has_no_call = placed.is_absorbed() || placed.leader.is_some() || nnpa::is_identity(placed.op);
        let is_eligible = placed.refusal().is_none() && !has_no_call && elsewhere.is_none();
        let as_placed = match placed.side() {
            Side::Nnpa if is_eligible && placed.is_quantized() => Choice::Int8,
            Side::Nnpa if is_eligible => Choice::DlFloat16,
            _ => Choice::Cpu,
        };
        let node = placement.shapes.node(placed.op).ok().filter(|_| is_eligible);
        let choices = match (&node, placement.settings.level) {
            (Some(node), Some(level)) if purpose == Purpose::Tune && !placed.is_requested() => {
                // onnx-mlir quantizes only constant weights.
                let has_weights = node.optional(1).is_some_and(Tensor::is_constant);
                match nnpa::check_quantized(node, level) {
                    _ if nnpa::is_integer_product(node) => vec![Choice::Int8],
                    Ok(()) if has_weights || nnpa::is_dequantized_product(node, level) => {
                        vec![Choice::DlFloat16, Choice::Int8]
                    }
                    _ => vec![Choice::DlFloat16],
                }
            }
            _ => Vec::from_iter((as_placed != Choice::Cpu).then_some(as_placed)),
        };
        let is_counted = purpose == Purpose::Verify && as_placed == Choice::DlFloat16;
        let inputs = node.iter().filter(|_| is_counted).flat_map(|node| node.inputs.iter().flatten());
        let counts = inputs.filter_map(Tensor::constant).map(nnpa::count_out_of_range);
        Self {
            name: placed.name(),
            op: placed.op.name().to_owned(),
            placed: as_placed,
            elsewhere,
            is_requested: placed.is_requested(),
            is_eligible,
            leader: placed
                .leader
                .filter(|_| !nnpa::is_identity(placed.op))
                .map(|leader| SubjectId::new(leader.index())),
            hazard: placed.hazard.as_ref().map(ToString::to_string),
            choices,
            constants_out_of_range: counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1)),
        }
    }
}

/// Moves a node, with those that follow it, into a function that is lowered once for each choice.
fn attach_probe(nodes: &[Op], probe: usize, choices: &[Choice], entry: Function) {
    let function = Function::create(&Builder::before(entry.op), &format!("stickler_probe_{probe}"), &[]);
    function.make_private();
    function.op.set_attribute(DEVICE, entry.op.context().text(&Device::Cpu.to_string()));
    nnpa::mark_probed(function, nnpa::ProbeId(probe), choices);
    outline_in_place(nodes, function);
}

impl Bench {
    /// Also reads the samples at `paths`, first, so that a mistake in them shows at once.
    pub fn build(job: &Job, purpose: Purpose, paths: &[PathBuf]) -> Result<(Self, Vec<Sample>)> {
        let ranges = job.data_ranges()?;
        let mut placing = job.clone();
        if purpose == Purpose::Tune {
            // Placement would warn that nothing has these scales, but the search is yet to choose what does.
            (placing.options.quant_scales, placing.options.quant_samples) = (None, None);
        }
        let add_probes = |module: Op| -> Result<_> {
            let entry = Function::entry(module).map_err(|error| error.at(module.location()))?;
            let output_names = samples::output_names(entry);
            let samples = samples::read(paths, &samples::input_names(entry))?;

            let placement = placing.place(module, &job.simplify_to_compile(module)?)?;
            let subjects =
                placement.nodes.iter().map(|node| Subject::new(node, &placement, purpose)).collect_vec();
            ranges.iter().try_for_each(|ranges| smooth(module, ranges))?;
            let groups = itertools::izip!(0.., &subjects, &placement.nodes)
                .map(|(own, subject, node)| (subject.leader.map_or(own, SubjectId::index), node.op));
            for (probe, nodes) in groups.into_group_map().into_iter().sorted_by_key(|group| group.0) {
                if !subjects[probe].choices.is_empty() {
                    attach_probe(&nodes, probe, &subjects[probe].choices, entry);
                }
            }
            Ok((subjects, output_names, samples))
        };
        let (code, (subjects, output_names, samples)) = job.with_module(|session, module| {
            let probed = module.with_op(add_probes)?;
            job.lower_partitioned(session, module)?;
            Ok((job.generate(session, module)?, probed))
        })?;
        Ok((Self { model: job.load(&code)?, subjects, output_names }, samples))
    }

    /// Probes that run the nodes as `choices` says.
    pub fn probes(choices: impl IntoIterator<Item = Choice>) -> Vec<Probe> {
        choices.into_iter().map(|choice| Probe { choice: choice as i64, ..Probe::default() }).collect()
    }

    /// Takes one probe per subject.
    pub fn run(&mut self, sample: &Sample, probes: &mut [Probe]) -> Result<Vec<Array>> {
        assert_eq!(probes.len(), self.subjects.len());
        self.model.run_probed(&sample.inputs, probes).map_err(|error| error.about(&sample.name))
    }

    /// The outputs in f32 on the CPU.
    pub fn reference(&mut self, sample: &Sample) -> Result<Vec<Array>> {
        self.run(sample, &mut vec![Probe::default(); self.subjects.len()])
    }

    pub fn errors(&self, sample: &Sample, reference: &[Array], found: &[Array]) -> Vec<OutputError> {
        let outputs = itertools::izip!(&self.output_names, reference, found);
        outputs.map(|(name, wanted, got)| OutputError::between(name, &sample.name, wanted, got)).collect()
    }

    /// The errors of an ordinary build of the model.
    pub fn errors_of(
        &self,
        model: &CompiledModel,
        sample: &Sample,
        reference: &[Array],
    ) -> Result<Vec<OutputError>> {
        let found = model.run(&sample.inputs).map_err(|error| error.about(&sample.name))?;
        Ok(self.errors(sample, reference, &found.to_arrays()))
    }
}
