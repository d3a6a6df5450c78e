//! Reads `scf.for` loops that store one element at each step, as a scatter does.
//!
//! Each block must end with the one op that changes the tensor: an inner loop, an `scf.if` of which one arm
//! does, or the `tensor.insert`. Only the innermost loop may read the tensor.

use super::body::Body;
use crate::cpu::dataflow::reader::{Reader, unreadable};
use crate::cpu::ids::TensorId;
use crate::error::Result;
use crate::ffi::{Block, Op, Value};
use crate::ir::{Dim, Element, constant_number};
use crate::ops::Store;

impl Reader {
    /// `None` for a loop of any other form.
    pub(super) fn update_loops(&mut self, outermost: Op) -> Option<TensorId> {
        let &[_, _, _, target] = outermost.operands().as_slice() else { return None };
        let read = self.update(target, |body| {
            let mut loops = UpdateLoops { outermost, extents: Vec::new() };
            let store = loops.change(body, outermost, target)?;
            Ok((loops.extents, store))
        });
        read.ok()
    }
}

struct UpdateLoops {
    outermost: Op,
    extents: Vec<Dim>,
}

impl UpdateLoops {
    /// Reads an op that makes the next value of `tensor`.
    fn change<'t>(&mut self, body: &mut Body<'_, 't>, op: Op, tensor: Value) -> Result<Store<'t>> {
        let leaves_unchanged = |arm: Block| matches!(arm.ops()[..], [end] if end.operands() == [tensor]);
        match (op.name(), op.operands().as_slice(), op.blocks().as_slice()) {
            ("tensor.insert", [value, target, indices @ ..], _) if *target == tensor => {
                Ok(Store { indices: body.all(indices)?, value: body.scalar(*value)?, guard: body.guard })
            }
            ("scf.if", &[condition], &[then, otherwise])
                if leaves_unchanged(then) || leaves_unchanged(otherwise) =>
            {
                let condition = body.scalar(condition)?;
                let (holds, arm) =
                    if leaves_unchanged(then) { (!condition, otherwise) } else { (condition, then) };
                body.only_if(holds, |body| self.block(body, arm, tensor))
            }
            ("scf.for", &[start, end, step, first], &[block])
                if first == tensor && (op == self.outermost || tensor.users() == [op]) =>
            {
                let [start, end, step] = [start, end, step].map(|bound| self.bound(body, bound));
                let (start, end, step) = (start?, end?, step?);
                let span = end - &start;
                let steps = match (span.fixed(), step.fixed()) {
                    _ if op.attribute("unsignedCmp").is_some() => return Err(unreadable(op)),
                    (Some(_), Some(1..)) => span.ceil_div(&step).greatest(0),
                    (None, Some(1)) => span,
                    _ => return Err(unreadable(op)),
                };
                let (arguments, counter) = (block.arguments(), body.counter(self.extents.len()));
                body.scalars.insert(arguments[0], counter * &step + &start);
                body.updated = Some(arguments[1]);
                self.extents.push(steps);
                self.block(body, block, arguments[1])
            }
            _ => Err(unreadable(op)),
        }
    }

    fn block<'t>(&mut self, body: &mut Body<'_, 't>, block: Block, tensor: Value) -> Result<Store<'t>> {
        match block.ops().as_slice() {
            [scalars @ .., change, end] if end.operands() == change.results() => {
                scalars.iter().try_for_each(|&op| body.op(op))?;
                self.change(body, *change, tensor)
            }
            _ => Err(unreadable(self.outermost)),
        }
    }

    /// A bound of a loop, which must be the same throughout the nest.
    fn bound(&self, body: &mut Body<'_, '_>, value: Value) -> Result<Dim> {
        let is_constant = value.producer().and_then(constant_number).is_some();
        let owner = value.block().and_then(Block::parent);
        let is_inside = owner.is_some_and(|op| op.ancestors().chain([op]).any(|op| op == self.outermost));
        if Element::of_scalar(value.ty()) != Some(Element::I64) || is_inside && !is_constant {
            return Err(unreadable(self.outermost));
        }
        Ok(body.reader.size(value))
    }
}
