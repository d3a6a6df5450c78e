//! Dialects defined by a table of op names. The other half is `shim/dialect.cpp`.

use std::ffi::c_void;

use mlir_sys::*;

use super::{Op, bytes_of, catch_panic, string_ref};
use crate::error::Result;

/// How an op behaves and is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub(crate) enum OpForm {
    /// Has no side effects but those of the ops inside it, so MLIR may remove it or merge it with an equal op.
    Pure,
    /// Effectful, and its regions may use no value from outside. SSA names restart inside it.
    Isolated,
    /// Stays even if its results are unused.
    Effectful,
    /// Ends a block, and has no results or regions: `onnx.Yield %0 : tensor<2xf32>`.
    Terminator,
    /// Has one result and no operands: `onnx.Constant dense<1> : tensor<i64>`.
    Constant,
    /// `onnx.ConstantOfShape(%0) {value = ...} : (tensor<1xi64>) -> tensor<2xf32>`.
    ConstantOfShape,
}

type AddOp = unsafe extern "C" fn(dialect: *mut c_void, name: MlirStringRef, form: OpForm);

/// Must be a `static`, since its address identifies the dialect.
#[repr(C)]
pub(crate) struct DialectTable {
    name: MlirStringRef,
    list_ops: unsafe extern "C" fn(&DialectTable, *mut c_void, AddOp),
    is_property: unsafe extern "C" fn(&DialectTable, MlirStringRef, MlirStringRef) -> bool,
    verify_op: extern "C" fn(&DialectTable, MlirOperation) -> bool,
    may_inline_op: extern "C" fn(&DialectTable, MlirOperation) -> bool,
    allows_unknown_ops: bool,
    // The shim does not see the fields from here on.
    ops: fn() -> Vec<(String, OpForm)>,
    verify: fn(Op) -> Result<()>,
    declares: fn(op: &str, attribute: &str) -> bool,
    may_inline: fn(Op) -> bool,
}

// SAFETY: the only pointer is to a `'static` string.
unsafe impl Sync for DialectTable {}

impl DialectTable {
    /// `ops` gives the full op names, without repeats.
    ///
    /// MLIR calls `verify` on each of those ops, after the ops nested in it have passed, and possibly
    /// on several threads at once. An error is emitted as it is, so it should name the op. `verify`
    /// must not change the IR, nor print an op, since printing verifies.
    pub const fn new(
        name: &'static str,
        ops: fn() -> Vec<(String, OpForm)>,
        verify: fn(Op) -> Result<()>,
    ) -> Self {
        let name = string_ref(name);
        Self {
            name,
            list_ops,
            is_property,
            verify_op,
            may_inline_op,
            allows_unknown_ops: true,
            ops,
            verify,
            declares: |_, _| true,
            may_inline: |_| true,
        }
    }

    /// Limits an op's properties to the attributes that it `declares`, and those that the IR gives in
    /// `<{...}>`. By default, every attribute but an annotation is a property.
    pub const fn with_properties(self, declares: fn(op: &str, attribute: &str) -> bool) -> Self {
        Self { declares, ..self }
    }

    /// Keeps MLIR's inliner from a function that holds an op which `may_inline` refuses.
    pub const fn inlining_only(self, may_inline: fn(Op) -> bool) -> Self {
        Self { may_inline, ..self }
    }

    /// Makes an op that is not in the table an error. Otherwise it parses, and is never verified.
    pub const fn refusing_unknown_ops(self) -> Self {
        Self { allows_unknown_ops: false, ..self }
    }

    pub(super) fn name(&self) -> &'static str {
        // SAFETY: `new` made the name from a `&'static str`.
        unsafe { std::str::from_utf8_unchecked(bytes_of(self.name)) }
    }
}

unsafe extern "C" fn list_ops(table: &DialectTable, dialect: *mut c_void, add: AddOp) {
    for (name, form) in (table.ops)() {
        // SAFETY: the shim passed `dialect` and `add` together, and MLIR copies the name.
        unsafe { add(dialect, string_ref(&name), form) }
    }
}

extern "C" fn verify_op(table: &DialectTable, op: MlirOperation) -> bool {
    let op = Op(op);
    let outcome = catch_panic(|| (table.verify)(op));
    if let Err(error) = &outcome {
        op.emit_error(error);
    }
    outcome.is_ok()
}

extern "C" fn may_inline_op(table: &DialectTable, op: MlirOperation) -> bool {
    catch_panic(|| Ok((table.may_inline)(Op(op)))).unwrap_or(false)
}

unsafe extern "C" fn is_property(table: &DialectTable, op: MlirStringRef, attribute: MlirStringRef) -> bool {
    // SAFETY: the names live for this call.
    let [op, attribute] =
        [op, attribute].map(|name| str::from_utf8(unsafe { bytes_of(name) }).unwrap_or_default());
    !is_annotation(attribute) && (table.declares)(op, attribute)
}

/// Whether any op may carry an attribute of this name. As in onnx-mlir, these are never properties.
pub(crate) fn is_annotation(name: &str) -> bool {
    matches!(name, "device" | "quantize" | "onnx_node_name") || name.contains('.')
}

unsafe extern "C" {
    fn sticklerInsertDialect(registry: MlirDialectRegistry, table: *const c_void);
}

/// Adds `tables` and the upstream dialects that our passes create.
pub(super) fn insert_dialects(registry: MlirDialectRegistry, tables: &[&'static DialectTable]) {
    // SAFETY: live handles, and the tables are static.
    unsafe {
        for upstream in [
            mlirGetDialectHandle__arith__(),
            mlirGetDialectHandle__cf__(),
            mlirGetDialectHandle__func__(),
            mlirGetDialectHandle__linalg__(),
            mlirGetDialectHandle__llvm__(),
            mlirGetDialectHandle__math__(),
            mlirGetDialectHandle__scf__(),
            mlirGetDialectHandle__tensor__(),
            mlirGetDialectHandle__vector__(),
        ] {
            mlirDialectHandleInsertDialect(upstream, registry);
        }
        for &table in tables {
            sticklerInsertDialect(registry, std::ptr::from_ref(table).cast());
        }
    }
}
