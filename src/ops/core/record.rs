//! The table of ops.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::expansion::Expander;
use super::{ImportForm, Node, Tensor, TensorBuilder, Walk, composite};
use crate::error::{Result, bug};
use crate::ffi::Op;
use crate::ops::FAMILIES;
use crate::ops::sequence::{Held, HeldNode};

pub(crate) type Lowering = fn(&Node, &TensorBuilder) -> Result<Vec<Tensor>>;
type GraphLowering = fn(&Node, &mut Walk<'_>) -> Result<Vec<Tensor>>;
type HeldLowering = fn(&HeldNode, &mut Walk<'_>) -> Result<Vec<Held>>;

/// The attributes that say which op an `onnx.Custom` is.
pub(crate) const CUSTOM_DOMAIN: &str = "domain_name";
pub(crate) const CUSTOM_OP: &str = "function_name";

/// Signatures that several families share.
pub(crate) const FLOAT_UNARY: &str = "X: float -> Y: X";
pub(crate) const NUMBER_UNARY: &str = "X: number -> Y: X";

pub(crate) struct OpRecord {
    /// ONNX's name for the op, without `onnx.`.
    pub name: &'static str,
    /// Empty for the standard domain. An op of any other domain is an `onnx.Custom` in the dialect.
    pub domain: &'static str,
    /// Matters only outside the standard domain.
    pub import_form: ImportForm,
    /// Its operands and results, in the notation of `signature.rs`.
    pub signature: &'static str,
    /// Its attributes and subgraphs, in the same notation.
    pub attributes: &'static str,
    /// A check that the signature cannot express. It runs only on ops that match the signature.
    pub verify: Option<fn(Op) -> Result<()>>,
    /// Other names that onnx-mlir prints for the op. They are accepted in MLIR text, but import never
    /// writes them.
    pub aliases: &'static [&'static str],
    /// The names that import gives to older versions, oldest first: `(12, "SoftmaxV11")` is for models
    /// up to opset 12. The names are onnx-mlir's where it has one.
    pub forms: &'static [(i64, &'static str)],
    /// The uses of the op that are not supported, as docs/ops.md lists them.
    pub limits: &'static str,
    /// See [`Self::smooth`].
    pub is_smooth: bool,
    pub lower: Lowering,
    /// Takes the place of `lower` in an op that looks at the nodes before it.
    pub lower_in_graph: Option<GraphLowering>,
    /// Takes the place of `lower` in an op that runs subgraphs, or takes or gives sequences or optionals.
    pub lower_held: Option<HeldLowering>,
}

impl OpRecord {
    pub const fn new(name: &'static str, signature: &'static str, lower: Lowering) -> Self {
        Self {
            name,
            domain: "",
            import_form: ImportForm::Custom,
            signature,
            attributes: "",
            verify: None,
            aliases: &[],
            forms: &[],
            limits: "",
            is_smooth: false,
            lower,
            lower_in_graph: None,
            lower_held: None,
        }
    }

    /// Arithmetic whose result changes little if its inputs do. Such ops pass 16-bit floats on to each
    /// other unrounded; see `unrounded.rs`.
    pub const fn smooth(name: &'static str, signature: &'static str, lower: Lowering) -> Self {
        Self { is_smooth: true, ..Self::new(name, signature, lower) }
    }

    /// An op whose inputs and results need not be tensors.
    pub const fn on_any_values(name: &'static str, signature: &'static str, lower: HeldLowering) -> Self {
        Self {
            lower_held: Some(lower),
            ..Self::new(name, signature, |_, _| Err(bug!("this op can run only in a graph")))
        }
    }

    /// One of ONNX Runtime's own ops.
    pub const fn microsoft(name: &'static str, signature: &'static str, lower: Lowering) -> Self {
        Self { domain: "com.microsoft", ..Self::new(name, signature, lower) }
    }

    /// An op of ONNX's domain for classical models.
    pub const fn ml(name: &'static str, signature: &'static str, lower: Lowering) -> Self {
        Self { domain: "ai.onnx.ml", ..Self::new(name, signature, lower) }
    }

    /// One of ONNX Runtime's own ops that its expansion alone defines.
    pub const fn composite(name: &'static str, signature: &'static str, expand: Expander) -> Self {
        Self::microsoft(name, signature, composite::lower).expanded_by(expand)
    }

    /// An op of our own, for a step of an expansion that no standard op can take. It is smooth.
    pub const fn step(name: &'static str, signature: &'static str, lower: Lowering) -> Self {
        Self { domain: "stickler", ..Self::smooth(name, signature, lower) }
    }

    pub const fn imported_as_standard(self) -> Self {
        Self { import_form: ImportForm::Standard, ..self }
    }

    pub const fn expanded_by(self, expand: Expander) -> Self {
        Self { import_form: ImportForm::Expanded(expand), ..self }
    }

    pub const fn attributes(self, attributes: &'static str) -> Self {
        Self { attributes, ..self }
    }

    pub const fn verified_by(self, verify: fn(Op) -> Result<()>) -> Self {
        Self { verify: Some(verify), ..self }
    }

    pub const fn in_graph(self, lower: GraphLowering) -> Self {
        Self { lower_in_graph: Some(lower), ..self }
    }

    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn forms(self, forms: &'static [(i64, &'static str)]) -> Self {
        Self { forms, ..self }
    }

    pub const fn limits(self, limits: &'static str) -> Self {
        Self { limits, ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static OpRecord> {
        FAMILIES.iter().copied().flatten()
    }

    /// Finds an op by any of its names, with or without `onnx.`.
    pub fn find(name: &str) -> Option<&'static OpRecord> {
        static BY_NAME: LazyLock<HashMap<&str, &OpRecord>> = LazyLock::new(|| {
            OpRecord::all().flat_map(|record| record.names().map(move |name| (name, record))).collect()
        });
        BY_NAME.get(name.strip_prefix("onnx.").unwrap_or(name)).copied()
    }

    /// The record that lowers `op`, which may be an `onnx.Custom`.
    pub fn of(op: Op) -> Option<&'static OpRecord> {
        if op.name() != "onnx.Custom" {
            return Self::find(op.name());
        }
        Self::find_custom(&op.text(CUSTOM_DOMAIN)?, &op.text(CUSTOM_OP)?)
    }

    /// Finds an op outside the standard domain.
    pub fn find_custom(domain: &str, name: &str) -> Option<&'static OpRecord> {
        if domain.is_empty() {
            return None;
        }
        Self::all().find(|record| record.domain == domain && record.name == name)
    }

    /// All of the op's names in the dialect: its own, its forms and its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let own = self.domain.is_empty().then_some(self.name);
        own.into_iter().chain(self.forms.iter().map(|form| form.1)).chain(self.aliases.iter().copied())
    }

    /// The name of the form that a model of this opset uses.
    pub fn name_in(&self, opset: i64) -> &'static str {
        self.forms.iter().find(|form| opset <= form.0).map_or(self.name, |form| form.1)
    }
}

/// ONNX's name for a dialect op: `MaxPool` for `onnx.MaxPoolSingleOut`.
pub(crate) fn standard_name(dialect_name: &str) -> &str {
    OpRecord::find(dialect_name)
        .map_or(dialect_name.strip_prefix("onnx.").unwrap_or(dialect_name), |record| record.name)
}

/// The op's name in the user's model. For an `onnx.Custom`, that is the op that it stands for.
pub(crate) fn model_name(op: Op) -> String {
    op.text(CUSTOM_OP).unwrap_or_else(|| standard_name(op.name()).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_taken_twice() {
        let mut seen = std::collections::HashSet::new();
        for name in OpRecord::all().flat_map(OpRecord::names) {
            assert!(seen.insert(name), "{name} has two records");
        }
    }
}
