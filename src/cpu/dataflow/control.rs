//! Reads branches and loops on tensors. What leaves a block is made in a slot that outlives it.

use std::collections::HashSet;

use super::reader::{FunctionForm, Reader, tensor_type};
use super::{BlockSteps, Home, Origin, Passed, Step};
use crate::cpu::ids::TensorId;
use crate::error::Result;
use crate::ffi::{Op, Value};
use crate::ir::Dim;

impl Reader {
    pub(super) fn branch(&mut self, op: Op) -> Result<()> {
        let results = self.region_values(&op.results())?;
        let home = |position: usize| results[position].map_or(Home::Own, Home::SlotOf);
        let arm = |arm| self.block(arm, |reader, position, tensor| reader.hand_over(tensor, home(position)));
        let blocks = op.blocks().into_iter().map(arm).collect::<Result<Vec<_>>>()?;
        for (position, made) in results.iter().enumerate().filter_map(|(n, made)| Some((n, (*made)?))) {
            let shape = |arm: &BlockSteps| Some(self.flow.tensors[arm.results[position].1?].shape.clone());
            let shapes: Vec<_> = blocks.iter().filter_map(shape).collect();
            for (axis, dim) in self.flow.tensors[made].shape.iter_mut().enumerate() {
                if shapes.iter().all(|shape| shape[axis] == shapes[0][axis]) {
                    *dim = shapes[0][axis].clone();
                }
            }
        }
        let makes = results.into_iter().flatten().collect();
        self.steps.push(Step::Host { op, reads: Vec::new(), makes, blocks });
        Ok(())
    }

    /// An `scf.for`, or an `scf.while` that runs as long as its first carried value is true. A carried tensor
    /// has one id, in the loop and after it.
    pub(super) fn repeat(&mut self, op: Op) -> Result<()> {
        let (operands, results) = (op.operands(), op.results());
        let body = op.blocks().pop().expect("a loop has a body");
        let keeps_shapes = op.name() == "scf.for" && !self.resizing_loops.contains(&op);
        let arguments = body.arguments();
        let carried = self.region_values(&arguments[arguments.len() - results.len()..])?;
        let mut first = Vec::new();
        for ((&initial, &result), &carried) in
            operands[operands.len() - results.len()..].iter().zip(&results).zip(&carried)
        {
            let Some(carried) = carried else {
                first.push((initial, None));
                continue;
            };
            let copy = self.hand_over(self.id(initial)?, Home::SlotOf(carried))?;
            if keeps_shapes {
                let sizes = self.flow.tensors[copy].shape.clone();
                let dims = self.flow.tensors[carried].shape.iter_mut().zip(sizes);
                dims.filter(|(dim, _)| dim.fixed().is_none()).for_each(|(dim, size)| *dim = size);
            }
            self.flow.ids.insert(result, carried);
            first.push((initial, Some(copy)));
        }

        // New values are all finished before any old one is overwritten, so each is copied twice.
        let is_in_place = |reader: &Self, position: usize, tensor: TensorId| {
            carried[position]
                .is_some_and(|own| tensor == own || reader.flow.tensors[tensor].home == Home::SlotOf(own))
        };
        let mut inner = self.block(body, |reader, position, tensor| {
            let needs_copy = reader.form == FunctionForm::Nests && !is_in_place(reader, position, tensor);
            if needs_copy { reader.hand_over(tensor, Home::Own) } else { Ok(tensor) }
        })?;
        let is_resized = |((_, next), own): (&Passed, &Option<TensorId>)| {
            let Some((next, own)) = next.zip(*own) else { return false };
            let mut sizes = self.flow.tensors[own].shape.iter().zip(&self.flow.tensors[next].shape);
            sizes.any(|(own, next)| own != next)
        };
        if keeps_shapes && inner.results.iter().zip(&carried).any(is_resized) {
            self.resizing_loops.insert(op);
        }
        std::mem::swap(&mut self.steps, &mut inner.steps);
        for (position, (_, next)) in inner.results.iter_mut().enumerate() {
            if let (Some(tensor), Some(own)) = (next.as_mut(), carried[position])
                && !is_in_place(self, position, *tensor)
            {
                *tensor = self.hand_over(*tensor, Home::SlotOf(own))?;
            }
        }
        std::mem::swap(&mut self.steps, &mut inner.steps);
        let makes = carried.into_iter().flatten().collect();
        self.steps.push(Step::Host {
            op,
            reads: Vec::new(),
            makes,
            blocks: vec![BlockSteps { first, ..inner }],
        });
        Ok(())
    }

    /// Makes the tensors among values that a region or call defines, with a new symbol for each dynamic size.
    pub(super) fn region_values(&mut self, values: &[Value]) -> Result<Vec<Option<TensorId>>> {
        let mut make = |value: Value| {
            let ty = tensor_type(value)?;
            let shape =
                ty.shape.iter().map(|size| size.map_or_else(|| self.symbols.extent(), Dim::from)).collect();
            let made = self.add(ty.element, shape, Origin::Host);
            self.flow.ids.insert(value, made);
            Ok(made)
        };
        values.iter().map(|&value| value.ty().is_tensor().then(|| make(value)).transpose()).collect()
    }
}

/// Whether `update` can overwrite a tensor that a loop carries: it is the last use, and those before it only
/// read elements or sizes on the host.
pub(super) fn is_last_use_of_carried(update: Op, tensor: Value) -> bool {
    let Some(block) = update.block().filter(|block| block.arguments().contains(&tensor)) else {
        return false;
    };
    let earlier: HashSet<Op> = block.ops().into_iter().take_while(|&op| op != update).collect();
    let is_harmless =
        |user: &Op| user.name() == "tensor.dim" || user.name() == "tensor.extract" && earlier.contains(user);
    update.parent().is_some_and(|parent| parent.name().starts_with("scf."))
        && update.results().len() == 1
        && tensor.users().into_iter().filter(|user| !is_harmless(user)).eq([update])
}
