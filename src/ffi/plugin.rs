//! The two entry points that `mlir-opt` looks for in a plugin.

use std::ffi::{c_char, c_void};

use mlir_sys::MlirDialectRegistry;

use super::pass::{insert_dialects, register_passes};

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
