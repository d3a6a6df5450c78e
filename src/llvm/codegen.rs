//! Optimises LLVM IR and turns it into object files, in parts that compile side by side.

use std::collections::HashSet;

use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::basic_block::BasicBlock;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::support::LLVMString;
use inkwell::targets::FileType;
use inkwell::values::{FunctionValue, GlobalValue, InstructionOpcode, InstructionValue};

use super::{CodegenOptions, map_in_parallel};
use crate::error::{Error, Result, bug};
use crate::ffi::split_block_before;
use crate::output::Scratch;

const KERNEL_PREFIX: &str = "kernel_";

/// Each part parses the whole module, so there are few. The split never depends on the number of
/// threads, which keeps the output the same on every machine.
const MAX_KERNEL_PARTS: usize = 8;
const INSTRUCTIONS_PER_PART: usize = 2000;

const DROP_OTHER_PARTS: &str = "elim-avail-extern,globaldce,always-inline";

/// Kernels arrive vectorised and unrolled, so they only need tidying.
const TIDY: &str = "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,\
    loop-mssa(loop-rotate,licm,simple-loop-unswitch<nontrivial>),early-cse<memssa>,\
    instcombine<no-verify-fixpoint>,simplifycfg)";

/// The symbols that one object file defines. It also gets its own copy of the private constants
/// and helpers that they use.
#[derive(Default)]
struct Part {
    file: String,
    symbols: HashSet<Vec<u8>>,
    kernel_instructions: usize,
}

/// An LLVM module, divided into parts that threads compile to object files independently.
pub(super) struct SplitModule {
    bitcode: Vec<u8>,
    /// The host code, then the kernels.
    parts: Vec<Part>,
}

impl SplitModule {
    pub fn new(module: &Module<'_>) -> Self {
        let is_kernel = |function: &FunctionValue<'_>| {
            function.get_name().to_bytes().starts_with(KERNEL_PREFIX.as_bytes())
                && function.count_basic_blocks() > 0
        };
        let size = |kernel: FunctionValue<'_>| -> usize {
            kernel.get_basic_block_iter().map(|block| block.get_instructions().count()).sum()
        };
        let mut kernels: Vec<_> =
            module.get_functions().filter(is_kernel).map(|kernel| (kernel, size(kernel))).collect();
        kernels.sort_by_key(|kernel| std::cmp::Reverse(kernel.1));
        let total: usize = kernels.iter().map(|kernel| kernel.1).sum();
        let mut parts: Vec<_> =
            (0..total.div_ceil(INSTRUCTIONS_PER_PART).min(MAX_KERNEL_PARTS).min(kernels.len()))
                .map(|number| Part { file: format!("kernels{number}.o"), ..Part::default() })
                .collect();
        for (kernel, size) in kernels {
            share(kernel.as_global_value());
            allow_wide_vectors(module, kernel);
            if let Some(part) = parts.iter_mut().min_by_key(|part| part.kernel_instructions) {
                part.symbols.insert(kernel.get_name().to_bytes().to_vec());
                part.kernel_instructions += size;
            }
        }
        module
            .get_globals()
            .filter(|global| !global.is_constant() && !global.is_declaration())
            .for_each(share);
        let symbols = shared_definitions(module).map(name_of);
        let symbols = symbols.filter(|name| !parts.iter().any(|part| part.symbols.contains(name))).collect();
        parts.insert(0, Part { file: "host.o".into(), symbols, kernel_instructions: 0 });
        Self { bitcode: module.write_bitcode_to_memory().as_slice().to_vec(), parts }
    }

    /// Returns the names of the object files.
    pub fn compile(&self, options: &CodegenOptions<'_>, scratch: &Scratch) -> Result<Vec<String>> {
        map_in_parallel(&self.parts, options.jobs, |part| {
            self.compile_part(part, options, scratch)?;
            Ok(part.file.clone())
        })
    }

    fn compile_part(&self, part: &Part, options: &CodegenOptions<'_>, scratch: &Scratch) -> Result<()> {
        let context = Context::create();
        let buffer = MemoryBuffer::create_from_memory_range_copy(&self.bitcode, "model");
        let module = Module::parse_bitcode_from_buffer(&buffer, &context).map_err(llvm_failed)?;
        for global in shared_definitions(&module).filter(|&global| !part.symbols.contains(&name_of(global))) {
            global.set_linkage(Linkage::AvailableExternally);
        }
        // Host code is long and runs once per call, so it is not optimised. It targets the oldest CPU, so
        // that it can report missing CPU features and not crash on them.
        let is_host = part.kernel_instructions == 0;
        let optimize = options.optimize && !is_host;
        let machine = if is_host { options.machine.baseline() } else { options.machine.clone() };
        let machine = machine.target_machine(optimize)?;
        let passes = if optimize { format!("{DROP_OTHER_PARTS},{TIDY}") } else { DROP_OTHER_PARTS.into() };
        module.run_passes(&passes, &machine, PassBuilderOptions::create()).map_err(llvm_failed)?;
        if is_host {
            module.get_functions().flat_map(|function| function.get_basic_blocks()).for_each(shorten);
        }
        let object = machine.write_to_memory_buffer(&module, FileType::Object).map_err(llvm_failed)?;
        scratch.write(&part.file, object.as_slice())
    }
}

/// LLVM's fast register allocator takes time quadratic in the length of a block.
fn shorten(block: BasicBlock<'_>) {
    const LONGEST_BLOCK: usize = 1000;
    let instructions: Vec<_> = block.get_instructions().collect();
    let can_move = |instruction: &&InstructionValue<'_>| {
        !matches!(instruction.get_opcode(), InstructionOpcode::Alloca | InstructionOpcode::Phi)
    };
    let from_the_end = instructions.iter().rev().take_while(can_move);
    from_the_end.step_by(LONGEST_BLOCK).skip(1).copied().for_each(split_block_before);
}

fn shared_definitions<'c>(module: &Module<'c>) -> impl Iterator<Item = GlobalValue<'c>> {
    let globals = module.get_functions().map(FunctionValue::as_global_value).chain(module.get_globals());
    globals.filter(|global| !global.is_declaration() && global.get_linkage() == Linkage::External)
}

fn name_of(global: GlobalValue<'_>) -> Vec<u8> {
    global.get_name().to_bytes().to_vec()
}

/// Lets other parts, but no other library, refer to a symbol.
fn share(global: GlobalValue<'_>) {
    global.set_linkage(Linkage::External);
    global.set_visibility(GlobalVisibility::Hidden);
}

/// LLVM would otherwise split 512-bit vectors on CPUs that it tunes for 256.
fn allow_wide_vectors(module: &Module<'_>, kernel: FunctionValue<'_>) {
    for key in ["min-legal-vector-width", "prefer-vector-width"] {
        kernel
            .add_attribute(AttributeLoc::Function, module.get_context().create_string_attribute(key, "512"));
    }
}

fn llvm_failed(message: LLVMString) -> Error {
    bug!("LLVM failed: {}", message.to_string())
}
