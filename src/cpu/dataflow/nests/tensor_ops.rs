//! Reads the ops of the `tensor` dialect that move elements, and `arith` and `math` ops on whole tensors.

use std::iter::zip;

use itertools::{Itertools, izip};

use super::body::Body;
use crate::cpu::dataflow::reader::{Reader, tensor_type, unreadable};
use crate::cpu::ids::TensorId;
use crate::error::Result;
use crate::ffi::{Attribute, Op, Value};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::Store;

/// The part of a tensor that a slice covers, by axis.
struct Slice {
    offsets: Vec<Dim>,
    sizes: Vec<Dim>,
    strides: Vec<Dim>,
    /// The axes that the smaller tensor has. The others are of size 1.
    kept: Vec<usize>,
}

impl Slice {
    fn shape(&self) -> Vec<Dim> {
        self.kept.iter().map(|&axis| self.sizes[axis].clone()).collect()
    }

    /// Where the element `at` of the smaller tensor is in the larger one.
    fn place<'t>(&self, body: &Body<'_, 't>, at: &[Scalar<'t>]) -> Vec<Scalar<'t>> {
        let mut indices = self.offsets.iter().map(|offset| body.size(offset)).collect_vec();
        for (&axis, &index) in zip(&self.kept, at) {
            indices[axis] = indices[axis] + index * &self.strides[axis];
        }
        indices
    }
}

impl Reader {
    /// `None` for any other op.
    pub(super) fn tensor_op(&mut self, op: Op) -> Result<Option<TensorId>> {
        let ([result], operands) = (&op.results()[..], op.operands()) else { return Ok(None) };
        let made = match op.name() {
            _ if !result.ty().is_tensor() => return Ok(None),
            "tensor.extract_slice" => {
                let slice = self.slice(op, &operands[1..], *result)?;
                self.map(slice.shape(), |body, at| body.element_at(operands[0], &slice.place(body, at)))
            }
            "tensor.insert_slice" => self.insert_slice(op, &operands),
            "tensor.insert" => self.update(operands[1], |body| {
                let (value, indices) = (body.scalar(operands[0])?, body.all(&operands[2..])?);
                Ok((Vec::new(), Store { indices, value, guard: None }))
            }),
            "tensor.splat" => {
                let shape = self.shape_of(*result, &operands[1..])?;
                self.map(shape, |body, _| body.scalar(operands[0]))
            }
            "tensor.generate" => {
                let shape = self.shape_of(*result, &operands)?;
                self.map(shape, |body, at| generated(body, op, at))
            }
            "tensor.pad" => self.pad(op, &operands),
            "tensor.concat" => self.concat(op, &operands),
            name if ["arith.", "math.", "tensor.bitcast"].iter().any(|prefix| name.starts_with(prefix)) => {
                self.elementwise(op, &operands)
            }
            _ => return Ok(None),
        };
        made.map(Some)
    }

    fn elementwise(&mut self, op: Op, operands: &[Value]) -> Result<TensorId> {
        let element = tensor_type(op.result())?.element.signless();
        let shape = self.common_shape(operands, None)?;
        self.map(shape, |body, at| {
            let elements: Vec<_> =
                operands.iter().map(|&operand| body.element_at(operand, at)).try_collect()?;
            body.arithmetic(op, &elements, element)
        })
    }

    /// The shape that the tensors among `values` share. Its size on the axis `apart` is meaningless.
    fn common_shape(&mut self, values: &[Value], apart: Option<usize>) -> Result<Vec<Dim>> {
        let tensors = values.iter().filter(|value| value.ty().is_tensor());
        let shapes: Vec<_> =
            tensors.map(|&value| self.tensor(value).map(|of| of.shape.clone())).try_collect()?;
        let size = |axis| match apart == Some(axis) {
            true => Dim::ZERO,
            false => self.agreed(&shapes.iter().map(|shape| shape[axis].clone()).collect_vec()),
        };
        Ok((0..shapes.first().map_or(0, Vec::len)).map(size).collect())
    }

    /// `small` is the tensor that is extracted or inserted.
    fn slice(&mut self, op: Op, dynamic: &[Value], small: Value) -> Result<Slice> {
        let [offsets, sizes, strides] =
            self.size_lists(op, ["static_offsets", "static_sizes", "static_strides"], dynamic)?;
        let declared = op.attribute("static_sizes").and_then(Attribute::as_mixed_sizes).unwrap_or_default();
        let mut wanted = tensor_type(small)?.shape.into_iter().peekable();
        let kept = (0..sizes.len()).filter(|&axis| wanted.next_if_eq(&declared[axis]).is_some()).collect();
        if wanted.next().is_some() {
            Err(unreadable(op))
        } else {
            Ok(Slice { offsets, sizes, strides, kept })
        }
    }

    fn insert_slice(&mut self, op: Op, operands: &[Value]) -> Result<TensorId> {
        let slice = self.slice(op, &operands[2..], operands[0])?;
        let sizes = zip(self.tensor(operands[0])?.shape.clone(), slice.shape());
        let extents = sizes.map(|sizes| self.agreed(&<[Dim; 2]>::from(sizes))).collect_vec();
        self.update(operands[1], |body| {
            let at = body.counters(extents.len());
            let value = body.element_at(operands[0], &at)?;
            Ok((extents, Store { indices: slice.place(body, &at), value, guard: None }))
        })
    }

    fn pad(&mut self, op: Op, operands: &[Value]) -> Result<TensorId> {
        let [low, high] = self.size_lists(op, ["static_low", "static_high"], &operands[1..])?;
        let inner = self.tensor(operands[0])?.shape.clone();
        let shape = izip!(&low, &inner, &high).map(|(low, size, high)| low + size + high).collect();
        self.map(shape, |body, at| {
            let indices = zip(at, &low).map(|(&index, low)| index - low).collect_vec();
            let padded = (0..at.len()).filter(|&axis| !low[axis].is(0) || !high[axis].is(0));
            let is_inside = padded.fold(body.tape.number(Element::Bool, 1), |all, axis| {
                all & indices[axis].is_within(&inner[axis])
            });
            let element = body.only_if(is_inside, |body| body.element_at(operands[0], &indices))?;
            let padding = body.only_if(!is_inside, |body| generated(body, op, at))?;
            Ok(body.choose(is_inside, element, padding))
        })
    }

    fn concat(&mut self, op: Op, parts: &[Value]) -> Result<TensorId> {
        let axis = op.attribute("dim").and_then(Attribute::as_integer).unwrap_or_default() as usize;
        let mut shape = self.common_shape(parts, Some(axis))?;
        let mut spans = Vec::new();
        for &part in parts {
            let length = self.tensor(part)?.shape[axis].clone();
            spans.push((part, shape[axis].clone(), length.clone()));
            shape[axis] = &shape[axis] + length;
        }
        let element = tensor_type(op.result())?.element.signless();
        self.map(shape, |body, at| {
            spans.iter().try_fold(body.tape.number(element, 0), |earlier, (part, start, length)| {
                let mut indices = at.to_vec();
                indices[axis] = at[axis] - start;
                let is_inside = indices[axis].is_within(length);
                let element = body.only_if(is_inside, |body| body.element_at(*part, &indices))?;
                Ok(body.choose(is_inside, element, earlier))
            })
        })
    }
}

/// The element `at` of an op whose region takes the indices.
fn generated<'t>(body: &mut Body<'_, 't>, op: Op, at: &[Scalar<'t>]) -> Result<Scalar<'t>> {
    let block = op.body().ok_or_else(|| unreadable(op))?;
    body.scalars.extend(zip(block.arguments(), at.iter().copied()));
    Ok(body.block(block)?[0])
}
