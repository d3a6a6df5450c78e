//! Strings that are known at compile time.

use itertools::Itertools;

use crate::error::{Result, invalid};
use crate::ffi::AttributeKind;
use crate::ir::{Constant, Element, TensorType};
use crate::ops::{Node, Tensor, TensorBuilder};

impl TensorBuilder {
    /// A constant of rank 1, whose numbers are the codes of the strings.
    pub fn string_list(&self, texts: &[impl AsRef<str>]) -> Result<Tensor> {
        Ok(self.string_constant(&[texts.len() as i64], texts)?.into())
    }

    /// `texts` must give every element, or one to repeat.
    fn string_constant(&self, shape: &[i64], texts: &[impl AsRef<str>]) -> Result<Constant> {
        let codes: Vec<_> = texts.iter().map(|text| self.strings.code(text.as_ref())).try_collect()?;
        Ok(Constant::new(Element::String, shape, codes))
    }

    /// As `Node::tensor`, and the attribute may hold strings.
    pub fn tensor_attribute(&self, node: &Node, name: &str) -> Result<Option<Constant>> {
        self.strings_in(node, name)?.map_or_else(|| node.tensor(name), |strings| Ok(Some(strings)))
    }

    /// `None` unless the attribute is a tensor of strings.
    fn strings_in(&self, node: &Node, name: &str) -> Result<Option<Constant>> {
        let Some(attribute) = node.op.attribute(name) else { return Ok(None) };
        let AttributeKind::Elements(ty) = attribute.kind() else { return Ok(None) };
        let Some(TensorType { element: Element::String, shape }) = TensorType::of(ty) else {
            return Ok(None);
        };
        let texts = attribute.strings().ok_or_else(|| invalid!("attribute '{name}' is not dense"))?;
        self.string_constant(&shape.into_iter().flatten().collect_vec(), &texts).map(Some)
    }
}

/// The value of a Constant node, if that is of strings.
pub(crate) fn constant(node: &Node, b: &TensorBuilder) -> Result<Option<Tensor>> {
    if let Some(text) = node.text("value_string")? {
        return Ok(Some(b.string_constant(&[], &[text])?.into()));
    }
    match node.texts("value_strings")? {
        Some(texts) => b.string_list(&texts).map(Some),
        None => Ok(b.strings_in(node, "value")?.map(Tensor::from)),
    }
}
