//! Safe wrappers over MLIR's C API and the C++ shim. All `unsafe` code lives here.
//!
//! Handles are `Copy` and carry no lifetime, like MLIR's own. Two rules make that sound, and the
//! crate keeps them by never exposing a handle: a handle is used only while its context lives, and
//! never after its operation is erased. `SAFETY: live handles` refers to these rules.

#![allow(unsafe_code)]

mod affine;
mod attribute;
mod compiled_model;
mod context;
mod dialect;
mod llvm;
mod mapping;
mod operation;
mod pass;
mod plugin;
mod process;
mod types;

pub(crate) use affine::{AffineIndex, AffineMap};
pub(crate) use attribute::{Attribute, AttributeKind};
pub(crate) use compiled_model::{Array, CompiledModel, Launch, Probe};
pub(crate) use context::{Context, Location, Module, Session};
pub(crate) use dialect::{DialectTable, OpForm};
pub(crate) use llvm::{enabled_features, known_cpus, split_block_before, translate_to_llvm};
pub(crate) use mapping::Bytes;
pub(crate) use operation::{Block, Op, OpParts, Value};
pub(crate) use pass::{PassOption, PassOptions, PassRecord, catch_panic, set_option_defaults};
pub(crate) use plugin::register_in;
pub(crate) use process::{is_ignored, run_mlir_opt};
pub(crate) use types::{FloatKind, Signedness, Type, TypeKind};

use mlir_sys::{MlirStringCallback, MlirStringRef};

/// Declares a `Copy` handle that is compared and hashed by identity.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[repr(transparent)]
        pub(crate) struct $name(pub(super) $raw);

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.ptr == other.0.ptr
            }
        }

        impl Eq for $name {}

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.0.ptr.hash(state);
            }
        }
    };
}
use handle;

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

/// Collects what an MLIR printing function writes.
fn printed(print: impl FnOnce(MlirStringCallback, *mut std::ffi::c_void)) -> String {
    unsafe extern "C" fn append(piece: MlirStringRef, sink: *mut std::ffi::c_void) {
        // SAFETY: `sink` is the vector below, and `piece` lives for this call.
        unsafe { (*sink.cast::<Vec<u8>>()).extend_from_slice(bytes_of(piece)) }
    }
    let mut text = Vec::<u8>::new();
    print(Some(append), (&raw mut text).cast());
    String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
