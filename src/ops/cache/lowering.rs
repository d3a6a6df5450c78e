//! Lowers the arguments and nodes that `keep-kv-cache` has marked.

use super::{CACHE_AXIS, CacheOp, Place, extended_by};
use crate::error::{Error, Result, ensure, invalid};
use crate::ffi::{Attribute, Op, Value};
use crate::ir::{Builder, Dim, Element, Function, TensorType};
use crate::ops::{Carried, Lowering, Node, OpRecord, Tensor, TensorBuilder, Walk, describe, replaced};

/// Binds each past to a view of its storage. `named` gives the sizes that the other arguments have named.
pub(in crate::ops) fn bind_pasts(
    walk: &mut Walk<'_>,
    function: Function,
    named: impl Fn(&str) -> Option<Dim>,
) -> Result<()> {
    let (b, arguments, attributes) =
        (walk.builder, function.body.arguments(), function.argument_attributes());
    if attributes.iter().all(|entries| entries.entry(CACHE_AXIS).is_none()) {
        return Ok(());
    }
    let length = b.symbols.extent();
    if let Some(ir) = b.ir() {
        b.bind(&length, CacheOp::Length.write(&ir, &[])?);
    }
    for (position, (argument, attributes)) in arguments.into_iter().zip(attributes).enumerate() {
        if attributes.entry(CACHE_AXIS).is_some() {
            let names = function.dim_names(position);
            let past = past(b, argument, attributes, &length, |axis| named(names.get(&axis)?));
            let blame =
                |error: Error| error.about(function.describe_input(position)).at(function.op.location());
            walk.bind(argument, past.map_err(blame)?);
        }
    }
    Ok(())
}

fn past(
    b: &TensorBuilder,
    argument: Value,
    attributes: Attribute,
    length: &Dim,
    named: impl Fn(usize) -> Option<Dim>,
) -> Result<Tensor> {
    let ty = TensorType::of(argument.ty()).ok_or_else(|| invalid!("it is not a ranked tensor"))?;
    let axis = attributes.entry(CACHE_AXIS).and_then(|axis| usize::try_from(axis.as_integer()?).ok());
    let axis = axis.filter(|&axis| ty.shape.get(axis) == Some(&None));
    let name = attributes.entry("onnx.name").and_then(Attribute::as_text);
    let place = Place {
        name: name.ok_or_else(|| invalid!("it has no name"))?,
        axis: axis.ok_or_else(|| invalid!("'{CACHE_AXIS}' is not one of its dynamic axes"))?,
    };
    let shape = past_shape(b, &ty, &place, length, named)?;
    let Some(ir) = b.ir() else { return Ok(Tensor::from_value(ty.element, &shape, None)) };
    view(b, &ir, CacheOp::Read(place), &[b.empty(&ir, ty.element, &shape)], ty.element, &shape)
}

/// An empty sequence has no sizes of its own, so each comes from the type, or from an input that names it.
fn past_shape(
    b: &TensorBuilder,
    ty: &TensorType,
    place: &Place,
    length: &Dim,
    named: impl Fn(usize) -> Option<Dim>,
) -> Result<Vec<Dim>> {
    let size = |(axis, size): (usize, &Option<i64>)| match size.map(Dim::from).or_else(|| named(axis)) {
        None if axis == place.axis => Ok(length.clone()),
        None => Err(invalid!("no other input gives the size of its axis {axis}")),
        Some(size) => Ok(size),
    };
    let shape = ty.shape.iter().enumerate().map(size).collect::<Result<Vec<_>>>()?;
    let given = &shape[place.axis];
    b.require_equal(given, length, || {
        format!("the inputs give '{}' the length {given}, but the sequence has {length}", place.name)
    })?;
    Ok(shape)
}

/// The part of the storage that `op` gives which is in use, and has this shape.
fn view(
    b: &TensorBuilder,
    ir: &Builder,
    op: CacheOp,
    operands: &[Value],
    element: Element,
    shape: &[Dim],
) -> Result<Tensor> {
    let axis = op.place().expect("the op gives a tensor").axis;
    let sizes: Vec<_> = shape.iter().cloned().map(Some).collect();
    let storage =
        b.receive(&Carried { element, shape: replaced(&sizes, axis, None) }, Some(op.write(ir, operands)?));
    b.narrow(&storage, axis, &Dim::ZERO, &shape[axis])
}

/// What takes the place of a marked node's own lowering. Attention looks at its mark itself.
pub(in crate::ops) fn lowering_of(node: Op) -> Option<Lowering> {
    let lowering: Lowering = match node.name() {
        "onnx.Concat" => concat,
        "onnx.TensorScatter" => scatter,
        name if name.starts_with("onnx.Pad") => pad,
        _ => return None,
    };
    (!extended_by(node).is_empty()).then_some(lowering)
}

/// `past` and then `rows`. Only the rows are written.
pub(in crate::ops) fn append(
    b: &TensorBuilder,
    place: Place,
    past: &Tensor,
    rows: &Tensor,
) -> Result<Tensor> {
    rows.expect_rank("the update", past.rank()..=past.rank())?;
    let shape = replaced(&past.shape, place.axis, &past.shape[place.axis] + &rows.shape[place.axis]);
    write(b, place, past.element, &shape, rows, None)
}

fn write(
    b: &TensorBuilder,
    place: Place,
    element: Element,
    shape: &[Dim],
    rows: &Tensor,
    starts: Option<&Tensor>,
) -> Result<Tensor> {
    ensure!(rows.element == element, "the update has element type {}, expected {element}", rows.element);
    let wanted = replaced(shape, place.axis, rows.shape[place.axis].clone());
    // The storage takes its sizes from the rows, so they must have the past's own symbols.
    let rows = if rows.shape == wanted { rows.clone() } else { b.with_shape("the update", rows, &wanted)? };
    let Some(ir) = b.ir() else { return Ok(Tensor::from_value(element, shape, None)) };
    let mut operands = vec![b.value(&ir, &rows), b.size(&ir, &shape[place.axis])];
    operands.extend(starts.map(|starts| b.value(&ir, starts)));
    view(b, &ir, CacheOp::Write(place), &operands, element, shape)
}

fn place_of(node: &Node, axis: usize) -> Result<Place> {
    let [name] = extended_by(node.op).try_into().map_err(|_| invalid!("it can extend only one cache"))?;
    Ok(Place { name, axis })
}

fn concat(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let [past, rows] = node.variadic()?[..] else { return Err(invalid!("a cache needs two inputs")) };
    let axis = node.axis(node.required_int("axis")?, past.rank())?;
    Ok(vec![append(b, place_of(node, axis)?, past, rows)?])
}

/// Only the shape of its result is used. The pads may be known only at run time.
fn pad(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let record = OpRecord::of(node.op).ok_or_else(|| invalid!("{} is not a Pad", describe(node.op)))?;
    let padded = (record.lower)(node, b)?;
    let pads =
        node.ints_or_input("pads", 1)?.map(|pads| b.sizes("pads", &pads)).transpose()?.unwrap_or_default();
    for before in &pads[..pads.len() / 2] {
        b.require_equal(before, &Dim::ZERO, || {
            format!("it pads a cache by {before} at the front, expected 0")
        })?;
    }
    Ok(padded)
}

fn scatter(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (padded, rows) = (node.input(0)?, node.input(1)?);
    let place = place_of(node, node.axis(-2, padded.rank())?)?;
    rows.expect_rank("the update", padded.rank()..=padded.rank())?;
    let batch = &padded.shape[..1];
    let starts = node
        .optional(2)
        .map_or_else(|| b.fill(batch, Element::I64, 0), |starts| b.cast(starts, Element::I64))?;
    b.require_shape("write_indices", &starts, batch)?;
    Ok(vec![write(b, place, padded.element, &padded.shape, rows, Some(&starts))?])
}
