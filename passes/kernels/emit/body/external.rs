//! Calls a function on tensors that the module only declares, through MLIR's C interface for memrefs.
//!
//! `_mlir_ciface_NAME` takes a pointer to room for its results' descriptors, and then each argument. A tensor
//! is a pointer to a descriptor: the words `allocated, aligned, offset, sizes…, strides…`.

use itertools::Itertools;

use super::Body;
use crate::cpu::TensorId;
use crate::ffi::{Op, Value};
use crate::ir::{Dim, Element, WORD_BYTES};

/// The words of a descriptor before its sizes.
const HEADER_WORDS: usize = 3;

impl Body<'_, '_> {
    /// `reads` are copies, which the callee may overwrite. Returns its scalar result, if it has one.
    pub(super) fn external_call(&mut self, op: Op, reads: &[TensorId], makes: &[TensorId]) -> Vec<Value> {
        let (b, name) = (self.b, op.text("callee").unwrap_or_default());
        let lengths =
            makes.iter().map(|&made| HEADER_WORDS + 2 * self.flow.tensors[made].shape.len()).collect_vec();
        let mut words = vec![b.i64(0); lengths.iter().sum()];
        let mut arguments = Vec::from_iter((!makes.is_empty()).then_some(self.words));
        let mut tensors = reads.iter();
        for operand in op.operands() {
            let Some(&tensor) = operand.ty().is_tensor().then(|| tensors.next()).flatten() else {
                arguments.push(self.scalars[&operand]);
                continue;
            };
            arguments.push(b.word_at(self.words, words.len() as i64));
            let (address, shape) = (self.address(tensor), &self.flow.tensors[tensor].shape);
            words.extend([address, address, b.i64(0)]);
            words.extend(shape.iter().chain(&Dim::row_major_strides(shape)).map(|size| self.size(size)));
        }
        self.list(&words);
        let scalar = op.results().into_iter().map(Value::ty).find(|ty| !ty.is_tensor());
        let result = self.symbols.call(&b, &format!("_mlir_ciface_{name}"), &arguments, scalar);

        // All are loaded first, since the next list overwrites them.
        let mut next_word =
            (0..).map(|position| b.load(b.word_at(self.words, position), b.ty(Element::I64), WORD_BYTES));
        let descriptors =
            lengths.iter().map(|&length| next_word.by_ref().take(length).collect_vec()).collect_vec();
        let name = self.symbols.text(&b, &name);
        makes
            .iter()
            .zip(&descriptors)
            .for_each(|(&made, descriptor)| self.take_result(name, made, descriptor));
        let mut memory = reads.iter().map(|&tensor| self.address(tensor)).collect_vec();
        memory.extend(descriptors.iter().map(|descriptor| descriptor[0]));
        let counts = [reads.len(), memory.len()].map(|count| b.i64(count as i64));
        let operands = [self.list(&memory), counts[0], counts[1]];
        self.symbols.call(&b, "stickler_free_memrefs", &operands, None);
        result.into_iter().collect()
    }

    /// Copies a result into memory of our own.
    fn take_result(&mut self, function: Value, tensor: TensorId, descriptor: &[Value]) {
        let (b, of) = (self.b, &self.flow.tensors[tensor]);
        for (dim, &size) in
            of.shape.iter().zip(&descriptor[HEADER_WORDS..]).filter(|(dim, _)| dim.fixed().is_none())
        {
            self.sizes.bind(dim, size);
        }
        let address = self.allocate(tensor);
        let words = of.shape.iter().map(|dim| self.size(dim)).chain(descriptor.iter().copied()).collect_vec();
        let [bytes, rank] = [of.element.bytes(), of.shape.len()].map(|count| b.i64(count as i64));
        let operands = [self.call, function, address, bytes, rank, self.list(&words)];
        self.symbols.call(&b, "stickler_copy_memref", &operands, None);
    }
}
