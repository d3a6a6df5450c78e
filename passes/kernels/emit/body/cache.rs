//! The ops of the `cache` dialect, as calls of `runtime/cache.c`.

use super::Body;
use crate::cpu::TensorId;
use crate::ffi::{Op, Value};
use crate::ir::{Element, WORD_BYTES};
use crate::ops::cache::CacheOp;

impl Body<'_, '_> {
    /// Returns the op's scalar result, if it has one.
    pub(super) fn cache_op(&mut self, op: Op, reads: &[TensorId], makes: &[TensorId]) -> Vec<Value> {
        let (b, word, operands) = (self.b, self.b.ty(Element::I64), op.operands());
        let (function, place, further) = match CacheOp::read(op).expect("the op is verified") {
            CacheOp::Length => {
                return vec![self.symbols.call_for(&b, "stickler_cache_length", &[self.call], word)];
            }
            // Most models need only the past's shape. A cache that grows can then free its old memory at once.
            CacheOp::Read(_) if !op.is_used() => return Vec::new(),
            CacheOp::Read(place) => ("stickler_cache_read", place, Vec::new()),
            CacheOp::Write(place) => {
                let (starts, count) = match reads.get(1) {
                    Some(&starts) => (self.address(starts), self.size(&self.flow.tensors[starts].count())),
                    None => (b.value("llvm.mlir.zero", &[], b.pointer_type(), &[]), b.i64(0)),
                };
                let further = vec![self.address(reads[0]), self.scalars[&operands[1]], starts, count];
                ("stickler_cache_write", place, further)
            }
        };
        let first = &self.flow.tensors[self.flow.ids[&operands[0]]];
        let index = self.interface.caches.iter().position(|name| *name == place.name);
        let index = index.expect("the interface lists each cache");

        // The words of a `SticklerCacheUse`, whose first is set to the capacity.
        let mut words = vec![b.i64(0), self.symbols.text(&b, &place.name)];
        words.extend(
            [index, first.element.bytes(), place.axis, first.shape.len()].map(|count| b.i64(count as i64)),
        );
        words.extend(first.shape.iter().map(|size| self.size(size)));
        let operands = [vec![self.call, self.list(&words)], further].concat();
        let address = self.symbols.call_for(&b, function, &operands, b.pointer_type());
        self.sizes.bind(&self.flow.tensors[makes[0]].shape[place.axis], b.load(self.words, word, WORD_BYTES));
        self.addresses.insert(makes[0], address);
        Vec::new()
    }
}
