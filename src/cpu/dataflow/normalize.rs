//! Rewrites the calls, loops and selects of a function into the few forms that the reader takes.
//!
//! Each kernel pass begins with this, since upstream's clean-up passes undo some of it.

use std::collections::HashSet;

use itertools::Itertools;

use crate::error::{Result, invalid, unsupported};
use crate::ffi::{Block, Op, OpParts, Value};
use crate::ir::{Builder, Function, SymbolTable, children, is_private, keep_as_entry};
use crate::ops::awaits_own_pass;

pub(super) fn normalize(function: Function) -> Result<()> {
    if function.op.descendants().iter().any(|op| op.name() == "func.call") {
        inline_calls(function)?;
    }
    for op in function.op.descendants().into_iter().rev() {
        match op.name() {
            "scf.while" if !only_tests_first(op.blocks()[0]) => rotate(op),
            "arith.select" if op.result().ty().is_tensor() && !op.operands()[0].ty().is_tensor() => {
                branch(op)
            }
            _ => {}
        }
    }
    Ok(())
}

/// As with MLIR's inliner, a private function goes once its last call has.
fn inline_calls(function: Function) -> Result<()> {
    let module = function.op.parent().expect("a function is in a module");
    let symbols = SymbolTable::new(module);
    let inlinable: HashSet<Op> = symbols.callees_first(module)?.iter().map(|callee| callee.op).collect();
    let (mut pending, mut absorbed) = (function.op.descendants(), HashSet::new());
    while let Some(call) = pending.pop() {
        let Some(callee) = symbols.callee(call).filter(|callee| callee.body().is_some()) else { continue };
        if awaits_own_pass(callee) {
            let [name, device] = ["sym_name", "device"].map(|name| callee.text(name).unwrap_or_default());
            return Err(invalid!(
                "function '{name}' is for {device}; lower it with a pass of your own, or run use-device-handlers \
                 before convert-onnx-to-linalg"
            )
            .at(callee.location()));
        }
        if inlinable.contains(&callee) {
            let copy = Function::of(Builder::before(callee).insert(callee.copy())).expect("it has one block");
            pending.extend(copy.op.descendants());
            copy.inline_at(call);
            absorbed.extend(is_private(callee).then_some(callee));
        } else if symbols.needed_by([callee]).into_iter().any(Op::holds_tensors) {
            let name = callee.text("sym_name").unwrap_or_default();
            return Err(unsupported!(
                "function '{name}' cannot be compiled, since it is recursive or has several blocks"
            )
            .at(call.location()));
        }
    }
    absorbed.remove(&function.op);
    let needed = symbols.needed_by(children(module).into_iter().filter(|op| !absorbed.contains(op)));
    absorbed.difference(&needed).for_each(|unused| unused.erase());
    keep_as_entry(module, &function.name());
    Ok(())
}

/// Whether the first block of an `scf.while` passes all its arguments on if the first of them is true.
fn only_tests_first(test: Block) -> bool {
    let arguments = test.arguments();
    matches!(test.ops()[..], [condition]
        if !arguments.is_empty() && condition.operands() == [&arguments[..1], &arguments].concat())
}

/// Runs a loop's test once before the loop, and then at the end of its body.
fn rotate(op: Op) {
    let (b, blocks) = (Builder::before(op), op.blocks());
    let copy = b.insert(op.copy());
    let first = b.splice(copy.blocks()[0], &op.operands());
    copy.erase();
    let types = first.iter().map(|value| value.ty()).collect_vec();
    let test = b.region(&types, "scf.condition", |_, carried| [&carried[..1], carried].concat());
    let body =
        b.region(&types, "scf.yield", |b, carried| b.splice(blocks[0], &b.splice(blocks[1], &carried[1..])));
    let parts =
        OpParts { operands: &first, results: &types, attributes: &[], regions: &[Some(test), Some(body)] };
    replace(op, &b.create("scf.while", &parts).results()[1..]);
}

/// The two tensors of a select may differ in size, which only a branch allows for.
fn branch(select: Op) {
    let operands = select.operands();
    let chosen =
        Builder::before(select).branch(operands[0], |_, holds| vec![operands[if holds { 1 } else { 2 }]]);
    replace(select, &chosen);
}

fn replace(op: Op, results: &[Value]) {
    op.results().into_iter().zip(results).for_each(|(old, &new)| old.replace_uses_with(new));
    op.erase();
}
