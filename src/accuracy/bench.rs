//! One build of a model in which each run chooses, node by node, the CPU, DLFloat16 or int8.
//!
//! Compiling once for each trial would be too slow. So the *bench* compiles each *unit*, which is a node or a few
//! that share their calls, in every form that it may take. Each unit has a *probe*, a record that the caller passes
//! to a run: it selects the form, and can receive the error that the form adds.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::bounds::{Bounds, Judge};
use crate::driver::{Event, Job};
use crate::error::Result;
use crate::ffi::{Array, CompiledModel, Op, Probe};
use crate::ir::{Builder, Function};
use crate::nnpa::{self, Choice};
use crate::ops::random::SAMPLE_SEED;
use crate::ops::standard_name;
use crate::passes::partition::outline_in_place;
use crate::passes::placement::{DEVICE, Device, NodeId, Placed, Placement};
use crate::passes::smoothing::smooth;
use crate::samples::{self, Sample};

/// What the bench is to compile for one node.
pub(super) struct Probed {
    /// The node that stands for its unit, and whose position is that of the probe.
    pub head: NodeId,
    /// The unit's forms on NNPA, if the node is its head.
    pub forms: Vec<Choice>,
}

pub(super) struct Bench {
    model: CompiledModel,
    node_count: usize,
}

/// A bench, and what was read while the model was open.
pub(super) struct Prepared<Study> {
    pub bench: Bench,
    pub judge: Judge,
    pub samples: Vec<Sample>,
    pub study: Study,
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

/// How the node runs. The bench runs the nodes of other accelerators in f32.
pub(super) fn choice_of(node: &Placed) -> Choice {
    match node.device {
        Device::Nnpa if node.is_quantized() => Choice::Int8,
        Device::Nnpa => Choice::DlFloat16,
        _ => Choice::Cpu,
    }
}

/// Moves each unit into a function that is lowered once for each of its forms.
fn attach_probes(placement: &Placement, probed: &[Probed], entry: Function) {
    let members = probed.iter().zip(&placement.nodes).map(|(probed, node)| (probed.head.index(), node.op));
    let units = members.filter(|&(head, op)| !probed[head].forms.is_empty() && !nnpa::is_identity(op));
    for (head, ops) in units.into_group_map().into_iter().sorted_by_key(|unit| unit.0) {
        let function = Function::create(&Builder::before(entry.op), &format!("stickler_probe_{head}"), &[]);
        function.make_private();
        function.op.set_attribute(DEVICE, entry.op.context().text(&Device::Cpu.to_string()));
        nnpa::mark_probed(function, nnpa::ProbeId(head), &probed[head].forms);
        // The products of a quantizer read only constants besides, but have users among one another.
        let is_quantizer = standard_name(ops[0].name()) == "DynamicQuantizeLinear";
        outline_in_place(&ops, function, if is_quantizer { ops[0] } else { ops[ops.len() - 1] });
    }
}

impl Bench {
    /// `study` places the simplified module, and says what to compile for each node. The samples at `paths` are
    /// read first, so that a mistake in them shows at once.
    pub fn build<Study: Send>(
        job: &Job,
        paths: &[PathBuf],
        bounds: &Bounds,
        study: impl FnOnce(Op, &[Sample]) -> Result<(Placement, Vec<Probed>, Study)> + Send,
    ) -> Result<Prepared<Study>> {
        let ranges = job.data_ranges()?;
        let add_probes = |module: Op| -> Result<_> {
            let entry = Function::entry(module).map_err(|error| error.at(module.location()))?;
            let judge = Judge::new(bounds, samples::output_names(entry))?;
            let samples = samples::read_for(paths, entry)?;
            let (placement, probed, study) = study(module, &samples)?;
            ranges.iter().try_for_each(|ranges| smooth(module, ranges))?;
            attach_probes(&placement, &probed, entry);
            Ok((probed.len(), judge, samples, study))
        };
        let (code, (node_count, judge, samples, study)) = job.with_module(|session, module| {
            let probed = module.with_op(add_probes)?;
            job.lower_partitioned(session, module)?;
            Ok((job.generate(session, module)?, probed))
        })?;
        Ok(Prepared { bench: Self { model: job.load(&code)?, node_count }, judge, samples, study })
    }

    /// Probes that run the nodes as `choices` says.
    pub fn probes(choices: impl IntoIterator<Item = Choice>) -> Vec<Probe> {
        choices.into_iter().map(|choice| Probe { choice: choice as i64, ..Probe::default() }).collect()
    }

    /// Takes one probe per node.
    pub fn run(&mut self, sample: &Sample, probes: &mut [Probe]) -> Result<Vec<Array>> {
        assert_eq!(probes.len(), self.node_count);
        self.model.seed_next_run(SAMPLE_SEED);
        self.model.run_probed(&sample.inputs, probes).map_err(|error| error.about(&sample.name))
    }

    /// The outputs in f32 on the CPU.
    pub fn reference(&mut self, sample: &Sample) -> Result<Vec<Array>> {
        self.run(sample, &mut vec![Probe::default(); self.node_count])
    }
}

/// The outputs of an ordinary build.
pub(super) fn outputs_of(model: &CompiledModel, sample: &Sample) -> Result<Vec<Array>> {
    model.seed_next_run(SAMPLE_SEED);
    Ok(model.run(&sample.inputs).map_err(|error| error.about(&sample.name))?.to_arrays())
}
