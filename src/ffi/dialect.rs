//! Dialects defined by a table of op names. The other half is `shim/dialect.cpp`.

use std::ffi::c_void;

use mlir_sys::*;

use super::{bytes_of, string_ref};

/// How an op behaves and is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub(crate) enum OpForm {
    Pure,
    Effectful,
    Terminator,
    Constant,
    ConstantOfShape,
}

type AddOp = unsafe extern "C" fn(dialect: *mut c_void, name: MlirStringRef, form: OpForm);

/// Must be a `static`, since its address identifies the dialect.
#[repr(C)]
pub(crate) struct DialectTable {
    name: MlirStringRef,
    list_ops: unsafe extern "C" fn(&DialectTable, *mut c_void, AddOp),
    is_own_attribute: unsafe extern "C" fn(MlirStringRef) -> bool,
    /// Full op names, without repeats. The shim does not see this field.
    ops: fn() -> Vec<(String, OpForm)>,
}

// SAFETY: the only pointer is to a `'static` string.
unsafe impl Sync for DialectTable {}

impl DialectTable {
    pub const fn new(name: &'static str, ops: fn() -> Vec<(String, OpForm)>) -> Self {
        Self { name: string_ref(name), list_ops, is_own_attribute, ops }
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

/// Whether an attribute is printed as a property. As in onnx-mlir, annotations are not.
unsafe extern "C" fn is_own_attribute(name: MlirStringRef) -> bool {
    // SAFETY: the name lives for this call.
    let name = unsafe { bytes_of(name) };
    !matches!(name, b"device" | b"quantize" | b"onnx_node_name") && !name.contains(&b'.')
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
