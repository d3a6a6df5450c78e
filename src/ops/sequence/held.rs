//! What a value of a graph can be: a tensor, a sequence or an optional.

use super::Sequence;
use crate::error::{Error, Result, invalid};
use crate::ffi::{Context, Type, TypeKind};
use crate::ir::{Dim, TensorType};
use crate::ops::{Node, Tensor};

#[derive(Clone)]
pub(crate) enum Held {
    Tensor(Tensor),
    Sequence(Sequence),
    /// One that is always present is held as its content, which ONNX lets stand for it.
    Optional(Optional),
}

#[derive(Clone)]
pub(crate) struct Optional {
    /// 0 or 1.
    pub is_present: Dim,
    /// `None` if it is never present.
    pub content: Option<Box<Held>>,
}

impl Held {
    pub const ABSENT: Self = Self::Optional(Optional { is_present: Dim::ZERO, content: None });

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Tensor(_) => "a tensor",
            Self::Sequence(_) => "a sequence",
            Self::Optional(_) => "an optional",
        }
    }

    /// `role` names the value in the error.
    pub fn tensor(&self, role: &str) -> Result<&Tensor> {
        if let Self::Tensor(tensor) = self { Ok(tensor) } else { Err(self.is_not("a tensor", role)) }
    }

    pub fn sequence(&self, role: &str) -> Result<&Sequence> {
        if let Self::Sequence(sequence) = self { Ok(sequence) } else { Err(self.is_not("a sequence", role)) }
    }

    fn is_not(&self, wanted: &str, role: &str) -> Error {
        invalid!("{role} is {}, expected {wanted}", self.noun())
    }

    /// As onnx-mlir spells it, such as `!onnx.Seq<tensor<?x4xf32>>`.
    pub fn ty(&self, context: Context) -> Type {
        let (name, inner) = match self {
            Self::Tensor(tensor) => return tensor.ty().ty(context),
            Self::Sequence(sequence) => match sequence.item_type() {
                Ok(Some(item)) => {
                    let shape = item.shape.iter().map(|size| size.as_ref().and_then(Dim::fixed)).collect();
                    ("Seq", TensorType { element: item.element, shape }.ty(context))
                }
                _ => ("Seq", sequence.element.ty(context).unranked_tensor()),
            },
            Self::Optional(Optional { content: Some(content), .. }) => ("Opt", content.ty(context)),
            Self::Optional(_) => return context.opaque_type("onnx", "Opt"),
        };
        context.opaque_type("onnx", &format!("{name}<{inner}>"))
    }

    /// The [`Self::noun`] for a type of sequences or optionals.
    pub fn noun_of(ty: Type) -> Option<&'static str> {
        let text = (ty.kind() == TypeKind::Other).then(|| ty.to_string())?;
        let nouns = [("!onnx.Seq", "a sequence"), ("!onnx.Opt", "an optional")];
        nouns.into_iter().find(|(start, _)| text.starts_with(start)).map(|(_, noun)| noun)
    }
}

/// A node whose inputs need not be tensors.
pub(crate) struct HeldNode {
    /// For its op and attributes. It has no inputs.
    pub node: Node,
    /// `None` is an omitted input.
    pub inputs: Vec<Option<Held>>,
}

impl HeldNode {
    pub fn optional(&self, position: usize) -> Option<&Held> {
        self.inputs.get(position)?.as_ref()
    }

    pub fn input(&self, position: usize) -> Result<&Held> {
        self.optional(position).ok_or_else(|| invalid!("input {position} is missing"))
    }

    /// The inputs from `first` on, none omitted.
    pub fn inputs_from(&self, first: usize) -> Result<Vec<Held>> {
        (first..self.inputs.len()).map(|position| self.input(position).cloned()).collect()
    }

    pub fn tensor(&self, position: usize) -> Result<&Tensor> {
        self.input(position)?.tensor(&format!("input {position}"))
    }

    pub fn optional_tensor(&self, position: usize) -> Result<Option<&Tensor>> {
        self.optional(position).map(|_| self.tensor(position)).transpose()
    }

    /// One or more inputs, all tensors.
    pub fn tensors(&self) -> Result<Vec<Tensor>> {
        (0..self.inputs.len().max(1)).map(|position| self.tensor(position).cloned()).collect()
    }

    pub fn sequence(&self, position: usize) -> Result<&Sequence> {
        self.input(position)?.sequence(&format!("input {position}"))
    }
}
