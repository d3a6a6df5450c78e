//! Helpers over melior, and the crate's only `unsafe` code.
//!
//! `handle` defines the types that the passes hold, and `lifetime` keeps them valid. The C API and the
//! C++ shim are called only for what melior lacks or gets wrong, and each such call says which.

#![allow(unsafe_code)]

mod affine;
mod attribute;
mod compiled_model;
mod dialect;
mod handle;
mod index_expr;
mod lifetime;
mod llvm;
mod location;
mod mapping;
mod operation;
mod pass;
mod pass_shim;
mod pipeline;
mod plugin;
mod process;
mod session;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use affine::{AffineIndex, AffineMap};
pub(crate) use attribute::AttributeKind;
pub(crate) use compiled_model::{Array, CompiledModel, Probe, ProfiledLaunch, interface_number};
pub(crate) use dialect::{DialectTable, OpForm, is_annotation};
pub(crate) use handle::{Attribute, Block, Context, Location, Op, Type, Value};
pub(crate) use index_expr::{Division, IndexExpr, IndexMap};
pub(crate) use llvm::{enabled_features, known_cpus, split_block_before, translate_to_llvm};
pub(crate) use mapping::Bytes;
pub(crate) use operation::OpParts;
pub(crate) use pass::{
    PassOption, PassOptions, PassRecord, PipelineRecord, catch_panic, set_option_defaults,
};
pub(crate) use pass_shim::PassWatcher;
pub(crate) use pipeline::Pipeline;
pub(crate) use plugin::{HostRegistry, Plugin, PluginInfo, export_plugin};
pub(crate) use process::{is_ignored, run_mlir_opt};
pub(crate) use session::{Module, Session};
pub(crate) use types::{FloatKind, NarrowFloat, Signedness, TypeKind};

use melior::StringRef;
use mlir_sys::{MlirStringCallback, MlirStringRef};

const fn string_ref(text: &str) -> MlirStringRef {
    MlirStringRef { data: text.as_ptr().cast(), length: text.len() }
}

/// # Safety
/// The referenced bytes must outlive `'a`.
unsafe fn bytes_of<'a>(text: MlirStringRef) -> &'a [u8] {
    if text.length == 0 {
        return &[];
    }
    // SAFETY: the caller vouches for the lifetime, and a non-empty string is not null.
    unsafe { std::slice::from_raw_parts(text.data.cast(), text.length) }
}

/// Replaces bytes that are not UTF-8. melior's `as_str` panics on an empty string, and drops a final NUL.
fn text_of(text: StringRef<'_>) -> String {
    // SAFETY: the bytes live as long as `text`.
    String::from_utf8_lossy(unsafe { bytes_of(text.to_raw()) }).into_owned()
}

/// Collects what an MLIR printing function writes. melior's printers fail on bytes that are not UTF-8.
fn printed(print: impl FnOnce(MlirStringCallback, *mut std::ffi::c_void)) -> String {
    unsafe extern "C" fn append(piece: MlirStringRef, sink: *mut std::ffi::c_void) {
        // SAFETY: `sink` is the vector below, and `piece` lives for this call.
        unsafe { (*sink.cast::<Vec<u8>>()).extend_from_slice(bytes_of(piece)) }
    }
    let mut text = Vec::<u8>::new();
    print(Some(append), (&raw mut text).cast());
    String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
