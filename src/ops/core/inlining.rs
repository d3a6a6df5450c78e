//! Which functions belong to the model, so that their calls are inlined as they are lowered.

use std::collections::HashSet;

use super::is_node;
use crate::error::Result;
use crate::ffi::{Op, TypeKind};
use crate::ir::{Function, SymbolTable};

/// On a partition whose device takes handlers: its number among that device's.
pub(crate) const PARTITION: &str = "stickler.partition";
/// On such a partition: it is offered to a handler, and its body is what the CPU does otherwise.
pub(crate) const HANDLED: &str = "stickler.handled";

pub(crate) struct Inlining {
    pub symbols: SymbolTable,
    inlined: HashSet<Op>,
}

impl Inlining {
    /// A function is inlined if it holds `onnx` ops or calls one that is, unless it is recursive or `no_inline`.
    /// So is one that only returns, since it may pass a constant on.
    pub fn new(module: Op) -> Result<Self> {
        let mut inlining = Self { symbols: SymbolTable::new(module), inlined: HashSet::new() };
        for function in inlining.symbols.callees_first(module)? {
            let ops = function.op.descendants();
            let is_of_model = ops.len() == 1 || ops.into_iter().any(|op| inlining.is_of_model(op));
            if is_of_model && function.op.attribute("no_inline").is_none() {
                inlining.inlined.insert(function.op);
            }
        }
        Ok(inlining)
    }

    /// The function to inline, if `op` is such a call.
    pub fn callee(&self, op: Op) -> Option<Function> {
        Function::of(self.symbols.callee(op).filter(|callee| self.inlined.contains(callee))?)
    }

    /// Whether lowering replaces this op. Any other is *foreign*, and stays.
    pub fn is_of_model(&self, op: Op) -> bool {
        is_onnx(op) || self.callee(op).is_some()
    }

    /// Whether a member of a module has to be rewritten. One that only calls the model is left as it is, unless
    /// the callee cannot be lowered apart from its caller.
    pub fn must_lower(&self, member: Op) -> bool {
        let needs_caller = |callee: Function| {
            let is_unranked = |kind| matches!(kind, TypeKind::Tensor { shape: None, .. });
            is_outlined(callee.op)
                || callee.op.descendants().len() > 1
                    && callee.body.arguments().iter().any(|argument| is_unranked(argument.ty().kind()))
        };
        !awaits_own_pass(member)
            && member
                .descendants()
                .into_iter()
                .any(|op| is_onnx(op) || self.callee(op).is_some_and(needs_caller))
    }
}

pub(crate) fn is_onnx(op: Op) -> bool {
    op.name().starts_with("onnx.")
}

/// Whether a function is a partition or a probe, which are lowered where they are called.
pub(crate) fn is_outlined(function: Op) -> bool {
    function.attributes().iter().any(|(name, _)| name == "device" || name.starts_with("stickler."))
}

/// Whether a function's nodes are left for a pass of the user's to lower.
pub(crate) fn awaits_own_pass(function: Op) -> bool {
    let has = |name| function.attribute(name).is_some();
    has(PARTITION) && has("device") && !has(HANDLED) && function.descendants().into_iter().any(is_node)
}

/// Whether an op of another dialect, somewhere inside `node`, does more than give its results.
pub(crate) fn has_effects(node: Op, symbols: &SymbolTable) -> bool {
    let is_pure = |op: Op| is_onnx(op) || op.is_pure() || symbols.callee(op).is_some_and(is_outlined);
    !node.descendants().into_iter().all(is_pure)
}
