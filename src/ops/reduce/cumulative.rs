//! Running totals along an axis.

use crate::error::Result;
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Node, Store, Tensor, TensorBuilder};

type Combine = for<'t> fn(Scalar<'t>, Scalar<'t>) -> Scalar<'t>;

/// An inclusive scan along the middle axis of `lanes`, which has rank 3. 16-bit floats accumulate in f32.
fn accumulate(b: &TensorBuilder, lanes: &Tensor, is_reversed: bool, combine: Combine) -> Result<Tensor> {
    let [outer, length, inner] = lanes.dims("the input")?;
    let steps = [outer.clone(), (length - 1).greatest(0), inner.clone()];
    b.update(&b.cast(lanes, lanes.element.widened())?, &steps, |at| {
        let (previous, current) = match is_reversed {
            true => (at.size(length - 1) - at.index(1), at.size(length - 2) - at.index(1)),
            false => (at.index(1), at.index(1) + 1),
        };
        let indices = at.indices_with(1, current);
        let value =
            combine(at.load_updated(None, &at.indices_with(1, previous)), at.load_updated(None, &indices));
        Store { indices, value, guard: None }
    })
}

/// The sums along the last axis, up to and including each element, of bools or counts.
pub(crate) fn running_counts(b: &TensorBuilder, marks: &Tensor) -> Result<Tensor> {
    let lanes = b.reshape(&b.cast(marks, Element::I64)?, &b.around(&marks.shape, &Dim::from(-1))?)?;
    b.reshape(&accumulate(b, &lanes, false, |x, y| x + y)?, &marks.shape)
}

pub(super) fn lower(node: &Node, b: &TensorBuilder, identity: i64, combine: Combine) -> Result<Vec<Tensor>> {
    let (input, is_reversed) = (node.input(0)?, node.flag("reverse", false)?);
    let shape = b.around(&input.shape, &b.integer("the axis", node.input(1)?)?)?;
    let mut totals = accumulate(b, &b.reshape(input, &shape)?, is_reversed, combine)?;
    if node.flag("exclusive", false)? {
        totals = b.compute(&shape, totals.element, |at| {
            let previous = at.index(1) + if is_reversed { 1 } else { -1 };
            let exists = previous.is_within(&shape[1]);
            exists.select(at.load_if(exists, &totals, &at.indices_with(1, previous)), identity)
        })?;
    }
    Ok(vec![b.reshape(&b.cast(&totals, input.element)?, &input.shape)?])
}

pub(super) fn log_sum_exp(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let lanes = b.reshape(input, &b.around(&input.shape, &node.int_or("axis", 0)?.into())?)?;
    let totals = accumulate(b, &lanes, false, |x, y| {
        let (high, low) = (x.max(y), x.min(y));
        high.abs().eq(f64::INFINITY).select(high, high + (low - high).exp().log_1p())
    })?;
    Ok(vec![b.reshape(&b.cast(&totals, input.element)?, &input.shape)?])
}
