//! A context that collects its diagnostics, and the modules in it.

use std::cell::RefCell;
use std::fmt::Write;
use std::marker::PhantomData;
use std::path::Path;
use std::rc::Rc;

use melior::diagnostic::{DiagnosticHandlerId, DiagnosticSeverity};
use melior::dialect::DialectRegistry;
use melior::ir;
use mlir_sys::{MlirStringRef, mlirModuleCreateParseFromFile};

use super::lifetime::with_ir;
use super::{Context, DialectTable, Location, Op, Plugin, dialect};
use crate::error::{Result, invalid};

#[derive(Default)]
struct Diagnostics {
    errors: Vec<String>,
    warnings: Vec<String>,
    remarks: Vec<String>,
}

/// A context with every dialect that the passes need. It collects MLIR's diagnostics.
///
/// The context is the session's own, or another program's that lives for `'c`.
pub(crate) struct Session<'c> {
    context: Context,
    handler: DiagnosticHandlerId,
    diagnostics: Rc<RefCell<Diagnostics>>,
    _own: Option<melior::Context>,
    _borrowed: PhantomData<&'c melior::Context>,
}

impl<'c> Session<'c> {
    pub fn new(tables: &[&'static DialectTable]) -> Self {
        let registry = DialectRegistry::new();
        dialect::insert_dialects(registry.to_raw(), tables);
        let context = melior::Context::new_with_registry(&registry, false);
        context.load_all_available_dialects();
        Self::listening_to(Context(context.to_raw()), Some(context))
    }

    /// Borrows the context of another program's module, and registers `plugin` in it.
    pub fn visiting(module: &ir::Module<'c>, plugin: &Plugin) -> Self {
        let context = Context::of(module.context());
        plugin.register_in(context.view());
        Self::listening_to(context, None)
    }

    fn listening_to(context: Context, own: Option<melior::Context>) -> Self {
        melior::utility::register_all_llvm_translations(context.view());
        let diagnostics = Rc::new(RefCell::new(Diagnostics::default()));
        let sink = Rc::clone(&diagnostics);
        let handler = context.view().attach_diagnostic_handler(move |diagnostic| {
            let mut text = Location::of(diagnostic.location()).prefix();
            // melior stops at bytes that are not UTF-8, where `format!` would panic.
            if write!(text, "{diagnostic}").is_err() {
                text.push(char::REPLACEMENT_CHARACTER);
            }
            match diagnostic.severity() {
                DiagnosticSeverity::Error => sink.borrow_mut().errors.push(text),
                DiagnosticSeverity::Warning => sink.borrow_mut().warnings.push(text),
                DiagnosticSeverity::Remark => sink.borrow_mut().remarks.push(text),
                DiagnosticSeverity::Note => {}
            }
            true
        });
        Self { context, handler, diagnostics, _own: own, _borrowed: PhantomData }
    }

    pub(super) fn context(&self) -> &melior::Context {
        self.context.view()
    }

    pub fn empty_module(&self) -> Module<'_> {
        Module::owning(ir::Module::new(ir::Location::unknown(self.context())))
    }

    /// Gives access to the module that the session is visiting, to change it in place.
    pub fn borrow<'s>(&'s self, module: &'s mut ir::Module<'_>) -> Module<'s> {
        assert!(module.context() == *self.context(), "the module is of another context");
        Module { root: Op::of(module.as_operation()), _own: None }
    }

    /// Copies the module that the session is visiting. Its weights are shared, not copied.
    pub fn copy_of(&self, module: &ir::Module<'_>) -> Module<'_> {
        assert!(module.context() == *self.context(), "the module is of another context");
        let copy = ir::Module::from_operation(ir::Operation::clone(&module.as_operation()));
        Module::owning(copy.expect("a copy of a module is a module"))
    }

    /// Reads a file of MLIR text or bytecode. melior parses only text, and without a file name.
    pub fn parse_file(&self, path: &Path) -> Result<Module<'_>> {
        let name = path.as_os_str().as_encoded_bytes();
        let name = MlirStringRef { data: name.as_ptr().cast(), length: name.len() };
        // SAFETY: the context is alive, MLIR copies the name, and the new module has no other owner.
        let module =
            unsafe { ir::Module::from_option_raw(mlirModuleCreateParseFromFile(self.context.0, name)) };
        module.map(Module::owning).ok_or_else(|| invalid!("{}", self.take_errors()))
    }

    #[cfg(any(test, fuzzing, clippy))]
    pub fn verify(&self, module: &Module<'_>) -> Result<()> {
        if module.root.is_valid() { Ok(()) } else { Err(crate::error::bug!("{}", self.take_errors())) }
    }

    pub fn take_errors(&self) -> String {
        std::mem::take(&mut self.diagnostics.borrow_mut().errors).join("\n")
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.diagnostics.borrow_mut().warnings)
    }

    pub fn take_remarks(&self) -> Vec<String> {
        std::mem::take(&mut self.diagnostics.borrow_mut().remarks)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.context().detach_diagnostic_handler(self.handler);
    }
}

/// A `builtin.module` that is ours to change for `'s`.
pub(crate) struct Module<'s> {
    pub(super) root: Op,
    /// `None` if another program owns it.
    _own: Option<ir::Module<'s>>,
}

impl<'s> Module<'s> {
    fn owning(module: ir::Module<'s>) -> Self {
        Self { root: Op::of(module.as_operation()), _own: Some(module) }
    }

    /// Lends the module's op to `work`. No handle can leave it, so none is left when passes next run, or
    /// when the module is freed.
    pub fn with_op<T: Send>(&mut self, work: impl FnOnce(Op) -> T + Send) -> T {
        with_ir(self.root, work)
    }

    /// The module's op, without the guarantee of [`Self::with_op`]. It is for a result that must keep
    /// attributes, which last as long as the session. No op or value may be read once passes have run.
    pub fn unscoped_op(&self) -> Op {
        self.root
    }
}
