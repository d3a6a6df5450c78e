//! The C functions and the constants that generated code refers to, each declared once.

use std::collections::{HashMap, HashSet};

use super::{Builder, Element};
use crate::ffi::{Attribute, Block, Op, OpParts, Type, Value};

pub(crate) struct Globals {
    pub module: Builder,
    /// Keeps the names that one pass makes apart from another's.
    prefix: &'static str,
    texts: HashMap<String, String>,
    /// Every symbol of the module, ours or not.
    declared: HashSet<String>,
    count: usize,
}

impl Globals {
    pub fn new(module: Builder, prefix: &'static str) -> Self {
        let declared = module.block().ops().into_iter().filter_map(|op| op.text("sym_name")).collect();
        Self { module, prefix, texts: HashMap::new(), declared, count: 0 }
    }

    /// Claims a name for a new symbol: this one, unless the module has it.
    pub fn unique(&mut self, mut name: String) -> String {
        while !self.declared.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// Calls a function of the runtime or of a library.
    pub fn call(
        &mut self,
        b: &Builder,
        name: &str,
        operands: &[Value],
        result: Option<Type>,
    ) -> Option<Value> {
        let context = b.context;
        if self.declared.insert(name.to_owned()) {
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

    pub fn call_for(&mut self, b: &Builder, name: &str, operands: &[Value], result: Type) -> Value {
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

    /// A constant of the module alone. Returns its name, which begins with `stem`.
    pub fn global(
        &mut self,
        stem: &str,
        ty: Type,
        own: &[(&str, Attribute)],
        initializer: Option<Block>,
    ) -> String {
        let (context, name) =
            (self.module.context, self.unique(format!("{}{stem}_{}", self.prefix, self.count)));
        self.count += 1;
        let common = [("constant", context.unit()), ("linkage", context.keyword("#llvm.linkage<internal>"))];
        self.define(&name, ty, &[&common, own].concat(), initializer);
        name
    }

    /// A variable that the runtime or the host program knows by name.
    pub fn export(&mut self, name: &str, element: Element, value: i64) {
        if self.declared.insert(name.to_owned()) {
            let (ty, linkage) =
                (self.module.ty(element), self.module.context.keyword("#llvm.linkage<external>"));
            self.define(name, ty, &[("linkage", linkage), ("value", ty.integer(value))], None);
        }
    }

    fn define(&self, name: &str, ty: Type, own: &[(&str, Attribute)], initializer: Option<Block>) -> Op {
        let common = [("sym_name", self.module.context.text(name)), ("global_type", ty.attribute())];
        let attributes = [&common, own].concat();
        let parts = OpParts { attributes: &attributes, regions: &[initializer], ..OpParts::default() };
        self.module.create("llvm.mlir.global", &parts)
    }
}
