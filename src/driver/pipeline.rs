//! Which passes take a model to the LLVM dialect, and with what options.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use super::Job;
use crate::error::Result;
use crate::ffi::{Op, PassOptions, Pipeline};
use crate::import::refuse_unsupported;
use crate::llvm::TO_LLVM_DIALECT;
use crate::nnpa::{self, Level, Scales};
use crate::passes::placement::passes::{DEVICE_PLACEMENT, PlacementClient};
use crate::passes::placement::{Placement, PlacementSettings};
use crate::passes::simplify::{self, KeptWeights, Simplified, SimplifyClient};
use crate::passes::{
    device_handlers, input_bounds, kernels, kv_cache, nnpa_to_llvm, node_names, onnx_to_linalg, onnx_to_nnpa,
    partition, specialize, strip_to_model,
};

/// What to do about nodes that cannot be compiled. They can still be placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnsupportedNodes {
    Keep,
    Refuse,
}

impl Job {
    /// Names the nodes, and applies the flags that change the model.
    pub(super) fn preparing_passes(&self) -> Pipeline {
        let options = &self.options;
        let named = Pipeline::default().then_with(&node_names::PASS, options.naming.pass_options());
        if options.shape_information.is_none() && options.dim_params.is_none() && !options.never_count_padding
        {
            return named;
        }
        let options = PassOptions::default()
            .with_text("shapeInformation", options.shape_information.as_ref())
            .with_text("dimParams", options.dim_params.as_ref())
            .with_flag("disable-count-include-pad", options.never_count_padding);
        named.then_with(&specialize::PASS, options)
    }

    /// Simplifies and places a prepared module. `on_placed` gets the module, the placement, and the names
    /// of the nodes that simplifying removed.
    pub(super) fn placing_passes(
        &self,
        unsupported: UnsupportedNodes,
        on_placed: impl Fn(Op, &Placement, &[String]) -> Result<()> + Send + Sync + 'static,
    ) -> Pipeline {
        let removed = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&removed);
        let on_simplified = move |module, simplified: Simplified| {
            *sink.lock().unwrap_or_else(PoisonError::into_inner) = simplified.removed;
            match unsupported {
                UnsupportedNodes::Keep => Ok(()),
                UnsupportedNodes::Refuse => refuse_unsupported(module, &simplified.unsupported),
            }
        };
        let client = PlacementClient {
            config: Arc::clone(&self.config),
            has_sidecar: self.options.nvdla_form.is_some(),
            workload: self.workload.clone(),
            on_placed: Box::new(move |module, placement| {
                on_placed(module, placement, &removed.lock().unwrap_or_else(PoisonError::into_inner))
            }),
        };
        let options = self.placement_settings().pass_options().with_text("march", self.target.named_level);
        let placing = Pipeline::default()
            .then_with(
                &simplify::PASS,
                self.kept_weights().pass_options().with_attachment(SimplifyClient(Box::new(on_simplified))),
            )
            .then_with(&DEVICE_PLACEMENT, options.with_attachment(client));
        if self.options.kv_cache { placing.then(&kv_cache::PASS) } else { placing }
    }

    /// Accelerators and the sidecar take weights only as floats, but for the products of z17.
    pub(super) fn kept_weights(&self) -> KeptWeights {
        match (self.placement_settings().accelerators().len(), self.options.nvdla_form) {
            (0, None) => KeptWeights::All,
            (1, None) if self.target.level >= Some(Level::Z17) => KeptWeights::OfProducts,
            _ => KeptWeights::None,
        }
    }

    /// Without an accelerator there is nothing to partition.
    pub(super) fn partitioning_passes(&self) -> Pipeline {
        let accelerators = self.placement_settings().accelerators();
        let partitioning = Pipeline::default().then(&partition::PASS);
        match accelerators.iter().any(|accelerator| accelerator.device().takes_handlers()) {
            true => partitioning.then(&device_handlers::PASS),
            false if accelerators.is_empty() => Pipeline::default(),
            false => partitioning,
        }
    }

    /// Takes a partitioned module to linalg and NNPA ops.
    pub(super) fn lowering_passes(&self) -> Pipeline {
        let lowering = match self.nnpa_lowering_options() {
            Some(options) => Pipeline::default().then_with(&onnx_to_nnpa::PASS, options),
            None => Pipeline::default().then(&onnx_to_linalg::PASS),
        };
        match (self.options.lower_bounds.as_ref(), self.options.upper_bounds.as_ref()) {
            (None, None) => lowering,
            (lower, upper) => lowering.then_with(
                &input_bounds::PASS,
                PassOptions::default()
                    .with_text("shapeInformationLB", lower)
                    .with_text("shapeInformationUB", upper),
            ),
        }
    }

    pub(super) fn nnpa_lowering_options(&self) -> Option<PassOptions> {
        self.nnpa_settings().map(|settings| {
            PassOptions::default()
                .with_text("march", self.target.named_level)
                .with_text("scales", self.options.scales().map(Scales::name))
                .with_flag("symmetric-activations", settings.has_symmetric_activations)
                .with_flag("disable-saturation", !settings.saturates)
                .with_flag("inline-conversions", settings.inlines_conversions)
        })
    }

    /// Takes linalg and NNPA ops to the LLVM dialect, and drops the rest of the module.
    pub(super) fn library_passes(&self) -> Result<Pipeline> {
        Ok(self.kernel_passes()?.then(&strip_to_model::PASS).then_upstream(TO_LLVM_DIALECT))
    }

    /// Takes linalg and NNPA ops to vector code and calls.
    pub(super) fn kernel_passes(&self) -> Result<Pipeline> {
        let machine = &self.target.machine;
        let options = PassOptions::default()
            .with_text("triple", Some(machine.architecture.triple()))
            .with_text("features", Some(machine.features()?))
            .with_flag("unoptimized", self.options.is_unoptimized)
            .with_flag("remarks", self.options.fusion_remarks)
            .with_text("tag", self.tag());
        let kernels = Pipeline::default().then_pipeline(&kernels::PIPELINE, &options)?;
        Ok(kernels.then(&nnpa_to_llvm::PASS))
    }

    pub fn placement_settings(&self) -> PlacementSettings {
        PlacementSettings {
            level: self.target.level,
            nvdla: self.options.use_nvdla.then_some(self.options.nvdla_config),
            devices: self.options.devices.iter().chain(self.config.devices()).copied().unique().collect(),
            heuristic: self.options.heuristic,
            quantize_by_default: self.options.quant_dynamic.is_some_and(|symmetry| symmetry.weights),
            quantized_op_types: self.options.quant_op_types.clone(),
            scales: self.options.scales(),
            has_sidecar: self.options.nvdla_form.is_some(),
            workload: self.workload.clone(),
        }
    }

    /// `None` if every node runs on the CPU.
    pub fn nnpa_settings(&self) -> Option<nnpa::Settings> {
        Some(nnpa::Settings {
            level: self.target.level?,
            scales: self.options.scales().unwrap_or_default(),
            has_symmetric_activations: self
                .options
                .quant_dynamic
                .is_some_and(|symmetry| symmetry.activations),
            saturates: !self.options.disable_saturation,
            inlines_conversions: !self.options.is_unoptimized,
        })
    }
}
