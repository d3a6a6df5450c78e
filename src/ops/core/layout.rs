//! Views of a tensor, and arithmetic on indices and sizes.

use super::tensor_builder::MOST_AXES;
use super::{Point, Tensor, TensorBuilder};
use crate::error::{Result, ensure, unsupported};
use crate::ir::{Dim, Element, Number, Scalar, show_shape};

/// The most elements that a tensor may have, which keeps sums of sizes far from overflow.
pub(crate) const MOST_ELEMENTS: i64 = 1 << 48;

impl TensorBuilder {
    pub fn fill(&self, shape: &[Dim], element: Element, number: impl Into<Number>) -> Result<Tensor> {
        self.compute(shape, element, |at| at.number(element, number))
    }

    /// A tensor of one element, with rank 0. `role` names it in errors.
    pub fn scalar(&self, role: &str, tensor: &Tensor) -> Result<Tensor> {
        self.require_equal(&tensor.count(), &Dim::ONE, || {
            format!("{role} has shape {}, expected one element", show_shape(&tensor.shape))
        })?;
        self.reshape(tensor, &[])
    }

    /// The one element of an integer tensor.
    pub fn integer(&self, role: &str, tensor: &Tensor) -> Result<Dim> {
        Ok(self.sizes(role, &self.scalar(role, tensor)?)?.remove(0))
    }

    /// Requires that a number from the model's data can be a size, so that sums of it cannot overflow.
    pub fn extent(&self, role: &str, size: &Dim) -> Result<Dim> {
        let clamped = size.clamped(0, MOST_ELEMENTS);
        self.require_equal(&clamped, size, || format!("{role} is {size}, expected 0 to 2^48"))?;
        Ok(clamped)
    }

    /// Rounds the float that `formula` gives down to a size. A negative number or NaN gives 0.
    pub fn measure(&self, formula: impl for<'t> FnOnce(Point<'t>) -> Scalar<'t>) -> Result<Dim> {
        let size = self.compute(&[], Element::I64, |at| to_index(formula(at), 0, 2 * MOST_ELEMENTS))?;
        self.extent("a size", &self.integer("a size", &size)?)
    }

    /// The shape `[outer, length, inner]` that merges the axes on each side of `axis`, which may be
    /// negative, and may be known only at run time.
    pub fn around(&self, shape: &[Dim], axis: &Dim) -> Result<[Dim; 3]> {
        let (mut parts, mut is_past) = ([Dim::ONE, Dim::ZERO, Dim::ONE], Dim::ZERO);
        for (is_axis, dim) in self.axis_mask(std::slice::from_ref(axis), shape.len())?.iter().zip(shape) {
            let is_before = Dim::ONE - &is_past - is_axis;
            let [outer, length, inner] = parts;
            parts =
                [outer * is_before.select(dim, 1), length + is_axis * dim, inner * is_past.select(dim, 1)];
            if axis.fixed().is_none() {
                parts = parts.map(|part| self.abbreviate(&part));
            }
            is_past = is_past + is_axis;
        }
        Ok(parts)
    }

    /// Checks `axes` against `rank`, and marks each axis with 1 if it is among them, else 0.
    pub fn axis_mask(&self, axes: &[Dim], rank: usize) -> Result<Vec<Dim>> {
        ensure!(rank > 0 || axes.is_empty(), "axis {} is out of range for rank 0", axes[0]);
        if rank.max(axes.len()) > MOST_AXES {
            let count = axes.len();
            return Err(unsupported!("{count} axes of rank {rank} are past the limit of {MOST_AXES} axes"));
        }
        // Each such axis multiplies the length of the expressions for the result's sizes.
        const MOST_RUN_TIME_AXES: usize = 8;
        if axes.iter().filter(|axis| axis.fixed().is_none()).count() > MOST_RUN_TIME_AXES {
            return Err(unsupported!("more than {MOST_RUN_TIME_AXES} axes are known only at run time"));
        }
        let rank = rank as i64;
        for axis in axes {
            self.require_equal(&axis.clamped(-rank, rank - 1), axis, || {
                format!("axis {axis} is out of range for rank {rank}")
            })?;
        }
        // The matches are summed, since finding the bounds of nested maxima would take cubic time.
        let is_named = |n: i64| {
            axes.iter().fold(Dim::ZERO, |count, axis| count + axis.equals(n) + axis.equals(n - rank)).least(1)
        };
        Ok((0..rank).map(|n| self.abbreviate_integer(&is_named(n))).collect())
    }

    /// `defaults`, with each of `values` put at its axis in `axes`.
    pub fn spread(&self, defaults: &[Dim], axes: &[Dim], values: &[Dim]) -> Result<Vec<Dim>> {
        ensure!(axes.len() == values.len(), "there are {} values for {} axes", values.len(), axes.len());
        let mut spread = defaults.to_vec();
        for (axis, value) in axes.iter().zip(values) {
            let mask = self.axis_mask(std::slice::from_ref(axis), defaults.len())?;
            spread.iter_mut().zip(mask).for_each(|(slot, is_axis)| *slot = is_axis.select(value, &*slot));
            if axis.fixed().is_none() {
                spread.iter_mut().for_each(|slot| *slot = self.abbreviate_integer(slot));
            }
        }
        Ok(spread)
    }

    /// `whole / parts`, which must leave no remainder.
    pub fn divide(&self, role: &str, whole: &Dim, parts: &Dim) -> Result<Dim> {
        let part = whole.exact_quotient(parts).unwrap_or_else(|| whole.floor_div(parts));
        self.require_equal(&(&part * parts), whole, || {
            format!("{role} is {whole}, expected a multiple of {parts}")
        })?;
        Ok(part)
    }
}

impl<'t> Point<'t> {
    pub fn all(self, conditions: impl IntoIterator<Item = Scalar<'t>>) -> Scalar<'t> {
        conditions.into_iter().fold(self.number(Element::Bool, 1), |all, one| all & one)
    }

    /// The row-major position of `indices` in `shape`.
    pub fn ravel(self, indices: &[Scalar<'t>], shape: &[Dim]) -> Scalar<'t> {
        indices.iter().zip(shape).fold(self.size(0), |position, (&index, extent)| position * extent + index)
    }
}

/// The indices of a row-major position in `shape`.
pub(crate) fn unravel<'t>(position: Scalar<'t>, shape: &[Dim]) -> Vec<Scalar<'t>> {
    shape
        .iter()
        .zip(Dim::row_major_strides(shape))
        .map(|(extent, stride)| position / &stride % extent)
        .collect()
}

/// Converts a number to i64 within fixed bounds. NaN gives `low`.
pub(crate) fn to_index(number: Scalar<'_>, low: i64, high: i64) -> Scalar<'_> {
    number.ge(low).select(number.min(high), low).cast(Element::I64)
}

/// The remainder that has the divisor's sign.
pub(crate) fn floor_remainder<'t>(dividend: Scalar<'t>, divisor: Scalar<'t>) -> Scalar<'t> {
    let remainder = dividend % divisor;
    (remainder.ne(0) & (remainder.lt(0) ^ divisor.lt(0))).select(remainder + divisor, remainder)
}

/// `list` with one entry replaced.
pub(crate) fn replaced<T: Clone>(list: &[T], position: usize, entry: T) -> Vec<T> {
    let mut list = list.to_vec();
    list[position] = entry;
    list
}
