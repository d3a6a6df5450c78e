//! The ops of the `cache` dialect, whose tensors lie in a sequence's memory.

use super::reader::Reader;
use super::{Origin, Step, TensorDef};
use crate::error::Result;
use crate::ffi::Op;
use crate::ops::cache::CacheOp;
use crate::ops::replaced;

impl Reader {
    pub(super) fn cache(&mut self, op: Op) -> Result<()> {
        let (found, operands) = (CacheOp::read(op)?, op.operands());
        let tensors: Vec<_> = operands.iter().copied().filter(|operand| operand.ty().is_tensor()).collect();
        let reads = if let CacheOp::Write(_) = found { self.read_by_host(&tensors)? } else { Vec::new() };
        let mut makes = Vec::new();
        if let Some(place) = found.place() {
            let TensorDef { element, shape, .. } = &self.flow.tensors[self.id(operands[0])?];
            let storage =
                self.add(*element, replaced(shape, place.axis, self.symbols.extent()), Origin::Host);
            self.flow.ids.insert(op.result(), storage);
            makes.push(storage);
        }
        self.steps.push(Step::Host { op, reads, makes, blocks: Vec::new() });
        Ok(())
    }
}
