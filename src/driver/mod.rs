//! Takes a model through the passes, under the options that the user gave.

mod build;
mod calibration;
mod conversions;
mod dashes;
mod flags;
mod foreign_flags;
mod job;
mod mlir_file;
mod model;
mod onnx_to_llvm;
mod options;
mod pipeline;
mod plugin;
mod resume;
mod run_passes;
mod settings;
mod sidecar;
mod sources;
mod target;

pub(crate) use conversions::LoneConversions;
pub(crate) use dashes::{names_model, rewrite_dashes, split_flag};
#[cfg(test)]
pub(crate) use flags::{FLAG_GROUPS, spelling};
pub(crate) use flags::{Flag, FlagForm};
pub(crate) use job::{Event, Job};
pub(crate) use options::{Emit, Options};
pub(crate) use plugin::PLUGIN;
pub(crate) use settings::{CompileFlags, Setting, flag_error};
pub(crate) use target::Platform;
