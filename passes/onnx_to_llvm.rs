//! `onnx-to-llvm`: the driver's whole pipeline as one pass.

use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::driver::{Event, Flag, Form, Job, Setting};
use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::llvm::TO_LLVM_DIALECT;

pub(crate) static PASS: PassRecord = PassRecord {
    name: "onnx-to-llvm",
    summary: "Runs the whole pipeline, down to the LLVM dialect",
    options: OPTIONS,
    run,
    then_pipeline: TO_LLVM_DIALECT,
};

/// The compile flags that affect the IR.
const OPTIONS: &[PassOption] = &[
    PassOption::text("config-file", "Rules and flags"),
    option("save-config-file"),
    option("strict-config"),
    option("maccel"),
    option("nnpa-placement-heuristic"),
    option("nnpa-quant-dynamic"),
    option("nnpa-quant-op-types"),
    option("nnpa-disable-saturation"),
    option("mtriple"),
    option("march"),
    option("mcpu"),
    option("O"),
    option("shapeInformation"),
    option("shapeInformationLB"),
    option("shapeInformationUB"),
    option("dimParams"),
    PassOption::text("tag", "The suffix of a second set of entry points"),
];

const fn option(name: &'static str) -> PassOption {
    let flag = Flag::find(name).expect("a compile flag");
    PassOption { name, help: flag.help, is_flag: matches!(flag.form, Form::Switch(_)) }
}

fn run(module: Op, options: &PassOptions) -> Result<()> {
    let given = Flag::all().filter_map(|flag| Some(Setting::new(flag, options.text(flag.name)?.as_ref())));
    let settings: Vec<Setting> = given.collect::<Result<_>>()?;
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&warnings);
    let listener = move |event: Event<'_>| {
        if let (Event::Warning(warning), Ok(mut sink)) = (event, sink.lock()) {
            sink.push(warning.to_owned());
        }
    };
    let outcome = Job::new(Path::new(""), &settings, Arc::new(listener)).and_then(|job| lower(&job, module));
    if let Ok(warnings) = warnings.lock() {
        warnings.iter().for_each(|warning| module.location().warning(warning));
    }
    outcome
}

fn lower(job: &Job, module: Op) -> Result<()> {
    job.prepare(module)?;
    job.place(module, &job.simplify_to_compile(module)?)?.mark();
    job.lower_to_linalg(module)?;
    job.lower_to_kernels(module)
}
