//! Broadcasting, and the elementwise and layout steps that many ops share.

use super::{Tensor, TensorBuilder};
use crate::error::{Result, ensure};
use crate::ffi::Type;
use crate::ir::{Dim, Element, Scalar, TensorType, show_shape};

impl TensorBuilder {
    /// The shape that all of `shapes` broadcast to, by NumPy's rule.
    pub fn broadcast_shapes(&self, shapes: &[&[Dim]]) -> Result<Vec<Dim>> {
        let rank = shapes.iter().map(|shape| shape.len()).max().unwrap_or(0);
        let mut result = vec![Dim::ONE; rank];
        for shape in shapes {
            result
                .iter_mut()
                .rev()
                .zip(shape.iter().rev())
                .for_each(|(merged, dim)| *merged = merged.broadcast(dim));
        }
        let complaint = || {
            format!(
                "shapes {} do not broadcast",
                shapes.iter().map(|shape| show_shape(shape)).collect::<Vec<_>>().join(" and ")
            )
        };
        shapes.iter().try_for_each(|shape| self.require_stretches(shape, &result, complaint))?;
        Ok(result)
    }

    /// Requires that `tensor` broadcasts to `shape` without changing it.
    pub fn require_broadcasts_to(&self, role: &str, tensor: &Tensor, shape: &[Dim]) -> Result<()> {
        let complaint = || {
            format!(
                "{role} has shape {}, which does not broadcast to {}",
                show_shape(&tensor.shape),
                show_shape(shape)
            )
        };
        ensure!(tensor.rank() <= shape.len(), "{}", complaint());
        self.require_stretches(&tensor.shape, shape, complaint)
    }

    pub fn require_shape(&self, role: &str, tensor: &Tensor, shape: &[Dim]) -> Result<()> {
        let complaint =
            || format!("{role} has shape {}, expected {}", show_shape(&tensor.shape), show_shape(shape));
        ensure!(tensor.rank() == shape.len(), "{}", complaint());
        tensor
            .shape
            .iter()
            .zip(shape)
            .try_for_each(|(found, wanted)| self.require_equal(found, wanted, complaint))
    }

    /// The same tensor under a shape that must equal its own at run time.
    pub fn with_shape(&self, role: &str, tensor: &Tensor, shape: &[Dim]) -> Result<Tensor> {
        self.require_shape(role, tensor, shape)?;
        self.compute(shape, tensor.element, |at| at.load(tensor, &at.indices()))
    }

    /// Gives a tensor's dynamic sizes the values that its declared type has for them.
    pub(super) fn refined(&self, tensor: &Tensor, declared: Type) -> Result<Tensor> {
        let declared = TensorType::of(declared).filter(|declared| declared.shape.len() == tensor.rank());
        let Some(TensorType { shape: sizes, .. }) = declared else { return Ok(tensor.clone()) };
        let refine = |(dim, size): (&Dim, Option<i64>)| dim.fixed().or(size).map_or(dim.clone(), Dim::from);
        let shape: Vec<_> = tensor.shape.iter().zip(sizes).map(refine).collect();
        if shape == tensor.shape { Ok(tensor.clone()) } else { self.with_shape("a result", tensor, &shape) }
    }

    fn require_stretches(&self, from: &[Dim], to: &[Dim], complaint: impl Fn() -> String) -> Result<()> {
        let mut pairs = from.iter().rev().zip(to.iter().rev()).filter(|(from, to)| from != to && !from.is(1));
        pairs.try_for_each(|(from, to)| {
            self.note_comparison(from, to);
            self.require(&from.equals(to).greatest(from.equals(1)), &complaint)
        })
    }

    /// An elementwise formula over tensors that broadcast together.
    pub fn map<const N: usize>(
        &self,
        inputs: [&Tensor; N],
        element: Element,
        formula: impl for<'t> FnOnce([Scalar<'t>; N]) -> Scalar<'t>,
    ) -> Result<Tensor> {
        let shape = self.broadcast_shapes(&inputs.map(|input| &*input.shape))?;
        self.compute(&shape, element, |at| formula(inputs.map(|input| at.broadcast(input))))
    }

    pub fn cast(&self, tensor: &Tensor, to: Element) -> Result<Tensor> {
        if tensor.element == to { Ok(tensor.clone()) } else { self.map([tensor], to, |[x]| x) }
    }

    /// Axis `n` of the result is axis `permutation[n]` of `tensor`.
    pub fn transpose(&self, tensor: &Tensor, permutation: &[usize]) -> Result<Tensor> {
        let shape: Vec<_> = permutation.iter().map(|&axis| tensor.shape[axis].clone()).collect();
        self.compute(&shape, tensor.element, |at| {
            let mut indices = at.indices();
            permutation.iter().enumerate().for_each(|(to, &from)| indices[from] = at.index(to));
            at.load(tensor, &indices)
        })
    }

    /// `length` elements along `axis` from `start`, all of which must exist.
    pub fn narrow(&self, tensor: &Tensor, axis: usize, start: &Dim, length: &Dim) -> Result<Tensor> {
        let mut shape = tensor.shape.clone();
        shape[axis] = length.clone();
        self.compute(&shape, tensor.element, |at| {
            at.load(tensor, &at.indices_with(axis, at.index(axis) + start))
        })
    }

    /// Reshapes one value per index of `axis` so that they broadcast to `shape`: `[C]` becomes
    /// `[C, 1, 1]` for axis 1 of `[N, C, H, W]`.
    pub fn along_axis(&self, role: &str, list: &Tensor, axis: usize, shape: &[Dim]) -> Result<Tensor> {
        self.require_shape(role, list, &shape[axis..=axis])?;
        let mut stretched = vec![Dim::ONE; shape.len() - axis];
        stretched[0] = shape[axis].clone();
        self.reshape(list, &stretched)
    }
}
