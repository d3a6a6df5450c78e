//! SplitToSequence, whose items are views of its input.

use std::rc::Rc;
use std::slice::from_ref;

use super::list::{Located, MOST_SEPARATE_SLICES};
use super::{Held, HeldNode, Part, Run, Sequence};
use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::shape::split_into;
use crate::ops::{Carried, MOST_ELEMENTS, Point, Store, Tensor, TensorBuilder, Walk};

pub(crate) struct Slices {
    pub(super) source: Tensor,
    axis: usize,
    cuts: Cuts,
    pub(super) length: Dim,
}

enum Cuts {
    /// Each item is one index of the axis, and lacks that axis.
    Indices,
    /// The items have this size, but for the last, which may be shorter.
    Every(Dim),
    /// Where each item starts, and then the size of the axis.
    At(Tensor),
}

pub(super) fn split(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (b, source) = (walk.builder, input.tensor(0)?.clone());
    let (axis, element) = (input.node.axis(0, source.rank())?, source.element);
    let (extent, keeps_axis) = (source.shape[axis].clone(), input.node.flag("keepdims", true)?);
    let (cuts, length) = match input.optional_tensor(1)? {
        Some(sizes) if sizes.rank() > 0 => {
            let [length] = sizes.dims("split")?;
            if length.fixed().is_some_and(|length| length <= MOST_SEPARATE_SLICES) {
                let items = split_into(b, &source, axis, &b.sizes("split", sizes)?)?;
                let parts = items.into_iter().map(Part::Item).collect();
                return Ok(vec![Held::Sequence(Sequence { element, parts })]);
            }
            // PyTorch writes `repeat_interleave` with a list of ones, and relies on the items' size.
            if sizes.filler().is_some_and(|size| size.as_i64() == 1) {
                require_total(b, length, &extent)?;
                (Cuts::Every(Dim::ONE), length.clone())
            } else {
                (Cuts::At(running_sums(b, sizes, &extent)?), length.clone())
            }
        }
        size => {
            let size = size.map_or(Ok(Dim::ONE), |size| b.integer("split", size))?;
            b.require_at_most(&Dim::ONE, &size, || format!("split is {size}, expected at least 1"))?;
            // ONNX says that `split` overrides `keepdims`. But PyTorch writes `unbind` with a split of 1, and
            // ONNX Runtime drops the axis then.
            if !keeps_axis && size.fixed().is_none_or(|size| size == 1) {
                b.require_equal(&size, &Dim::ONE, || {
                    format!("split is {size}, expected 1 without keepdims")
                })?;
                (Cuts::Indices, extent)
            } else {
                let size = size.clamped(1, MOST_ELEMENTS);
                (Cuts::Every(size.clone()), extent.ceil_div(size))
            }
        }
    };
    let parts = vec![Part::Slices(Rc::new(Slices { source, axis, cuts, length }))];
    Ok(vec![Held::Sequence(Sequence { element, parts })])
}

/// The sums of the first 0, 1, 2… of `sizes`, which must add up to `extent`.
fn running_sums(b: &TensorBuilder, sizes: &Tensor, extent: &Dim) -> Result<Tensor> {
    let (sizes, length) = (b.cast(sizes, Element::I64)?, &sizes.shape[0]);
    b.require_all(
        &sizes.shape,
        |at| at.broadcast(&sizes).is_within(&(extent + 1)),
        || format!("a size in split is out of range, expected 0 to {extent}"),
    )?;
    let sums = b.update(&b.fill(&[length + 1], Element::I64, 0)?, &sizes.shape, |at| Store {
        indices: vec![at.index(0) + 1],
        value: at.load_updated(None, &at.indices()) + at.broadcast(&sizes),
        guard: None,
    })?;
    let total = b.integer("a sum", &b.slice_at(&sums, length)?)?;
    require_total(b, &total, extent).map(|()| sums)
}

fn require_total(b: &TensorBuilder, total: &Dim, extent: &Dim) -> Result<()> {
    b.require_equal(total, extent, || format!("the sizes in split add up to {total}, expected {extent}"))
}

impl Slices {
    pub(super) fn item_type(&self) -> Carried {
        let mut ty = Carried::like(&self.source);
        match &self.cuts {
            Cuts::Indices => _ = ty.shape.remove(self.axis),
            Cuts::Every(size) if self.source.shape[self.axis].exact_quotient(size).is_some() => {
                ty.shape[self.axis] = Some(size.clone());
            }
            Cuts::Every(_) | Cuts::At(_) => ty.shape[self.axis] = None,
        }
        ty
    }

    pub(super) fn locate(&self, b: &TensorBuilder, position: &Dim, is_inside: &Dim) -> Result<Located> {
        let (start, size) = match &self.cuts {
            Cuts::Indices => (position.clone(), Dim::ONE),
            Cuts::Every(size) => {
                let start = position * size;
                let rest = &self.source.shape[self.axis] - &start;
                // Only the last can be short.
                let is_whole = position.is_at_most(&(&self.length - 2));
                (start, if is_whole { size.clone() } else { rest.clamped(0, size) })
            }
            Cuts::At(starts) => {
                let ends = b.compute(&[2.into()], Element::I64, |at| {
                    at.load_if(at.size(is_inside).ne(0), starts, &[at.index(0) + position])
                })?;
                let ends = b.sizes("an item's ends", &ends)?;
                (b.abbreviate(&ends[0]), b.abbreviate(&(&ends[1] - &ends[0])))
            }
        };
        let shape = self.item_type().shape.into_iter().map(|known| known.unwrap_or(size.clone()));
        Ok(Located { shape: shape.collect(), start })
    }

    /// The indices in the source of an item's element.
    pub(super) fn indices<'t>(&self, at: Point<'t>, item: &Located) -> Vec<Scalar<'t>> {
        let mut indices = at.indices();
        match self.cuts {
            Cuts::Indices => indices.insert(self.axis, at.size(&item.start)),
            Cuts::Every(_) | Cuts::At(_) => indices[self.axis] = indices[self.axis] + &item.start,
        }
        indices
    }

    pub(super) fn packed(&self, b: &TensorBuilder) -> Result<Run> {
        let (ty, shape) = (self.item_type(), &self.source.shape);
        let per_index = Dim::product(shape[..self.axis].iter().chain(&shape[self.axis + 1..]));
        let blank = Run::blank(b, &ty, &self.length, &self.source.count())?;
        let filled = b.repeat(&self.length, blank.into(), |position, run| {
            let item = self.locate(b, position, &Dim::ONE)?;
            let start = &item.start * &per_index;
            let data = b.update(&run[0], &item.shape, |at| Store {
                indices: vec![at.ravel(&at.indices(), &item.shape) + &start],
                value: at.load(&self.source, &self.indices(at, &item)),
                guard: None,
            })?;
            let row = Tensor::from_sizes(&[from_ref(&start), &item.shape].concat());
            Ok(vec![data, b.with_slice(&run[1], position, &row)?])
        })?;
        Ok(Run::new(&ty, &filled[0], &filled[1]))
    }
}
