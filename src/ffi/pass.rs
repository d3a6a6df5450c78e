//! Passes described by a record. The other half is `shim/pass.cpp`.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Once, OnceLock};

use mlir_sys::{MlirDialectRegistry, MlirOperation, MlirStringRef};

use super::lifetime::with_ir;
use super::{DialectTable, Op, bytes_of, dialect, string_ref};
use crate::error::{Result, bug};

/// A pass on a `builtin.module`.
pub(crate) struct PassRecord {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [PassOption],
    pub run: fn(module: Op, &PassOptions) -> Result<()>,
    /// Upstream passes to run afterwards, in `mlir-opt`'s syntax.
    pub then_pipeline: &'static str,
}

pub(crate) struct PassOption {
    pub name: &'static str,
    pub help: &'static str,
    /// A flag is true or false; any other option is text.
    pub is_flag: bool,
}

impl PassOption {
    pub const fn text(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_flag: false }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_flag: true }
    }
}

/// The options that the user set.
pub(crate) struct PassOptions(Vec<(&'static str, String)>);

static OPTION_DEFAULTS: OnceLock<Vec<(&'static str, String)>> = OnceLock::new();

/// Gives values, for the whole process, to the options that a pipeline leaves unset. The first of a name wins.
pub(crate) fn set_option_defaults(defaults: Vec<(&'static str, String)>) {
    OPTION_DEFAULTS.get_or_init(|| defaults);
}

impl PassOptions {
    pub fn text(&self, name: &str) -> Option<&str> {
        let mut values = self.0.iter().chain(OPTION_DEFAULTS.get().into_iter().flatten());
        let found = values.find(|(key, value)| *key == name && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some()
    }
}

#[repr(C)]
struct OptionDescription {
    name: MlirStringRef,
    help: MlirStringRef,
    is_flag: bool,
}

#[repr(C)]
struct PassDescription {
    name: MlirStringRef,
    summary: MlirStringRef,
    then_pipeline: MlirStringRef,
    options: *const OptionDescription,
    option_count: usize,
    insert_dialects: extern "C" fn(&PassDescription, MlirDialectRegistry),
    run: unsafe extern "C" fn(&PassDescription, MlirOperation, *const MlirStringRef) -> bool,
    // The shim does not see the fields from here on.
    record: &'static PassRecord,
    dialects: &'static [&'static DialectTable],
}

unsafe extern "C" {
    fn sticklerRegisterPass(description: *const c_void);
}

/// Adds our passes to MLIR's process-wide registry.
pub(super) fn register_passes(passes: &[&'static PassRecord], dialects: &'static [&'static DialectTable]) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for &record in passes {
            let options = record.options.iter().map(|option| OptionDescription {
                name: string_ref(option.name),
                help: string_ref(option.help),
                is_flag: option.is_flag,
            });
            let description = Box::new(PassDescription {
                name: string_ref(record.name),
                summary: string_ref(record.summary),
                then_pipeline: string_ref(record.then_pipeline),
                options: Vec::leak(options.collect()).as_ptr(),
                option_count: record.options.len(),
                insert_dialects: insert_created_dialects,
                run,
                record,
                dialects,
            });
            // SAFETY: the description is leaked, as the registry keeps it for good.
            unsafe { sticklerRegisterPass(Box::into_raw(description).cast()) }
        }
    });
}

/// Leaves out `onnx`, which is loaded wherever there is work for us. It may be the host's own, and
/// MLIR aborts on meeting two dialects of one name.
extern "C" fn insert_created_dialects(description: &PassDescription, registry: MlirDialectRegistry) {
    let created: Vec<_> =
        description.dialects.iter().copied().filter(|table| table.name() != "onnx").collect();
    dialect::insert_dialects(registry, &created);
}

unsafe extern "C" fn run(
    description: &PassDescription,
    module: MlirOperation,
    values: *const MlirStringRef,
) -> bool {
    let (record, module) = (description.record, Op(module));
    let options = record.options.iter().enumerate().map(|(position, option)| {
        // SAFETY: the shim passes one value per option, alive for this call.
        let value = unsafe { bytes_of(*values.add(position)) };
        (option.name, String::from_utf8_lossy(value).into_owned())
    });
    let options = PassOptions(options.collect());
    let outcome = catch_panic(|| with_ir(module, |module| (record.run)(module, &options)));
    if let Err(error) = &outcome {
        module.emit_error(error);
    }
    outcome.is_ok()
}

/// Turns a panic into an error, since one that unwinds into C++ would abort the host.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Err(bug!("{}", text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")))
    })
}
