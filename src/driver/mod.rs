//! Takes a model through the passes, under the options that the user gave.

mod build;
mod flags;
mod foreign_flags;
mod job;
mod mlir_file;
mod model;
mod onnx_to_llvm;
mod options;
mod pipeline;
mod plugin;
mod run_passes;
mod sidecar;
mod target;
mod words;

#[cfg(test)]
pub(crate) use flags::spelling;
pub(crate) use flags::{FLAG_GROUPS, Flag, Form};
pub(crate) use job::{Event, Job, read_settings};
pub(crate) use options::{Emit, Options};
pub(crate) use plugin::PLUGIN;
pub(crate) use target::Target;
pub(crate) use words::{OwnFlag, Setting, Word, Words, names_model, split_flag};
