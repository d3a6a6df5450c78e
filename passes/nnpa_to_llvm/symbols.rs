//! The functions and constants that calls refer to, each declared once.

use std::collections::{HashMap, HashSet};

use crate::error::{Result, invalid};
use crate::ffi::{Attribute, Op, OpParts, Type, Value};
use crate::ir::{Builder, Constant, Element};

pub(super) struct Symbols {
    /// At the end of the module.
    b: Builder,
    declared: HashSet<String>,
    constants: HashMap<Attribute, Attribute>,
}

impl Symbols {
    pub fn new(module: Op) -> Result<Self> {
        let body = module.body().ok_or_else(|| invalid!("the module has no body"))?;
        Ok(Self {
            b: Builder::at_end(body, module.location()),
            declared: HashSet::new(),
            constants: HashMap::new(),
        })
    }

    pub fn call(&mut self, b: &Builder, name: &str, operands: &[Value], result: Option<Type>) -> Op {
        let context = b.context;
        if self.declared.insert(name.to_owned()) {
            let inputs: Vec<_> = operands.iter().map(|operand| operand.ty()).collect();
            let ty = context.llvm_function_type(&inputs, result).attribute();
            let attributes = [("sym_name", context.text(name)), ("function_type", ty)];
            self.b.create(
                "llvm.func",
                &OpParts { attributes: &attributes, regions: &[None], ..OpParts::default() },
            );
        }
        let attributes = [
            ("callee", context.symbol(name)),
            ("operandSegmentSizes", context.i32_array(&[operands.len() as i32, 0])),
            ("op_bundle_sizes", context.i32_array(&[])),
        ];
        b.create(
            "llvm.call",
            &OpParts { operands, results: result.as_slice(), attributes: &attributes, regions: &[] },
        )
    }

    /// The address of a C string.
    pub fn text(&mut self, b: &Builder, text: &str) -> Value {
        let ty = b.ty(Element::I8).array(text.len() as u32 + 1);
        self.constant(b, b.context.text(&format!("{text}\0")), ty)
    }

    /// The address of a list of i64.
    pub fn sizes(&mut self, b: &Builder, sizes: &[i64]) -> Value {
        let list = Constant::new(Element::I64, &[sizes.len() as i64], sizes.iter().copied());
        self.constant(b, list.attribute(b.context), b.ty(Element::I64).array(sizes.len() as u32))
    }

    /// The address of a word that the host program sets to that of its table of probes.
    pub fn probes(&mut self, b: &Builder) -> Value {
        const NAME: &str = "sticklerProbes";
        if self.declared.insert(NAME.to_owned()) {
            let ty = b.ty(Element::I64);
            global(&self.b, NAME, ty.integer(0), ty, "#llvm.linkage<external>").remove_attribute("constant");
        }
        address_of(b, b.context.symbol(NAME))
    }

    /// Tells the emulator which machine to be.
    pub fn define_level(&self, level: i64) {
        let ty = self.b.ty(Element::I32);
        global(&self.b, "stickler_nnpa_level", ty.integer(level), ty, "#llvm.linkage<external>");
    }

    fn constant(&mut self, b: &Builder, value: Attribute, ty: Type) -> Value {
        let name = format!("nnpa_constant_{}", self.constants.len());
        let symbol = *self.constants.entry(value).or_insert_with(|| {
            global(&self.b, &name, value, ty, "#llvm.linkage<private>");
            b.context.symbol(&name)
        });
        address_of(b, symbol)
    }
}

fn address_of(b: &Builder, symbol: Attribute) -> Value {
    b.value("llvm.mlir.addressof", &[], b.context.pointer_type(), &[("global_name", symbol)])
}

fn global(b: &Builder, name: &str, value: Attribute, ty: Type, linkage: &'static str) -> Op {
    let attributes = [
        ("sym_name", b.context.text(name)),
        ("global_type", ty.attribute()),
        ("constant", b.context.unit()),
        ("linkage", b.context.keyword(linkage)),
        ("value", value),
    ];
    b.create("llvm.mlir.global", &OpParts { attributes: &attributes, regions: &[None], ..OpParts::default() })
}
