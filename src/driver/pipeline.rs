//! The steps from a model's file to the LLVM dialect.

use std::ffi::OsStr;

use super::{Job, bounds, mlir_file};
use crate::error::{Error, Result, unsupported};
use crate::ffi::{Module, Op, Session};
use crate::import::{import, refuse_unsupported, specialize};
use crate::ops::describe;
use crate::output;
use crate::passes::node_names::name_nodes;
use crate::passes::partition::partition;
use crate::passes::placement::{Placement, Settings, place};
use crate::passes::simplify::{Simplified, simplify};
use crate::passes::{DIALECTS, linalg_to_kernels, nnpa_to_llvm, onnx_to_linalg, onnx_to_nnpa};
use crate::{cpu, nnpa};

impl Job {
    /// Reads the model into a session of its own, and names the model in the errors of `work`.
    pub fn with_module<T>(&self, work: impl FnOnce(&Session, &Module<'_>) -> Result<T>) -> Result<T> {
        let session = Session::new(DIALECTS);
        let module = self.step("reading", || self.read(&session))?;
        self.work_on(&session, module.op(), || work(&session, &module))
    }

    /// Prepares the module, then runs `work` and passes on what MLIR had to say.
    pub fn work_on<T>(&self, session: &Session, module: Op, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outcome = self.prepare(module).and_then(|()| work());
        session.take_warnings().iter().for_each(|warning| self.warn(warning));
        outcome.map_err(|error| if error.location.is_some() { self.locate(error) } else { error })
    }

    fn read<'s>(&self, session: &'s Session) -> Result<Module<'s>> {
        let path = &self.model;
        match path.extension().and_then(OsStr::to_str) {
            Some("mlir" | "mlirbc") => mlir_file::read(session, path),
            Some(form @ ("onnxtext" | "json")) => Err(unsupported!(
                "{}: models in .{form} form are not supported, expected .onnx or .mlir",
                path.display()
            )),
            _ => import(session, path),
        }
    }

    /// Names the nodes, and applies the flags that change the model.
    pub fn prepare(&self, module: Op) -> Result<()> {
        name_nodes(module);
        if self.options.never_count_padding {
            let pools = module.descendants().into_iter().filter(|op| op.name() == "onnx.AveragePool");
            pools.for_each(|pool| pool.remove_attribute("count_include_pad"));
        }
        let (shapes, names) = (self.options.shape_information.as_deref(), self.options.dim_params.as_deref());
        specialize(module, shapes, names).map_err(in_model(module))
    }

    /// Infers shapes and folds constants. Unsupported nodes stay, since they can still be placed.
    pub fn simplify(&self, module: Op) -> Result<Simplified> {
        self.step("inferring shapes", || simplify(module)).map_err(in_model(module))
    }

    /// As [`Self::simplify`], for a model that is to be compiled.
    pub fn simplify_to_compile(&self, module: Op) -> Result<Simplified> {
        let simplified = self.simplify(module)?;
        refuse_unsupported(module, &simplified.unsupported).map_err(in_model(module))?;
        Ok(simplified)
    }

    /// Decides where each node of a simplified module runs, and reports on that. The IR is unchanged.
    pub fn place(&self, module: Op, simplified: &Simplified) -> Result<Placement> {
        let placement = self.step("placing", || place(module, &self.config, &self.placement_settings()))?;
        self.warn_about_config(&placement.warnings(&self.config, &simplified.removed))?;
        placement.range_warnings(&self.config).iter().for_each(|warning| self.warn(warning));
        placement.fallbacks(&self.config).iter().for_each(|fallback| self.remark(fallback));
        if self.options.report_unsupported {
            let refusals = placement.nodes.iter().filter_map(|node| Some((node.op, node.refusal()?)));
            refusals.for_each(|(op, refusal)| self.report(&format!("{}: {refusal}", describe(op))));
        }
        if let Some(path) = &self.options.save_config_file {
            output::write(path, placement.saved_config(&self.config)?)?;
        }
        Ok(placement)
    }

    pub fn placement_settings(&self) -> Settings {
        Settings {
            level: self.target.level,
            heuristic: self.options.heuristic,
            quantize_by_default: self.options.quant_dynamic.is_some_and(|symmetry| symmetry.weights),
            quantized_op_types: self.options.quant_op_types.clone(),
            has_sidecar: self.options.nvdla_form.is_some(),
        }
    }

    /// `None` if every node runs on the CPU.
    pub fn nnpa_settings(&self) -> Option<nnpa::Settings> {
        Some(nnpa::Settings {
            level: self.target.level?,
            has_symmetric_activations: self
                .options
                .quant_dynamic
                .is_some_and(|symmetry| symmetry.activations),
            saturates: !self.options.disable_saturation,
        })
    }

    /// Takes a placed module to loops over tensors and NNPA ops.
    pub fn lower_to_linalg(&self, module: Op) -> Result<()> {
        let lower = || {
            match self.nnpa_settings() {
                Some(settings) => partition(module).and_then(|_| onnx_to_nnpa::lower(module, settings))?,
                None => onnx_to_linalg::lower(module, &|_, _| Ok(false))?,
            }
            bounds::insert_checks(module, &self.options)
        };
        self.step("lowering", lower).map_err(in_model(module))
    }

    /// Afterwards, only `llvm::TO_LLVM_DIALECT` is left to run.
    pub fn lower_to_kernels(&self, module: Op) -> Result<()> {
        let machine = &self.target.machine;
        let cpu = cpu::Target::new(
            &machine.architecture.triple(),
            &machine.features()?,
            !self.options.is_unoptimized,
        );
        let lower = || {
            linalg_to_kernels::lower(module, &cpu, self.tag().as_deref())?;
            nnpa_to_llvm::lower(module)
        };
        self.step("generating kernels", lower).map_err(in_model(module))
    }
}

/// Marks an error as being about the model, where it has no closer location.
fn in_model(module: Op) -> impl Fn(Error) -> Error {
    move |error| error.at(module.location())
}
