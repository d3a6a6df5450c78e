//! Turns records into MLIR passes, and runs them. The other half is `shim/pass.cpp`.

use std::ffi::c_void;
use std::sync::{Once, OnceLock};

use melior::pass::PassManager;
use mlir_sys::{
    MlirDialectRegistry, MlirOperation, MlirPass, MlirPassManager, MlirStringRef,
    mlirOpPassManagerAddPipeline, mlirPassManagerEnableTiming, mlirPassManagerRunOnOp,
};

use super::lifetime::with_ir;
use super::{
    DialectTable, Module, Op, PassOption, PassOptions, PassRecord, Pipeline, PipelineRecord, Plugin, Session,
    bytes_of, catch_panic, dialect, printed, string_ref,
};
use crate::error::{Error, Result, bug};

#[repr(C)]
struct OptionDescription {
    name: MlirStringRef,
    help: MlirStringRef,
    is_flag: bool,
}

#[repr(C)]
struct PassDescription<'a> {
    name: MlirStringRef,
    summary: MlirStringRef,
    upstream_passes: MlirStringRef,
    options: *const OptionDescription,
    option_count: usize,
    insert_dialects: extern "C" fn(&PassDescription<'_>, MlirDialectRegistry),
    run: unsafe extern "C" fn(&PassDescription<'_>, MlirPass, MlirOperation, *const MlirStringRef) -> bool,
    // The shim does not see the fields from here on.
    work: Work<'a>,
    dialects: &'static [&'static DialectTable],
}

enum Work<'a> {
    /// A registered pass, whose options MLIR parses.
    Pass(&'static PassRecord),
    Pipeline(&'static PipelineRecord),
    /// A pass in a [`Pipeline`]. Its error goes into `failure` if there is one, and otherwise to MLIR.
    Entry {
        pass: &'static PassRecord,
        options: &'a PassOptions,
        failure: Option<&'a OnceLock<Error>>,
    },
}

type PassCallback = unsafe extern "C" fn(*mut c_void, MlirStringRef, MlirOperation, bool);

unsafe extern "C" {
    fn sticklerRegisterPass(description: *const c_void);
    fn sticklerAddPass(manager: MlirPassManager, description: *const c_void);
    fn sticklerRunNested(outer: MlirPass, manager: MlirPassManager) -> bool;
    fn sticklerWatchPasses(manager: MlirPassManager, callback: PassCallback, data: *mut c_void);
}

impl<'a> PassDescription<'a> {
    fn new(work: Work<'a>, dialects: &'static [&'static DialectTable]) -> Box<Self> {
        let (name, summary, upstream_passes) = match work {
            Work::Pass(pass) | Work::Entry { pass, .. } => (pass.name, pass.summary, ""),
            Work::Pipeline(pipeline) => (pipeline.name, pipeline.summary, pipeline.upstream_passes),
        };
        let options = work.parsed_options().iter().map(|option| OptionDescription {
            name: string_ref(option.name),
            help: string_ref(option.help),
            is_flag: option.is_flag,
        });
        // Only registered passes have any, and the registry keeps them for good.
        let options = Vec::leak(options.collect());
        Box::new(Self {
            name: string_ref(name),
            summary: string_ref(summary),
            upstream_passes: string_ref(upstream_passes),
            options: options.as_ptr(),
            option_count: options.len(),
            insert_dialects: insert_created_dialects,
            run,
            work,
            dialects,
        })
    }
}

impl Work<'_> {
    fn parsed_options(&self) -> &'static [PassOption] {
        match self {
            Work::Pass(pass) => pass.options,
            Work::Pipeline(pipeline) => pipeline.options,
            Work::Entry { .. } => &[],
        }
    }
}

/// Adds our passes to MLIR's process-wide registry.
pub(super) fn register_passes(plugin: &Plugin) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let passes = plugin.passes.iter().map(|&pass| Work::Pass(pass));
        for work in passes.chain(plugin.pipelines.iter().map(|&pipeline| Work::Pipeline(pipeline))) {
            // SAFETY: the description is leaked, as the registry keeps it for good.
            unsafe { sticklerRegisterPass(Box::into_raw(PassDescription::new(work, plugin.dialects)).cast()) }
        }
    });
}

/// Leaves out `onnx`, which is already loaded if the module has nodes. It may be the host's own, and
/// MLIR aborts on meeting two dialects of one name.
extern "C" fn insert_created_dialects(description: &PassDescription<'_>, registry: MlirDialectRegistry) {
    let created: Vec<_> =
        description.dialects.iter().copied().filter(|table| table.name() != "onnx").collect();
    dialect::insert_dialects(registry, &created);
}

unsafe extern "C" fn run(
    description: &PassDescription<'_>,
    this: MlirPass,
    module: MlirOperation,
    values: *const MlirStringRef,
) -> bool {
    let (work, module) = (&description.work, Op(module));
    let parsed = PassOptions::parsed(work.parsed_options().iter().enumerate().map(|(position, option)| {
        // SAFETY: the shim passes one value per option, alive for this call.
        let value = unsafe { bytes_of(*values.add(position)) };
        (option.name, String::from_utf8_lossy(value).into_owned())
    }));
    let run_pass =
        |pass: &PassRecord, options| with_ir(module, |module| (pass.run)(module, options)).map(|()| true);
    let outcome = catch_panic(|| match *work {
        Work::Pass(pass) => run_pass(pass, &parsed),
        Work::Entry { pass, options, .. } => run_pass(pass, options),
        Work::Pipeline(record) => {
            let (pipeline, context) = ((record.passes)(&parsed)?, module.context());
            let mut nested = Manager::new(context.view(), None);
            nested.add_all(&pipeline, |_| ())?;
            // SAFETY: `this` is the pass that is running. A nested pass that fails reports its own error.
            Ok(unsafe { sticklerRunNested(this, nested.manager.to_raw()) })
        }
    });
    outcome.unwrap_or_else(|error| {
        match work {
            Work::Entry { failure: Some(failure), .. } => _ = failure.set(error),
            _ => module.emit_error(&error),
        }
        false
    })
}

/// A pass manager, with the descriptions that its passes point to.
struct Manager<'a> {
    // Declared first, so that it is dropped first.
    manager: PassManager<'a>,
    #[expect(clippy::vec_box, reason = "the descriptions must not move")]
    descriptions: Vec<Box<PassDescription<'a>>>,
    failure: Option<&'a OnceLock<Error>>,
}

impl<'a> Manager<'a> {
    fn new(context: &'a melior::Context, failure: Option<&'a OnceLock<Error>>) -> Self {
        Self { manager: PassManager::new(context), descriptions: Vec::new(), failure }
    }

    fn add_own(&mut self, pass: &'static PassRecord, options: &'a PassOptions) {
        // The session or the enclosing pass has loaded our dialects.
        let description = PassDescription::new(Work::Entry { pass, options, failure: self.failure }, &[]);
        // SAFETY: the description outlives the manager.
        unsafe { sticklerAddPass(self.manager.to_raw(), (&raw const *description).cast()) }
        self.descriptions.push(description);
    }

    /// melior's `parse_pass_pipeline` would replace the passes that are already there.
    fn add_upstream(&mut self, name: &str) -> Result<()> {
        let (manager, mut is_added) = (self.manager.as_operation_pass_manager().to_raw(), false);
        let complaint = printed(|append, sink| {
            // SAFETY: live handles; the callback and its sink belong together.
            is_added =
                unsafe { mlirOpPassManagerAddPipeline(manager, string_ref(name), append, sink) }.value != 0;
        });
        if is_added { Ok(()) } else { Err(bug!("{complaint}")) }
    }

    /// Calls `after_own` wherever an upstream pass follows one of ours.
    fn add_all(&mut self, pipeline: &'a Pipeline, after_own: impl Fn(&mut Self)) -> Result<()> {
        let mut follows_own = false;
        for entry in &pipeline.entries {
            match &entry.own {
                Some((pass, options)) => self.add_own(pass, options),
                None => {
                    if follows_own {
                        after_own(self);
                    }
                    self.add_upstream(entry.name)?;
                }
            }
            follows_own = entry.own.is_some();
        }
        Ok(())
    }
}

static VERIFY: PassRecord = PassRecord {
    name: "(verify)",
    summary: "",
    options: &[],
    run: |module, _| {
        if module.is_valid() { Ok(()) } else { Err(bug!("the passes made invalid IR")) }
    },
};

/// Follows the progress of [`Session::run_passes`].
pub(crate) trait PassWatcher: Send {
    /// Whether MLIR is to print its timing report to standard error.
    fn wants_timing(&self) -> bool;
    fn before(&mut self, pass: &str);
    /// Not called for a pass that fails.
    fn after(&mut self, pass: &str, module: Op);
}

unsafe extern "C" fn notify(watcher: *mut c_void, name: MlirStringRef, module: MlirOperation, has_run: bool) {
    // SAFETY: `run_passes` lends the watcher for the whole run, and the name lives for this call.
    let ((watcher, failure), name) = unsafe { (&mut *watcher.cast::<Watching<'_>>(), bytes_of(name)) };
    let name = String::from_utf8_lossy(name);
    let outcome = catch_panic(|| {
        match has_run {
            _ if name == VERIFY.name => {}
            true => with_ir(Op(module), |module| watcher.after(&name, module)),
            false => watcher.before(&name),
        }
        Ok(())
    });
    outcome.unwrap_or_else(|error| _ = failure.set(error));
}

type Watching<'a> = (&'a mut dyn PassWatcher, &'a OnceLock<Error>);

impl Session<'_> {
    /// Returns the error of the pass that failed, as that pass made it.
    ///
    /// Verifying after every pass would slow compilation, so the IR is verified only where it goes from our
    /// passes to upstream's, which may crash on invalid IR.
    pub fn run_passes(
        &self,
        module: &mut Module<'_>,
        pipeline: &Pipeline,
        watcher: &mut dyn PassWatcher,
    ) -> Result<()> {
        static UPSTREAM: Once = Once::new();
        UPSTREAM.call_once(melior::utility::register_all_passes);
        let (failure, no_options, wants_timing) =
            (OnceLock::new(), PassOptions::default(), watcher.wants_timing());
        let mut watching: Watching<'_> = (watcher, &failure);
        let mut passes = Manager::new(self.context(), Some(&failure));
        passes.manager.enable_verifier(false);
        passes.add_all(pipeline, |passes| passes.add_own(&VERIFY, &no_options))?;
        let manager = passes.manager.to_raw();
        // SAFETY: live handles, and `watching` outlives the manager. melior runs passes only on a module that
        // it owns, and cannot time them.
        let has_passed = unsafe {
            // MLIR calls these in order before a pass and in reverse after it, so the watcher is not timed.
            sticklerWatchPasses(manager, notify, (&raw mut watching).cast());
            if wants_timing {
                mlirPassManagerEnableTiming(manager);
            }
            mlirPassManagerRunOnOp(manager, module.root.0).value != 0
        };
        drop(passes);
        let reported = self.take_errors();
        match failure.into_inner() {
            None if has_passed => Ok(()),
            None => Err(bug!("{reported}")),
            Some(error) if reported.is_empty() => Err(error),
            Some(error) => Err(Error { message: format!("{}: {reported}", error.message), ..error }),
        }
    }
}
