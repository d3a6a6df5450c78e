//! A typed view of `func.func`.

use std::collections::{BTreeMap, HashSet};

use super::{Builder, SymbolTable, members};
use crate::ffi::{Attribute, Block, Op, OpParts, Type, Value};

/// The attribute of an argument that names its dims, as in `0:batch,1:length`.
pub(crate) const DIM_PARAMS: &str = "onnx.dim_params";

/// Reads `DIM_PARAMS` from the attributes of an argument.
pub(crate) fn dim_names(attributes: Option<Attribute>) -> BTreeMap<usize, String> {
    let names = attributes.and_then(|entries| entries.entry(DIM_PARAMS)?.as_text());
    let pair = |pair: &str| {
        let (axis, name) = pair.split_once(':')?;
        Some((axis.trim().parse().ok()?, name.to_owned()))
    };
    names.unwrap_or_default().split(',').filter_map(pair).collect()
}

/// A function whose body is one block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Function {
    pub op: Op,
    pub body: Block,
}

impl Function {
    /// The body is empty: add its terminator, then call `update_type`.
    pub fn create(b: &Builder, name: &str, inputs: &[Type]) -> Self {
        let body = Block::new(inputs, b.location);
        let attributes = [
            ("sym_name", b.context.text(name)),
            ("function_type", b.context.function_type(inputs, &[]).attribute()),
        ];
        let op = b.create(
            "func.func",
            &OpParts { attributes: &attributes, regions: &[Some(body)], ..OpParts::default() },
        );
        Self { op, body }
    }

    /// `None` unless the op is a `func.func` of one block.
    pub fn of(op: Op) -> Option<Self> {
        let [body] = op.blocks().try_into().ok().filter(|_| op.name() == "func.func")?;
        Some(Self { op, body })
    }

    /// Those of a module, and of the modules in it.
    pub fn all_in(module: Op) -> Vec<Self> {
        members(module).into_iter().filter_map(Self::of).collect()
    }

    /// The functions that nothing in the module calls.
    pub fn roots(module: Op) -> Vec<Self> {
        let symbols = SymbolTable::new(module);
        let called: HashSet<_> =
            module.descendants().into_iter().flat_map(|op| symbols.named_by(op)).collect();
        Self::all_in(module).into_iter().filter(|function| !called.contains(&function.op)).collect()
    }

    pub fn name(self) -> String {
        self.op.text("sym_name").unwrap_or_default()
    }

    pub fn make_private(self) {
        self.op.set_attribute("sym_visibility", self.op.context().text("private"));
    }

    pub fn returned(self) -> Vec<Value> {
        self.body.terminator().map(Op::operands).unwrap_or_default()
    }

    /// As the signature declares them.
    pub fn result_types(self) -> Vec<Type> {
        self.op.signature().unwrap_or_default().1
    }

    /// Replaces `call` with the body, and erases this function.
    pub fn inline_at(self, call: Op) {
        let returned = Builder::before(call).splice(self.body, &call.operands());
        call.results().into_iter().zip(returned).for_each(|(result, value)| result.replace_uses_with(value));
        call.erase();
        self.op.erase();
    }

    /// Makes the signature agree with the block's arguments and the returned values.
    pub fn update_type(self) {
        let types = |values: Vec<Value>| values.into_iter().map(Value::ty).collect::<Vec<_>>();
        let ty = self.op.context().function_type(&types(self.body.arguments()), &types(self.returned()));
        self.op.set_attribute("function_type", ty.attribute());
    }

    /// One dictionary per argument, or none at all.
    pub fn argument_attributes(self) -> Vec<Attribute> {
        self.op.attribute("arg_attrs").and_then(Attribute::as_array).unwrap_or_default()
    }

    /// The names that `onnx.dim_params` gives the axes of an argument.
    pub fn dim_names(self, argument: usize) -> BTreeMap<usize, String> {
        dim_names(self.argument_attributes().get(argument).copied())
    }

    /// As in `input 0 'x'`.
    pub fn describe_input(self, position: usize) -> String {
        let name = self
            .argument_attributes()
            .get(position)
            .and_then(|entries| entries.entry("onnx.name")?.as_text());
        format!("input {position}{}", name.map(|name| format!(" '{name}'")).unwrap_or_default())
    }

    /// As in `axis 1 of input 0 'x'`.
    pub fn describe_axis(self, position: usize, axis: usize) -> String {
        format!("axis {axis} of {}", self.describe_input(position))
    }

    /// One dictionary per result, or none at all.
    pub fn result_attributes(self) -> Vec<Attribute> {
        self.op.attribute("res_attrs").and_then(Attribute::as_array).unwrap_or_default()
    }
}
