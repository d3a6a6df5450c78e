//! Branches and loops. A tensor enters or leaves a block as its address and its sizes.

use super::Body;
use crate::cpu::{BlockSteps, TensorId};
use crate::ffi::{Block, Op, OpParts, Type, Value};
use crate::ir::Builder;

impl Body<'_, '_> {
    pub(super) fn branch(&mut self, op: Op, makes: &[TensorId], arms: &[BlockSteps]) {
        for &tensor in makes {
            self.reserve(tensor);
        }
        let (mut regions, mut types) = ([None; 2], Vec::new());
        for (arm, region) in arms.iter().zip(&mut regions) {
            types = self.nested(*region.insert(Block::new(&[], self.b.location)), arm, |_| {});
        }
        let condition = [self.scalars[&op.operands()[0]]];
        let parts = OpParts { operands: &condition, results: &types, attributes: &[], regions: &regions };
        let results = self.b.create("scf.if", &parts).results();
        self.receive(&op.results(), &results);
    }

    pub(super) fn counted_loop(&mut self, op: Op, steps: &BlockSteps) {
        let range: Vec<_> = op.operands()[..3].iter().map(|bound| self.scalars[bound]).collect();
        let first = self.pass_on(&steps.first);
        let block = Block::new(&types_of(&[&range[..1], &first].concat()), self.b.location);
        self.enter_loop(op, steps, block, &[range, first].concat(), &[Some(block)]);
    }

    /// The first carried value says whether to go on.
    pub(super) fn conditional_loop(&mut self, op: Op, steps: &BlockSteps) {
        let first = self.pass_on(&steps.first);
        let test =
            self.b.region(&types_of(&first), "scf.condition", |_, carried| [&carried[..1], carried].concat());
        let block = Block::new(&types_of(&first), self.b.location);
        self.enter_loop(op, steps, block, &first, &[Some(test), Some(block)]);
    }

    fn enter_loop(
        &mut self,
        old: Op,
        steps: &BlockSteps,
        block: Block,
        operands: &[Value],
        regions: &[Option<Block>],
    ) {
        let arguments = old.blocks().pop().map(Block::arguments).unwrap_or_default();
        let types = self.nested(block, steps, |body| body.receive(&arguments, &block.arguments()));
        let comparison = old.attribute("unsignedCmp").map(|unit| ("unsignedCmp", unit));
        let parts = OpParts { operands, results: &types, attributes: comparison.as_slice(), regions };
        let results = self.b.create(old.name(), &parts).results();
        self.receive(&old.results(), &results);
    }

    /// Fills a block, and returns the types that it yields. Sizes worked out in it stay in it.
    fn nested(&mut self, block: Block, steps: &BlockSteps, enter: impl FnOnce(&mut Self)) -> Vec<Type> {
        let outer = (self.b, self.sizes.clone());
        self.b = Builder::at_end(block, self.b.location);
        enter(self);
        self.block(steps);
        let yielded = self.pass_on(&steps.results);
        self.b.effect("scf.yield", &yielded, &[]);
        (self.b, self.sizes) = outer;
        types_of(&yielded)
    }

    fn pass_on(&mut self, passed: &[(Value, Option<TensorId>)]) -> Vec<Value> {
        let mut values = Vec::new();
        for &(old, tensor) in passed {
            let Some(tensor) = tensor else {
                values.push(self.scalars[&old]);
                continue;
            };
            values.push(self.address(tensor));
            values.extend(self.flow.tensors[tensor].shape.iter().map(|dim| self.size(dim)));
        }
        values
    }

    /// The other end of `pass_on`.
    fn receive(&mut self, old: &[Value], new: &[Value]) {
        let mut new = new.iter().copied();
        for &old in old {
            let Some(first) = new.next() else { return };
            let Some(&tensor) = self.flow.ids.get(&old) else {
                self.define(old, first);
                continue;
            };
            self.addresses.insert(tensor, first);
            for (dim, size) in self.flow.tensors[tensor].shape.iter().zip(&mut new) {
                if dim.fixed().is_none() {
                    self.sizes.bind(dim, size);
                }
            }
        }
    }
}

fn types_of(values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty()).collect()
}
