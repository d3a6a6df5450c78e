//! Carries the ops of other dialects through a walk, and converts the tensors that pass between them and nodes.
//!
//! A foreign op keeps its types. It is copied into the lowered function whole, and the nodes in the copy's
//! regions are then lowered *in place*: each block is rebuilt at its own end, and the old nodes are erased.

use itertools::Itertools;

use super::inlining::is_onnx;
use super::{Carried, Tensor, Walk};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::{Block, Op, Type, TypeKind, Value};
use crate::ir::{Builder, Constant, Dim, Element, TensorType};

impl Walk<'_> {
    pub(super) fn foreign_op(&mut self, op: Op) -> Result<()> {
        match self.builder.ir() {
            Some(ir) => self.keep(op, ir.insert(op.copy())),
            None => {
                self.foreign_regions(op)?;
                op.results().into_iter().for_each(|result| self.define(result, None));
                Ok(())
            }
        }
    }

    /// `kept` is `op` or its copy, and has just been put at the builder's position.
    fn keep(&mut self, op: Op, kept: Op) -> Result<()> {
        let convert = |operand: Value| self.lowered(operand, operand.ty());
        let operands: Result<Vec<_>> = op.operands().into_iter().map(convert).collect();
        kept.set_operands(&operands.map_err(|error| error.about(op.name()).at(op.location()))?);
        // Conversions come before their user.
        self.builder.ir().into_iter().for_each(|ir| _ = ir.insert(kept));
        self.foreign_regions(kept)?;
        op.results().into_iter().zip(kept.results()).for_each(|(old, new)| self.define(old, Some(new)));
        Ok(())
    }

    /// Infers the nodes in an op's regions, or lowers them in place.
    pub fn foreign_regions(&mut self, op: Op) -> Result<()> {
        let (blocks, b) = (op.blocks(), self.builder);
        if b.ir().is_none() {
            return blocks.into_iter().try_for_each(|block| {
                self.enter(block, false);
                self.block(block)
            });
        }
        if blocks.len() > 1 {
            blocks.iter().for_each(|&block| self.shield_results(block));
        }
        blocks.into_iter().try_for_each(|block| {
            b.nested(Builder::at_end(block, op.location()), || self.lower_in_place(block))
        })
    }

    fn lower_in_place(&mut self, block: Block) -> Result<()> {
        let (ops, end) = (block.ops(), self.builder.ir().expect("the walk is lowering"));
        self.enter(block, true);
        let (replaced, kept): (Vec<Op>, Vec<Op>) = ops.iter().partition(|&&op| self.inlining.is_of_model(op));
        let mut kept = kept.into_iter().peekable();
        for op in ops {
            match kept.next_if_eq(&op) {
                Some(op) => self.keep(op, end.insert(op))?,
                None => self.op(op)?,
            }
        }
        replaced.into_iter().rev().for_each(Op::erase);
        Ok(())
    }

    /// Defines a block's arguments, and what it uses from the blocks that branch to it.
    fn enter(&mut self, block: Block, is_lowering: bool) {
        let siblings = block.parent().map(Op::blocks).unwrap_or_default();
        let mut values = block.arguments();
        if siblings.len() > 1 {
            let operands = block.ops().into_iter().flat_map(Op::with_descendants).flat_map(Op::operands);
            let is_of_sibling =
                |value: &Value| value.block().is_some_and(|of| of != block && siblings.contains(&of));
            values.extend(operands.filter(is_of_sibling).unique());
        }
        values.into_iter().for_each(|value| self.define(value, is_lowering.then_some(value)));
    }

    /// Lets other blocks see a node's result only through a cast, so that blocks can be lowered in any order.
    fn shield_results(&self, block: Block) {
        let is_outside = |user: Op| !user.ancestors().chain([user]).any(|op| op.block() == Some(block));
        let Some(end) = block.terminator().map(Builder::before) else { return };
        for op in block.ops().into_iter().filter(|&op| self.inlining.is_of_model(op)) {
            for result in op.results().into_iter().filter(|result| result.users().into_iter().any(is_outside))
            {
                let shield = match result.ty().is_tensor() {
                    true => end.value("tensor.cast", &[result], result.ty(), &[]),
                    false => end.value("builtin.unrealized_conversion_cast", &[result], result.ty(), &[]),
                };
                result.replace_uses_if(shield, is_outside);
            }
        }
    }

    /// Notes a value that no node makes, and what it is in the lowered IR. Nodes go by its declared type.
    pub(super) fn define(&mut self, value: Value, lowered: Option<Value>) {
        self.tensors.remove(&value);
        self.foreign.extend(lowered.map(|lowered| (value, lowered)));
        let Some(TensorType { element, shape }) = TensorType::of(value.ty()) else { return };
        if !value.users().into_iter().any(|user| self.inlining.is_of_model(user)) {
            return;
        }
        let constant = value.producer().filter(|op| op.name() == "arith.constant");
        let tensor = match constant.and_then(|op| Constant::read(op.attribute("value")?)) {
            Some(constant) => constant.into(),
            None => {
                let ty =
                    Carried { element, shape: shape.into_iter().map(|size| size.map(Dim::from)).collect() };
                let signless =
                    self.builder.ir().zip(lowered).map(|(ir, value)| ir.cast_tensor(value, ty.ty(&ir)));
                self.builder.receive(&ty, signless)
            }
        };
        self.tensors.insert(value, tensor);
    }

    /// What `value` has become, for a foreign user that expects the type `wanted`.
    pub fn lowered(&self, value: Value, wanted: Type) -> Result<Value> {
        let ir = self.builder.ir().expect("the walk is lowering");
        if let Some(collection) = self.collections.get(&value) {
            return Err(unsupported!(
                "a value is {}, which only the nodes of a model can take",
                collection.noun()
            ));
        }
        match (self.foreign.get(&value), self.tensors.get(&value)) {
            (Some(&same), _) if same.ty() == wanted => Ok(same),
            (_, Some(tensor)) => {
                let tensor = self.fitted(tensor, wanted)?;
                Ok(ir.cast_tensor(self.builder.value(&ir, &tensor), wanted))
            }
            (Some(&other), None) => Ok(ir.cast_tensor(other, wanted)),
            _ if value.producer().is_some_and(is_onnx) => {
                Err(unsupported!("a value has type {}, expected a tensor of numbers", value.ty()))
            }
            (None, None) => Ok(value),
        }
    }

    /// Requires that a tensor has a declared type, at run time if need be.
    fn fitted(&self, tensor: &Tensor, declared: Type) -> Result<Tensor> {
        let complaint =
            || format!("a value is {}, but is declared as {declared}", tensor.ty().ty(declared.context()));
        let TypeKind::Tensor { element, shape } = declared.kind() else {
            return Err(invalid!("{}", complaint()));
        };
        ensure!(
            Element::of(element).map(Element::signless) == Some(tensor.element.signless()),
            "{}",
            complaint()
        );
        let Some(shape) = shape else { return Ok(tensor.clone()) };
        let agrees = |(size, dim): (&Option<i64>, &Dim)| size.zip(dim.fixed()).is_none_or(|(a, b)| a == b);
        ensure!(
            shape.len() == tensor.rank() && shape.iter().zip(&tensor.shape).all(agrees),
            "{}",
            complaint()
        );
        self.builder.refined(tensor, declared)
    }
}
