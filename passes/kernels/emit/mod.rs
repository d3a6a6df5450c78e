//! `emit-kernels`: writes scheduled kernels as vector code, and the function that runs them.

mod body;
mod interface;
mod slots;
mod symbols;

use self::interface::Interface;
use self::symbols::ModuleSymbols;
use crate::cpu::{Dataflow, Plan, Target, read_target};
use crate::error::{Result, bug, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::ir::{Builder, Function};

pub(super) const TAG: PassOption = PassOption::text("tag", "A suffix for a second set of entry points");

pub(crate) static EMIT: PassRecord = PassRecord {
    name: "emit-kernels",
    summary: "Writes scheduled kernel ops as vector code behind the C interface of a compiled model",
    options: &[TAG],
    run,
};

/// Replaces the module's functions with the entry function's kernels and entry points.
fn run(module: Op, options: &PassOptions) -> Result<()> {
    let function = Function::entry(module)?;
    let block = module.body().ok_or_else(|| bug!("a module has no body"))?;
    let (old, location) = (block.ops(), function.op.location());
    let (mut flow, steps) = Dataflow::of_kernels(function)?;
    let target = Target::new(&read_target(function)?.ok_or_else(|| {
        invalid!("function '{}' has no kernel.target; run schedule-kernels first", function.name())
            .at(location)
    })?);
    let interface = Interface::of(function)?;
    let plan = Plan::new(&mut flow, &steps, &target)?;

    let mut symbols = ModuleSymbols::new(Builder::at_end(block, location), &target);
    let slot_count = body::write(&mut symbols, &flow, &plan, &steps, &interface);
    interface.write_entry_points(&mut symbols, slot_count, options.text("tag"));
    old.into_iter().rev().for_each(Op::erase);
    Ok(())
}
