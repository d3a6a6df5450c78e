//! Tensors that an `scf.if` yields or an `scf.while` carries. Their sizes may differ between branches
//! or iterations, and are then dynamic in the region's types.

use super::{Tensor, TensorBuilder};
use crate::error::Result;
use crate::ffi::{Block, OpParts, Type, Value};
use crate::ir::{Builder, Comparison, Dim, Element};

/// The type of such a tensor.
#[derive(Clone, PartialEq)]
pub(crate) struct Carried {
    pub element: Element,
    /// `None` is a size that may differ.
    pub shape: Vec<Option<Dim>>,
}

impl Carried {
    pub fn like(tensor: &Tensor) -> Self {
        Self { element: tensor.element, shape: tensor.shape.iter().cloned().map(Some).collect() }
    }

    /// A list of `count` sizes.
    pub fn sizes(count: i64) -> Self {
        Self { element: Element::I64, shape: vec![Some(count.into())] }
    }

    /// The type that admits both: each size that differs becomes `None`. There is no such type if the ranks
    /// differ.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let common = |(own, other): (&Option<Dim>, &Option<Dim>)| own.clone().filter(|_| own == other);
        let shape = self.shape.iter().zip(&other.shape).map(common).collect();
        (self.shape.len() == other.shape.len()).then_some(Self { element: self.element, shape })
    }

    pub fn loosened_for(&self, tensor: &Tensor) -> Option<Self> {
        self.joined(&Self::like(tensor))
    }

    /// Forgets each size that has a symbol other than the first `outside`, which exist outside a region.
    pub fn known_outside(&self, outside: u32) -> Self {
        let keep = |size: &Option<Dim>| size.clone().filter(|size| size.uses_only_first(outside));
        Self { element: self.element, shape: self.shape.iter().map(keep).collect() }
    }

    /// The type of `length` such tensors along a new first axis.
    pub fn stacked(&self, length: Option<Dim>) -> Self {
        Self { element: self.element, shape: [vec![length], self.shape.clone()].concat() }
    }

    pub fn ty(&self, ir: &Builder) -> Type {
        ir.ty(self.element).tensor(self.shape.iter().map(|size| size.as_ref().and_then(Dim::fixed)))
    }

    /// Casts `value` to this type.
    pub fn fit(&self, ir: &Builder, value: Value) -> Value {
        ir.cast_tensor(value, self.ty(ir))
    }
}

/// What passes from one step of `repeat_while` to the next.
#[derive(Clone)]
pub(crate) struct LoopState {
    /// The loop's condition: 1 to run another step, or 0 to stop.
    pub goes_on: Dim,
    /// How many steps have run. The body increments it.
    pub step: Dim,
    pub tensors: Vec<Tensor>,
}

impl TensorBuilder {
    /// Wraps a region's argument or result, with a new symbol for each size that may differ. `value` is
    /// `None` during inference.
    pub fn receive(&self, carried: &Carried, value: Option<Value>) -> Tensor {
        let size = |(axis, size): (usize, &Option<Dim>)| {
            size.clone().unwrap_or_else(|| {
                let symbol = self.symbols.extent();
                self.extent_of(value, axis).into_iter().for_each(|extent| self.bind(&symbol, extent));
                symbol
            })
        };
        Tensor::from_value(
            carried.element,
            &carried.shape.iter().enumerate().map(size).collect::<Vec<_>>(),
            value,
        )
    }

    /// A tensor of this type that is as small as it can be.
    pub fn zeros(&self, ty: &Carried) -> Result<Tensor> {
        let shape: Vec<_> = ty.shape.iter().map(|size| size.clone().unwrap_or(Dim::ZERO)).collect();
        self.fill(&shape, ty.element, 0)
    }

    /// The size of an axis of a tensor in the lowered IR.
    pub(super) fn extent_of(&self, tensor: Option<Value>, axis: usize) -> Option<Value> {
        let ir = self.ir()?;
        Some(ir.as_i64(ir.value(
            "tensor.dim",
            &[tensor?, ir.index(axis as i64)],
            ir.context.index_type(),
            &[],
        )))
    }

    /// Runs `body` while the state's `goes_on` is 1. `types` has the type of each of its tensors.
    pub fn repeat_while(
        &self,
        start: &LoopState,
        types: &[Carried],
        body: impl FnOnce(&LoopState) -> Result<LoopState>,
    ) -> Result<LoopState> {
        let receive = |goes_on: Dim, values: &[Value]| {
            let step = self.symbols.extent();
            values.get(1).into_iter().for_each(|&value| self.bind(&step, value));
            let tensors =
                types.iter().enumerate().map(|(n, ty)| self.receive(ty, values.get(2 + n).copied()));
            LoopState { goes_on, step, tensors: tensors.collect() }
        };
        let Some(ir) = self.ir() else {
            return body(&receive(Dim::ONE, &[])).map(|_| receive(Dim::ZERO, &[]));
        };
        let send = |ir: &Builder, state: &LoopState| {
            let goes_on = ir.compare(self.size(ir, &state.goes_on), Comparison::NotEqual, ir.i64(0));
            let tensors =
                state.tensors.iter().zip(types).map(|(tensor, ty)| ty.fit(ir, self.value(ir, tensor)));
            [goes_on, self.size(ir, &state.step)].into_iter().chain(tensors).collect::<Vec<_>>()
        };
        let operands = send(&ir, start);
        let results: Vec<_> = operands.iter().map(|operand| operand.ty()).collect();
        let test = ir.region(&results, "scf.condition", |_, carried| [&carried[..1], carried].concat());
        let block = Block::new(&results, ir.location);
        let parts = OpParts {
            operands: &operands,
            results: &results,
            attributes: &[],
            regions: &[Some(test), Some(block)],
        };
        let (op, inside) = (ir.create("scf.while", &parts), Builder::at_end(block, ir.location));
        self.nested(inside, || {
            let next = body(&receive(Dim::ONE, &block.arguments()));
            next.map(|next| inside.effect("scf.yield", &send(&inside, &next), &[]))
        })?;
        Ok(receive(Dim::ZERO, &op.results()))
    }
}
