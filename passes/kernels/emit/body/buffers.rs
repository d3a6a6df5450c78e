//! Finds the memory of each tensor.

use super::Body;
use crate::cpu::{BlockSteps, Home, TYPICAL_SIZE, TensorId};
use crate::ffi::{Block, Value};
use crate::ir::{CACHE_LINE_BYTES, Comparison, Dim, Element, Opcode};

impl Body<'_, '_> {
    /// Checks the inputs, and gives their dynamic sizes their values.
    pub(super) fn inputs(&mut self, block: Block) {
        let b = self.b;
        for (position, (argument, port)) in
            block.arguments().into_iter().zip(&self.interface.inputs).enumerate()
        {
            let dims: Vec<_> = port.ty.shape.iter().map(|size| b.i64(size.unwrap_or(-1))).collect();
            let (name, ty) = (self.symbols.text(&b, &port.name), b.i64(port.ty.element.interface_number()));
            let operands =
                [self.call, b.i64(position as i64), name, ty, b.i64(dims.len() as i64), self.list(&dims)];
            let address = self.symbols.call_for(&b, "stickler_input", &operands, b.pointer_type());
            let Some(&tensor) = self.flow.ids.get(&argument) else {
                let value = self.load_element(address, port.ty.element, b.i64(0));
                self.define(
                    argument,
                    if argument.ty() == b.context.index_type() { b.as_index(value) } else { value },
                );
                continue;
            };
            self.addresses.insert(tensor, address);
            let shape = self.flow.tensors[tensor].shape.iter().enumerate();
            for (axis, dim) in shape.filter(|(_, dim)| dim.fixed().is_none()) {
                let size = self.input_size(position, axis);
                self.sizes.bind(dim, size);
            }
        }
    }

    /// A returned scalar becomes a tensor of rank 0.
    pub(super) fn scalar_outputs(&mut self, body: &BlockSteps) {
        let b = self.b;
        for (position, &(old, _)) in
            body.results.iter().enumerate().filter(|(_, (_, tensor))| tensor.is_none())
        {
            let element = self.interface.outputs[position].ty.element;
            let operands =
                [self.call, b.i64(position as i64), b.i64(element.interface_number()), b.i64(0), self.words];
            let address = self.symbols.call_for(&b, "stickler_output", &operands, b.pointer_type());
            self.store_elements(address, element, &[old]);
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
                let ty = self.interface.outputs[position].ty.element.interface_number();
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
        let start = self.allocate(tensor);
        self.store_elements(start, self.flow.tensors[tensor].element, elements);
    }

    /// `elements` are scalars of the old function. A bool takes a byte.
    fn store_elements(&self, start: Value, element: Element, elements: &[Value]) {
        let b = self.b;
        for (position, old) in (0..).zip(elements) {
            let value = match self.scalars[old] {
                value if element == Element::Bool => b.apply(Opcode::ExtendU, &[value], Element::I8),
                value if value.ty() == b.context.index_type() => b.as_i64(value),
                value => value,
            };
            b.store(value, b.offset(start, value.ty(), b.i64(position)), element.bytes());
        }
    }

    pub(super) fn load_element(&self, start: Value, element: Element, position: Value) -> Value {
        let b = self.b;
        let ty = b.ty(if element == Element::Bool { Element::I8 } else { element });
        let value = b.load(b.offset(start, ty, position), ty, element.bytes());
        if element == Element::Bool {
            b.compare(value, Comparison::NotEqual, b.number(Element::I8, 0))
        } else {
            value
        }
    }
}

/// The fixed sizes as one, and the others apart, so that the runtime sees any overflow.
fn factors(shape: &[Dim]) -> Vec<Dim> {
    let (fixed, mut factors): (Vec<_>, Vec<_>) = shape.iter().cloned().partition(|dim| dim.fixed().is_some());
    factors.push(Dim::product(&fixed));
    factors
}
