//! `partition-by-device`: outlines the nodes of each device into private functions.

mod outline;
mod stages;

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;
use itertools::Itertools;
use outline::is_literal;
pub(crate) use outline::outline;
use stages::{BlockOp, Position, stages};

use super::placement::{DEVICE, Device, marked_device};
use crate::error::Result;
use crate::ffi::{Block, Op, PassRecord};
use crate::ir::{Builder, Function, SymbolTable, is_private, members};
use crate::ops::{has_effects, is_node};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "partition-by-device",
    summary: "Outlines maximal acyclic groups of nodes into private functions, each for one device",
    options: &[],
    run: |module, _| partition(module),
};

/// An unmarked node is for the CPU. A function that has a `device` is a partition already.
pub(crate) fn partition(module: Op) -> Result<()> {
    dissolve_stale_partitions(module)?;
    let symbols = module.descendants().into_iter().filter_map(|op| op.text("sym_name"));
    let mut taken: HashSet<String> = symbols.collect();
    let symbols = SymbolTable::new(module);
    let has_effects = |op: &Op| is_node(*op) && has_effects(*op, &symbols);
    let effectful: HashSet<Op> = module.descendants().into_iter().filter(has_effects).collect();
    for parent in members(module).into_iter().filter(|&op| !is_node(op)) {
        let mut outliner = Outliner { parent, effectful: &effectful, taken: &mut taken, made: Vec::new() };
        // Inner blocks first, while the constants that they capture can still be seen. The list is of
        // blocks, since outlining erases constants but no op that has a region.
        let blocks = parent.descendants().into_iter().rev().flat_map(Op::blocks).collect_vec();
        for block in blocks {
            let devices: Vec<_> = block.ops().into_iter().map(device_of).try_collect()?;
            if devices.contains(&Some(Device::Nnpa)) {
                outliner.split(block)?;
            }
        }
        if parent.attribute(DEVICE).is_none() {
            parent.blocks().into_iter().try_for_each(|block| outliner.split(block))?;
        }
        if let Some(first) = outliner.made.first() {
            Builder::before(first.op).insert(parent);
        }
    }
    Ok(())
}

/// The partitions of a module, in the order that they are first called.
pub(crate) fn call_order(module: Op) -> Result<Vec<(Function, Device)>> {
    let (symbols, mut visited) = (SymbolTable::new(module), HashSet::new());
    let mut pending = Function::roots(module).into_iter().rev().collect_vec();
    let mut partitions = Vec::new();
    while let Some(function) = pending.pop() {
        partitions.extend(marked_device(function.op)?.map(|device| (function, device)));
        let mut callees = symbols.functions_called_by(function.op);
        callees.retain(|callee| visited.insert(callee.op));
        pending.extend(callees.into_iter().rev());
    }
    Ok(partitions)
}

fn device_of(op: Op) -> Result<Option<Device>> {
    is_node(op).then(|| Ok(marked_device(op)?.unwrap_or(Device::Cpu))).transpose()
}

/// If a node was moved to another device after partitioning, inlines all partitions so that they are made anew.
fn dissolve_stale_partitions(module: Op) -> Result<()> {
    let (mut partitions, mut is_any_stale) = (Vec::new(), false);
    for function in Function::all_in(module) {
        let Some(device) = marked_device(function.op)? else { continue };
        partitions.push(function);
        for op in function.body.ops().into_iter().filter(|&op| is_node(op)) {
            is_any_stale |= marked_device(op)?.is_some_and(|own| own != device);
        }
    }
    if !is_any_stale {
        return Ok(());
    }
    let symbols = SymbolTable::new(module);
    let calls =
        module.descendants().into_iter().filter_map(|op| Some((symbols.callee(op)?, op))).into_group_map();
    for function in partitions {
        if marked_device(function.op)? == Some(Device::Nnpa) {
            let device = module.context().text(Device::Nnpa.as_str());
            let unmarked = |op: &Op| is_node(*op) && op.attribute(DEVICE).is_none();
            function.body.ops().into_iter().filter(unmarked).for_each(|op| op.set_attribute(DEVICE, device));
        }
        function.op.remove_attribute(DEVICE);
        if let Some(&[call]) = calls.get(&function.op).map(Vec::as_slice)
            && is_private(function.op)
            && !call.ancestors().contains(&function.op)
        {
            function.inline_at(call);
        }
    }
    Ok(())
}

struct Outliner<'a> {
    /// The function, or other member of a module, whose blocks are split.
    parent: Op,
    /// The nodes that must keep their place among the ops of other dialects.
    effectful: &'a HashSet<Op>,
    taken: &'a mut HashSet<String>,
    made: Vec<Function>,
}

impl Outliner<'_> {
    fn split(&mut self, block: Block) -> Result<()> {
        let mut ops = block.ops();
        let Some(terminator) = block.terminator() else { return Ok(()) };
        ops.retain(|&op| op != terminator && !is_literal(op));
        let dependences = dependences_of(&ops, self.effectful)?;
        if dependences.iter().all(|op| op.device.is_none()) {
            return Ok(());
        }
        for stage in stages(&dependences) {
            let members: Vec<Op> = stage.iter().map(|position| ops[position.index()]).collect();
            let here = Builder::before(terminator).located(members[0].location());
            match dependences[stage[0]].device {
                Some(device) => outline(&members, self.new_function(device), &here),
                None => members.into_iter().for_each(|op| _ = here.insert(op)),
            }
        }
        Ok(())
    }

    fn new_function(&mut self, device: Device) -> Function {
        let stem = self.parent.text("sym_name").unwrap_or_default();
        let mut name = format!("{stem}_{device}_{}", self.made.len());
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        let builder = Builder::before(self.parent);
        let function = Function::create(&builder, &name, &[]);
        function.make_private();
        function.op.set_attribute(DEVICE, builder.context.text(device.as_str()));
        self.made.push(function);
        function
    }
}

/// A value that an op's regions capture counts as an operand. An op that may have effects also depends on the
/// last such op.
fn dependences_of(ops: &[Op], effectful: &HashSet<Op>) -> Result<IndexVec<Position, BlockOp>> {
    let mut position_of = HashMap::with_capacity(ops.len());
    let mut dependences = IndexVec::with_capacity(ops.len());
    let mut last_effect = None;
    for &op in ops {
        let operands = op.with_descendants().flat_map(Op::operands);
        let mut producers =
            operands.filter_map(|operand| position_of.get(&operand.producer()?).copied()).collect_vec();
        if !is_node(op) || effectful.contains(&op) {
            producers.extend(last_effect.replace(dependences.next_idx()));
        }
        position_of.insert(op, dependences.push(BlockOp { device: device_of(op)?, producers }));
    }
    Ok(dependences)
}
