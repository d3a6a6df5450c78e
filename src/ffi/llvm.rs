//! Hands a module in the LLVM dialect to inkwell.

use inkwell::context::Context;
use inkwell::module::Module;
use mlir_sys::mlirTranslateModuleToLLVMIR;

use super::Op;

/// `None` if MLIR reported an error. The caller owns the new module, which lives in `context`.
pub(crate) fn translate_to_llvm(module: Op, context: &Context) -> Option<Module<'_>> {
    // SAFETY: live handles; MLIR gives up the module that it returns.
    unsafe {
        let raw = mlirTranslateModuleToLLVMIR(module.0, context.raw().cast());
        (!raw.is_null()).then(|| Module::new(raw.cast()))
    }
}
