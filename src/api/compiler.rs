//! Placing and compiling, for files and for the caller's own modules.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Config, Decision, Error};
use crate::driver::{CompileFlags, Event, Job, PLUGIN};
use crate::error;
use crate::ffi::{Op, Session, catch_panic};

/// Flags and a config, ready to apply to any number of models. Threads may share one.
#[derive(Clone)]
pub struct Compiler {
    flags: CompileFlags,
    config: Option<Config>,
    on_warning: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Compiler {
    /// Takes the command line's compile flags, such as `["--maccel=NNPA", "--march=z17"]`.
    pub fn new(flags: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        let words: Vec<OsString> = flags.into_iter().map(|word| word.as_ref().into()).collect();
        Ok(Self { flags: CompileFlags::read(&words).map_err(Error::new)?, ..Self::default() })
    }

    /// Uses `config` instead of `--config-file` or `omconfig.json`.
    #[must_use]
    pub fn with_config(self, config: Config) -> Self {
        Self { config: Some(config), ..self }
    }

    /// Sends warnings, such as for a rule that matches nothing, to `handler` instead of standard error.
    #[must_use]
    pub fn on_warning(self, handler: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { on_warning: Arc::new(handler), ..self }
    }

    /// Decides where each node of an ONNX or MLIR file runs. The decisions are in graph order.
    pub fn place_file(&self, model: impl AsRef<Path>) -> Result<Vec<Decision>, Error> {
        self.with_job(model.as_ref(), |job| {
            job.with_module(|_, module| module.with_op(|module| place(&job, module)))
        })
    }

    /// As [`Self::place_file`]. It also infers the module's shapes, folds its constants, and sets
    /// the `device` and `quantize` attributes.
    pub fn place_module(&self, module: &mut melior::ir::Module<'_>) -> Result<Vec<Decision>, Error> {
        self.with_job(Path::new(""), |job| {
            let session = Session::visiting(module, &PLUGIN);
            let mut module = session.borrow(module);
            job.reporting(&session, || {
                job.prepare(&session, &mut module)?;
                module.with_op(|module| place(&job, module))
            })
        })
    }

    /// Compiles an ONNX or MLIR file to `base` with `.so` added unless it is there, and returns
    /// that path. An `--Emit` flag changes the extension.
    pub fn compile_file(&self, model: impl AsRef<Path>, base: impl AsRef<Path>) -> Result<PathBuf, Error> {
        self.with_job(model.as_ref(), |job| writing_to(job, base.as_ref()).compile())
    }

    /// As [`Self::compile_file`], for a module in the `onnx` dialect, which is left unchanged.
    pub fn compile_module(
        &self,
        module: &melior::ir::Module<'_>,
        base: impl AsRef<Path>,
    ) -> Result<PathBuf, Error> {
        self.with_job(Path::new(""), |job| {
            let session = Session::visiting(module, &PLUGIN);
            writing_to(job, base.as_ref()).compile_module(&session, &mut session.copy_of(module))
        })
    }

    fn with_job<T>(&self, model: &Path, work: impl FnOnce(Job) -> error::Result<T>) -> Result<T, Error> {
        self.flags.warnings.iter().for_each(|warning| (self.on_warning)(warning));
        let on_warning = Arc::clone(&self.on_warning);
        let listener = Arc::new(move |event: Event<'_>| {
            if let Event::Warning(text) | Event::Remark(text) | Event::Report(text) | Event::Dump(text) =
                event
            {
                on_warning(text);
            }
        });
        let job = || match &self.config {
            Some(Config(config)) => {
                Job::with_config(model, &self.flags.settings, Arc::clone(config), listener)
            }
            None => Job::new(model, &self.flags.settings, listener),
        };
        catch_panic(|| work(job()?)).map_err(Error::new)
    }
}

/// No flags and no config.
impl Default for Compiler {
    fn default() -> Self {
        let on_warning = Arc::new(|warning: &str| eprintln!("warning: {warning}"));
        Self { flags: CompileFlags::default(), config: None, on_warning }
    }
}

fn writing_to(mut job: Job, base: &Path) -> Job {
    job.options.output_base = Some(base.into());
    job
}

fn place(job: &Job, module: Op) -> error::Result<Vec<Decision>> {
    let placement = job.place(module, &job.simplify(module)?)?;
    placement.mark(module)?;
    Ok(placement.nodes.iter().map(Decision::new).collect())
}
