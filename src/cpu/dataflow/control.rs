//! Reads branches and loops on tensors. What leaves a block is made in a slot that outlives it.

use super::reader::{FunctionForm, Reader, tensor_type, unreadable};
use super::{BlockSteps, Home, Origin, Step};
use crate::cpu::ids::TensorId;
use crate::error::Result;
use crate::ffi::{Block, Op, Value};
use crate::ir::Dim;

/// Whether an `scf.for` stores single elements, and so is a loop nest and no loop of the host.
pub(crate) fn is_update_loop(op: Op) -> bool {
    let body = op.body().map(Block::ops).unwrap_or_default();
    match body[..] {
        [.., last, _] if last.name() == "scf.if" => is_update_loop(last),
        [.., last, _] if last.name() == "scf.for" => {
            // Between the loops of a nest stand only the constant bounds of the next.
            let is_bound = |op: &Op| op.name() == "arith.constant" && !op.result().ty().is_tensor();
            op.results().len() == 1 && body[..body.len() - 2].iter().all(is_bound) && is_update_loop(last)
        }
        [.., last, _] => last.name() == "tensor.insert",
        _ => false,
    }
}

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

    /// An `scf.for` whose tensors keep their shapes, or an `scf.while` that runs as long as its
    /// first carried value is true. A carried tensor has one id, in the loop and after it.
    pub(super) fn repeat(&mut self, op: Op) -> Result<()> {
        let (blocks, operands, results) = (op.blocks(), op.operands(), op.results());
        let body = match blocks[..] {
            [body] => body,
            [test, body] if only_tests_first(test) => body,
            _ => return Err(unreadable(op)),
        };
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
            if blocks.len() == 1 {
                self.flow.tensors[carried].shape = self.flow.tensors[copy].shape.clone();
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

    /// Makes the tensors among values that a region defines, with a new symbol for each dynamic size.
    fn region_values(&mut self, values: &[Value]) -> Result<Vec<Option<TensorId>>> {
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

/// Whether `update` is all that the body of a loop does with a tensor that the loop carries.
pub(super) fn is_sole_use_of_carried(update: Op, tensor: Value) -> bool {
    let is_carried = update.block().is_some_and(|block| block.arguments().contains(&tensor))
        && update.parent().is_some_and(|parent| parent.name().starts_with("scf."));
    is_carried && tensor.users().iter().all(|user| *user == update || user.name() == "tensor.dim")
}

fn only_tests_first(test: Block) -> bool {
    let arguments = test.arguments();
    matches!(test.ops()[..], [condition] if !arguments.is_empty() && condition.operands() == [&arguments[..1], &arguments].concat())
}
