//! Loops whose steps are whole tensor ops.

use super::{Tensor, TensorBuilder};
use crate::error::{Result, bug};
use crate::ir::Dim;

impl TensorBuilder {
    /// Runs `body` for each step in `0..count`. It takes the step and the carried tensors, and returns
    /// their next values, which keep their shapes and element types.
    pub fn repeat(
        &self,
        count: &Dim,
        initial: Vec<Tensor>,
        body: impl FnOnce(&Dim, &[Tensor]) -> Result<Vec<Tensor>>,
    ) -> Result<Vec<Tensor>> {
        match count.fixed() {
            Some(..=0) => return Ok(initial),
            Some(1) => return body(&Dim::ZERO, &initial),
            _ => {}
        }
        let carried = |values: &[_]| -> Vec<Tensor> {
            let like = |(n, first): (usize, &Tensor)| {
                Tensor::from_value(first.element, &first.shape, values.get(n).copied())
            };
            initial.iter().enumerate().map(like).collect()
        };
        let step = self.symbols.extent();
        let run = |values: &[_]| {
            let next = body(&step, &carried(values))?;
            if !next.iter().map(|next| next.element).eq(initial.iter().map(|first| first.element)) {
                return Err(bug!("a loop changes the types that it carries"));
            }
            next.into_iter()
                .zip(&initial)
                .map(|(next, first)| self.typed_like(next, first))
                .collect::<Result<Vec<_>>>()
        };
        let Some(ir) = self.ir() else { return run(&[]).map(|_| carried(&[])) };

        let bounds = [ir.index(0), ir.as_index(self.size(&ir, count)), ir.index(1)];
        let first: Vec<_> = initial.iter().map(|tensor| self.value(&ir, tensor)).collect();
        let mut outcome = Ok(());
        let last = ir.for_loop(bounds, &first, |inside, counter, values| {
            let next = self.nested(*inside, || {
                self.bind(&step, inside.as_i64(counter));
                Ok(run(values)?.iter().map(|tensor| self.value(inside, tensor)).collect())
            });
            next.unwrap_or_else(|error| {
                outcome = Err(error);
                values.to_vec()
            })
        });
        outcome.map(|()| carried(&last))
    }

    /// Gives `tensor` the type of `other`, as `scf.yield` requires. Their shapes are equal at run time,
    /// but a size may be static in one and dynamic in the other.
    fn typed_like(&self, tensor: Tensor, other: &Tensor) -> Result<Tensor> {
        if tensor.ty() == other.ty() {
            return Ok(tensor);
        }
        self.with_shape("a carried state", &tensor, &other.shape)
    }

    /// `stack` with `slice` at `position` along its first axis.
    pub fn with_slice(&self, stack: &Tensor, position: &Dim, slice: &Tensor) -> Result<Tensor> {
        self.update(stack, &slice.shape, |at| super::Store {
            indices: [vec![at.size(position)], at.indices()].concat(),
            value: at.broadcast(slice),
            guard: None,
        })
    }

    /// A stack of `shape` that keeps the first `filled` slices.
    pub fn resize_stack(&self, stack: &Tensor, shape: &[Dim], filled: &Dim) -> Result<Tensor> {
        self.compute(shape, stack.element, |at| at.load_if(at.index(0).lt(filled), stack, &at.indices()))
    }

    /// The slice at `position` along the first axis.
    pub fn slice_at(&self, stack: &Tensor, position: &Dim) -> Result<Tensor> {
        self.compute(&stack.shape[1..], stack.element, |at| {
            at.load(stack, &[vec![at.size(position)], at.indices()].concat())
        })
    }
}
