//! Pointers and memory, in the LLVM dialect.

use super::{Builder, Element};
use crate::ffi::{Attribute, Block, OpParts, Type, Value};

/// Marks an index of `llvm.getelementptr` as an operand.
const DYNAMIC_INDEX: i32 = i32::MIN;
pub(crate) const CACHE_LINE_BYTES: i64 = 64;
/// Of an i64 or a pointer, which is what the lists that the runtime passes hold.
pub(crate) const WORD_BYTES: usize = 8;

impl Builder {
    pub fn pointer_type(&self) -> Type {
        self.context.pointer_type()
    }

    /// The address `index` values of `ty` past `base`. A vector of indices gives one of addresses.
    pub fn offset(&self, base: Value, ty: Type, index: Value) -> Value {
        let result =
            index.ty().lanes().map_or(self.pointer_type(), |lanes| self.pointer_type().vector(lanes));
        let attributes =
            [("rawConstantIndices", self.context.i32_array(&[DYNAMIC_INDEX])), ("elem_type", ty.attribute())];
        self.value("llvm.getelementptr", &[base, index], result, &attributes)
    }

    /// The address of an entry in a list of words.
    pub fn word_at(&self, list: Value, position: i64) -> Value {
        self.offset(list, self.ty(Element::I64), self.i64(position))
    }

    pub fn load(&self, address: Value, ty: Type, alignment: usize) -> Value {
        self.value("llvm.load", &[address], ty, &[self.alignment(Element::I64, alignment as i64)])
    }

    pub fn volatile_load(&self, address: Value, ty: Type) -> Value {
        self.value("llvm.load", &[address], ty, &[("volatile_", self.context.keyword("unit"))])
    }

    pub fn store(&self, value: Value, address: Value, alignment: usize) {
        self.effect("llvm.store", &[value, address], &[self.alignment(Element::I64, alignment as i64)]);
    }

    /// Lanes that are off are zero. `address` is that of the first lane, or a vector of addresses.
    pub fn masked_load(&self, address: Value, mask: Value, zeros: Value, alignment: usize) -> Value {
        let name =
            if address.ty().lanes().is_some() { "llvm.intr.masked.gather" } else { "llvm.intr.masked.load" };
        self.value(
            name,
            &[address, mask, zeros],
            zeros.ty(),
            &[self.alignment(Element::I32, alignment as i64)],
        )
    }

    pub fn masked_store(&self, value: Value, address: Value, mask: Value, alignment: usize) {
        let name = if address.ty().lanes().is_some() {
            "llvm.intr.masked.scatter"
        } else {
            "llvm.intr.masked.store"
        };
        self.effect(name, &[value, address, mask], &[self.alignment(Element::I32, alignment as i64)]);
    }

    /// Starts to bring data into the second-level cache. Any address is safe.
    pub fn prefetch(&self, address: Value) {
        let number = |value| self.ty(Element::I32).integer(value);
        self.effect(
            "llvm.intr.prefetch",
            &[address],
            &[("rw", number(0)), ("hint", number(2)), ("cache", number(1))],
        );
    }

    /// Room for `count` values of `ty`, until the function returns.
    pub fn stack(&self, ty: Type, count: i64) -> Value {
        let attributes = [("elem_type", ty.attribute()), self.alignment(Element::I64, CACHE_LINE_BYTES)];
        self.value("llvm.alloca", &[self.i64(count)], self.pointer_type(), &attributes)
    }

    pub fn address_of(&self, symbol: &str) -> Value {
        self.value(
            "llvm.mlir.addressof",
            &[],
            self.pointer_type(),
            &[("global_name", self.context.symbol(symbol))],
        )
    }

    /// An `llvm.func` of the module alone, which returns nothing and whose address can be taken.
    pub fn procedure(&self, name: &str, body: Block) {
        let inputs: Vec<_> = body.arguments().into_iter().map(Value::ty).collect();
        Builder::at_end(body, self.location).effect("llvm.return", &[], &[]);
        let attributes = [
            ("sym_name", self.context.text(name)),
            ("function_type", self.context.llvm_function_type(&inputs, None).attribute()),
            ("linkage", self.context.keyword("#llvm.linkage<internal>")),
        ];
        self.create(
            "llvm.func",
            &OpParts { attributes: &attributes, regions: &[Some(body)], ..OpParts::default() },
        );
    }

    pub fn intrinsic(&self, name: &str, operands: &[Value], result: Type) -> Value {
        let attributes = [
            ("intrin", self.context.text(name)),
            ("operandSegmentSizes", self.context.i32_array(&[operands.len() as i32, 0])),
            ("op_bundle_sizes", self.context.i32_array(&[])),
        ];
        self.value("llvm.call_intrinsic", operands, result, &attributes)
    }

    fn alignment(&self, width: Element, bytes: i64) -> (&'static str, Attribute) {
        ("alignment", self.ty(width).integer(bytes))
    }
}
