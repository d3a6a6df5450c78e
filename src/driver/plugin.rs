//! Everything that Stickler registers with MLIR.

use super::onnx_to_llvm;
use crate::ffi::{Plugin, export_plugin};
use crate::passes::{DIALECTS, PASSES, kernels};

pub(crate) static PLUGIN: Plugin =
    Plugin { dialects: DIALECTS, passes: PASSES, pipelines: &[&kernels::PIPELINE, &onnx_to_llvm::PIPELINE] };

export_plugin!(PLUGIN);
