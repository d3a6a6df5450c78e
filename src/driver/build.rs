//! Compiles a model to the files that the flags ask for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::pipeline::UnsupportedNodes;
use super::sidecar::{Exclusions, exclusions};
use super::{Emit, Job, Options, Platform};
use crate::error::{Result, bug, ensure, unsupported};
use crate::ffi::{CompiledModel, Module, Op, PassOptions, Pipeline, Session};
use crate::llvm::{self, Architecture, CodegenOptions, LinkOptions, Objects, Zdnn};
use crate::nnpa::Level;
use crate::nvdla::Sidecar;
use crate::output::{self, Scratch, with_suffix};
use crate::passes::placement::passes::DEVICE_PLACEMENT;
use crate::passes::{nnpa_to_llvm, smoothing};

/// `BASE.tmp` leaves out constants of more elements than this.
const LARGEST_SHOWN_CONSTANT: usize = 32;

/// Generated code, which no longer needs the IR.
pub(crate) struct Code {
    objects: Objects,
    architecture: Architecture,
    features: String,
    zdnn: Zdnn,
}

impl Job {
    /// Returns the path of the main output.
    pub fn compile(&self) -> Result<PathBuf> {
        // The IR is freed before the linker runs, so their memory does not add up.
        self.finish(self.with_unprepared_module(|session, module| self.emit(session, module))?)
    }

    /// As [`Self::compile`], for a module that is already read.
    pub fn compile_module(&self, session: &Session, module: &mut Module<'_>) -> Result<PathBuf> {
        self.finish(self.reporting(session, || self.emit(session, module))?)
    }

    fn output_path(&self) -> PathBuf {
        with_suffix(&self.base(), self.options.emit.suffix())
    }

    /// Writes every output that needs the IR. Returns the code, if any is to be linked.
    fn emit(&self, session: &Session, module: &mut Module<'_>) -> Result<Option<Code>> {
        let path = self.output_path();
        output::check_folder(&path)?;
        if self.options.emit == Emit::Jar && self.options.kv_cache {
            return Err(unsupported!(
                "--EmitJNI does not go with --kv-cache, since Java has no class for a sequence"
            ));
        }
        let job = module.with_op(|module| self.resuming(module, self.options.emit))?;
        let sidecar = job.lower_until(self.options.emit, session, module)?;
        let code = match self.options.emit {
            Emit::Library | Emit::Object | Emit::Jar => Some(job.generate(session, module)?),
            _ => module.with_op(|module| self.write_ir(module, &path)).map(|()| None)?,
        };
        sidecar.iter().try_for_each(|sidecar| self.write_sidecar(sidecar))?;
        Ok(code)
    }

    fn finish(&self, code: Option<Code>) -> Result<PathBuf> {
        let path = self.output_path();
        if let Some(code) = code {
            self.link(&code, &path, self.options.emit)?;
            if code.zdnn == Zdnn::Emulator {
                self.note(&format!("{} runs NNPA ops on the emulator", path.display()));
            }
        }
        Ok(path)
    }

    /// The same job, for code that runs here on the emulator and leaves no file behind.
    pub fn for_host(&self) -> Result<Self> {
        let mut options =
            Options { emit: Emit::Library, keep_llvm_ir: false, nvdla_form: None, ..self.options.clone() };
        if !self.target.machine.architecture.is_host() {
            options.march = self.target.level.map(|level| level.to_string());
            options.use_nnpa = self.target.level.is_some();
            (options.mtriple, options.mcpu) = (None, None);
            (options.libraries, options.library_folders) = (Vec::new(), Vec::new());
        }
        (options.emulate_nnpa, options.skips_profile) = (true, true);
        Ok(Self { target: Platform::new(&options, &|_| ())?, options, ..self.clone() })
    }

    /// Compiles into a temporary library, and loads it.
    pub fn compile_and_load(&self) -> Result<CompiledModel> {
        self.require_host()?;
        self.load(&self.with_unprepared_module(|session, module| {
            let job = module.with_op(|module| self.resuming(module, Emit::Library))?;
            job.require_host()?;
            let sidecar = job.lower_until(Emit::Library, session, module)?;
            // No handler can be set on a library that is gone after this run.
            let asked_for = sidecar.filter(|_| self.options.nvdla_form.is_some());
            asked_for.iter().try_for_each(|sidecar| self.write_sidecar(sidecar))?;
            job.generate(session, module)
        })?)
    }

    pub fn load(&self, code: &Code) -> Result<CompiledModel> {
        self.require_host()?;
        let scratch = Scratch::new()?;
        let path = scratch.path().join("model.so");
        self.link(code, &path, Emit::Library)?;
        CompiledModel::load(&path)
    }

    fn require_host(&self) -> Result<()> {
        let architecture = self.target.machine.architecture;
        ensure!(architecture.is_host(), "code for {} cannot run here; drop --mtriple", architecture.name());
        Ok(())
    }

    /// Returns the NVDLA sidecar, if one is asked for.
    fn lower_until(&self, stop: Emit, session: &Session, module: &mut Module<'_>) -> Result<Option<Sidecar>> {
        let excluded = Arc::new(OnceLock::new());
        let mut remaining = self.select_passes(self.passes_until(stop, Arc::clone(&excluded))?)?;
        if let Some(limit) = self.options.print_imported_ir {
            let last_preparing = self.preparing_passes().names().last().unwrap_or_default();
            self.run_passes(session, module, &remaining.take_through(last_preparing))?;
            self.report(module.with_op(|module| module.print(Some(limit))).trim_end());
        }
        let mut sidecar = None;
        if self.sidecar_form().is_some() {
            if stop == Emit::Imported && self.options.nvdla_form.is_some() {
                self.warn("--EmitONNXBasic stops before the NVDLA sidecar is written; use --EmitONNXIR");
            }
            self.run_passes(session, module, &remaining.take_through(DEVICE_PLACEMENT.name))?;
            if let Some(excluded) = excluded.get() {
                // The sidecar is written after the remaining passes, from weights that are attributes.
                sidecar = self.plan_sidecar_without(module.unscoped_op(), excluded)?;
            }
        }
        self.run_passes(session, module, &remaining)?;
        Ok(sidecar)
    }

    /// Placement fills in `excluded`.
    fn passes_until(&self, stop: Emit, excluded: Arc<OnceLock<Exclusions>>) -> Result<Pipeline> {
        let mut pipeline = self.preparing_passes();
        if stop >= Emit::Placed {
            let job = self.clone();
            let unsupported =
                if stop == Emit::Placed { UnsupportedNodes::Keep } else { UnsupportedNodes::Refuse };
            pipeline = pipeline.append(self.placing_passes(unsupported, move |_, placement, removed| {
                excluded.get_or_init(|| exclusions(placement));
                job.report_placement(placement, removed)
            }));
            if let Some(ranges) = self.data_ranges()? {
                pipeline =
                    pipeline.then_with(&smoothing::PASS, PassOptions::default().with_attachment(ranges));
            }
        }
        if stop >= Emit::Linalg {
            pipeline = pipeline.append(self.partitioning_passes()).append(self.lowering_passes());
        }
        if stop >= Emit::LlvmDialect {
            pipeline = pipeline.append(self.library_passes()?);
        }
        Ok(pipeline)
    }

    /// Takes a module that the caller has partitioned to the LLVM dialect.
    pub fn lower_partitioned(&self, session: &Session, module: &mut Module<'_>) -> Result<()> {
        self.run_passes(session, module, &self.lowering_passes().append(self.library_passes()?))
    }

    fn write_ir(&self, module: Op, path: &Path) -> Result<()> {
        let print = |limit| module.print_with(limit, self.options.print_locations);
        if self.options.print_ir {
            self.report(print(None).trim_end());
            return Ok(());
        }
        output::write(path, print(None))?;
        if self.options.emit == Emit::LlvmDialect {
            return Ok(());
        }
        output::write(&with_suffix(&self.base(), ".tmp"), print(Some(LARGEST_SHOWN_CONSTANT)))
    }

    /// `module` must be in the LLVM dialect.
    pub fn generate(&self, session: &Session, module: &mut Module<'_>) -> Result<Code> {
        module.with_op(llvm::require_llvm_dialect)?;
        let zdnn = self.target.zdnn(module.with_op(llvm::calls_zdnn));
        let level = module.with_op(nnpa_to_llvm::required_level);
        let ir_path = with_suffix(&self.base(), ".ll");
        let tag = self.tag();
        let mut description = self.description(level, zdnn);
        if module.with_op(llvm::draws_at_random) {
            description["random"] = true.into();
        }
        let options = CodegenOptions {
            machine: &self.target.machine,
            optimize: !self.options.is_unoptimized,
            is_serial: self.options.is_serial,
            skips_profile: self.options.skips_profile,
            description: &description.to_string(),
            tag: tag.as_deref(),
            jobs: self.options.jobs(),
            keep_ir: self.options.keep_llvm_ir.then_some(&ir_path),
        };
        let objects = self.step("generating code", || module.with_op(|op| llvm::generate(op, &options)))?;
        let objects = objects.ok_or_else(|| bug!("{}", session.take_errors()))?;
        let machine = &self.target.machine;
        Ok(Code { objects, architecture: machine.architecture, features: machine.features()?, zdnn })
    }

    /// What `omCompilationInfo` returns. It holds no path or time, so that builds can be compared.
    fn description(&self, level: Option<Level>, zdnn: Zdnn) -> serde_json::Value {
        let nnpa = level.filter(|_| zdnn != Zdnn::Unused).map(
            |level| serde_json::json!({ "level": level.to_string(), "emulated": zdnn == Zdnn::Emulator }),
        );
        if self.options.omit_compile_info {
            // A library always says that its NNPA is emulated.
            let kept = nnpa.filter(|_| zdnn == Zdnn::Emulator).map(|nnpa| ("nnpa", nnpa));
            return serde_json::Value::from_iter(kept);
        }
        serde_json::json!({
            "compiler_version": concat!("stickler ", env!("CARGO_PKG_VERSION")),
            "triple": self.target.machine.architecture.triple(),
            "cpu": self.target.machine.cpu,
            "nnpa": nnpa,
        })
    }

    fn link(&self, code: &Code, path: &Path, kind: Emit) -> Result<()> {
        let options = LinkOptions {
            architecture: code.architecture,
            features: &code.features,
            zdnn: code.zdnn,
            library_folders: &self.options.library_folders,
            libraries: &self.options.libraries,
            jobs: self.options.jobs(),
            log: &|command| self.detail(command),
        };
        self.step("linking", || match kind {
            Emit::Object => code.objects.link_object(path, &options),
            Emit::Jar => code.objects.link_jar(path, &options),
            _ => code.objects.link_library(path, &options),
        })
    }
}
