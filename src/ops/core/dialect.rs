//! The op names that the `onnx` dialect registers.

use std::collections::BTreeMap;

use super::OpRecord;
use crate::ffi::{DialectTable, Op, OpForm};

pub(crate) static ONNX_DIALECT: DialectTable = DialectTable::new("onnx", ops, |_| Ok(()));

/// Ops of the dialect that are not nodes of a model.
const STRUCTURAL: [(&str, OpForm); 5] = [
    ("Constant", OpForm::Constant),
    ("EntryPoint", OpForm::Effectful),
    ("NoValue", OpForm::Pure),
    ("Return", OpForm::Terminator),
    ("Yield", OpForm::Terminator),
];

/// Other names still parse, as unknown ops, which MLIR never removes or merges.
fn ops() -> Vec<(String, OpForm)> {
    let mut forms: BTreeMap<_, _> =
        OpRecord::all().flat_map(OpRecord::names).map(|name| (name, OpForm::Pure)).collect();
    forms.extend(STRUCTURAL);
    forms.insert("ConstantOfShape", OpForm::ConstantOfShape);
    forms.into_iter().map(|(name, form)| (format!("onnx.{name}"), form)).collect()
}

/// Whether this is a computation that rules can place.
pub(crate) fn is_node(op: Op) -> bool {
    op.name()
        .strip_prefix("onnx.")
        .is_some_and(|name| STRUCTURAL.iter().all(|structural| structural.0 != name))
}
