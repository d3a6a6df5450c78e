//! The passes that take linalg to vector code by way of the kernel dialect. `src/cpu` does their work.

mod emit;

pub(crate) use self::emit::EMIT;
use crate::cpu::{self, FuseOptions, TargetName};
use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord, Pipeline, PipelineRecord};
use crate::ir::Function;

const TRIPLE: PassOption = PassOption::text("triple", "The target; x86_64 by default");
const FEATURES: PassOption =
    PassOption::text("features", "The target's LLVM features, as in +avx,+avx2,+fma");
const REMARKS: PassOption =
    PassOption::flag("remarks", "Say why each tensor that stays in memory is not fused");

pub(crate) static FUSE: PassRecord = PassRecord {
    name: "fuse-kernels",
    summary: "Fuses linalg on tensors into one kernel op for each tensor that stays in memory",
    options: &[
        PassOption::flag("unoptimized", "Fuse only transposes, slices, broadcasts and reshapes"),
        REMARKS,
    ],
    run: fuse,
};

pub(crate) static SCHEDULE: PassRecord = PassRecord {
    name: "schedule-kernels",
    summary: "Gives each kernel op a layout and a schedule, as attributes, unless it has them",
    options: &[TRIPLE, FEATURES, PassOption::flag("unoptimized", "Neither tile, unroll nor transpose")],
    run: schedule,
};

pub(crate) static PIPELINE: PipelineRecord = PipelineRecord {
    name: "convert-linalg-to-kernels",
    summary: "Runs fuse-kernels, schedule-kernels and emit-kernels",
    options: &[
        TRIPLE,
        FEATURES,
        PassOption::flag("unoptimized", "Neither fuse nor tile"),
        REMARKS,
        emit::TAG,
    ],
    passes: |options| Ok(Pipeline::forwarding(&[&FUSE, &SCHEDULE, &EMIT], options)),
    upstream_passes: "",
};

fn fuse(module: Op, options: &PassOptions) -> Result<()> {
    let options = FuseOptions { optimize: !options.flag("unoptimized"), remarks: options.flag("remarks") };
    Function::entries(module)?.into_iter().try_for_each(|function| cpu::fuse(function, options))
}

/// With no options, a function that was scheduled before keeps its target.
fn schedule(module: Op, options: &PassOptions) -> Result<()> {
    let named = TargetName {
        triple: options.text("triple").map_or(TargetName::default().triple, String::from),
        features: options.text("features").unwrap_or_default().into(),
        unoptimized: options.flag("unoptimized"),
    };
    let has_options = SCHEDULE.options.iter().any(|option| options.text(option.name).is_some());
    Function::entries(module)?.into_iter().try_for_each(|function| {
        let recorded = cpu::read_target(function.op)?.filter(|_| !has_options);
        cpu::schedule(function, recorded.as_ref().unwrap_or(&named))
    })
}
