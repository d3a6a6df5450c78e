//! A kernel's arguments and stack.

use std::cell::RefCell;

use index_vec::IndexVec;

use crate::cpu::ids::BufferId;
use crate::cpu::{Kernel, Target};
use crate::ffi::{Type, Value};
use crate::ir::{Builder, Dim, Element, WORD_BYTES};

/// A kernel, as part of a function.
pub(super) struct Frame<'k> {
    pub kernel: &'k Kernel,
    pub target: &'k Target,
    pub buffers: IndexVec<BufferId, Value>,
    pub prologue: &'k Prologue,
}

/// The start of a function, which reads its arguments.
pub(super) struct Prologue {
    b: Builder,
    arguments: Value,
    buffer_count: usize,
    sizes: RefCell<Vec<(Dim, Value)>>,
}

impl Prologue {
    pub fn new(b: &Builder, arguments: Value, buffer_count: usize) -> Self {
        let b = Builder::before(b.i64(0).producer().expect("a constant is an op"));
        Self { b, arguments, buffer_count, sizes: RefCell::default() }
    }

    pub fn buffers(&self) -> IndexVec<BufferId, Value> {
        (0..self.buffer_count).map(|position| self.argument(position, self.b.pointer_type())).collect()
    }

    /// A size that is not fixed becomes an argument, which the caller works out.
    pub fn size(&self, dim: &Dim) -> Value {
        let mut sizes = self.sizes.borrow_mut();
        if let Some(fixed) = dim.fixed() {
            return self.b.i64(fixed);
        }
        if let Some((_, value)) = sizes.iter().find(|(known, _)| known == dim) {
            return *value;
        }
        let value = self.argument(self.buffer_count + sizes.len(), self.b.ty(Element::I64));
        sizes.push((dim.clone(), value));
        value
    }

    pub fn stack(&self, ty: Type, count: i64) -> Value {
        self.b.stack(ty, count)
    }

    /// An i32 whose value LLVM cannot work out.
    pub fn opaque(&self, number: i64) -> Value {
        let (b, ty) = (&self.b, self.b.ty(Element::I32));
        let slot = b.stack(ty, 1);
        b.store(b.number(Element::I32, number), slot, Element::I32.bytes());
        b.volatile_load(slot, ty)
    }

    pub fn into_sizes(self) -> Vec<Dim> {
        self.sizes.into_inner().into_iter().map(|(dim, _)| dim).collect()
    }

    fn argument(&self, position: usize, ty: Type) -> Value {
        let b = &self.b;
        b.load(b.word_at(self.arguments, position as i64), ty, WORD_BYTES)
    }
}
