//! The notation in which a record declares its op's operands, results and attributes.
//!
//! ```text
//! signature:  X: float, W: X, B?: X -> Y: X
//! attributes: auto_pad: string, kernel_shape!: ints
//! ```
//!
//! An operand or result is `name: elements`. After the name, `?` makes it optional, so that it may be
//! `none` or left off the end; `+` repeats it once or more, and `*` any number of times. The elements are
//! a class (see [`Elements`]), one type such as `i64`, or the name of an earlier operand, whose element
//! type it shares. Only `any` and `mixed` have strings and the narrow types, but `or narrow` adds the latter to
//! another class.
//!
//! An attribute is `name: kind`, and is optional unless `!` follows the name. One of kind `graph` is a
//! region of the op.
//!
//! A signature covers every version of its op. onnx-mlir gives an op's plain name to the newest version
//! that it knows, so in stored IR that name may stand for any of them.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use super::OpRecord;
use crate::ffi::{Attribute, AttributeKind};
use crate::ir::Element;

pub(super) struct Signature {
    pub operands: Vec<Parameter>,
    pub results: Vec<Parameter>,
    pub attributes: Vec<AttributeRule>,
    pub region_count: usize,
}

/// A declared operand or result.
pub(super) struct Parameter {
    pub name: &'static str,
    pub arity: Arity,
    pub elements: Elements,
    pub takes_narrow: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arity {
    One,
    Optional,
    OneOrMore,
    ZeroOrMore,
}

/// The position of a parameter in [`Signature::operands`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ParameterIndex(pub usize);

/// The element types that a parameter takes. The values of a repeated parameter all have the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elements {
    Any,
    /// Like `Any`, but repeated values may differ from each other, and may be `none`.
    Mixed,
    /// Floats and integers, but not bool.
    Number,
    Float,
    Integer,
    Exactly(Element),
    SameAs(ParameterIndex),
}

pub(super) struct AttributeRule {
    pub name: &'static str,
    pub kind: AttributeType,
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub(super) enum AttributeType {
    Int,
    Ints,
    Float,
    Floats,
    String,
    Strings,
    Tensor,
    /// An element type, as a type or by its ONNX number.
    Element,
}

impl Signature {
    pub fn of(record: &OpRecord) -> &'static Self {
        static PARSED: LazyLock<HashMap<(&str, &str), Signature>> = LazyLock::new(|| {
            let parse = |record: &OpRecord| {
                let parsed = Signature::parse(record.signature, record.attributes);
                parsed.unwrap_or_else(|| panic!("the record of {} has a malformed signature", record.name))
            };
            OpRecord::all().map(|record| ((record.domain, record.name), parse(record))).collect()
        });
        &PARSED[&(record.domain, record.name)]
    }

    fn parse(signature: &'static str, attributes: &'static str) -> Option<Self> {
        let (operands, results) = signature.split_once("->")?;
        let mut parsed =
            Self { operands: Vec::new(), results: Vec::new(), attributes: Vec::new(), region_count: 0 };
        for (name, elements) in entries(operands)? {
            parsed.operands.push(Parameter::parse(name, elements, &parsed.operands)?);
        }
        for (name, elements) in entries(results)? {
            parsed.results.push(Parameter::parse(name, elements, &parsed.operands)?);
        }
        for (name, kind) in entries(attributes)? {
            match kind {
                "graph" => parsed.region_count += 1,
                _ => parsed.attributes.push(AttributeRule {
                    name: name.trim_end_matches('!'),
                    kind: AttributeType::parse(kind)?,
                    is_required: name.ends_with('!'),
                }),
            }
        }
        Some(parsed)
    }

    /// Whether an operand takes a string or a narrow type.
    pub fn takes_coded(&self, operand: &Parameter, element: Element) -> bool {
        match operand.elements {
            Elements::Any | Elements::Mixed => true,
            Elements::SameAs(other) => self.takes_coded(&self.operands[other.0], element),
            class => class == Elements::Exactly(element) || operand.takes_narrow && element.is_narrow(),
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&AttributeRule> {
        self.attributes.iter().find(|rule| rule.name == name)
    }
}

/// Splits `a: b, c: d` into its pairs.
fn entries(list: &'static str) -> Option<Vec<(&'static str, &'static str)>> {
    list.trim().split_terminator(", ").map(|entry| entry.split_once(": ")).collect()
}

impl Parameter {
    fn parse(name: &'static str, elements: &str, operands: &[Self]) -> Option<Self> {
        let arity = match name.chars().last()? {
            '?' => Arity::Optional,
            '+' => Arity::OneOrMore,
            '*' => Arity::ZeroOrMore,
            _ => Arity::One,
        };
        let (elements, takes_narrow) =
            elements.strip_suffix(" or narrow").map_or((elements, false), |class| (class, true));
        let elements = match elements {
            "any" => Elements::Any,
            "mixed" => Elements::Mixed,
            "number" => Elements::Number,
            "float" => Elements::Float,
            "integer" => Elements::Integer,
            "bool" => Elements::Exactly(Element::Bool),
            "f32" => Elements::Exactly(Element::F32),
            "i32" => Elements::Exactly(Element::I32),
            "i64" => Elements::Exactly(Element::I64),
            "string" => Elements::Exactly(Element::String),
            "ui8" => Elements::Exactly(Element::U8),
            name => {
                Elements::SameAs(ParameterIndex(operands.iter().position(|operand| operand.name == name)?))
            }
        };
        Some(Self { name: name.trim_end_matches(['?', '+', '*']), arity, elements, takes_narrow })
    }
}

impl Arity {
    pub fn is_required(self) -> bool {
        matches!(self, Self::One | Self::OneOrMore)
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::OneOrMore | Self::ZeroOrMore)
    }
}

impl AttributeType {
    fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "int" => Self::Int,
            "ints" => Self::Ints,
            "float" => Self::Float,
            "floats" => Self::Floats,
            "string" => Self::String,
            "strings" => Self::Strings,
            "tensor" => Self::Tensor,
            "element" => Self::Element,
            _ => return None,
        })
    }

    pub fn admits(self, value: Attribute) -> bool {
        let all = |items: Vec<Attribute>, each: Self| items.into_iter().all(|item| each.admits(item));
        match (self, value.kind()) {
            (Self::Int | Self::Element, AttributeKind::Integer(_))
            | (Self::Element, AttributeKind::Type(_))
            | (Self::Float, AttributeKind::Float(_))
            | (Self::String, AttributeKind::Text(_)) => true,
            (Self::Ints, AttributeKind::Array(items)) => all(items, Self::Int),
            (Self::Floats, AttributeKind::Array(items)) => all(items, Self::Float),
            (Self::Strings, AttributeKind::Array(items)) => all(items, Self::String),
            // Import keeps only the type of data that it cannot hold, such as complex numbers, and onnx-mlir has
            // tensor attributes of its own, which are opaque to us.
            (Self::Tensor, AttributeKind::Elements(_) | AttributeKind::Type(_) | AttributeKind::Other) => {
                true
            }
            _ => false,
        }
    }
}

impl fmt::Display for AttributeType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Int => "an integer",
            Self::Ints => "a list of integers",
            Self::Float => "a float",
            Self::Floats => "a list of floats",
            Self::String => "a string",
            Self::Strings => "a list of strings",
            Self::Tensor => "a tensor",
            Self::Element => "an element type",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_parses_and_repeats_only_its_last_parameter() {
        for record in OpRecord::all() {
            let signature = Signature::of(record);
            for parameters in [&signature.operands, &signature.results] {
                let mut leading = parameters.iter().rev().skip(1);
                assert!(!leading.any(|parameter| parameter.arity.repeats()), "{}", record.name);
            }
        }
    }
}
