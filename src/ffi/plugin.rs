//! The ways into another program: the two entry points that `mlir-opt` looks for, and a melior context.

use std::ffi::c_char;

use melior::dialect::DialectRegistry;
use mlir_sys::{MlirDialectRegistry, mlirContextGetOrLoadDialect};

use super::pass_shim::register_passes;
use super::{DialectTable, PassRecord, PipelineRecord, dialect, string_ref};

/// All that Stickler adds to MLIR.
pub(crate) struct Plugin {
    pub dialects: &'static [&'static DialectTable],
    pub passes: &'static [&'static PassRecord],
    pub pipelines: &'static [&'static PipelineRecord],
}

impl Plugin {
    /// Adds the passes to MLIR's process-wide registry.
    pub fn register_passes(&self) {
        register_passes(self);
    }

    /// Registers the passes and loads the dialects, apart from those of which the context has its own.
    pub fn register_in(&self, context: &melior::Context) {
        let load = |name: &str| {
            // SAFETY: live handles. melior's version does not say whether it found the dialect.
            !unsafe { mlirContextGetOrLoadDialect(context.to_raw(), string_ref(name)) }.ptr.is_null()
        };
        let missing: Vec<_> = self.dialects.iter().copied().filter(|table| !load(table.name())).collect();
        let registry = DialectRegistry::new();
        dialect::insert_dialects(registry.to_raw(), &missing);
        context.append_dialect_registry(&registry);
        context.load_all_available_dialects();
        self.register_passes();
    }

    /// Registers the passes, and offers the dialects to the host.
    pub fn register_with(&self, registry: HostRegistry) {
        dialect::insert_dialects(registry.0, self.dialects);
        self.register_passes();
    }
}

/// The dialect registry of the program that loads the plugin.
#[repr(transparent)]
pub(crate) struct HostRegistry(pub(super) MlirDialectRegistry);

/// MLIR's `PassPluginLibraryInfo` and `DialectPluginLibraryInfo`, which differ only in their callback.
#[repr(C)]
pub(crate) struct PluginInfo<Callback> {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    callback: Callback,
}

impl<Callback> PluginInfo<Callback> {
    pub fn new(callback: Callback) -> Self {
        let version = concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast();
        Self { api_version: 1, name: c"Stickler".as_ptr(), version, callback }
    }
}

/// Defines the entry points through which `mlir-opt` loads a static [`Plugin`].
macro_rules! export_plugin {
    ($plugin:path) => {
        #[allow(unsafe_code, reason = "`mlir-opt` finds it by name")]
        #[unsafe(no_mangle)]
        extern "C" fn mlirGetPassPluginInfo() -> $crate::ffi::PluginInfo<extern "C" fn()> {
            extern "C" fn register() {
                $plugin.register_passes();
            }
            $crate::ffi::PluginInfo::new(register)
        }

        #[allow(unsafe_code, reason = "`mlir-opt` finds it by name")]
        #[unsafe(no_mangle)]
        extern "C" fn mlirGetDialectPluginInfo()
        -> $crate::ffi::PluginInfo<extern "C" fn($crate::ffi::HostRegistry)> {
            extern "C" fn register(registry: $crate::ffi::HostRegistry) {
                $plugin.register_with(registry);
            }
            $crate::ffi::PluginInfo::new(register)
        }
    };
}

pub(crate) use export_plugin;
