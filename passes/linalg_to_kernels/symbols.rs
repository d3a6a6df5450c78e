//! The module's kernels, constants and declarations, each made once.

use std::collections::{HashMap, HashSet};

use crate::cpu::{Kernel, Signature, Target, emit_kernel};
use crate::ffi::{Attribute, Block, OpParts, Type, Value};
use crate::ir::{Builder, Constant, Element};

pub(super) struct Symbols<'t> {
    pub module: Builder,
    pub target: &'t Target,
    kernels: HashMap<Kernel, (String, Signature)>,
    texts: HashMap<String, String>,
    declared: HashSet<&'static str>,
    global_count: usize,
}

impl<'t> Symbols<'t> {
    pub fn new(module: Builder, target: &'t Target) -> Self {
        Self {
            module,
            target,
            kernels: HashMap::new(),
            texts: HashMap::new(),
            declared: HashSet::new(),
            global_count: 0,
        }
    }

    pub fn kernel(&mut self, kernel: &Kernel) -> &(String, Signature) {
        if !self.kernels.contains_key(kernel) {
            let name = format!("kernel_{}_{}", self.kernels.len(), kernel.kind());
            let signature = emit_kernel(&self.module, &name, kernel, self.target);
            self.kernels.insert(kernel.clone(), (name, signature));
        }
        &self.kernels[kernel]
    }

    /// Calls a function of `runtime/model.h`.
    pub fn call(
        &mut self,
        b: &Builder,
        name: &'static str,
        operands: &[Value],
        result: Option<Type>,
    ) -> Option<Value> {
        let context = b.context;
        if self.declared.insert(name) {
            let inputs: Vec<_> = operands.iter().map(|operand| operand.ty()).collect();
            let attributes = [
                ("sym_name", context.text(name)),
                ("function_type", context.function_type(&inputs, result.as_slice()).attribute()),
                ("sym_visibility", context.text("private")),
            ];
            self.module.create(
                "func.func",
                &OpParts { attributes: &attributes, regions: &[None], ..OpParts::default() },
            );
        }
        let attributes = [("callee", context.symbol(name))];
        let parts = OpParts { operands, results: result.as_slice(), attributes: &attributes, regions: &[] };
        b.create("func.call", &parts).results().pop()
    }

    pub fn call_for(&mut self, b: &Builder, name: &'static str, operands: &[Value], result: Type) -> Value {
        self.call(b, name, operands, Some(result)).expect("the call has a result")
    }

    /// The address of a C string.
    pub fn text(&mut self, b: &Builder, text: &str) -> Value {
        if !self.texts.contains_key(text) {
            let terminated = text.replace('\0', "\u{fffd}") + "\0";
            let ty = b.ty(Element::I8).array(terminated.len() as u32);
            let name = self.global("text", ty, &[("value", b.context.text(&terminated))], None);
            self.texts.insert(text.to_owned(), name);
        }
        b.address_of(&self.texts[text])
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

    fn global(
        &mut self,
        prefix: &str,
        ty: Type,
        own: &[(&str, Attribute)],
        initializer: Option<Block>,
    ) -> String {
        let (context, name) = (self.module.context, format!("{prefix}_{}", self.global_count));
        self.global_count += 1;
        let common = [
            ("sym_name", context.text(&name)),
            ("global_type", ty.attribute()),
            ("constant", context.unit()),
            ("linkage", context.keyword("#llvm.linkage<internal>")),
        ];
        let attributes = [&common, own].concat();
        let parts = OpParts { attributes: &attributes, regions: &[initializer], ..OpParts::default() };
        self.module.create("llvm.mlir.global", &parts);
        name
    }
}
