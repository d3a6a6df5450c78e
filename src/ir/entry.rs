//! Which function of a module is the model.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Function, SymbolTable, children, is_module, is_private};
use crate::error::{Result, invalid, unsupported};
use crate::ffi::Op;

/// The C function that runs a compiled model.
pub(crate) const ENTRY_POINT: &str = "run_main_graph";

/// On a function: it does the work of `onnx.EntryPoint` once the `onnx` dialect is gone.
const MARK: &str = "onnx.entry_point";

impl Function {
    /// The function to compile. If a module has no function of its own, this has one for each model in the
    /// modules inside it. A model that is already compiled has none.
    pub fn entries(module: Op) -> Result<Vec<Self>> {
        let found = entries(module)?;
        if found.is_empty() && !super::modules(module).into_iter().any(is_compiled) {
            return Err(invalid!("there is no function to compile"));
        }
        let one_block = |op: Op| {
            let name = op.text("sym_name").unwrap_or_default();
            Self::of(op).ok_or_else(|| {
                unsupported!("function '{name}' has several blocks, expected one; run lift-cf-to-scf first")
                    .at(op.location())
            })
        };
        found.into_iter().map(one_block).collect()
    }

    /// The only one of [`Self::entries`].
    pub fn entry(module: Op) -> Result<Self> {
        match Self::entries(module)?[..] {
            [entry] => Ok(entry),
            [] => Err(invalid!("the model is already compiled to kernels")),
            ref several => Err(invalid!("there are {} modules with a model, expected one", several.len())),
        }
    }
}

/// Whether `emit-kernels` has replaced the model that is directly in this module.
pub(crate) fn is_compiled(module: Op) -> bool {
    let is_entry_point = |op: Op| op.text("sym_name").as_deref() == Some(ENTRY_POINT) && op.body().is_some();
    children(module).into_iter().any(is_entry_point)
}

fn entries(module: Op) -> Result<Vec<Op>> {
    match own_entry(module)? {
        _ if is_compiled(module) => Ok(Vec::new()),
        Some(entry) => Ok(vec![entry]),
        None => children(module).into_iter().filter(|&op| is_module(op)).map(entries).flatten_ok().collect(),
    }
}

/// Among the functions directly in a module. A *root* is one that nothing calls.
pub(crate) fn own_entry(module: Op) -> Result<Option<Op>> {
    let ops = children(module);
    let functions =
        ops.iter().copied().filter(|op| op.name() == "func.func" && op.body().is_some()).collect_vec();
    let is_named = |op: Op, name: &str| op.text("sym_name").as_deref() == Some(name);
    if let Some(name) = ops.iter().find(|op| op.name() == "onnx.EntryPoint").and_then(|op| op.text("func")) {
        let found = functions.into_iter().find(|&op| is_named(op, &name));
        return found.map(Some).ok_or_else(|| invalid!("the entry point '{name}' is not defined"));
    }
    if functions.len() < 2 || is_compiled(module) {
        return Ok(functions.first().copied());
    }
    let symbols = SymbolTable::new(module);
    let called: HashSet<Op> = module.descendants().into_iter().filter_map(|op| symbols.callee(op)).collect();
    let is_root = |op: Op| !called.contains(&op);
    let has_nodes = |op: Op| op.descendants().iter().any(|op| op.name().starts_with("onnx."));
    let tests: [&dyn Fn(Op) -> bool; 6] = [
        &|op| op.attribute(MARK).is_some(),
        &|op| is_root(op) && is_named(op, "main_graph"),
        &is_root,
        &|op| is_named(op, "main_graph"),
        &|op| is_root(op) && !is_private(op),
        &|op| is_root(op) && symbols.needed_by([op]).into_iter().any(has_nodes),
    ];
    let only =
        |test: &dyn Fn(Op) -> bool| functions.iter().copied().filter(|&op| test(op)).exactly_one().ok();
    let found = tests.into_iter().find_map(only);
    found.map(Some).ok_or_else(|| {
        invalid!("there are {} functions and no onnx.EntryPoint to choose one", functions.len())
    })
}

/// Makes the function called `name` the entry of `module`. A mark is added only if it is needed.
pub(crate) fn keep_as_entry(module: Op, name: &str) {
    let function = children(module).into_iter().find(|op| op.text("sym_name").as_deref() == Some(name));
    if let Some(function) = function.filter(|&function| own_entry(module).ok() != Some(Some(function))) {
        function.set_attribute(MARK, module.context().unit());
    }
}
