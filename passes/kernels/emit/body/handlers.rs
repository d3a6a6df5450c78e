//! The ops of the `offload` dialect, as calls of `runtime/handler.c`.

use super::Body;
use crate::cpu::TensorId;
use crate::ffi::{Op, Value};
use crate::ir::{Comparison, Element, node_list};
use crate::offload::OffloadOp;

impl Body<'_, '_> {
    /// Returns the op's scalar result, if it has one.
    pub(super) fn offload_op(&mut self, op: Op, reads: &[TensorId], makes: &[TensorId]) -> Vec<Value> {
        let (b, word) = (self.b, self.b.ty(Element::I64));
        match OffloadOp::read(op).expect("the op is verified") {
            OffloadOp::Offer { device, partition, elements, results, nodes } => {
                let mut tensors = Vec::new();
                for (&tensor, element) in reads.iter().zip(elements) {
                    let address = self.address(tensor);
                    tensors.extend(self.describe(tensor, address, element));
                }
                let position = self.interface.devices.iter().position(|known| *known == device);
                let position = position.expect("the interface lists each device") as i64;
                let counts = [position, partition, reads.len() as i64, results].map(|count| b.i64(count));
                let nodes = self.symbols.text(&b, &node_list(&nodes));
                self.symbols.call(&b, "stickler_name_offer", &[self.call, nodes], None);
                let name = self.symbols.text(&b, &device);
                let operands = [&[self.call, name], &counts[..], &[self.list(&tensors)]].concat();
                let answer = self.symbols.call_for(&b, "stickler_offer", &operands, word);
                vec![b.compare(answer, Comparison::NotEqual, b.i64(0))]
            }
            OffloadOp::Size { result, rank, axis } => {
                let operands = [self.call, b.i64(result), b.i64(rank), b.i64(axis)];
                vec![self.symbols.call_for(&b, "stickler_offered_size", &operands, word)]
            }
            OffloadOp::Take { result, element } => {
                let address = self.allocate(makes[0]);
                let tensor = self.describe(makes[0], address, element);
                let operands = [self.call, b.i64(result), self.list(&tensor)];
                self.symbols.call(&b, "stickler_take_result", &operands, None);
                Vec::new()
            }
        }
    }

    /// The words of a `SticklerView`.
    fn describe(&mut self, tensor: TensorId, address: Value, element: Element) -> Vec<Value> {
        let shape = &self.flow.tensors[tensor].shape;
        let header = [address, self.b.i64(element.interface_number()), self.b.i64(shape.len() as i64)];
        header.into_iter().chain(shape.iter().map(|size| self.size(size))).collect()
    }
}
