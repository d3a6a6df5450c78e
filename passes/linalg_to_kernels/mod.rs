//! `convert-linalg-to-kernels`: fuses loop nests into kernels, and writes the code that runs them.

mod body;
mod interface;
mod slots;
mod symbols;

use self::interface::Interface;
use self::symbols::Symbols;
use crate::cpu::{Plan, Program, Target};
use crate::error::{Result, bug};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::ir::{Builder, Function};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-linalg-to-kernels",
    summary: "Fuses linalg on tensors into vectorised kernels behind the C interface of a compiled model",
    options: &[
        PassOption::text("triple", "The target; x86_64 by default"),
        PassOption::text("features", "The target's LLVM features, as in +avx,+avx2,+fma"),
        PassOption::flag("unoptimized", "Neither fuse nor tile"),
        PassOption::text("tag", "A suffix for a second set of entry points"),
    ],
    run,
    then_pipeline: "",
};

fn run(module: Op, options: &PassOptions) -> Result<()> {
    let (triple, features) =
        (options.text("triple").unwrap_or("x86_64"), options.text("features").unwrap_or(""));
    lower(module, &Target::new(triple, features, !options.flag("unoptimized")), options.text("tag"))
}

/// Replaces the module's functions with the entry function's kernels and entry points.
pub(crate) fn lower(module: Op, target: &Target, tag: Option<&str>) -> Result<()> {
    let function = Function::entry(module)?;
    let block = module.body().ok_or_else(|| bug!("a module has no body"))?;
    let old = block.ops();
    let (mut program, steps) = Program::read(function)?;
    let interface = Interface::of(function)?;
    let plan = Plan::new(&mut program, target);

    let mut symbols = Symbols::new(Builder::at_end(block, module.context().unknown_location()), target);
    let slot_count = body::write(&mut symbols, &program, &plan, &steps, &interface);
    interface.write_entry_points(&mut symbols, slot_count, tag);
    old.into_iter().rev().for_each(Op::erase);
    Ok(())
}
