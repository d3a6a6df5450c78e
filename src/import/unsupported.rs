//! One message for everything in a model that cannot be compiled.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use itertools::Itertools;

use super::form::{OLDEST_OPSET, STANDARD_DOMAIN};
use super::{OPSETS, VALUE_NAME};
use crate::error::{Error, Fault, Result, unsupported};
use crate::ffi::{Op, TypeKind, Value};
use crate::ir::{Element, Function, TensorType};
use crate::ops::sequence::Held;
use crate::ops::{CUSTOM_DOMAIN, NODE_NAME, OpRecord, describe, model_name};

/// Fails if there are any `failures`, which are the unsupported nodes that `simplify-onnx` found, or if an
/// input is neither a number nor a ranked tensor, or if an output is a sequence or an optional.
pub(crate) fn refuse_unsupported(module: Op, failures: &[(Op, Error)]) -> Result<()> {
    let mut lines = Function::entries(module)?.into_iter().flat_map(unusable_inputs).collect_vec();
    if failures.is_empty() {
        lines.extend(Function::entries(module)?.into_iter().flat_map(unusable_outputs));
    }
    let causes = Causes::new(failures);
    let mut own: Vec<_> = failures.iter().filter(|(op, error)| !causes.is_consequence(*op, error)).collect();
    if own.is_empty() && lines.is_empty() {
        own.extend(failures.first());
    }
    let (mut groups, mut order) = (HashMap::<_, Vec<Op>>::new(), Vec::new());
    for (op, error) in own {
        let key = (identity(*op), reason(*op, error));
        groups
            .entry(key)
            .or_insert_with_key(|key| {
                order.push(key.clone());
                Vec::new()
            })
            .push(*op);
    }
    lines.extend(order.iter().map(|key| line(module, &key.0, key.1.as_deref(), &groups[key])));
    match lines.is_empty() {
        true => Ok(()),
        false => Err(unsupported!("the model uses what is not supported:\n  {}", lines.iter().join("\n  "))),
    }
}

fn unusable_inputs(entry: Function) -> Vec<String> {
    let attributes = entry.argument_attributes();
    let arguments = entry.body.arguments().into_iter().enumerate();
    let describe = |(position, argument): (usize, Value)| {
        let name = attributes.get(position).and_then(|entries| entries.entry(VALUE_NAME)?.as_text());
        let name = name.map(|name| format!(" ('{}')", name.escape_debug())).unwrap_or_default();
        if let Some(noun) = Held::noun_of(argument.ty()) {
            return format!("input {position}{name} is {noun}, which can only be a value inside a model");
        }
        match argument.ty().kind() {
            TypeKind::Tensor { element, shape: None } if Element::of(element).is_some() => {
                format!("input {position}{name} has no shape; give it one with --shapeInformation")
            }
            _ => format!("input {position}{name} has type {}, expected a tensor of numbers", argument.ty()),
        }
    };
    arguments.filter(|(_, argument)| TensorType::of_port(argument.ty()).is_none()).map(describe).collect()
}

fn unusable_outputs(entry: Function) -> Vec<String> {
    let attributes = entry.result_attributes();
    let describe = |(position, output): (usize, Value)| {
        let name = attributes.get(position).and_then(|entries| entries.entry(VALUE_NAME)?.as_text());
        let name = name.map(|name| format!(" ('{}')", name.escape_debug())).unwrap_or_default();
        let noun = Held::noun_of(output.ty())?;
        Some(format!("output {position}{name} is {noun}, which can only be a value inside a model"))
    };
    entry.returned().into_iter().enumerate().filter_map(describe).collect()
}

struct Causes {
    failed: HashSet<Op>,
    /// Ops whose regions hold an op that has no record.
    enclosing: HashSet<Op>,
}

impl Causes {
    fn new(failures: &[(Op, Error)]) -> Self {
        let failed: HashSet<Op> = failures.iter().map(|failure| failure.0).collect();
        let enclosing = failed.iter().filter(|&&op| !has_record(op)).flat_map(|&op| ancestors(op)).collect();
        Self { failed, enclosing }
    }

    /// Whether a supported op failed only because another op did, so that it need not be reported.
    fn is_consequence(&self, op: Op, error: &Error) -> bool {
        let is_unknown =
            |value: Value| value.ty().kind() != TypeKind::None && TensorType::of(value.ty()).is_none();
        let failed_by_itself =
            |outer: Op| self.failed.contains(&outer) && !self.enclosing.contains(&outer) && has_record(outer);
        let is_lost =
            |value: Value| is_unknown(value) && value.producer().is_none_or(|op| self.failed.contains(&op));
        has_record(op)
            // After an unsupported op, shapes come from annotations, so an "invalid" op may be fine.
            && (error.fault == Fault::Invalid
                || op.operands().into_iter().any(is_lost)
                || self.enclosing.contains(&op)
                || ancestors(op).any(failed_by_itself))
    }
}

fn has_record(op: Op) -> bool {
    OpRecord::of(op).is_some()
}

fn ancestors(op: Op) -> impl Iterator<Item = Op> {
    successors(op.parent(), |op| op.parent())
}

/// The op's domain and type.
fn identity(op: Op) -> (String, String) {
    let domain = op.text(CUSTOM_DOMAIN).filter(|domain| !domain.is_empty());
    let name = model_name(op);
    (domain.unwrap_or_else(|| STANDARD_DOMAIN.to_owned()), name)
}

/// Why this use of a supported op is refused, or `None` if the op has no record.
fn reason(op: Op, error: &Error) -> Option<String> {
    let subject = format!("{}: ", describe(op));
    has_record(op).then(|| error.message.strip_prefix(&subject).unwrap_or(&error.message).to_owned())
}

fn line(module: Op, (domain, name): &(String, String), reason: Option<&str>, ops: &[Op]) -> String {
    let opset = module.attribute(OPSETS).and_then(|opsets| opsets.entry(domain)?.as_integer());
    let version = opset.map(|opset| format!(", opset {opset}")).unwrap_or_default();
    let example = ops[0].text(NODE_NAME).or_else(|| ops[0].location().name());
    let nodes = match (ops.len(), example) {
        (1, None) => "1 node".to_owned(),
        (1, Some(name)) => format!("1 node, '{}'", name.escape_debug()),
        (count, None) => format!("{count} nodes"),
        (count, Some(name)) => format!("{count} nodes, such as '{}'", name.escape_debug()),
    };
    let is_retired = domain == STANDARD_DOMAIN && opset.is_some_and(|opset| opset < OLDEST_OPSET);
    let reason = match reason {
        Some(reason) => format!(": {reason}"),
        None if is_retired && OpRecord::find(name).is_some() => {
            format!(": convert the model to opset {OLDEST_OPSET} or later with onnx.version_converter")
        }
        None => String::new(),
    };
    format!("{} (domain {}{version}), {nodes}{reason}", name.escape_debug(), domain.escape_debug())
}
