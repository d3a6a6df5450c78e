//! Writing at given indices.

use super::{Tuples, from_front, require_below, require_elements};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Node, Point, Store, Tensor, TensorBuilder, floor_remainder, replaced};

pub(super) fn elements(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (data, chosen) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(0, data.rank())?;
    require_elements(b, data, chosen, axis)?;
    b.require_shape("updates", node.input(2)?, &chosen.shape)?;
    scatter(node, b, |at| at.indices_with(axis, from_front(at.broadcast(chosen), &data.shape[axis])))
}

pub(super) fn tuples(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let tuples = Tuples::check(b, node.input(1)?, &node.input(0)?.shape)?;
    b.require_shape("updates", node.input(2)?, &[tuples.outer, tuples.slice].concat())?;
    scatter(node, b, |at| [&tuples.load(at), &at.indices()[tuples.outer.len()..]].concat())
}

/// Combines each of the node's updates into the element that `target` gives for it.
fn scatter(
    node: &Node,
    b: &TensorBuilder,
    target: impl for<'t> Fn(Point<'t>) -> Vec<Scalar<'t>>,
) -> Result<Vec<Tensor>> {
    let (data, updates) = (node.input(0)?, node.input(2)?);
    ensure!(
        data.element == updates.element,
        "updates has element type {}, expected {}",
        updates.element,
        data.element
    );
    let reduction = node.choice("reduction", &["none", "add", "mul", "max", "min", "mean"])?;
    let combine = |initial: &Tensor, updates: &Tensor| {
        b.update(initial, &updates.shape, |at| {
            let indices = target(at);
            let old = at.load_updated(None, &indices);
            let new = at.broadcast(updates).cast(old.element);
            let value = match (reduction, old.element) {
                ("none", _) => new,
                ("max", _) | ("add", Element::Bool) => old.max(new),
                ("min", _) => old.min(new),
                ("mul", _) => old * new,
                _ => old + new,
            };
            Store { indices, value, guard: None }
        })
    };
    if reduction != "mean" {
        return Ok(vec![combine(data, updates)?]);
    }
    let wide = match data.element {
        Element::U64 => Element::U64,
        element if element.is_float() => Element::F64,
        _ => Element::I64,
    };
    let sums = combine(&b.cast(data, wide)?, updates)?;
    let counts = combine(&b.fill(&data.shape, wide, 1)?, &b.fill(&updates.shape, wide, 1)?)?;
    let means = b.map([&sums, &counts], data.element, |[sum, count]| match wide.is_float() {
        true => sum / count,
        false => sum / count - (sum % count).lt(0).cast(wide),
    })?;
    Ok(vec![means])
}

/// TensorScatter: appends to a cache of keys or values.
pub(super) fn cache(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (cache, update) = (node.input(0)?, node.input(1)?);
    let axis = node.axis(-2, cache.rank())?;
    ensure!(axis > 0, "the axis is 0, which is the batch");
    update.expect_rank("the update", cache.rank()..=cache.rank())?;
    // Exporters may leave the size of the cache's heads dynamic, although the update shows what it is.
    let fixed = |other: usize| update.shape[other].fixed().filter(|_| other != axis);
    let refine = |(other, size): (usize, &Dim)| size.fixed().or(fixed(other)).map_or(size.clone(), Dim::from);
    let shape: Vec<_> = cache.shape.iter().enumerate().map(refine).collect();
    let cache = &if shape == cache.shape { cache.clone() } else { b.with_shape("the cache", cache, &shape)? };
    let (capacity, length) = (&cache.shape[axis], &update.shape[axis]);
    b.require_shape("the update", update, &replaced(&cache.shape, axis, length.clone()))?;
    b.require_at_most(length, capacity, || {
        format!("the update is longer than the cache: {length} against {capacity}")
    })?;
    let starts = node.optional(2).cloned().map_or_else(|| b.fill(&cache.shape[..1], Element::I64, 0), Ok)?;
    b.require_shape("write_indices", &starts, &cache.shape[..1])?;
    let is_circular = node.choice("mode", &["linear", "circular"])? == "circular";
    if !is_circular {
        require_below(b, "a write index", &starts, &(capacity - length + 1))?;
    }
    let output = b.update(cache, &update.shape, |at| {
        let position = at.load(&starts, &[at.index(0)]).cast(Element::I64) + at.index(axis);
        let position = if is_circular { floor_remainder(position, at.size(capacity)) } else { position };
        Store { indices: at.indices_with(axis, position), value: at.broadcast(update), guard: None }
    })?;
    Ok(vec![output])
}
