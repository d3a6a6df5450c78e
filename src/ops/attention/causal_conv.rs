//! CausalConvWithState: a depthwise convolution over time that carries its history from call to call.

use crate::error::Result;
use crate::ir::Dim;
use crate::ops::elementwise::sigmoid;
use crate::ops::window::add_bias;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, weights, dilation) = (node.input(0)?, node.input(1)?, node.positive("dilation", Some(1))?);
    let ([batch, channels, time], [_, _, taps]) = (input.dims("the input")?, weights.dims("the weight")?);
    b.require_shape("the weight", weights, &[channels.clone(), Dim::ONE, taps.greatest(1)])?;
    let history = [batch.clone(), channels.clone(), (taps - 1) * dilation];
    let past = node.optional(3).cloned().map_or_else(|| b.fill(&history, input.element, 0), Ok)?;
    b.require_shape("past_state", &past, &history)?;

    let padded = b.concat(&[past, input.clone()], 2)?;
    let sums = b.reduce(&input.shape, std::slice::from_ref(taps), Reduction::Sum, |at| {
        let tap = at.reduced()[0];
        at.load(&padded, &at.indices_with(2, at.index(2) + tap * dilation))
            * at.load(weights, &[at.index(1), at.size(0), tap])
    })?;
    let mut output = add_bias(b, &sums, node.optional(2), input.element)?;
    if node.choice("activation", &["none", "silu", "swish"])? != "none" {
        output = b.map([&output], input.element, |[x]| x * sigmoid(x))?;
    }
    Ok(vec![output, b.narrow(&padded, 2, time, &history[2])?])
}
