//! Carries serde's data model in builtin attributes, so that a schedule's Rust type defines its syntax.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, AttributeKind, Context, Op};
use crate::ir::Element;

/// `None` if the op lacks the attribute.
pub(super) fn read_attribute<T: DeserializeOwned>(op: Op, name: &str) -> Result<Option<T>> {
    let read = |attribute| serde_json::from_value(to_json(attribute)?).map_err(|error| invalid!("{error}"));
    op.attribute(name).map(read).transpose().map_err(|error| error.about(name))
}

/// What is absent, false or an empty list is left out, at any depth.
pub(super) fn write_attribute(op: Op, name: &str, value: &impl Serialize) {
    let json = serde_json::to_value(value).expect("attributes have no maps with keys that are not text");
    if is_worth_writing(&json) {
        op.set_attribute(name, from_json(op.context(), &json));
    }
}

/// Refuses a misspelt attribute, which would otherwise be ignored. Those of other dialects may stay.
pub(super) fn allow_only(op: Op, known: &[&str]) -> Result<()> {
    for (name, _) in op.attributes() {
        ensure!(known.contains(&name.as_str()) || name.contains('.'), "there is no attribute '{name}'");
    }
    Ok(())
}

fn is_worth_writing(json: &Json) -> bool {
    !matches!(json, Json::Null | Json::Bool(false)) && json.as_array().is_none_or(|items| !items.is_empty())
}

fn to_json(attribute: Attribute) -> Result<Json> {
    match attribute.kind() {
        AttributeKind::Bool(value) => Ok(value.into()),
        AttributeKind::Integer(value) => Ok(value.into()),
        AttributeKind::Text(text) => Ok(text.into()),
        AttributeKind::Array(items) => items.into_iter().map(to_json).collect(),
        AttributeKind::Dictionary(entries) => {
            entries.into_iter().map(|(name, value)| Ok((name, to_json(value)?))).collect()
        }
        _ => Err(invalid!("found {attribute}, expected a bool, integer, string, array or dictionary")),
    }
}

fn from_json(context: Context, json: &Json) -> Attribute {
    match json {
        Json::Null => context.unit(),
        Json::Bool(value) => context.boolean(*value),
        Json::Number(number) => {
            Element::I64.ty(context).integer(number.as_i64().expect("attributes hold only integers"))
        }
        Json::String(text) => context.text(text),
        Json::Array(items) => {
            context.array(&Vec::from_iter(items.iter().map(|item| from_json(context, item))))
        }
        Json::Object(entries) => {
            let entries = entries.iter().filter(|(_, value)| is_worth_writing(value));
            let entries = entries.map(|(name, value)| (name.as_str(), from_json(context, value)));
            context.dictionary(&entries.collect::<Vec<_>>())
        }
    }
}
