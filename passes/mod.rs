//! The passes that the plugin offers and the driver runs.

pub(crate) mod device_handlers;
mod emit_nvdla_json;
pub(crate) mod input_bounds;
pub(crate) mod kernels;
pub(crate) mod kv_cache;
pub(crate) mod nnpa_to_llvm;
pub(crate) mod node_names;
pub(crate) mod onnx_to_linalg;
pub(crate) mod onnx_to_nnpa;
pub(crate) mod partition;
pub(crate) mod placement;
pub(crate) mod simplify;
pub(crate) mod smoothing;
pub(crate) mod specialize;
pub(crate) mod strip_to_model;

use crate::cpu::KERNEL_DIALECT;
use crate::ffi::{DialectTable, PassRecord};
use crate::nnpa::dialect::STICKLER_DIALECT;
use crate::offload::OFFLOAD_DIALECT;
use crate::ops::ONNX_DIALECT;
use crate::ops::cache::CACHE_DIALECT;

pub(crate) static DIALECTS: &[&DialectTable] =
    &[&ONNX_DIALECT, &STICKLER_DIALECT, &OFFLOAD_DIALECT, &CACHE_DIALECT, &KERNEL_DIALECT];

/// In the order that a model meets them.
pub(crate) static PASSES: &[&PassRecord] = &[
    &node_names::PASS,
    &specialize::PASS,
    &simplify::SHAPE_INFERENCE,
    &simplify::PASS,
    &placement::passes::APPLY_CONFIG,
    &placement::passes::DEVICE_PLACEMENT,
    &placement::passes::QUANT_OPS_SELECTION,
    &placement::passes::GENERATE_CONFIG_FILE,
    &emit_nvdla_json::PASS,
    &kv_cache::PASS,
    &smoothing::PASS,
    &partition::PASS,
    &device_handlers::PASS,
    &onnx_to_linalg::PASS,
    &onnx_to_nnpa::PASS,
    &input_bounds::PASS,
    &kernels::FUSE,
    &kernels::SCHEDULE,
    &kernels::EMIT,
    &nnpa_to_llvm::PASS,
    &strip_to_model::PASS,
];
