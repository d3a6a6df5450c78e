//! The ops that the calling thread runs between kernels.

use super::Body;
use crate::cpu::{BlockSteps, Origin, TensorId};
use crate::ffi::{Op, OpParts, Value};
use crate::ir::{Check, Element, Opcode};

/// What the accelerator asks of its tensors.
const PAGE_BYTES: i64 = 4096;

/// `STICKLER_SIZE_MARK` of `runtime/model.h`.
const SIZE_MARK: &str = "\x1a";

impl Body<'_, '_> {
    pub(super) fn host_op(&mut self, op: Op, reads: &[TensorId], makes: &[TensorId], blocks: &[BlockSteps]) {
        let (b, operands) = (self.b, op.operands());
        let results = match op.name() {
            "scf.if" => return self.branch(op, makes, blocks),
            "scf.for" => return self.counted_loop(op, &blocks[0]),
            "scf.while" => return self.conditional_loop(op, &blocks[0]),
            "cf.assert" => return self.check(&Check::read(op)),
            "tensor.dim" => vec![b.as_index(self.dim(op))],
            "tensor.extract" => vec![self.extract(reads[0], &operands[1..])],
            "func.call" if !reads.is_empty() || !makes.is_empty() => self.external_call(op, reads, makes),
            name if name.starts_with("stickler.") => self.accelerator_op(op, reads, makes),
            name if name.starts_with("offload.") => self.offload_op(op, reads, makes),
            name if name.starts_with("cache.") => self.cache_op(op, reads, makes),
            _ => {
                let copy = b.insert(op.copy());
                copy.set_operands(&operands.iter().map(|operand| self.scalars[operand]).collect::<Vec<_>>());
                copy.results()
            }
        };
        for (old, new) in op.results().into_iter().filter(|old| !old.ty().is_tensor()).zip(results) {
            self.define(old, new);
        }
    }

    pub(super) fn define(&mut self, old: Value, new: Value) {
        self.scalars.insert(old, new);
        if let Some(dim) = self.flow.sizes.held_by(old).filter(|dim| dim.fixed().is_none()) {
            let is_index = new.ty() == self.b.context.index_type();
            self.sizes.bind(dim, if is_index { self.b.as_i64(new) } else { new });
        }
    }

    fn check(&mut self, check: &Check) {
        let b = self.b;
        let holds = b.apply(Opcode::ExtendU, &[self.scalars[&check.holds]], Element::I64);
        // A name must not pass for a mark.
        let parts: Vec<_> = check.parts.iter().map(|part| part.replace(SIZE_MARK, "\u{fffd}")).collect();
        let message = self.symbols.text(&b, &parts.join(SIZE_MARK));
        let sizes: Vec<_> = check.sizes.iter().map(|size| self.scalars[size]).collect();
        let operands = [self.call, holds, message, self.list(&sizes)];
        self.symbols.call(&b, "stickler_check_sizes", &operands, None);
    }

    /// Inputs whose dims have one name share a symbol, but each is asked, so that they can be compared.
    fn dim(&mut self, op: Op) -> Value {
        let (operands, read) =
            (op.operands(), |value| self.flow.sizes.held_by(value).expect("the reader read it"));
        let (tensor, size) = (&self.flow.tensors[self.flow.ids[&operands[0]]], read(op.result()));
        let axis = read(operands[1]).fixed().expect("the reader has checked the axis") as usize;
        match tensor.origin {
            Origin::Input(position) => self.input_size(position, axis),
            _ => self.size(size),
        }
    }

    fn extract(&mut self, tensor: TensorId, indices: &[Value]) -> Value {
        let (b, of) = (self.b, &self.flow.tensors[tensor]);
        let position = indices.iter().zip(&of.shape).fold(b.i64(0), |position, (index, extent)| {
            b.add(b.mul(position, self.size(extent)), b.as_i64(self.scalars[index]))
        });
        let start = self.address(tensor);
        self.load_element(start, of.element, position)
    }

    /// The same op on addresses, with the call in front and no tensor results.
    fn accelerator_op(&mut self, op: Op, reads: &[TensorId], makes: &[TensorId]) -> Vec<Value> {
        let mut addresses: Vec<_> =
            reads.iter().map(|&tensor| self.aligned_address(tensor, PAGE_BYTES)).collect();
        addresses.extend(makes.iter().map(|&tensor| self.allocate(tensor)));
        let mut addresses = addresses.into_iter();
        let operand =
            |old: Value| if old.ty().is_tensor() { addresses.next() } else { Some(self.scalars[&old]) };
        let operands: Vec<_> =
            [self.call].into_iter().chain(op.operands().into_iter().filter_map(operand)).collect();
        let results: Vec<_> = op.results().into_iter().map(Value::ty).filter(|ty| !ty.is_tensor()).collect();
        let attributes = op.attributes();
        let attributes: Vec<_> = attributes.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let parts = OpParts { operands: &operands, results: &results, attributes: &attributes, regions: &[] };
        self.b.create(op.name(), &parts).results()
    }
}
