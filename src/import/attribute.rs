//! Nodes' attributes, other than subgraphs.

use super::proto::AttributeProto;
use super::tensor::TensorReader;
use super::types;
use crate::error::{Result, invalid};
use crate::ffi::{Attribute, Context, FloatKind, Signedness};

pub(super) fn convert(
    context: Context,
    tensors: &mut TensorReader,
    given: &AttributeProto,
) -> Result<Attribute> {
    let float = |&value: &f32| context.float_type(FloatKind::F32).float(value.into());
    let text = |bytes: &[u8]| context.text(&String::from_utf8_lossy(bytes));
    let list = |items: Vec<Attribute>| context.array(&items);
    // Either clue may be missing: old files state no kind, and proto3 writers omit a zero or empty value.
    let is = |kind: i32, is_filled: bool| given.kind == kind || (given.kind == 0 && is_filled);
    Ok(if let Some(tensor) = &given.tensor {
        tensors.dense(context, tensor)?
    } else if let Some(sparse) = &given.sparse_tensor {
        tensors.sparse(context, sparse)?
    } else if let Some(ty) = given.ty.as_deref().and_then(|ty| types::declared(context, ty)) {
        ty.attribute()
    } else if is(AttributeProto::FLOAT, given.float.is_some()) {
        float(&given.float.unwrap_or_default())
    } else if is(AttributeProto::INT, given.int.is_some()) {
        context.integer_type(64, Signedness::Signed).integer(given.int.unwrap_or_default())
    } else if is(AttributeProto::TEXT, given.text.is_some()) {
        text(given.text.as_deref().unwrap_or_default())
    } else if is(AttributeProto::FLOATS, !given.floats.is_empty()) {
        list(given.floats.iter().map(float).collect())
    } else if is(AttributeProto::INTS, !given.ints.is_empty()) {
        let ty = context.integer_type(64, Signedness::Signless);
        list(given.ints.iter().map(|&value| ty.integer(value)).collect())
    } else if is(AttributeProto::TEXTS, !given.texts.is_empty()) {
        list(given.texts.iter().map(|bytes| text(bytes)).collect())
    } else if is(AttributeProto::TENSORS, !given.tensors.is_empty()) {
        list(given.tensors.iter().map(|tensor| tensors.dense(context, tensor)).collect::<Result<_>>()?)
    } else {
        return Err(invalid!("it has no value of a known kind"));
    })
}
