//! From a module in the LLVM dialect to a shared library.

mod codegen;
mod elf;
mod facts;
mod link;
mod machine;
mod weights;

pub(crate) use link::{LinkOptions, Objects, Zdnn, write_bundle, write_runtime};
pub(crate) use machine::{Architecture, Machine};

use std::path::Path;

use inkwell::context::Context;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Result, invalid, unsupported};
use crate::ffi::{Block, Op, translate_to_llvm};
use crate::ops::random::KEY_FUNCTION;
use crate::output::{self, Scratch};
use codegen::SplitModule;
use weights::Weights;

/// Upstream passes that take kernels to the LLVM dialect. Each is named, since `convert-to-llvm`
/// depends on what the host has registered.
pub(crate) const TO_LLVM_DIALECT: &str = "lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,\
    convert-math-to-libm,convert-vector-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-func-to-llvm,\
    convert-ub-to-llvm,reconcile-unrealized-casts";

pub(crate) struct CodegenOptions<'a> {
    pub machine: &'a Machine,
    pub optimize: bool,
    /// Whether the model keeps to the calling thread.
    pub is_serial: bool,
    /// Whether the model ignores `STICKLER_PROFILE`.
    pub skips_profile: bool,
    /// What `omCompilationInfo` returns.
    pub description: &'a str,
    pub tag: Option<&'a str>,
    /// How many threads generate code. The output does not depend on it.
    pub jobs: usize,
    /// Where to keep the LLVM IR.
    pub keep_ir: Option<&'a Path>,
}

pub(crate) fn calls_zdnn(module: Op) -> bool {
    symbols(module).any(|name| name.starts_with("zdnn_") || name.starts_with("stickler_nnpa_"))
}

pub(crate) fn draws_at_random(module: Op) -> bool {
    symbols(module).any(|name| name == KEY_FUNCTION)
}

fn symbols(module: Op) -> impl Iterator<Item = String> {
    module.blocks().into_iter().flat_map(Block::ops).filter_map(|op| op.text("sym_name"))
}

/// Names the first op that the conversions to the LLVM dialect have left.
pub(crate) fn require_llvm_dialect(module: Op) -> Result<()> {
    let is_left = |op: &Op| !op.name().starts_with("llvm.");
    // A cast that is left only shows that another op is.
    let left =
        module.descendants().into_iter().filter(is_left).min_by_key(|op| op.name().starts_with("builtin."));
    left.map_or(Ok(()), |op| Err(unsupported!("{} cannot be compiled", op.name()).at(op.location())))
}

/// Writes the code and the weights of `module`, which loses its weights, to a temporary folder.
/// `None` if MLIR cannot translate the module, which it reports as a diagnostic.
pub(crate) fn generate(module: Op, options: &CodegenOptions<'_>) -> Result<Option<Objects>> {
    let weights = Weights::take_from(module)?;
    let split = {
        let context = Context::create();
        let Some(translated) = translate_to_llvm(module, &context) else { return Ok(None) };
        options.machine.describe_in(&translated)?;
        facts::add(&translated, options)?;
        let split = SplitModule::new(&translated);
        if let Some(path) = options.keep_ir {
            output::write(path, translated.to_string())?;
        }
        split
    };
    let scratch = Scratch::new()?;
    let (code, weights) = std::thread::scope(|scope| {
        let code = scope.spawn(|| split.compile(options, &scratch));
        let weights = weights.write(&scratch, options.machine.architecture);
        (code.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), weights)
    });
    let mut files = code?;
    files.push(weights?);
    Ok(Some(Objects { scratch, files }))
}

/// Maps `items` on up to `jobs` threads. The results, and so the first error, keep the items' order.
fn map_in_parallel<T: Sync, U: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    // LLVM recurses over long chains of instructions.
    const STACK_BYTES: usize = 64 << 20;
    let map = || items.par_iter().with_max_len(1).map(&work).collect::<Vec<_>>();
    let pool = ThreadPoolBuilder::new().num_threads(jobs.min(items.len()).max(1)).stack_size(STACK_BYTES);
    let results = pool.build_scoped(ThreadBuilder::run, |pool| pool.install(map));
    results.map_err(|error| invalid!("cannot start threads: {error}; lower -j"))?.into_iter().collect()
}
