//! GroupedMatMul: each row times the matrices of the experts chosen for it.

use crate::error::Result;
use crate::ir::Dim;
use crate::ops::index::{require_below, take};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, weights, chosen) = (node.input(0)?, node.input(1)?, node.input(2)?);
    let is_transposed = node.flag("transB", false)?;
    let ([groups, first, second], [rows, choices]) =
        (weights.dims("weights")?, chosen.dims("group_indices")?);
    let (depth, columns) = if is_transposed { (second, first) } else { (first, second) };
    b.require_shape("the input", input, &[rows.clone(), depth.clone()])?;
    require_below(b, "a group index", chosen, groups)?;
    let shape = [rows, choices, columns].map(Dim::clone);
    let product = b.reduce(&shape, std::slice::from_ref(depth), Reduction::Sum, |at| {
        let (group, step, column) = (at.load(chosen, &at.indices()[..2]), at.reduced()[0], at.index(2));
        let place = if is_transposed { [group, column, step] } else { [group, step, column] };
        at.load(input, &[at.index(0), step]) * at.load(weights, &place)
    })?;
    let Some(bias) = node.optional(3) else { return Ok(vec![b.cast(&product, input.element)?]) };
    b.require_shape("the bias", bias, &[groups.clone(), columns.clone()])?;
    Ok(vec![b.map([&product, &take(b, bias, chosen, 0)?], input.element, |[y, bias]| y + bias)?])
}
