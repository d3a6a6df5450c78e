//! Finds the memory of each tensor.

use super::Body;
use crate::cpu::{Home, Origin, TYPICAL_SIZE, TensorId};
use crate::ffi::Value;
use crate::ir::{CACHE_LINE_BYTES, Dim, Element, Opcode};

impl Body<'_, '_> {
    /// Checks the inputs, and gives their dynamic sizes their values.
    pub(super) fn inputs(&mut self) {
        let b = self.b;
        for (tensor, input) in self.flow.tensors.iter_enumerated() {
            let Origin::Input(position) = input.origin else { break };
            let port = &self.interface.inputs[position];
            let dims: Vec<_> = port.ty.shape.iter().map(|size| b.i64(size.unwrap_or(-1))).collect();
            let (name, ty) = (self.symbols.text(&b, &port.name), b.i64(port.ty.element.onnx_number()));
            let operands =
                [self.call, b.i64(position as i64), name, ty, b.i64(dims.len() as i64), self.list(&dims)];
            let address = self.symbols.call_for(&b, "stickler_input", &operands, b.pointer_type());
            self.addresses.insert(tensor, address);
            for (axis, dim) in input.shape.iter().enumerate().filter(|(_, dim)| dim.fixed().is_none()) {
                let size = self.input_size(position, axis);
                self.sizes.bind(dim, size);
            }
        }
    }

    pub(super) fn input_size(&mut self, position: usize, axis: usize) -> Value {
        let b = self.b;
        let operands = [self.call, b.i64(position as i64), b.i64(axis as i64)];
        self.symbols.call_for(&b, "stickler_input_dim", &operands, b.ty(Element::I64))
    }

    pub(super) fn address(&mut self, tensor: TensorId) -> Value {
        self.aligned_address(tensor, CACHE_LINE_BYTES)
    }

    /// `alignment` applies to constants. Slots are always aligned to a page.
    pub(super) fn aligned_address(&mut self, tensor: TensorId, alignment: i64) -> Value {
        if !self.flow.tensors[tensor].is_constant() {
            return self.addresses[&tensor];
        }
        let name = self
            .weights
            .entry((tensor, alignment))
            .or_insert_with(|| self.symbols.weights(&self.plan.constant(self.flow, tensor), alignment));
        self.b.address_of(name)
    }

    pub(super) fn reserve(&mut self, tensor: TensorId) -> i64 {
        let of = &self.flow.tensors[tensor];
        self.slots.take(tensor, of.count().estimate(TYPICAL_SIZE).saturating_mul(of.element.bytes() as i64))
    }

    pub(super) fn allocate(&mut self, tensor: TensorId) -> Value {
        let (b, of) = (self.b, &self.flow.tensors[tensor]);
        let bytes = of.element.bytes() as i64;
        let (function, number, ty, shape) = match of.home {
            Home::Output(position, value) => {
                let ty = self.interface.outputs[position].ty.element.onnx_number();
                (
                    "stickler_output",
                    position as i64,
                    ty,
                    self.flow.output_shapes.get(&value).unwrap_or(&of.shape).clone(),
                )
            }
            Home::Own => ("stickler_buffer", self.reserve(tensor), bytes, factors(&of.shape)),
            Home::SlotOf(owner) => ("stickler_buffer", self.reserve(owner), bytes, factors(&of.shape)),
        };
        let dims: Vec<_> = shape.iter().map(|dim| self.size(dim)).collect();
        let operands = [self.call, b.i64(number), b.i64(ty), b.i64(dims.len() as i64), self.list(&dims)];
        let address = self.symbols.call_for(&b, function, &operands, b.pointer_type());
        self.addresses.insert(tensor, address);
        address
    }

    pub(super) fn fill(&mut self, tensor: TensorId, elements: &[Value]) {
        let (b, start, element) = (self.b, self.allocate(tensor), self.flow.tensors[tensor].element);
        for (position, old) in (0..).zip(elements) {
            let value = self.scalars[old];
            let value = if element == Element::Bool {
                b.apply(Opcode::ExtendU, &[value], Element::I8)
            } else {
                value
            };
            b.store(value, b.offset(start, value.ty(), b.i64(position)), element.bytes());
        }
    }
}

/// The fixed sizes as one, and the others apart, so that the runtime sees any overflow.
fn factors(shape: &[Dim]) -> Vec<Dim> {
    let (fixed, mut factors): (Vec<_>, Vec<_>) = shape.iter().cloned().partition(|dim| dim.fixed().is_some());
    factors.push(Dim::product(&fixed));
    factors
}
