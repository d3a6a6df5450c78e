//! Hands a module in the LLVM dialect to inkwell, and asks LLVM about CPUs.

use std::ffi::c_void;

use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::{AsValueRef, InstructionValue};
use mlir_sys::{MlirStringCallback, MlirStringRef, mlirTranslateModuleToLLVMIR};

use super::{Op, bytes_of};

unsafe extern "C" {
    fn sticklerSplitBlockBefore(first: *mut c_void);
    fn sticklerListCpus(machine: *mut c_void, add: MlirStringCallback, list: *mut c_void);
    fn sticklerListFeatures(machine: *mut c_void, add: MlirStringCallback, list: *mut c_void);
}

/// `None` if MLIR reported an error. The caller owns the new module, which lives in `context`.
pub(crate) fn translate_to_llvm(module: Op, context: &Context) -> Option<Module<'_>> {
    // SAFETY: live handles; MLIR gives up the module that it returns. melior lacks this function.
    unsafe {
        let raw = mlirTranslateModuleToLLVMIR(module.0, context.raw().cast());
        (!raw.is_null()).then(|| Module::new(raw.cast()))
    }
}

/// Moves `first` and all that follows it to a new block, which the old one branches to. It must not be a phi.
pub(crate) fn split_block_before(first: InstructionValue<'_>) {
    // SAFETY: the instruction is alive, and in a block.
    unsafe { sticklerSplitBlockBefore(first.as_value_ref().cast()) }
}

/// Every CPU of the machine's architecture.
pub(crate) fn known_cpus(machine: &TargetMachine) -> Vec<String> {
    list_names(machine, sticklerListCpus)
}

/// The machine's features, with those that its CPU and other features imply.
pub(crate) fn enabled_features(machine: &TargetMachine) -> Vec<String> {
    list_names(machine, sticklerListFeatures)
}

fn list_names(
    machine: &TargetMachine,
    list: unsafe extern "C" fn(*mut c_void, MlirStringCallback, *mut c_void),
) -> Vec<String> {
    unsafe extern "C" fn add(name: MlirStringRef, names: *mut c_void) {
        // SAFETY: `names` is the vector below, and `name` lives for this call.
        unsafe { (*names.cast::<Vec<String>>()).push(String::from_utf8_lossy(bytes_of(name)).into_owned()) }
    }
    let mut names = Vec::<String>::new();
    // SAFETY: the machine is alive, and the callback and its list belong together.
    unsafe { list(machine.as_mut_ptr().cast(), Some(add), (&raw mut names).cast()) };
    names
}
