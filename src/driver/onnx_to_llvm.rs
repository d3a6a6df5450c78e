//! `onnx-to-llvm`: the driver's whole pipeline as one pass.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::pipeline::UnsupportedNodes;
use super::{Event, Flag, FlagForm, Job, Setting};
use crate::error::Result;
use crate::ffi::{PassOption, PassOptions, Pipeline, PipelineRecord};
use crate::llvm::TO_LLVM_DIALECT;

pub(super) static PIPELINE: PipelineRecord = PipelineRecord {
    name: "onnx-to-llvm",
    summary: "Runs the whole pipeline, down to the LLVM dialect",
    options: OPTIONS,
    passes,
    upstream_passes: TO_LLVM_DIALECT,
};

/// The compile flags that affect the IR.
const OPTIONS: &[PassOption] = &[
    PassOption::text("config-file", "Rules and flags"),
    option("save-config-file"),
    option("strict-config"),
    option("maccel"),
    option("devices"),
    option("nvdla-config"),
    option("nnpa-placement-heuristic"),
    option("cost-profile"),
    option("nnpa-quant-dynamic"),
    option("nnpa-quant-op-types"),
    option("nnpa-quant-scales"),
    option("nnpa-disable-saturation"),
    option("mtriple"),
    option("march"),
    option("mcpu"),
    option("O"),
    option("node-names"),
    option("shapeInformation"),
    option("shapeInformationLB"),
    option("shapeInformationUB"),
    option("dimParams"),
    option("kv-cache"),
    PassOption::text("tag", "The suffix of a second set of entry points"),
];

const fn option(name: &'static str) -> PassOption {
    let flag = Flag::find(name).expect("a compile flag");
    PassOption { name, help: flag.help, is_flag: matches!(flag.form, FlagForm::Switch(_)) }
}

fn passes(options: &PassOptions) -> Result<Pipeline> {
    let given = Flag::all().filter_map(|flag| Some(Setting::new(flag, options.text(flag.name)?.as_ref())));
    let settings: Vec<Setting> = given.collect::<Result<_>>()?;
    // The job's warnings wait here until there is a module to attach them to.
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&warnings);
    let listener = move |event: Event<'_>| {
        if let Event::Warning(warning) = event {
            sink.lock().unwrap_or_else(PoisonError::into_inner).push(warning.to_owned());
        }
    };
    let job = Job::new(Path::new(""), &settings, Arc::new(listener))?;
    let reporter = job.clone();
    let placing = job.placing_passes(UnsupportedNodes::Refuse, move |module, placement, removed| {
        let outcome = reporter.report_placement(placement, removed);
        for warning in warnings.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            module.location().warning(&warning);
        }
        placement.emit_fallback_remarks();
        outcome
    });
    let placed = job.preparing_passes().append(placing);
    let lowered = placed.append(job.partitioning_passes()).append(job.lowering_passes());
    Ok(lowered.append(job.kernel_passes()?).then_upstream(TO_LLVM_DIALECT))
}
