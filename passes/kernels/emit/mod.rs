//! `emit-kernels`: writes scheduled kernels as vector code, and the function that runs them.

mod body;
mod interface;
mod slots;
mod symbols;

use std::collections::HashSet;

use self::interface::Interface;
use self::symbols::ModuleSymbols;
use crate::cpu::{Dataflow, Plan, Target, read_target, write_target};
use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::ir::{Builder, Function, SymbolTable, children};

pub(super) const TAG: PassOption = PassOption::text("tag", "A suffix for a second set of entry points");

pub(crate) static EMIT: PassRecord = PassRecord {
    name: "emit-kernels",
    summary: "Writes scheduled kernel ops as vector code behind the C interface of a compiled model",
    options: &[TAG],
    run,
};

fn run(module: Op, options: &PassOptions) -> Result<()> {
    Function::entries(module)?.into_iter().try_for_each(|function| emit(function, options.text("tag")))
}

/// Adds the function's kernels and entry points to its module.
fn emit(function: Function, tag: Option<&str>) -> Result<()> {
    let (module, location) =
        (function.op.parent().expect("a function is in a module"), function.op.location());
    let (mut flow, steps) = Dataflow::of_kernels(function)?;
    let target_name = read_target(function.op)?.ok_or_else(|| {
        invalid!("function '{}' has no kernel.target; run schedule-kernels first", function.name())
            .at(location)
    })?;
    let target = Target::new(&target_name);
    let interface = Interface::of(function).map_err(|error| error.at(location))?;
    let plan = Plan::new(&mut flow, &steps, &target)?;

    let block = function.op.block().expect("a function is in a module");
    let replaced = replaced_with(function, module);
    let mut symbols = ModuleSymbols::new(Builder::at_end(block, location), &target);
    let slot_count = body::write(&mut symbols, &flow, &plan, &steps, &interface);
    interface.write_entry_points(&mut symbols, slot_count, tag);
    replaced.into_iter().for_each(Op::erase);
    write_target(module, &target_name);
    Ok(())
}

/// The function and the declarations on tensors that it calls, except those that the rest of the module needs.
fn replaced_with(function: Function, module: Op) -> Vec<Op> {
    let symbols = SymbolTable::new(module);
    let callees = function.op.descendants().into_iter().filter_map(|op| symbols.callee(op));
    let mut own: HashSet<Op> = callees.filter(|callee| callee.holds_tensors()).collect();
    own.extend(
        children(module).into_iter().filter(|&op| op == function.op || op.name() == "onnx.EntryPoint"),
    );
    let needed = symbols.needed_by(children(module).into_iter().filter(|op| !own.contains(op)));
    own.difference(&needed).copied().collect()
}
