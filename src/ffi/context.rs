//! Contexts, locations, diagnostics, and modules that we own.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use melior::ContextRef;
use melior::diagnostic::{DiagnosticHandlerId, DiagnosticSeverity};
use melior::dialect::DialectRegistry;
use mlir_sys::*;

use super::{Attribute, DialectTable, Op, dialect, handle, printed, string_ref};
use crate::error::{Result, bug, invalid};

unsafe extern "C" {
    fn sticklerEmitWarning(location: MlirLocation, message: MlirStringRef);
    fn sticklerEmitRemark(location: MlirLocation, message: MlirStringRef);
}

handle!(Context(MlirContext));
handle!(Location(MlirLocation));

// SAFETY: a location never changes, and only the thread that owns its context looks into it. This
// lets errors cross threads.
unsafe impl Send for Location {}

impl Context {
    pub fn unknown_location(self) -> Location {
        // SAFETY: live handles.
        Location(unsafe { mlirLocationUnknownGet(self.0) })
    }
}

const FORMER_NAME: &str = "named in the model: ";

impl Location {
    pub fn context(self) -> Context {
        // SAFETY: live handles.
        Context(unsafe { mlirLocationGetContext(self.0) })
    }

    /// This location, labelled with the name of the node that it belongs to.
    pub fn named(self, name: &str) -> Location {
        // SAFETY: live handles; MLIR copies the name.
        Location(unsafe { mlirLocationNameGet(self.context().0, string_ref(name), self.0) })
    }

    pub fn name(self) -> Option<String> {
        // SAFETY: live handles; the name is read only from a name location.
        unsafe {
            mlirLocationIsAName(self.0).then(|| {
                let name = super::bytes_of(mlirIdentifierStr(mlirLocationNameGetName(self.0)));
                String::from_utf8_lossy(name).into_owned()
            })
        }
    }

    /// As `named`, for a node that the model calls `given`, which may be empty.
    pub fn renamed(self, given: &str, name: &str) -> Location {
        if given == name { self } else { self.named(&format!("{FORMER_NAME}{given}")) }.named(name)
    }

    /// What the model calls a node that was `renamed` to something else.
    pub fn former_name(self) -> Option<String> {
        self.unnamed()?.name()?.strip_prefix(FORMER_NAME).map(str::to_owned)
    }

    /// The location that `named` was called on.
    fn unnamed(self) -> Option<Location> {
        // SAFETY: live handles; the child is read only from a name location.
        unsafe { mlirLocationIsAName(self.0).then(|| Location(mlirLocationNameGetChildLoc(self.0))) }
    }

    /// A location that remembers what the model calls a node's results. Give it the node's name.
    pub fn of_results(context: Context, names: &[String]) -> Location {
        let names: Vec<_> = names.iter().map(|name| context.text(name)).collect();
        // SAFETY: live handles; the list of fused locations is empty.
        Location(unsafe { mlirLocationFusedGet(context.0, 0, [].as_ptr(), context.array(&names).0) })
    }

    /// One of the names given to `of_results`.
    pub fn result_name(self, position: usize) -> Option<String> {
        let inner = std::iter::successors(self.unnamed(), |location| location.unnamed()).last()?.0;
        // SAFETY: live handles; the metadata is read only from a fused location.
        let names = unsafe { mlirLocationIsAFused(inner).then(|| mlirLocationFusedGetMetadata(inner))? };
        let names = (!names.ptr.is_null()).then_some(Attribute(names))?;
        names.as_array()?.get(position)?.as_text()
    }

    pub fn error(self, message: &str) {
        let terminated = message.replace('\0', "\\0") + "\0";
        // SAFETY: live handles, and the text ends in its only NUL.
        unsafe { mlirEmitError(self.0, terminated.as_ptr().cast()) }
    }

    pub fn warning(self, message: &str) {
        // SAFETY: live handles.
        unsafe { sticklerEmitWarning(self.0, string_ref(message)) }
    }

    pub fn remark(self, message: &str) {
        // SAFETY: live handles.
        unsafe { sticklerEmitRemark(self.0, string_ref(message)) }
    }

    /// `file:line:column: `, or nothing for a location that is not in a file.
    pub fn prefix(self) -> String {
        // SAFETY: live handles; each getter is called only for its own kind of location.
        unsafe {
            if mlirLocationIsAName(self.0) {
                return Location(mlirLocationNameGetChildLoc(self.0)).prefix();
            }
            if !mlirLocationIsAFileLineColRange(self.0) {
                return String::new();
            }
            let file = super::bytes_of(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(self.0)));
            let line = mlirLocationFileLineColRangeGetStartLine(self.0);
            // MLIR puts the module that it adds around a file's ops on line 0.
            if line == 0 {
                return String::new();
            }
            let column = mlirLocationFileLineColRangeGetStartColumn(self.0);
            format!("{}:{line}:{column}: ", String::from_utf8_lossy(file))
        }
    }
}

#[derive(Default)]
struct Diagnostics {
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// A context with every dialect that the passes need. It collects MLIR's diagnostics.
pub(crate) struct Session {
    context: Home,
    handler: DiagnosticHandlerId,
    diagnostics: Rc<RefCell<Diagnostics>>,
}

enum Home {
    Own(melior::Context),
    Borrowed(ContextRef<'static>),
}

impl Deref for Home {
    type Target = melior::Context;

    fn deref(&self) -> &melior::Context {
        match self {
            Self::Own(context) => context,
            // SAFETY: the context outlives the session, and the result does not outlive `self`.
            Self::Borrowed(context) => unsafe { context.to_ref() },
        }
    }
}

impl Session {
    pub fn new(tables: &[&'static DialectTable]) -> Self {
        let registry = DialectRegistry::new();
        dialect::insert_dialects(registry.to_raw(), tables);
        let context = melior::Context::new_with_registry(&registry, false);
        context.load_all_available_dialects();
        Self::listening_to(Home::Own(context))
    }

    /// Borrows the context of another program's module. The session must end before that context does.
    pub fn visiting(module: &melior::ir::Module<'_>) -> (Self, Op) {
        // SAFETY: the context is alive, and the session does not destroy it.
        let context = Home::Borrowed(unsafe { ContextRef::from_raw(mlirModuleGetContext(module.to_raw())) });
        super::plugin::register_in(&context);
        // SAFETY: live handles.
        (Self::listening_to(context), Op(unsafe { mlirModuleGetOperation(module.to_raw()) }))
    }

    fn listening_to(context: Home) -> Self {
        // SAFETY: live handles.
        unsafe { mlirRegisterAllLLVMTranslations(context.to_raw()) };
        let diagnostics = Rc::new(RefCell::new(Diagnostics::default()));
        let sink = Rc::clone(&diagnostics);
        let handler = context.attach_diagnostic_handler(move |diagnostic| {
            let text = format!("{}{diagnostic}", Location(diagnostic.location().to_raw()).prefix());
            match diagnostic.severity() {
                DiagnosticSeverity::Error => sink.borrow_mut().errors.push(text),
                DiagnosticSeverity::Warning => sink.borrow_mut().warnings.push(text),
                DiagnosticSeverity::Note | DiagnosticSeverity::Remark => {}
            }
            true
        });
        Self { context, handler, diagnostics }
    }

    pub fn context(&self) -> Context {
        Context(self.context.to_raw())
    }

    pub fn empty_module(&self) -> Module<'_> {
        // SAFETY: live handles.
        let raw = unsafe { mlirModuleCreateEmpty(self.context().unknown_location().0) };
        Module { raw, session: PhantomData }
    }

    /// `module` must be a `builtin.module` of this context. Its weights are shared, not copied.
    pub fn copy_of(&self, module: Op) -> Module<'_> {
        // SAFETY: live handles; the new module owns the copy.
        Module { raw: unsafe { mlirModuleFromOperation(module.copy().0) }, session: PhantomData }
    }

    /// Reads a file of MLIR text or bytecode.
    pub fn parse_file(&self, path: &Path) -> Result<Module<'_>> {
        let name = path.as_os_str().as_encoded_bytes();
        let name = MlirStringRef { data: name.as_ptr().cast(), length: name.len() };
        // SAFETY: live handles; MLIR copies the name.
        let raw = unsafe { mlirModuleCreateParseFromFile(self.context().0, name) };
        if raw.ptr.is_null() {
            return Err(invalid!("{}", self.take_errors()));
        }
        Ok(Module { raw, session: PhantomData })
    }

    /// Runs upstream passes, given as `mlir-opt` takes them inside `builtin.module(...)`.
    pub fn run_pipeline(&self, module: &Module<'_>, pipeline: &str) -> Result<()> {
        // Our IR is checked once; upstream passes are trusted to keep it valid.
        self.verify(module)?;
        melior::utility::register_all_passes();
        let manager = melior::pass::PassManager::new(&self.context);
        manager.enable_verifier(false);
        let mut parsed = false;
        let complaint = printed(|append, sink| {
            // SAFETY: live handles; the callback and its sink belong together.
            parsed = unsafe {
                let nested = mlirPassManagerGetAsOpPassManager(manager.to_raw());
                mlirOpPassManagerAddPipeline(nested, string_ref(pipeline), append, sink).value != 0
            };
        });
        // SAFETY: live handles.
        if parsed && unsafe { mlirPassManagerRunOnOp(manager.to_raw(), module.op().0) }.value != 0 {
            return Ok(());
        }
        Err(bug!("{complaint}{}", self.take_errors()))
    }

    pub fn verify(&self, module: &Module<'_>) -> Result<()> {
        // SAFETY: live handles.
        match unsafe { mlirOperationVerify(module.op().0) } {
            true => Ok(()),
            false => Err(bug!("{}", self.take_errors())),
        }
    }

    pub fn take_errors(&self) -> String {
        std::mem::take(&mut self.diagnostics.borrow_mut().errors).join("\n")
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.diagnostics.borrow_mut().warnings)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.context.detach_diagnostic_handler(self.handler);
    }
}

/// Owns a `builtin.module`.
pub(crate) struct Module<'s> {
    raw: MlirModule,
    session: PhantomData<&'s Session>,
}

impl Module<'_> {
    pub fn op(&self) -> Op {
        // SAFETY: live handles.
        Op(unsafe { mlirModuleGetOperation(self.raw) })
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: we own the module, and its session outlives it.
        unsafe { mlirModuleDestroy(self.raw) }
    }
}
