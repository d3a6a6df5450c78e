//! What only the `stickler` program needs: `mlir-opt`'s driver, and the state of signals.

use std::ffi::{CString, OsString, c_char, c_int};

use melior::dialect::DialectRegistry;
use mlir_sys::MlirDialectRegistry;

use super::{HostRegistry, Plugin};

unsafe extern "C" {
    fn sticklerOptMain(count: c_int, words: *const *const c_char, registry: MlirDialectRegistry) -> bool;
}

/// Returns whether it succeeded. On bad usage, MLIR ends the process.
pub(crate) fn run_mlir_opt(plugin: &Plugin, words: &[OsString]) -> bool {
    let registry = DialectRegistry::new();
    melior::utility::register_all_dialects(&registry);
    melior::utility::register_all_passes();
    plugin.register_with(HostRegistry(registry.to_raw()));
    let words = words.iter().filter_map(|word| CString::new(word.as_encoded_bytes()).ok());
    let words: Vec<CString> = [c"stickler opt".to_owned()].into_iter().chain(words).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect();
    // SAFETY: live handles; the words outlive the call, which only reads them.
    unsafe { sticklerOptMain(words.len() as c_int, pointers.as_ptr(), registry.to_raw()) }
}

pub(crate) fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
