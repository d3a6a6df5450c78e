//! The module's kernels, constants and declarations, each made once.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use crate::cpu::{Kernel, KernelSignature, Target, emit_kernel};
use crate::ffi::Location;
use crate::ir::{Builder, Constant, Element, Globals};

pub(super) struct ModuleSymbols<'t> {
    globals: Globals,
    pub target: &'t Target,
    kernels: HashMap<Kernel, (String, KernelSignature)>,
}

impl<'t> ModuleSymbols<'t> {
    pub fn new(module: Builder, target: &'t Target) -> Self {
        Self { globals: Globals::new(module, ""), target, kernels: HashMap::new() }
    }

    /// Equal kernels share one function, which has the location of the first.
    pub fn kernel(&mut self, kernel: &Kernel, location: Location) -> &(String, KernelSignature) {
        if !self.kernels.contains_key(kernel) {
            let name = self.globals.unique(format!("kernel_{}_{}", self.kernels.len(), kernel.kind()));
            let signature = emit_kernel(&self.module.located(location), &name, kernel, self.target);
            self.kernels.insert(kernel.clone(), (name, signature));
        }
        &self.kernels[kernel]
    }

    /// A list of C strings that ends with null. Returns the global's name.
    pub fn texts(&mut self, texts: &[String]) -> String {
        let (module, ty) = (self.module, self.module.pointer_type().array(texts.len() as u32 + 1));
        let block = module.region(&[], "llvm.return", |b, _| {
            let nulls = b.value("llvm.mlir.zero", &[], ty, &[]);
            vec![(0..).zip(texts).fold(nulls, |list, (position, text)| {
                let position = [("position", b.context.i64_array(&[position]))];
                b.value("llvm.insertvalue", &[list, self.text(b, text)], ty, &position)
            })]
        });
        self.global("texts", ty, &[], Some(block))
    }

    /// Returns the global's name.
    pub fn weights(&mut self, constant: &Constant, alignment: i64) -> String {
        let (b, count) = (self.module, constant.count());
        let mut flat = constant.reshaped(&[count as i64]).signless();
        if flat.element == Element::Bool {
            let stored = if flat.is_splat() { 1 } else { count };
            flat = Constant::new(Element::I8, &flat.shape, flat.numbers().take(stored));
        }
        if count == 0 {
            flat = Constant::new(flat.element, &[1], [0]);
        }
        // Code sees only the address, so the type need not hold a length past LLVM's limit.
        let ty = b.ty(flat.element).array(u32::try_from(flat.count()).unwrap_or(u32::MAX));
        let attributes =
            [("value", flat.attribute(b.context)), ("alignment", b.ty(Element::I64).integer(alignment))];
        self.global("weights", ty, &attributes, None)
    }
}

impl Deref for ModuleSymbols<'_> {
    type Target = Globals;

    fn deref(&self) -> &Globals {
        &self.globals
    }
}

impl DerefMut for ModuleSymbols<'_> {
    fn deref_mut(&mut self) -> &mut Globals {
        &mut self.globals
    }
}
