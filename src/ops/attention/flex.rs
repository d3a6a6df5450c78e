//! FlexAttention, whose two subgraphs change the scores and the probabilities.

use super::dot_product::grouped_product;
use crate::error::{Result, ensure, invalid};
use crate::ffi::Block;
use crate::ops::linear::transposed_if;
use crate::ops::normalize::softmax;
use crate::ops::sequence::{Held, HeldNode};
use crate::ops::{Tensor, Walk, replaced};

pub(super) fn lower(given: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (node, b) = (&walk.node(given.node.op)?, walk.builder);
    let &[score_mod, prob_mod] = node.op.blocks().as_slice() else {
        return Err(invalid!("expected two subgraphs"));
    };
    let input = |position, role| node.input(position)?.expect_rank(role, 4..=4);
    let (queries, keys, values) = (input(0, "Q")?, input(1, "K")?, input(2, "V")?);
    b.require_shape("V", values, &replaced(&keys.shape, 3, values.shape[3].clone()))?;
    let precision = node.element("softmax_precision")?.unwrap_or(queries.element.widened());
    ensure!(precision.is_float(), "attribute 'softmax_precision' is {precision}, expected a float");

    // The product is wide, so that it cannot overflow before it is scaled.
    let wide = b.cast(queries, queries.element.widened())?;
    let products = grouped_product(b, &wide, &transposed_if(b, keys, true)?)?;
    let scale = node.float("scale")?;
    let scores = b.map([&products], precision, |[x]| {
        x * scale.map_or(1.0 / x.like(&queries.shape[3]).sqrt(), |scale| x.like(scale))
    })?;
    let scores = modified(walk, "score_mod", score_mod, scores)?;
    let weights = modified(walk, "prob_mod", prob_mod, softmax(b, &scores, 3..4)?)?;
    Ok(vec![Held::Tensor(b.cast(&grouped_product(b, &weights, values)?, queries.element)?)])
}

fn modified(walk: &mut Walk<'_>, name: &str, modifier: Block, input: Tensor) -> Result<Tensor> {
    let outputs = walk.subgraph(modifier, &[Held::Tensor(input.clone())])?;
    let [output] = &outputs[..] else {
        return Err(invalid!("{name} has {} outputs, expected 1", outputs.len()));
    };
    let role = format!("the output of {name}");
    let output = output.tensor(&role)?;
    ensure!(output.element == input.element, "{name} turns {} into {}", input.element, output.element);
    walk.builder.with_shape(&role, output, &input.shape)
}
