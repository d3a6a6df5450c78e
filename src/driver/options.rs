//! What the compile flags set.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::config::DeviceName;
use crate::error::Result;
use crate::nnpa::Scales;
use crate::nvdla;
use crate::passes::node_names::Naming;
use crate::passes::placement::{Heuristic, Profile, SavedRules, ShapeFlags, Workload};

/// Which operands are quantized with a zero point of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub weights: bool,
    pub activations: bool,
}

/// Where compilation stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emit {
    Imported,
    Placed,
    Linalg,
    LlvmDialect,
    Object,
    #[default]
    Library,
    Jar,
}

impl Emit {
    /// What the main output's name ends in.
    pub fn suffix(self) -> &'static str {
        match self {
            Emit::Library => ".so",
            Emit::Object => ".o",
            Emit::Jar => ".jar",
            Emit::Imported | Emit::Placed | Emit::Linalg | Emit::LlvmDialect => ".onnx.mlir",
        }
    }
}

/// Each field is described by its flag in `flags.rs`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub output_base: Option<PathBuf>,
    pub emit: Emit,
    pub print_ir: bool,
    pub print_imported_ir: Option<usize>,
    pub omit_compile_info: bool,
    pub keep_llvm_ir: bool,
    pub tag: Option<String>,
    pub library_folders: Vec<PathBuf>,
    pub libraries: Vec<String>,

    pub config_file: Option<PathBuf>,
    pub save_config_file: Option<PathBuf>,
    pub saved_rules: SavedRules,
    pub strict_config: bool,

    pub mtriple: Option<String>,
    pub march: Option<String>,
    pub mcpu: Option<String>,
    pub is_unoptimized: bool,
    pub is_serial: bool,
    /// Set for the builds that only the compiler runs, which must not write over the user's profile.
    pub skips_profile: bool,

    pub use_nnpa: bool,
    pub emulate_nnpa: bool,
    pub heuristic: Heuristic,
    pub cost_profiles: Vec<PathBuf>,
    pub quant_dynamic: Option<Symmetry>,
    pub quant_op_types: Vec<String>,
    pub quant_scales: Option<Scales>,
    pub quant_samples: Option<PathBuf>,
    pub disable_saturation: bool,
    pub report_unsupported: bool,
    /// A kind of `--opt-report` that only onnx-mlir has.
    pub ignored_report: Option<&'static str>,

    pub devices: Vec<DeviceName>,

    pub use_nvdla: bool,
    pub nvdla_form: Option<nvdla::Form>,
    pub nvdla_config: nvdla::Hardware,

    pub naming: Naming,
    pub shape_information: Option<String>,
    pub lower_bounds: Option<String>,
    pub upper_bounds: Option<String>,
    pub dim_params: Option<String>,
    pub never_count_padding: bool,
    pub kv_cache: bool,

    pub print_ir_after: Vec<String>,
    pub print_ir_after_all: bool,
    pub print_locations: bool,
    pub largest_printed_constant: Option<usize>,
    pub time_passes: bool,
    pub fusion_remarks: bool,
    pub start_after: Option<String>,

    pub jobs: Option<NonZeroUsize>,
    pub verbose: bool,
}

impl Options {
    /// `None` if no flag chooses them. Samples are of use only to a vector of scales.
    pub fn scales(&self) -> Option<Scales> {
        self.quant_scales.or(self.quant_samples.as_ref().map(|_| Scales::Vector))
    }

    /// Reads the profiles.
    pub fn workload(&self) -> Result<Workload> {
        let flags = ShapeFlags {
            has_shapes: self.shape_information.is_some(),
            lower_bounds: self.lower_bounds.clone(),
            upper_bounds: self.upper_bounds.clone(),
        };
        let profiles = self.cost_profiles.iter().unique().map(|path| Profile::load(path).map(Arc::new));
        Ok(Workload { flags, profiles: profiles.try_collect()? })
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}
