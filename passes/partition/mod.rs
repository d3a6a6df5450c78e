//! `partition-by-device`: outlines the nodes of each device into private functions.

mod outline;
mod stages;

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;
use itertools::Itertools;
use outline::is_literal;
use outline::outline;
pub(crate) use outline::outline_in_place;
use stages::{BlockOp, Position, stages};

use super::placement::{
    DEVICE, DEVICES, Device, declare_devices, declared_device, marked_device, recorded_devices, with_handlers,
};
use crate::error::Result;
use crate::ffi::{Block, Op, PassRecord};
use crate::ir::{Builder, Element, Function, SymbolTable, is_private, members};
use crate::offload::partition_number;
use crate::ops::{HANDLED, PARTITION, has_effects, is_node};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "partition-by-device",
    summary: "Outlines maximal acyclic groups of nodes into private functions, each for one device",
    options: &[DEVICES],
    run: |module, options| declare_devices(module, options).and_then(|_| partition(module)),
};

/// An unmarked node is for the CPU. A function that has a `device` is a partition already.
pub(crate) fn partition(module: Op) -> Result<()> {
    let declared = recorded_devices(module)?;
    let (mut ops, mut has_handlers) = (module.descendants(), false);
    for &op in ops.iter().filter(|&&op| is_node(op) || Function::of(op).is_some()) {
        has_handlers |= declared_device(op, &declared)?.is_some_and(Device::takes_handlers);
    }
    if dissolve_stale_partitions(module)? {
        ops = module.descendants();
    }
    let groups = if has_handlers { groups(module)? } else { HashMap::new() };
    let mut taken: HashSet<String> =
        ops.iter().filter(|&&op| !is_node(op)).filter_map(|op| op.text("sym_name")).collect();
    let symbols = SymbolTable::new(module);
    let has_effects = |op: &Op| is_node(*op) && has_effects(*op, &symbols);
    let effectful: HashSet<Op> = ops.into_iter().filter(has_effects).collect();
    for parent in members(module).into_iter().filter(|&op| !is_node(op) && !is_for_handler(op)) {
        let mut outliner =
            Outliner { parent, effectful: &effectful, groups: &groups, taken: &mut taken, made: Vec::new() };
        // Inner blocks first, while the constants that they capture can still be seen. The list is of
        // blocks, since outlining erases constants but no op that has a region.
        let blocks = parent.descendants().into_iter().rev().flat_map(Op::blocks).collect_vec();
        let is_whole =
            |block: &Block| block.parent().is_some_and(|op| op.ancestors().chain([op]).any(is_for_handler));
        for block in blocks.into_iter().filter(|block| !is_whole(block)) {
            let devices: Vec<_> = block.ops().into_iter().map(device_of).try_collect()?;
            if devices.into_iter().flatten().any(|device| device != Device::Cpu) {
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
    if has_handlers { number_partitions(module, &groups) } else { Ok(()) }
}

/// Whether a node or a function is on a device that takes it whole, with its subgraphs.
fn is_for_handler(op: Op) -> bool {
    let is_ours = is_node(op) || op.name() == "func.func";
    is_ours && marked_device(op).is_ok_and(|device| device.is_some_and(Device::takes_handlers))
}

/// Nodes that their accelerator wants in a partition by themselves.
struct Group {
    device: Device,
    /// Among the groups of its device.
    position: usize,
    nodes: Vec<Op>,
}

/// By their last nodes.
fn groups(module: Op) -> Result<HashMap<Op, Group>> {
    let mut groups = HashMap::new();
    for accelerator in with_handlers(module)? {
        for (position, nodes) in accelerator.groups(module)?.into_iter().enumerate() {
            groups.insert(nodes[nodes.len() - 1], Group { device: accelerator.device(), position, nodes });
        }
    }
    Ok(groups)
}

/// Numbers each device's new partitions, in the order of their groups, or else of their calls.
fn number_partitions(module: Op, groups: &HashMap<Op, Group>) -> Result<()> {
    let partitions = call_order(module)?.into_iter().filter(|(_, device)| device.takes_handlers());
    for functions in partitions.map(|(function, device)| (device, function)).into_group_map().into_values() {
        let first = functions.iter().filter_map(|function| partition_number(function.op)).max();
        let position =
            |function: &Function| function.body.ops().iter().find_map(|op| Some(groups.get(op)?.position));
        let new = functions.into_iter().filter(|function| partition_number(function.op).is_none());
        for (number, function) in (first.map_or(0, |last| last + 1)..).zip(new.sorted_by_cached_key(position))
        {
            function.op.set_attribute(PARTITION, Element::I64.ty(module.context()).integer(number));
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
/// Returns whether it did.
fn dissolve_stale_partitions(module: Op) -> Result<bool> {
    let (mut partitions, mut is_any_stale) = (Vec::new(), false);
    for function in Function::all_in(module) {
        let Some(device) = marked_device(function.op)? else { continue };
        partitions.push(function);
        for op in function.body.ops().into_iter().filter(|&op| is_node(op)) {
            is_any_stale |= marked_device(op)?.is_some_and(|own| own != device);
        }
    }
    if !is_any_stale {
        return Ok(false);
    }
    let symbols = SymbolTable::new(module);
    let calls =
        module.descendants().into_iter().filter_map(|op| Some((symbols.callee(op)?, op))).into_group_map();
    for function in partitions {
        if let Some(device) = marked_device(function.op)?.filter(|&device| device != Device::Cpu) {
            let device = module.context().text(&device.to_string());
            let unmarked = |op: &Op| is_node(*op) && op.attribute(DEVICE).is_none();
            function.body.ops().into_iter().filter(unmarked).for_each(|op| op.set_attribute(DEVICE, device));
        }
        [DEVICE, PARTITION, HANDLED].into_iter().for_each(|name| function.op.remove_attribute(name));
        if let Some(&[call]) = calls.get(&function.op).map(Vec::as_slice)
            && is_private(function.op)
            && !call.ancestors().contains(&function.op)
        {
            function.inline_at(call);
        }
    }
    Ok(true)
}

struct Outliner<'a> {
    /// The function, or other member of a module, whose blocks are split.
    parent: Op,
    /// The nodes that must keep their place among the ops of other dialects.
    effectful: &'a HashSet<Op>,
    groups: &'a HashMap<Op, Group>,
    taken: &'a mut HashSet<String>,
    made: Vec<Function>,
}

impl Outliner<'_> {
    fn split(&mut self, block: Block) -> Result<()> {
        let Some(terminator) = block.terminator() else { return Ok(()) };
        // The call of a group is then staged as any op of another dialect is.
        let groups = block.ops().iter().filter_map(|op| self.groups.get(op)).collect_vec();
        for Group { device, nodes, .. } in groups {
            outline_in_place(nodes, self.new_function(*device), nodes[nodes.len() - 1]);
        }
        let mut ops = block.ops();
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
        let mut name = format!("{stem}_{}_{}", device.to_string().replace('-', "_"), self.made.len());
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        let builder = Builder::before(self.parent);
        let function = Function::create(&builder, &name, &[]);
        function.make_private();
        function.op.set_attribute(DEVICE, builder.context.text(&device.to_string()));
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
