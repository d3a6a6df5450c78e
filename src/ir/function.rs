//! A typed view of `func.func`.

use std::collections::{BTreeMap, HashMap};

use super::Builder;
use crate::error::{Result, invalid, unsupported};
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

    /// The functions of a module that have a body, nested modules included.
    pub fn all_in(module: Op) -> Result<Vec<Self>> {
        let mut functions = Vec::new();
        for op in module.blocks().into_iter().flat_map(Block::ops) {
            match (op.name(), op.blocks().as_slice()) {
                ("builtin.module", _) => functions.extend(Self::all_in(op)?),
                ("func.func", &[body]) => functions.push(Self { op, body }),
                ("func.func", [_, _, ..]) => {
                    let name = op.text("sym_name").unwrap_or_default();
                    return Err(
                        unsupported!("function '{name}' has several blocks, expected one").at(op.location())
                    );
                }
                _ => {}
            }
        }
        Ok(functions)
    }

    pub fn by_name(module: Op) -> Result<HashMap<String, Self>> {
        Ok(Self::all_in(module)?.into_iter().map(|function| (function.name(), function)).collect())
    }

    /// The functions that nothing in the module calls.
    pub fn roots(module: Op) -> Result<Vec<Self>> {
        let calls = module.descendants().into_iter().filter(|op| op.name() == "func.call");
        let called: std::collections::HashSet<_> = calls.filter_map(|call| call.text("callee")).collect();
        Ok(Self::all_in(module)?.into_iter().filter(|function| !called.contains(&function.name())).collect())
    }

    /// The function that `onnx.EntryPoint` names, else `main_graph`, else the only root.
    pub fn entry(module: Op) -> Result<Self> {
        let marker =
            module.blocks().into_iter().flat_map(Block::ops).find(|op| op.name() == "onnx.EntryPoint");
        if let Some(name) = marker.and_then(|marker| marker.text("func")) {
            return Self::by_name(module)?
                .remove(&name)
                .ok_or_else(|| invalid!("the entry point '{name}' is not defined"));
        }
        let roots = Self::roots(module)?;
        match (roots.iter().find(|root| root.name() == "main_graph"), roots.as_slice()) {
            (Some(entry), _) | (None, [entry]) => Ok(*entry),
            (None, []) => Err(invalid!("there is no function to compile")),
            _ => Err(invalid!("there are {} functions and no onnx.EntryPoint to choose one", roots.len())),
        }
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

    /// One dictionary per result, or none at all.
    pub fn result_attributes(self) -> Vec<Attribute> {
        self.op.attribute("res_attrs").and_then(Attribute::as_array).unwrap_or_default()
    }
}
