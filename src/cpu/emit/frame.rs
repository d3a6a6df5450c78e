//! A kernel's arguments and stack.

use std::cell::RefCell;

use crate::cpu::{Kernel, Target};
use crate::ffi::{Type, Value};
use crate::ir::{Builder, Dim, Element};

const WORD_BYTES: usize = 8;

pub(super) struct Frame<'k> {
    pub kernel: &'k Kernel,
    pub target: &'k Target,
    pub buffers: Vec<Value>,
    /// Adds to the start of the function.
    prologue: Builder,
    arguments: Value,
    sizes: RefCell<Vec<(Dim, Value)>>,
}

impl<'k> Frame<'k> {
    pub fn new(b: &Builder, arguments: Value, kernel: &'k Kernel, target: &'k Target) -> Self {
        let prologue = Builder::before(b.i64(0).producer().expect("a constant is an op"));
        let mut frame =
            Self { kernel, target, buffers: Vec::new(), prologue, arguments, sizes: RefCell::default() };
        frame.buffers =
            (0..kernel.buffers).map(|position| frame.argument(position, b.pointer_type())).collect();
        frame
    }

    /// A size that is not fixed becomes an argument, which the caller works out.
    pub fn size(&self, dim: &Dim) -> Value {
        let mut sizes = self.sizes.borrow_mut();
        if let Some(fixed) = dim.fixed() {
            return self.prologue.i64(fixed);
        }
        if let Some((_, value)) = sizes.iter().find(|(known, _)| known == dim) {
            return *value;
        }
        let value = self.argument(self.buffers.len() + sizes.len(), self.prologue.ty(Element::I64));
        sizes.push((dim.clone(), value));
        value
    }

    pub fn stack(&self, ty: Type, count: i64) -> Value {
        self.prologue.stack(ty, count)
    }

    pub fn into_sizes(self) -> Vec<Dim> {
        self.sizes.into_inner().into_iter().map(|(dim, _)| dim).collect()
    }

    fn argument(&self, position: usize, ty: Type) -> Value {
        let b = &self.prologue;
        b.load(b.offset(self.arguments, b.ty(Element::I64), b.i64(position as i64)), ty, WORD_BYTES)
    }
}
