//! A node as its expansion sees it, whether it comes from a model file or from IR.

use std::collections::BTreeMap;
use std::ops::RangeFrom;

use super::node::positive;
use crate::error::{Result, invalid, unsupported};
use crate::ffi::{Attribute, AttributeKind, Context, FloatKind, Signedness};

#[derive(Clone)]
pub(crate) enum AttributeValue {
    Int(i64),
    Ints(Vec<i64>),
    Float(f32),
    Floats(Vec<f32>),
    Text(String),
    Texts(Vec<String>),
}

impl AttributeValue {
    /// `None` for other kinds.
    pub(super) fn of(attribute: Attribute) -> Option<Self> {
        let float = |item: &Attribute| match item.kind() {
            AttributeKind::Float(number) => Some(number as f32),
            _ => None,
        };
        match attribute.kind() {
            AttributeKind::Float(_) => float(&attribute).map(Self::Float),
            AttributeKind::Text(text) => Some(Self::Text(text)),
            AttributeKind::Array(items) => {
                let floats = items.iter().map(float).collect::<Option<_>>();
                let ints = items.iter().map(|item| item.as_integer()).collect::<Option<_>>();
                let texts = || items.iter().map(|item| item.as_text()).collect::<Option<_>>();
                floats.map(Self::Floats).or(ints.map(Self::Ints)).or_else(|| texts().map(Self::Texts))
            }
            _ => attribute.as_integer().map(Self::Int),
        }
    }

    /// In IR an empty list has no kind, and `of` takes it for floats.
    fn is_empty_list(&self) -> bool {
        matches!(self, Self::Floats(numbers) if numbers.is_empty())
    }

    /// As in onnx-mlir, a lone integer is signed, and those of a list are signless.
    pub fn attribute(&self, context: Context) -> Attribute {
        let int = |number, signedness| context.integer_type(64, signedness).integer(number);
        let float = |&number: &f32| context.float_type(FloatKind::F32).float(number.into());
        let list = |items: Vec<Attribute>| context.array(&items);
        match self {
            Self::Int(number) => int(*number, Signedness::Signed),
            Self::Ints(numbers) => {
                list(numbers.iter().map(|&number| int(number, Signedness::Signless)).collect())
            }
            Self::Float(number) => float(number),
            Self::Floats(numbers) => list(numbers.iter().map(float).collect()),
            Self::Text(text) => context.text(text),
            Self::Texts(texts) => list(texts.iter().map(|text| context.text(text)).collect()),
        }
    }
}

/// All that is known of a node before shapes are inferred.
pub(crate) struct ExpandedNode {
    /// Whether each is given, and not omitted.
    pub inputs: Vec<bool>,
    /// Whether each is asked for.
    pub outputs: Vec<bool>,
    pub attributes: BTreeMap<String, AttributeValue>,
}

impl ExpandedNode {
    pub fn wants(&self, output: usize) -> bool {
        self.outputs.get(output) == Some(&true)
    }

    fn read<'n, T>(
        &'n self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(&'n AttributeValue) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || invalid!("attribute '{name}' is not {wanted}");
        self.attributes.get(name).map(|value| convert(value).ok_or_else(wrong)).transpose()
    }

    pub fn int(&self, name: &str) -> Result<Option<i64>> {
        self.read(name, "an integer", |value| match value {
            AttributeValue::Int(number) => Some(*number),
            _ => None,
        })
    }

    /// Whether an integer attribute is present and not 0.
    pub fn is_set(&self, flag: &str) -> Result<bool> {
        Ok(self.int(flag)?.is_some_and(|value| value != 0))
    }

    /// A count that is required.
    pub fn positive(&self, name: &str) -> Result<i64> {
        positive(name, self.int(name)?.ok_or_else(|| invalid!("attribute '{name}' is missing"))?)
    }

    pub fn float_or(&self, name: &str, default: f32) -> Result<f32> {
        let given = self.read(name, "a float", |value| match value {
            AttributeValue::Float(number) => Some(*number),
            _ => None,
        });
        Ok(given?.unwrap_or(default))
    }

    /// Empty if the attribute is absent.
    pub fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let given = self.read(name, "a list of floats", |value| match value {
            AttributeValue::Floats(numbers) => Some(numbers.clone()),
            _ => None,
        });
        Ok(given?.unwrap_or_default())
    }

    /// Empty if the attribute is absent.
    pub fn ints(&self, name: &str) -> Result<Vec<i64>> {
        let given = self.read(name, "a list of integers", |value| match value {
            AttributeValue::Ints(numbers) => Some(numbers.clone()),
            other => other.is_empty_list().then(Vec::new),
        });
        Ok(given?.unwrap_or_default())
    }

    /// Empty if the attribute is absent.
    pub fn texts(&self, name: &str) -> Result<&[String]> {
        let given = self.read(name, "a list of strings", |value| match value {
            AttributeValue::Texts(texts) => Some(texts.as_slice()),
            other => other.is_empty_list().then_some(&[][..]),
        });
        Ok(given?.unwrap_or_default())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        self.read(name, "a string", |value| match value {
            AttributeValue::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn refuse_flags(&self, flags: &[&str]) -> Result<()> {
        flags.iter().try_for_each(|flag| match self.is_set(flag)? {
            true => Err(unsupported!("attribute '{flag}' is not supported")),
            false => Ok(()),
        })
    }

    /// `purpose` says what the inputs are for.
    pub fn refuse_inputs(&self, positions: RangeFrom<usize>, purpose: &str) -> Result<()> {
        match positions.take_while(|&at| at < self.inputs.len()).find(|&at| self.inputs[at]) {
            Some(position) => Err(unsupported!("input {position} ({purpose}) is not supported")),
            None => Ok(()),
        }
    }
}
