//! LinearAttention: a recurrence whose state is one matrix per head.

use super::{merge_heads, split_heads};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Node, Point, Reduction, Tensor, TensorBuilder};

/// The inputs, each as `[batch, time, head, size]`.
struct Inputs {
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    decay: Option<Tensor>,
    /// The rate of the delta rule.
    beta: Option<Tensor>,
}

impl Inputs {
    fn parse(node: &Node, b: &TensorBuilder) -> Result<Self> {
        let (query_heads, key_heads) =
            (node.positive("q_num_heads", None)?, node.positive("kv_num_heads", None)?);
        let heads =
            if node.int_or("v_num_heads", 0)? == 0 { key_heads } else { node.positive("v_num_heads", None)? };
        ensure!(
            query_heads % key_heads == 0
                && heads % key_heads == 0
                && (heads == key_heads || query_heads == key_heads),
            "{query_heads} query heads, {key_heads} key heads and {heads} value heads do not form groups"
        );
        let rule = node.choice("update_rule", &["gated_delta", "linear", "gated", "delta"])?;
        let queries = split_heads(b, "query", node.input(0)?, query_heads)?;
        let [batch, time, _, size] = queries.dims("query")?;
        let read = |position, role, heads: i64, sizes: &[&Dim]| -> Result<Tensor> {
            let split = split_heads(b, role, node.input(position)?, heads)?;
            let size = sizes.iter().copied().find(|&size| *size == split.shape[3]).or(sizes.last().copied());
            b.require_shape(
                role,
                &split,
                &[batch, time, &heads.into(), size.unwrap_or(&split.shape[3])].map(Dim::clone),
            )?;
            Ok(split)
        };
        let is_beta_shared =
            node.optional(5).is_some_and(|beta| beta.shape.last().is_some_and(|width| width.is(1)));
        Ok(Self {
            keys: read(1, "key", key_heads, &[size])?,
            values: read(2, "value", heads, &[])?,
            decay: rule.contains("gated").then(|| read(4, "decay", heads, &[&Dim::ONE, size])).transpose()?,
            beta: rule
                .contains("delta")
                .then(|| read(5, "beta", if is_beta_shared { 1 } else { heads }, &[&Dim::ONE]))
                .transpose()?,
            queries,
        })
    }

    /// The state after `time`. States are `[batch, head, key size, value size]`.
    fn advance(&self, b: &TensorBuilder, time: &Dim, state: &Tensor) -> Result<Tensor> {
        let [batch, heads, key_size, value_size] = state.dims("the state")?;
        let decayed = match &self.decay {
            Some(decay) => b.compute(&state.shape, Element::F32, |at| {
                at.broadcast(state) * read(at, decay, time, heads, at.index(2)).exp()
            })?,
            None => state.clone(),
        };
        let row = [batch, heads, value_size].map(Dim::clone);
        let mut written =
            b.compute(&row, Element::F32, |at| read(at, &self.values, time, heads, at.index(2)))?;
        if let Some(beta) = &self.beta {
            let recalled = recall(b, &decayed, &self.keys, time, heads)?;
            written = b.compute(&row, Element::F32, |at| {
                read(at, beta, time, heads, at.size(0)) * (at.broadcast(&written) - at.broadcast(&recalled))
            })?;
        }
        b.compute(&[batch, heads, key_size, value_size].map(Dim::clone), Element::F32, |at| {
            let value = at.load(&written, &[at.index(0), at.index(1), at.index(3)]);
            at.broadcast(&decayed) + read(at, &self.keys, time, heads, at.index(2)) * value
        })
    }
}

/// Maps the point's head, one of `heads`, to its group's head in a tensor that has only `shared` heads.
fn shared_head<'t>(at: Point<'t>, heads: &Dim, shared: &Dim) -> Scalar<'t> {
    at.index(1) / &heads.floor_div(shared)
}

/// An input's element for the point's batch and head, in f32.
fn read<'t>(at: Point<'t>, input: &Tensor, time: &Dim, heads: &Dim, index: Scalar<'t>) -> Scalar<'t> {
    let index = if input.shape[3].is(1) { at.size(0) } else { index };
    at.load(input, &[at.index(0), at.size(time), shared_head(at, heads, &input.shape[2]), index])
        .cast(Element::F32)
}

/// For each of `heads` heads, the query or key at `time` multiplied by the state matrix.
fn recall(b: &TensorBuilder, state: &Tensor, probes: &Tensor, time: &Dim, heads: &Dim) -> Result<Tensor> {
    let [batch, state_heads, key_size, value_size] = state.dims("the state")?;
    b.reduce(
        &[batch, heads, value_size].map(Dim::clone),
        std::slice::from_ref(key_size),
        Reduction::Sum,
        |at| {
            let step = at.reduced()[0];
            read(at, probes, time, heads, step)
                * at.load(state, &[at.index(0), shared_head(at, heads, state_heads), step, at.index(2)])
        },
    )
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let inputs = Inputs::parse(node, b)?;
    let ([batch, steps, query_heads, key_size], [_, _, heads, value_size]) =
        (inputs.queries.dims("query")?, inputs.values.dims("value")?);
    let (element, output_heads) = (inputs.queries.element, query_heads.greatest(heads));
    let state_shape = [batch, heads, key_size, value_size].map(Dim::clone);
    let past = node.optional(3).cloned().map_or_else(|| b.fill(&state_shape, element, 0), Ok)?;
    b.require_shape("past_state", &past, &state_shape)?;

    let mut initial = vec![
        b.compute(&state_shape, Element::F32, |at| at.load(&past, &at.indices()))?,
        b.fill(&[steps, batch, &output_heads, value_size].map(Dim::clone), Element::F32, 0)?,
    ];
    if node.wants(2) {
        initial.push(b.fill(&[std::slice::from_ref(steps), &state_shape].concat(), past.element, 0)?);
    }
    let results = b.repeat(steps, initial, |time, carried| {
        let state = inputs.advance(b, time, &carried[0])?;
        let outputs =
            b.with_slice(&carried[1], time, &recall(b, &state, &inputs.queries, time, &output_heads)?)?;
        let trajectory = carried.get(2).map(|states| b.with_slice(states, time, &state)).transpose()?;
        Ok([state, outputs].into_iter().chain(trajectory).collect())
    })?;

    let scale = node.float("scale")?.filter(|&scale| scale != 0.0);
    let scaled =
        b.map([&results[1]], element, |[x]| scale.map_or(x / x.like(key_size).sqrt(), |scale| x * scale))?;
    let mut outputs =
        vec![merge_heads(b, &b.transpose(&scaled, &[1, 0, 2, 3])?)?, b.cast(&results[0], past.element)?];
    outputs.extend(results.get(2).map(|states| b.transpose(states, &[1, 0, 2, 3, 4])).transpose()?);
    Ok(outputs)
}
