//! Checks an op against the signature in its record.
//!
//! The checks are local and cheap, since MLIR repeats them after every pass. Two things are left to
//! shape inference, because valid IR may declare them wrongly until that has run:
//!
//! - The shapes of results, which go stale when a model's inputs are given new shapes.
//! - The element type of an unranked tensor, which import can only guess.
//!
//! Strings, narrow types and types that Stickler lacks pass anywhere, since ONNX allows them in more places than
//! Stickler does. [`refuse_coded_inputs`] refuses them later.

use std::iter::repeat;

use rapidfuzz::distance::osa;

use super::signature::{Arity, Elements, Parameter, ParameterIndex, Signature};
use super::{Node, OpRecord, Tensor, TensorBuilder};
use crate::error::{Fault, Result, ensure, invalid, unsupported};
use crate::ffi::{Op, Type, TypeKind, Value, is_annotation};
use crate::ir::{Dim, Element, TensorType};

/// Exempts an op from verification. Its value says what is wrong with the op.
const NONCONFORMING: &str = "onnx.nonconforming";

/// Attributes that any op may have, and that do not change its result.
const IGNORED_ATTRIBUTES: [&str; 5] = [
    // Dropped from ONNX in opsets 6 and 7.
    "broadcast",
    "consumed_inputs",
    "is_test",
    // onnx-mlir's names for the values of a subgraph.
    "input_names",
    "output_names",
];

/// An op without a record passes, since it can still be placed.
pub(super) fn verify_node(op: Op) -> Result<()> {
    if op.attribute(NONCONFORMING).is_some() { Ok(()) } else { check(op) }
}

/// Marks each op in `root` that breaks its signature, so that it verifies, and unmarks the others.
///
/// Exporters write stale type annotations and other harmless faults. A model with those must still
/// compile, so its lowering decides what to refuse. Call this after importing a model, and after changing
/// its types, which can bring such a fault to light or cure it.
pub(crate) fn mark_nonconforming(root: Op) {
    for op in root.descendants() {
        match check(op) {
            Ok(()) => op.remove_attribute(NONCONFORMING),
            Err(error) => op.set_attribute(NONCONFORMING, op.context().text(&error.message)),
        }
    }
}

/// Refuses strings and narrow types where the signature has neither, so that no op takes codes for numbers.
pub(super) fn refuse_coded_inputs(record: &OpRecord, node: &Node) -> Result<()> {
    let inputs = node.inputs.iter().enumerate().filter_map(|(n, input)| Some((n, input.as_ref()?.element)));
    for (position, element) in inputs.filter(|input| input.1.is_coded()) {
        let signature = Signature::of(record);
        let operand = signature.operands.get(position).or(signature.operands.last());
        if !operand.is_some_and(|operand| signature.takes_coded(operand, element)) {
            return Err(unsupported!("input {position} has element type {element}, which is not supported"));
        }
    }
    Ok(())
}

/// Whether an attribute is one of the op's own, and so is stored and printed as a property.
pub(super) fn declares_attribute(record: &OpRecord, name: &str) -> bool {
    Signature::of(record).attribute(name).is_some() || IGNORED_ATTRIBUTES.contains(&name)
}

fn check(op: Op) -> Result<()> {
    let Some(record) = OpRecord::of(op) else { return Ok(()) };
    let signature = Signature::of(record);
    let mut bound = BoundElements { operands: &signature.operands, found: Vec::new() };
    bound.check(Role::Operand, &op.operands(), &signature.operands)?;
    bound.check(Role::Result, &op.results(), &signature.results)?;
    let (found, wanted) = (op.blocks().len(), signature.region_count);
    ensure!(found == wanted, "it has {}, expected {wanted}", count(found, "subgraph"));
    check_attributes(op, signature)?;
    record.verify.map_or(Ok(()), |verify| verify(op))
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Operand,
    Result,
}

impl Role {
    fn noun(self) -> &'static str {
        if self == Self::Operand { "operand" } else { "result" }
    }
}

/// The element types that the values checked so far have given to the op's declared operands.
struct BoundElements<'s> {
    operands: &'s [Parameter],
    /// Each entry has the name of the first value that had this element type, for messages.
    found: Vec<(ParameterIndex, Element, &'static str)>,
}

impl BoundElements<'_> {
    fn check(&mut self, role: Role, values: &[Value], parameters: &[Parameter]) -> Result<()> {
        check_count(role, values.len(), parameters)?;
        // The last parameter takes all the values that remain.
        let indices = (0..parameters.len()).chain(repeat(parameters.len().saturating_sub(1)));
        for (position, (value, index)) in values.iter().zip(indices).enumerate() {
            let parameter = &parameters[index];
            let group = match parameter.elements {
                Elements::SameAs(operand) => Some(operand),
                Elements::Mixed => None,
                _ => (role == Role::Operand).then_some(ParameterIndex(index)),
            };
            self.check_value(role, value.ty(), parameter, group).map_err(|complaint| {
                invalid!("{} {position} ({}) {complaint}", role.noun(), parameter.name)
            })?;
        }
        Ok(())
    }

    /// `group` is the operand whose element type the value must share.
    fn check_value(
        &mut self,
        role: Role,
        ty: Type,
        parameter: &Parameter,
        group: Option<ParameterIndex>,
    ) -> Result<(), String> {
        let may_be_none = parameter.arity == Arity::Optional
            || parameter.elements == Elements::Mixed
            || (role == Role::Result && parameter.arity.repeats());
        match ty.kind() {
            TypeKind::Tensor { .. } | TypeKind::Other => {}
            TypeKind::None if may_be_none => {}
            _ => return Err(format!("has type {ty}, expected a tensor")),
        }
        let Some(element) = checked_element(ty) else { return Ok(()) };
        let wanted =
            self.unmet_class(parameter.elements, element).or_else(|| self.bind(group?, element, parameter));
        wanted.map_or(Ok(()), |wanted| Err(format!("has element type {element}, expected {wanted}")))
    }

    /// What was expected, if `element` is not among `elements`.
    fn unmet_class(&self, elements: Elements, element: Element) -> Option<String> {
        match elements {
            Elements::Number if element == Element::Bool => Some("a number".to_owned()),
            Elements::Float if !element.is_float() => Some("a float".to_owned()),
            Elements::Integer if !element.is_integer() => Some("an integer".to_owned()),
            Elements::Exactly(wanted) if element != wanted => Some(wanted.to_string()),
            Elements::SameAs(operand) => self.unmet_class(self.operands[operand.0].elements, element),
            _ => None,
        }
    }

    /// What was expected, if an earlier value of the group has another element type.
    fn bind(&mut self, group: ParameterIndex, element: Element, parameter: &Parameter) -> Option<String> {
        let Some(&(_, first, name)) = self.found.iter().find(|entry| entry.0 == group) else {
            self.found.push((group, element, parameter.name));
            return None;
        };
        (element != first).then(|| format!("{first} to match {name}"))
    }
}

fn check_count(role: Role, found: usize, parameters: &[Parameter]) -> Result<()> {
    let least =
        parameters.iter().rposition(|parameter| parameter.arity.is_required()).map_or(0, |last| last + 1);
    let most = if parameters.last().is_some_and(|last| last.arity.repeats()) {
        usize::MAX
    } else {
        parameters.len()
    };
    if (least..=most).contains(&found) {
        return Ok(());
    }
    let wanted = match most {
        usize::MAX => format!("at least {least}"),
        _ if most == least => format!("{least}"),
        _ => format!("{least} to {most}"),
    };
    Err(invalid!("it has {}, expected {wanted}", count(found, role.noun())))
}

/// The element type of a ranked tensor, if it is one that Stickler computes with. A tensor with an
/// encoding has none: onnx-mlir mixes f32 operands with ones in NNPA's layout, which it types as f16.
pub(crate) fn checked_element(ty: Type) -> Option<Element> {
    TensorType::of(ty)
        .filter(|_| !ty.has_encoding())
        .map(|ty| ty.element)
        .filter(|element| !element.is_coded())
}

fn check_attributes(op: Op, signature: &Signature) -> Result<()> {
    for (name, value) in op.attributes() {
        match signature.attribute(&name) {
            Some(rule) => ensure!(rule.kind.admits(value), "attribute '{name}' is not {}", rule.kind),
            None => check_undeclared_attribute(op, signature, &name)?,
        }
    }
    let mut required = signature.attributes.iter().filter(|rule| rule.is_required);
    match required.find(|rule| op.attribute(rule.name).is_none()) {
        Some(rule) => Err(invalid!("attribute '{}' is missing", rule.name)),
        None => Ok(()),
    }
}

/// `<{...}>` holds only the op's own attributes, so an unknown name there is an error. `{...}` may also
/// hold anyone's annotations, so there only a likely misspelling is. The same goes for all attributes of
/// an `onnx.Custom`, since ONNX Runtime adds attributes to its ops without giving them a new version.
fn check_undeclared_attribute(op: Op, signature: &Signature, name: &str) -> Result<()> {
    if is_annotation(name) || IGNORED_ATTRIBUTES.contains(&name) {
        return Ok(());
    }
    // Any short name is one edit away from `k` or `to`.
    let mut long_names = signature.attributes.iter().map(|rule| rule.name).filter(|known| known.len() > 3);
    let shown = name.escape_debug();
    let is_close = |known: &&str| {
        known.len().abs_diff(name.len()) <= 1 && osa::distance(known.chars(), name.chars()) == 1
    };
    if let Some(known) = long_names.find(is_close) {
        return Err(invalid!("attribute '{shown}' is unknown; did you mean '{known}'?"));
    }
    ensure!(op.name() == "onnx.Custom" || !op.has_property(name), "attribute '{shown}' is unknown");
    Ok(())
}

/// Runs the op's shape rule, if inference could not change the shapes of its operands: each is a constant,
/// or an argument of a public function. For ops whose rule reads only shapes, and no values.
pub(crate) fn verify_operand_shapes(op: Op) -> Result<()> {
    let is_public = |parent: Op| parent.name() == "func.func" && parent.attribute("sym_visibility").is_none();
    let Some(record) = OpRecord::of(op).filter(|_| op.parent().is_some_and(is_public)) else { return Ok(()) };
    let builder = TensorBuilder::default();
    let input = |value: Value| match value.producer() {
        _ if value.ty().kind() == TypeKind::None => Some(None),
        Some(producer) if producer.name() != "onnx.Constant" => None,
        _ => TensorType::of(value.ty()).filter(|ty| !ty.element.is_coded()).map(|ty| {
            let size = |size: &Option<i64>| size.map_or_else(|| builder.symbols.extent(), Dim::from);
            Some(Tensor::from_value(ty.element, &ty.shape.iter().map(size).collect::<Vec<_>>(), None))
        }),
    };
    let Some(inputs) = op.operands().into_iter().map(input).collect() else { return Ok(()) };
    match (record.lower)(&Node { op, inputs }, &builder) {
        Err(error) if error.fault == Fault::Invalid => Err(error),
        _ => Ok(()),
    }
}
