//! Joining and splitting along an axis.

use crate::error::{Result, ensure};
use crate::ir::{Dim, show_shape};
use crate::ops::{Node, Tensor, TensorBuilder};

/// Each element of the result tests every part, so more parts than this are joined as a tree.
const MOST_PARTS_AT_ONCE: usize = 8;

pub(super) fn concat(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let parts: Vec<Tensor> = node.variadic()?.into_iter().cloned().collect();
    Ok(vec![b.concat(&parts, node.axis(node.required_int("axis")?, parts[0].rank())?)?])
}

impl TensorBuilder {
    /// Joins one or more tensors.
    pub fn concat(&self, parts: &[Tensor], axis: usize) -> Result<Tensor> {
        if parts.len() > MOST_PARTS_AT_ONCE {
            let groups =
                parts.chunks(parts.len().div_ceil(MOST_PARTS_AT_ONCE)).map(|group| self.concat(group, axis));
            return self.concat(&groups.collect::<Result<Vec<_>>>()?, axis);
        }
        if let [only] = parts {
            return Ok(only.clone());
        }
        let (element, mut shape) = (parts[0].element, parts[0].shape.clone());
        let mut starts = vec![Dim::ZERO];
        for (n, part) in parts.iter().enumerate() {
            ensure!(
                part.element == element,
                "inputs have element types {element} and {}, expected the same",
                part.element
            );
            shape[axis] = part.shape.get(axis).cloned().unwrap_or(Dim::ZERO);
            self.require_shape("an input", part, &shape)?;
            starts.push(&starts[n] + &shape[axis]);
        }
        shape[axis] = starts[parts.len()].clone();
        self.compute(&shape, element, |at| {
            let index = at.index(axis);
            parts.iter().zip(&starts).fold(at.number(element, 0), |earlier, (part, start)| {
                let inside = (index - start).is_within(&part.shape[axis]);
                inside.select(at.load_if(inside, part, &at.indices_with(axis, index - start)), earlier)
            })
        })
    }
}

pub(super) fn split(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, count) = (node.input(0)?, node.output_count());
    let axis = node.axis(0, input.rank())?;
    let extent = &input.shape[axis];
    let lengths = match node.ints_or_input("split", 1)?.filter(|lengths| !lengths.count().is(0)) {
        Some(lengths) => b.sizes("split", &lengths)?,
        None => {
            let length = extent.ceil_div(count as i64);
            (1..=count as i64)
                .map(|n| if n < count as i64 { length.clone() } else { extent - &length * (n - 1) })
                .collect()
        }
    };
    ensure!(
        lengths.len() == count,
        "split has {} entries, expected one for each of the {count} outputs",
        lengths.len()
    );
    split_into(b, input, axis, &lengths)
}

/// Cuts a tensor into parts of these lengths along an axis.
pub(crate) fn split_into(
    b: &TensorBuilder,
    input: &Tensor,
    axis: usize,
    lengths: &[Dim],
) -> Result<Vec<Tensor>> {
    let extent = &input.shape[axis];
    let total = lengths.iter().fold(Dim::ZERO, |sum, length| sum + length.least(extent + 1));
    b.require_equal(&total, extent, || {
        format!(
            "the parts do not add up to {extent}, the size of axis {axis}: they are {}",
            show_shape(lengths)
        )
    })?;
    let mut start = Dim::ZERO;
    let part = |length: &Dim| {
        let part = b.narrow(input, axis, &start, length);
        start = &start + length;
        part
    };
    lengths.iter().map(part).collect()
}
