//! The `onnx` dialect: the ops that it registers, and their verifier.

use std::collections::BTreeMap;

use super::verify::{count, declares_attribute, verify_node};
use super::{OpRecord, checked_element, describe, is_outlined};
use crate::error::{Result, ensure};
use crate::ffi::{DialectTable, Op, OpForm, TypeKind};
use crate::ir::Function;
use crate::ops::random;

pub(crate) static ONNX_DIALECT: DialectTable =
    DialectTable::new("onnx", ops, verify).with_properties(is_property).inlining_only(may_inline);

/// Ops of the dialect that are not nodes of a model.
const STRUCTURAL: [(&str, OpForm); 5] = [
    ("Constant", OpForm::Constant),
    ("EntryPoint", OpForm::Effectful),
    ("NoValue", OpForm::Pure),
    ("Return", OpForm::Terminator),
    ("Yield", OpForm::Terminator),
];

/// An op that is not listed here still parses, but MLIR never verifies, removes or merges it.
fn ops() -> Vec<(String, OpForm)> {
    let mut forms: BTreeMap<_, _> =
        OpRecord::all().flat_map(OpRecord::names).map(|name| (name, OpForm::Pure)).collect();
    forms.extend(STRUCTURAL);
    forms.extend(random::names().map(|name| (name, OpForm::Effectful)));
    forms.extend([("ConstantOfShape", OpForm::ConstantOfShape), ("Custom", OpForm::Effectful)]);
    forms.into_iter().map(|(name, form)| (format!("onnx.{name}"), form)).collect()
}

fn is_property(op: &str, attribute: &str) -> bool {
    OpRecord::find(op).is_none_or(|record| declares_attribute(record, attribute))
}

/// Inlining a partition would move its nodes off their device. And `onnx.Return` may give other types than a
/// caller expects.
fn may_inline(op: Op) -> bool {
    let Some(function) = op.ancestors().find(|outer| outer.name() == "func.func") else { return true };
    let returns_as_declared =
        |function: Function| function.returned().iter().map(|value| value.ty()).eq(function.result_types());
    !is_outlined(function)
        && (op.name() != "onnx.Return" || Function::of(function).is_some_and(returns_as_declared))
}

fn verify(op: Op) -> Result<()> {
    let outcome = match op.name() {
        "onnx.EntryPoint" => verify_entry_point(op),
        "onnx.NoValue" => verify_no_value(op),
        "onnx.Return" => verify_return(op),
        _ => verify_node(op),
    };
    outcome.map_err(|error| error.about(describe(op)))
}

fn verify_entry_point(op: Op) -> Result<()> {
    ensure!(op.text("func").is_some(), "attribute 'func' does not name a function");
    Ok(())
}

fn verify_no_value(op: Op) -> Result<()> {
    let gives_none = matches!(*op.results(), [result] if result.ty().kind() == TypeKind::None);
    ensure!(gives_none && op.operands().is_empty(), "expected no operands, and one result of type none");
    Ok(())
}

/// Unlike `func.return`, it may return other shapes than its function declares. Older IR also ends
/// subgraphs with it.
fn verify_return(op: Op) -> Result<()> {
    let Some(results) = op.parent().and_then(Function::of).map(Function::result_types) else { return Ok(()) };
    let operands = op.operands();
    ensure!(
        operands.len() == results.len(),
        "it has {}, but its function has {}",
        count(operands.len(), "operand"),
        count(results.len(), "result")
    );
    for (position, (operand, result)) in operands.into_iter().zip(results).enumerate() {
        if let (Some(found), Some(wanted)) = (checked_element(operand.ty()), checked_element(result)) {
            ensure!(
                found == wanted,
                "operand {position} has element type {found}, but its function returns {wanted}"
            );
        }
    }
    Ok(())
}

/// Whether this is a computation that rules can place.
pub(crate) fn is_node(op: Op) -> bool {
    op.name()
        .strip_prefix("onnx.")
        .is_some_and(|name| STRUCTURAL.iter().all(|structural| structural.0 != name))
}
