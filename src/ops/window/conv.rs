//! Convolution, in any number of dimensions.

use super::Window;
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element, Scalar, show_shape};
use crate::ops::linear::widened;
use crate::ops::quantize::on_codes;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(crate) struct Conv {
    pub window: Window,
    pub groups: i64,
}

impl Conv {
    /// `weights` is passed in, since QLinearConv has them at another position than Conv.
    pub fn parse(node: &Node, weights: &Tensor) -> Result<Self> {
        let groups = node.int_or("group", 1)?;
        ensure!(groups > 0, "attribute 'group' is {groups}, expected at least 1");
        let kernel = &weights.expect_rank("the weight", 3..=usize::MAX)?.shape[2..];
        Ok(Self { window: Window::parse(node, kernel)?, groups })
    }

    /// Sums `product(input, weight)` over each window, in that product's type. The scalar `fill` pads.
    pub fn apply(
        &self,
        b: &TensorBuilder,
        input: &Tensor,
        fill: &Tensor,
        weights: &Tensor,
        product: impl for<'t> FnOnce(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
    ) -> Result<Tensor> {
        let (batch, filters, depth) = (&input.shape[0], &weights.shape[0], &weights.shape[1]);
        let per_group = filters.floor_div(self.groups);
        let complaint = || {
            format!(
                "input {} and weight {} do not make {} groups",
                show_shape(&input.shape),
                show_shape(&weights.shape),
                self.groups
            )
        };
        b.require_equal(&input.shape[1], &(depth * self.groups), complaint)?;
        b.require_equal(filters, &(&per_group * self.groups), complaint)?;

        let padded = self.window.pad_with(b, input, fill)?;
        // Filters are split into `[group, filter in group]` only if both exceed 1, to avoid a reshape.
        let channels = if self.groups == 1 || per_group.is(1) {
            vec![filters.clone()]
        } else {
            vec![self.groups.into(), per_group.clone()]
        };
        let shape =
            |channels: &[Dim]| [std::slice::from_ref(batch), channels, &self.window.output()].concat();
        let sums = b.reduce(&shape(&channels), &weights.shape[1..], Reduction::Sum, |at| {
            let (indices, steps) = (at.indices(), at.reduced());
            let group = if self.groups == 1 { at.size(0) } else { indices[1] };
            let filter = if channels.len() == 1 { indices[1] } else { group * &per_group + indices[2] };
            let spatial = self.window.padded_indices(&indices[1 + channels.len()..], &steps[1..]);
            let x = at.load(&padded, &[vec![indices[0], group * depth + steps[0]], spatial].concat());
            product(x, at.load(weights, &[vec![filter], steps].concat()))
        })?;
        b.reshape(&sums, &shape(std::slice::from_ref(filters)))
    }
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    if let Some(output) = on_codes::conv(node, b)? {
        return Ok(vec![output]);
    }
    let (input, weights) = (node.input(0)?, node.input(1)?);
    let (conv, wide) = (Conv::parse(node, weights)?, widened(b, input)?);
    let sums = conv.apply(b, &wide, &Tensor::scalar(wide.element, 0), weights, |x, w| x * w)?;
    Ok(vec![add_bias(b, &sums, node.optional(2), input.element)?])
}

/// Adds each channel's bias, and converts to `element`.
pub(crate) fn add_bias(
    b: &TensorBuilder,
    sums: &Tensor,
    bias: Option<&Tensor>,
    element: Element,
) -> Result<Tensor> {
    let Some(bias) = bias else { return b.cast(sums, element) };
    b.map([sums, &b.along_axis("the bias", bias, 1, &sums.shape)?], element, |[y, bias]| y + bias)
}
