//! The ways into another program: the two entry points that `mlir-opt` looks for, and a melior context.

use std::ffi::{c_char, c_void};

use melior::dialect::DialectRegistry;
use mlir_sys::{MlirDialectRegistry, mlirContextGetOrLoadDialect};

use super::pass::{insert_dialects, register_passes};
use super::{dialect, string_ref};
use crate::passes::DIALECTS;

/// Loads the dialects that the passes need, apart from those of which the context has its own.
pub(crate) fn register_in(context: &melior::Context) {
    let load = |name: &str| {
        // SAFETY: live handles.
        !unsafe { mlirContextGetOrLoadDialect(context.to_raw(), string_ref(name)) }.ptr.is_null()
    };
    let missing: Vec<_> = DIALECTS.iter().copied().filter(|table| !load(table.name())).collect();
    let registry = DialectRegistry::new();
    dialect::insert_dialects(registry.to_raw(), &missing);
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();
    register_passes();
}

#[repr(C)]
struct PluginInfo<Callback> {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    callback: Callback,
}

fn plugin_info<Callback>(callback: Callback) -> PluginInfo<Callback> {
    let version = concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast();
    PluginInfo { api_version: 1, name: c"Stickler".as_ptr(), version, callback }
}

#[unsafe(no_mangle)]
extern "C" fn mlirGetPassPluginInfo() -> PluginInfo<extern "C" fn()> {
    extern "C" fn register() {
        register_passes();
    }
    plugin_info(register)
}

#[unsafe(no_mangle)]
extern "C" fn mlirGetDialectPluginInfo() -> PluginInfo<extern "C" fn(*mut c_void)> {
    extern "C" fn register(registry: *mut c_void) {
        insert_dialects(MlirDialectRegistry { ptr: registry });
        register_passes();
    }
    plugin_info(register)
}
