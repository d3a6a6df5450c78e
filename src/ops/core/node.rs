//! An op's inputs and attributes, read by type.

use super::Tensor;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::{Attribute, AttributeKind, Op, TypeKind, Value};
use crate::ir::{Constant, Element, Number};

pub(crate) const NODE_NAME: &str = "onnx_node_name";

/// The limit on a count in an attribute, so that a product of two cannot overflow.
const LARGEST_COUNT: i64 = 1 << 24;

/// How messages refer to an op: `onnx.Transpose 't3'`.
pub(crate) fn describe(op: Op) -> String {
    match op.text(NODE_NAME).filter(|name| !name.is_empty()) {
        Some(name) => format!("{} '{}'", op.name(), name.escape_debug()),
        None => op.name().to_owned(),
    }
}

/// Counts a negative axis from the end.
pub(crate) fn normalize_axis(axis: i64, rank: usize) -> Result<usize> {
    let rank = rank as i64;
    ensure!((-rank..rank).contains(&axis), "axis {axis} is out of range for rank {rank}");
    Ok(axis.rem_euclid(rank) as usize)
}

/// Checks the value of an attribute that is a count or size.
pub(super) fn positive(name: &str, value: i64) -> Result<i64> {
    ensure!(
        (1..=LARGEST_COUNT).contains(&value),
        "attribute '{name}' is {value}, expected 1 to {LARGEST_COUNT}"
    );
    Ok(value)
}

pub(crate) struct Node {
    pub op: Op,
    /// `None` is an omitted input.
    pub inputs: Vec<Option<Tensor>>,
}

impl Node {
    /// Whether the op has this name in the dialect, such as `SoftmaxV11`.
    pub fn is(&self, form: &str) -> bool {
        self.op.name().strip_prefix("onnx.") == Some(form)
    }

    pub fn optional(&self, position: usize) -> Option<&Tensor> {
        self.inputs.get(position)?.as_ref()
    }

    pub fn input(&self, position: usize) -> Result<&Tensor> {
        self.optional(position).ok_or_else(|| invalid!("input {position} is missing"))
    }

    /// One or more inputs, none omitted.
    pub fn variadic(&self) -> Result<Vec<&Tensor>> {
        (0..self.inputs.len().max(1)).map(|position| self.input(position)).collect()
    }

    pub fn output_count(&self) -> usize {
        self.op.results().len()
    }

    /// Whether the model asks for an optional output.
    pub fn wants(&self, output: usize) -> bool {
        self.op.results().get(output).is_some_and(|result| result.ty().kind() != TypeKind::None)
    }

    fn read<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: impl Fn(Attribute) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || invalid!("attribute '{name}' is not {wanted}");
        self.op.attribute(name).map(|attribute| convert(attribute).ok_or_else(wrong)).transpose()
    }

    fn read_list<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: fn(Attribute) -> Option<T>,
    ) -> Result<Option<Vec<T>>> {
        self.read(name, wanted, |list| list.as_array()?.into_iter().map(convert).collect())
    }

    pub fn int(&self, name: &str) -> Result<Option<i64>> {
        self.read(name, "an integer", Attribute::as_integer)
    }

    pub fn int_or(&self, name: &str, default: i64) -> Result<i64> {
        Ok(self.int(name)?.unwrap_or(default))
    }

    pub fn required_int(&self, name: &str) -> Result<i64> {
        self.int(name)?.ok_or_else(|| invalid!("attribute '{name}' is missing"))
    }

    /// A count or size, which is required unless it has a default.
    pub fn positive(&self, name: &str, default: Option<i64>) -> Result<i64> {
        let value = default.map_or_else(|| self.required_int(name), |default| self.int_or(name, default))?;
        positive(name, value)
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.int(name)?.map_or(default, |value| value != 0))
    }

    /// The attribute `axis`, counted from the front.
    pub fn axis(&self, default: i64, rank: usize) -> Result<usize> {
        normalize_axis(self.int_or("axis", default)?, rank)
    }

    pub fn ints(&self, name: &str) -> Result<Option<Vec<i64>>> {
        self.read_list(name, "a list of integers", Attribute::as_integer)
    }

    pub fn float(&self, name: &str) -> Result<Option<f64>> {
        self.read(name, "a float", as_float)
    }

    pub fn float_or(&self, name: &str, default: f32) -> Result<f64> {
        Ok(self.float(name)?.unwrap_or(default.into()))
    }

    pub fn floats(&self, name: &str) -> Result<Option<Vec<f64>>> {
        self.read_list(name, "a list of floats", as_float)
    }

    /// A string attribute that must be one of `choices`. The first is the default.
    pub fn choice(&self, name: &str, choices: &[&'static str]) -> Result<&'static str> {
        let Some(given) = self.text(name)? else { return Ok(choices[0]) };
        let found = choices.iter().find(|&&choice| choice == given);
        found.copied().ok_or_else(|| {
            invalid!("attribute '{name}' is {given:?}, expected one of {}", choices.join(", "))
        })
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.read(name, "a string", Attribute::as_text)
    }

    pub fn texts(&self, name: &str) -> Result<Option<Vec<String>>> {
        self.read_list(name, "a list of strings", Attribute::as_text)
    }

    pub fn tensor(&self, name: &str) -> Result<Option<Constant>> {
        self.read(name, "a dense tensor of numbers", Constant::read)
    }

    /// An element type, given as a type or by its ONNX number.
    pub fn element(&self, name: &str) -> Result<Option<Element>> {
        let Some(attribute) = self.op.attribute(name) else { return Ok(None) };
        let element = match attribute.kind() {
            AttributeKind::Type(ty) => Element::of(ty),
            AttributeKind::Integer(number) => Element::from_onnx(number),
            _ => None,
        };
        element.map(Some).ok_or_else(|| {
            unsupported!("attribute '{name}' names the element type {attribute}, which is not supported")
        })
    }

    /// The same op on other inputs, for an op that is expressed through another's lowering.
    pub fn with_inputs(&self, inputs: impl IntoIterator<Item = Tensor>) -> Self {
        Self { op: self.op, inputs: inputs.into_iter().map(Some).collect() }
    }

    /// Integers that older opsets give as an attribute, and newer ones as an input.
    pub fn ints_or_input(&self, name: &str, position: usize) -> Result<Option<Tensor>> {
        let as_tensor = |values: Vec<i64>| Constant::new(Element::I64, &[values.len() as i64], values).into();
        Ok(self.ints(name)?.map(as_tensor).or_else(|| self.optional(position).cloned()))
    }

    /// As `ints_or_input`, for integers that must be known at compile time.
    pub fn constant_ints(&self, name: &str, position: usize) -> Result<Option<Vec<i64>>> {
        let values = self.ints_or_input(name, position)?.map(|tensor| match tensor.constant() {
            Some(constant) if constant.count() <= Tensor::MOST_SIZES => {
                Ok(constant.numbers().map(Number::as_i64).collect())
            }
            _ => Err(unsupported!("'{name}' must be a short constant")),
        });
        values.transpose()
    }
}

fn as_float(attribute: Attribute) -> Option<f64> {
    if let AttributeKind::Float(value) = attribute.kind() { Some(value) } else { None }
}

/// The name that the model gives a tensor. MLIR text does not name results, so there the node's name stands in,
/// as in `conv1:0`.
pub(crate) fn value_name(value: Value) -> Option<String> {
    if let Some(producer) = value.producer() {
        let position = producer.results().iter().position(|&result| result == value)?;
        let made_up = || format!("{}:{position}", producer.text(NODE_NAME).unwrap_or_default());
        return Some(producer.location().result_name(position).unwrap_or_else(made_up));
    }
    let block = value.block()?;
    let position = block.arguments().iter().position(|&argument| argument == value)?;
    let declared =
        || block.parent()?.attribute("arg_attrs")?.as_array()?.get(position)?.entry("onnx.name")?.as_text();
    declared().or_else(|| Some(format!("%arg{position}")))
}
