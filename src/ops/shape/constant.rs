//! Constants.

use crate::error::{Result, ensure, unsupported};
use crate::ffi::{AttributeKind, Op};
use crate::ir::{Constant, Dim, Element, TensorType};
use crate::ops::{Node, Tensor, TensorBuilder, text};

/// The result may be unranked or dynamic, but its type must not contradict the value's.
pub(super) fn verify(op: Op) -> Result<()> {
    let Some(AttributeKind::Elements(given)) = op.attribute("value").map(|value| value.kind()) else {
        let has_value =
            op.attributes().iter().any(|(name, _)| name.starts_with("value") || name == "sparse_value");
        ensure!(has_value, "it has no value");
        return Ok(());
    };
    let declared = op.result().ty();
    let (Some(value), Some(result)) = (TensorType::of(given), TensorType::of(declared)) else {
        return Ok(());
    };
    let agrees = value.element == result.element
        && value.shape.len() == result.shape.len()
        && value
            .shape
            .iter()
            .zip(&result.shape)
            .all(|(size, declared)| declared.is_none() || size == declared);
    ensure!(agrees, "the result has type {declared}, but the value has type {given}");
    Ok(())
}

pub(super) fn constant(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let tensor = if let Some(strings) = text::constant(node, b)? {
        strings
    } else if let Some(attribute) = node.op.attribute("value") {
        let ty = if let AttributeKind::Elements(ty) = attribute.kind() { TensorType::of(ty) } else { None };
        match (Constant::read(attribute), ty) {
            (Some(constant), _) => constant.into(),
            (None, Some(ty)) if attribute.is_resource() && attribute.bytes().is_none() => Tensor::elided(
                ty.element,
                &ty.shape.into_iter().flatten().map(Dim::from).collect::<Vec<_>>(),
                attribute,
            ),
            _ => {
                return Err(unsupported!(
                    "attribute 'value' is not a whole, dense tensor of a supported element type"
                ));
            }
        }
    } else if let Some(value) = node.int("value_int")? {
        Tensor::scalar(Element::I64, value)
    } else if let Some(value) = node.float("value_float")? {
        Tensor::scalar(Element::F32, value)
    } else if let Some(values) = node.ints("value_ints")? {
        Constant::new(Element::I64, &[values.len() as i64], values).into()
    } else if let Some(values) = node.floats("value_floats")? {
        Constant::new(Element::F32, &[values.len() as i64], values).into()
    } else {
        return Err(unsupported!("only dense constants of numbers are supported"));
    };
    Ok(vec![tensor])
}

pub(super) fn constant_of_shape(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let value = node.tensor("value")?.unwrap_or_else(|| Constant::new(Element::F32, &[], [0.0]));
    ensure!(value.count() == 1, "attribute 'value' has {} elements, expected 1", value.count());
    let shape = b.sizes("the shape", node.input(0)?)?;
    Ok(vec![b.fill(&shape, value.element, value.reader()(0))?])
}
