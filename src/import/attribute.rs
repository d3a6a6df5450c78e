//! Nodes' attributes, other than subgraphs.

use super::proto::AttributeProto;
use super::tensor::TensorReader;
use super::types;
use crate::error::{Result, invalid};
use crate::ffi::{Attribute, Context};
use crate::ops::AttributeValue;

pub(super) fn convert(
    context: Context,
    tensors: &mut TensorReader,
    given: &AttributeProto,
) -> Result<Attribute> {
    Ok(if let Some(tensor) = &given.tensor {
        tensors.dense(context, tensor)?
    } else if let Some(sparse) = &given.sparse_tensor {
        tensors.sparse(context, sparse)?
    } else if let Some(ty) = given.ty.as_deref().and_then(|ty| types::declared(context, ty)) {
        ty.attribute()
    } else if let Some(value) = plain_value(given) {
        value.attribute(context)
    } else if is(given, AttributeProto::TENSORS, !given.tensors.is_empty()) {
        context.array(
            &given.tensors.iter().map(|tensor| tensors.dense(context, tensor)).collect::<Result<Vec<_>>>()?,
        )
    } else {
        return Err(invalid!("it has no value of a known kind"));
    })
}

/// The value, if it is a number, a string, or a list of those.
pub(super) fn plain_value(given: &AttributeProto) -> Option<AttributeValue> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Some(if is(given, AttributeProto::FLOAT, given.float.is_some()) {
        AttributeValue::Float(given.float.unwrap_or_default())
    } else if is(given, AttributeProto::INT, given.int.is_some()) {
        AttributeValue::Int(given.int.unwrap_or_default())
    } else if is(given, AttributeProto::TEXT, given.text.is_some()) {
        AttributeValue::Text(text(given.text.as_deref().unwrap_or_default()))
    } else if is(given, AttributeProto::FLOATS, !given.floats.is_empty()) {
        AttributeValue::Floats(given.floats.clone())
    } else if is(given, AttributeProto::INTS, !given.ints.is_empty()) {
        AttributeValue::Ints(given.ints.clone())
    } else if is(given, AttributeProto::TEXTS, !given.texts.is_empty()) {
        AttributeValue::Texts(given.texts.iter().map(|bytes| text(bytes)).collect())
    } else {
        return None;
    })
}

/// Either clue may be missing: old files state no kind, and proto3 writers omit a zero or empty value.
fn is(given: &AttributeProto, kind: i32, is_filled: bool) -> bool {
    given.kind == kind || (given.kind == 0 && is_filled)
}
