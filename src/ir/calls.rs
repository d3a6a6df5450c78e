//! Which function each call means. A name is looked up in the nearest module around the call.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::Function;
use crate::error::{Result, unsupported};
use crate::ffi::{AttributeKind, Block, Op};

/// Calls that each call the next function twice double the ops at every level.
const MOST_INLINED_OPS: usize = 10_000_000;

/// The symbols of a module, and of the modules in it, as they were when it was made.
pub(crate) struct SymbolTable {
    by_name: HashMap<(Op, String), Op>,
}

impl SymbolTable {
    pub fn new(module: Op) -> Self {
        let named = |op: Op| Some(((op.parent()?, op.text("sym_name")?), op));
        Self { by_name: members(module).into_iter().filter_map(named).collect() }
    }

    fn find(&self, user: Op, name: String) -> Option<Op> {
        self.by_name.get(&(user.ancestors().find(|&outer| is_module(outer))?, name)).copied()
    }

    /// `None` unless `call` is a `func.call`.
    pub fn callee(&self, call: Op) -> Option<Op> {
        self.find(call, (call.name() == "func.call").then(|| call.text("callee"))??)
    }

    /// The symbols that an op's own attributes name.
    pub fn named_by(&self, op: Op) -> Vec<Op> {
        let name = |(_, value): (_, crate::ffi::Attribute)| match value.kind() {
            AttributeKind::Symbol(name) => self.find(op, name),
            _ => None,
        };
        // Nodes are most of a module, and name nothing.
        if op.name().starts_with("onnx.") {
            Vec::new()
        } else {
            op.attributes().into_iter().filter_map(name).collect()
        }
    }

    /// The symbols that an op or any op inside it names, with repeats.
    pub fn used_by(&self, op: Op) -> Vec<Op> {
        op.with_descendants().flat_map(|user| self.named_by(user)).collect()
    }

    /// `roots`, and every symbol that they need.
    pub fn needed_by(&self, roots: impl IntoIterator<Item = Op>) -> HashSet<Op> {
        let (mut pending, mut needed) = (roots.into_iter().collect_vec(), HashSet::new());
        while let Some(op) = pending.pop() {
            if needed.insert(op) {
                pending.extend(self.used_by(op));
            }
        }
        needed
    }

    /// The functions of one block that an op calls, with repeats.
    pub fn functions_called_by(&self, op: Op) -> Vec<Function> {
        op.descendants().into_iter().filter_map(|call| Function::of(self.callee(call)?)).collect()
    }

    /// The functions of one block, each after those that it calls. One that leads to recursion is left out, so
    /// all of these can be inlined.
    pub fn callees_first(&self, module: Op) -> Result<Vec<Function>> {
        let functions = Function::all_in(module);
        let callees: HashMap<Op, _> =
            functions.iter().map(|function| (function.op, self.functions_called_by(function.op))).collect();
        let calls =
            functions.iter().flat_map(|&caller| callees[&caller.op].iter().map(move |to| (to.op, caller)));
        let callers = calls.into_group_map();
        let mut waiting: HashMap<Op, usize> =
            callees.iter().map(|(&op, called)| (op, called.len())).collect();
        let mut order = functions.into_iter().filter(|function| waiting[&function.op] == 0).collect_vec();
        let mut inlined_ops = HashMap::<Op, usize>::new();
        while let Some(&next) = order.get(inlined_ops.len()) {
            let added: usize = callees[&next.op].iter().map(|callee| inlined_ops[&callee.op]).sum();
            if added > MOST_INLINED_OPS {
                let name = next.name();
                return Err(unsupported!(
                    "the calls of function '{name}' inline to over {MOST_INLINED_OPS} ops"
                )
                .at(next.op.location()));
            }
            inlined_ops.insert(next.op, added + next.op.descendants().len());
            for &caller in callers.get(&next.op).into_iter().flatten() {
                let left = waiting.entry(caller.op).or_default();
                *left -= 1;
                order.extend((*left == 0).then_some(caller));
            }
        }
        Ok(order)
    }
}

pub(crate) fn is_module(op: Op) -> bool {
    op.name() == "builtin.module"
}

/// The ops directly in a module.
pub(crate) fn children(module: Op) -> Vec<Op> {
    module.blocks().into_iter().flat_map(Block::ops).collect()
}

/// A module, and the modules in it at any depth.
pub(crate) fn modules(module: Op) -> Vec<Op> {
    let nested = children(module).into_iter().filter(|&op| is_module(op)).flat_map(modules);
    [module].into_iter().chain(nested).collect()
}

/// The ops directly in a module, with each module among them replaced by its own members.
pub(crate) fn members(module: Op) -> Vec<Op> {
    children(module).into_iter().flat_map(|op| if is_module(op) { members(op) } else { vec![op] }).collect()
}

pub(crate) fn is_private(symbol: Op) -> bool {
    symbol.text("sym_visibility").as_deref() == Some("private")
}
