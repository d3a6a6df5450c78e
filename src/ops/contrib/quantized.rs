//! Ops that dequantize their inputs, apply a standard op, and quantize its result. Each quantized input
//! is followed by its scale and its zero point.

use crate::error::{Result, ensure};
use crate::ir::{Element, Scalar};
use crate::ops::elementwise::Activation;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, normalize, quantize, window};

/// The inputs of a QuantizeLinear or DequantizeLinear of `tensor`: the scale at `position`, and the zero
/// point after it.
fn conversion(
    node: &Node,
    b: &TensorBuilder,
    tensor: &Tensor,
    position: usize,
    quantized: Element,
) -> Result<Node> {
    let zero = node
        .optional(position + 1)
        .map_or(Ok(Tensor::scalar(quantized, 0)), |zero| b.scalar("a zero point", zero))?;
    Ok(node.with_inputs([tensor.clone(), b.scalar("a scale", node.input(position)?)?, zero]))
}

fn real(node: &Node, b: &TensorBuilder, position: usize) -> Result<Tensor> {
    let input = node.input(position)?;
    Ok(quantize::dequantize(&conversion(node, b, input, position + 1, input.element)?, b)?.remove(0))
}

/// Quantizes `result` by the scale at `position`, to the type of the input at `like`.
fn finish(
    node: &Node,
    b: &TensorBuilder,
    result: &Tensor,
    position: usize,
    like: usize,
) -> Result<Vec<Tensor>> {
    quantize::quantize(&conversion(node, b, result, position, node.input(like)?.element)?, b)
}

pub(super) fn unary(
    node: &Node,
    b: &TensorBuilder,
    op: impl FnOnce(&Tensor) -> Result<Tensor>,
) -> Result<Vec<Tensor>> {
    finish(node, b, &op(&real(node, b, 0)?)?, 3, 0)
}

pub(super) fn binary(
    node: &Node,
    b: &TensorBuilder,
    combine: for<'t> fn(Scalar<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Vec<Tensor>> {
    let result = b.map([&real(node, b, 0)?, &real(node, b, 3)?], Element::F32, |[x, y]| combine(x, y))?;
    finish(node, b, &result, 6, 0)
}

pub(super) fn choose(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let inputs = [node.input(0)?, &real(node, b, 1)?, &real(node, b, 4)?];
    finish(node, b, &b.map(inputs, Element::F32, |[condition, x, y]| condition.select(x, y))?, 7, 1)
}

pub(super) fn concat(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let parts: Vec<_> =
        (2..node.inputs.len()).step_by(3).map(|position| real(node, b, position)).collect::<Result<_>>()?;
    ensure!(!parts.is_empty(), "there is nothing to join");
    finish(node, b, &b.concat(&parts, node.axis(node.required_int("axis")?, parts[0].rank())?)?, 0, 2)
}

pub(super) fn leaky_relu(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let activation = Activation::LeakyRelu(node.float_or("alpha", 0.01)?);
    unary(node, b, |input| b.map([input], input.element, |[x]| activation.apply(x)))
}

pub(super) fn softmax(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    unary(node, b, |input| {
        let axis = node.axis(-1, input.rank())?;
        normalize::softmax(
            b,
            input,
            axis..if node.required_int("opset")? < 13 { input.rank() } else { axis + 1 },
        )
    })
}

pub(super) fn average_pool(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    pool(node, b, |node| window::average(node, b))
}

pub(super) fn global_average_pool(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    pool(node, b, |node| window::global(node, b, Reduction::Sum))
}

fn pool(
    node: &Node,
    b: &TensorBuilder,
    op: impl FnOnce(&Node) -> Result<Vec<Tensor>>,
) -> Result<Vec<Tensor>> {
    unary(node, b, |input| {
        if !node.flag("channels_last", false)? {
            return Ok(op(&node.with_inputs([input.clone()]))?.remove(0));
        }
        let last = input.expect_rank("the input", 2..=usize::MAX)?.rank() - 1;
        let channels_first = b.transpose(input, &[0, last].into_iter().chain(1..last).collect::<Vec<_>>())?;
        let pooled = op(&node.with_inputs([channels_first]))?.remove(0);
        b.transpose(&pooled, &[0].into_iter().chain(2..=last).chain([1]).collect::<Vec<_>>())
    })
}
