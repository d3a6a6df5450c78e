//! Our own ops, for the steps of ONNX Runtime's attention whose meaning depends on their inputs' ranks.
//! Import spells that attention out before any rank is known, so standard ops cannot say these things.

use super::{HEADS_AND_TIME, HIDDEN, split_heads};
use crate::error::{Result, unsupported};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Node, Point, Tensor, TensorBuilder};

/// SplitHeads. An input of rank 4 is a cache, which already has its heads and its bias.
pub(super) fn heads(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (mut input, heads) = (node.input(0)?.clone(), node.positive("num_heads", None)?);
    if let [batch, _, time, size] = &input.shape[..] {
        b.require_shape("the input", &input, &[batch.clone(), heads.into(), time.clone(), size.clone()])?;
        return Ok(vec![input]);
    }
    let [_, _, width] = input.dims("the input")?;
    if let Some(bias) = node.optional(1) {
        b.require_shape("the bias", bias, std::slice::from_ref(width))?;
        input = b.compute(&input.shape, input.element, |at| at.broadcast(&input) + at.broadcast(bias))?;
    }
    Ok(vec![b.transpose(&split_heads(b, "the input", &input, heads)?, &HEADS_AND_TIME)?])
}

/// CachePositions. A call that holds all the tokens so far is a prompt, which starts at 0 and may be padded
/// at its end. In any other, the last token of each sequence is at the position that `seqlens_k` gives.
pub(super) fn positions(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let ([batch, _, time, size], keys) = (node.input(0)?.dims("the query")?, node.input(1)?);
    let shared = keys.dims::<4>("the key")?[1];
    b.require_shape("the key", keys, &[batch, shared, time, size].map(Dim::clone))?;
    let last_keys = per_sequence(b, "seqlens_k", node.input(2)?, batch)?;
    let total = b.extent("total_sequence_length", &b.integer("total_sequence_length", node.input(3)?)?)?;
    let is_prompt = total.equals(time);
    let capacity = match node.optional(4) {
        Some(capacity) => b.integer("the cache's length", capacity)?,
        None => {
            b.require(&is_prompt, || {
                format!("total_sequence_length is {total}, expected {time} without a cache")
            })?;
            Dim::ZERO
        }
    };
    let growth = (&total - &capacity).greatest(0);

    let starts = b.compute(std::slice::from_ref(batch), Element::I64, |at| {
        at.size(&is_prompt).ne(0).select(at.size(0), at.broadcast(&last_keys) + 1 - time)
    })?;
    b.require_all(
        &starts.shape,
        |at| {
            at.broadcast(&last_keys).is_within(&(&capacity + &growth))
                & at.broadcast(&starts).is_within(&(&capacity + 1))
        },
        || {
            format!(
                "seqlens_k is out of range for {time} new tokens, {total} in all, and a cache of {capacity}"
            )
        },
    )?;
    let shape = [batch.clone(), time.clone()];
    let given = node.optional(5);
    given.map(|given| b.require_shape("position_ids", given, &shape)).transpose()?;
    let positions = b.compute(&shape, Element::I64, |at| match given {
        // A prompt takes only the first of the given positions, and counts on from there.
        Some(given) => {
            let first = at.load(given, &[at.size(0); 2]).cast(Element::I64);
            at.size(&is_prompt).ne(0).select(first + at.index(1), at.broadcast(given).cast(Element::I64))
        }
        None => at.load(&starts, &[at.index(0)]) + at.index(1),
    })?;
    let mut pads = vec![Dim::ZERO; 8];
    pads[6] = growth;
    Ok(vec![starts, positions, Tensor::from_sizes(&pads)])
}

/// One i64 for each sequence of the batch. Exporters also write these as a column.
fn per_sequence(b: &TensorBuilder, role: &str, given: &Tensor, batch: &Dim) -> Result<Tensor> {
    let count = given.count();
    b.require_equal(&count, batch, || format!("{role} has {count} elements, expected {batch}"))?;
    b.cast(&b.reshape(given, std::slice::from_ref(batch))?, Element::I64)
}

/// MaskScores. The scores are `[batch, key head, group · query, key]`. With `sinks`, the result has one more
/// column, which holds each head's sink.
pub(super) fn mask(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let scores = node.input(0)?;
    let ([batch, shared, rows, keys], group) = (scores.dims("the scores")?, node.positive("group", Some(1))?);
    let (heads, queries) = (shared * group, b.divide("the number of rows", rows, &group.into())?);
    let no_past = Tensor::scalar(Element::I64, 0);
    let starts = node.optional(1).unwrap_or(&no_past);
    b.require_broadcasts_to("starts", starts, &scores.shape[..1])?;
    let last_keys = node.optional(2).map(|given| per_sequence(b, "seqlens_k", given, batch)).transpose()?;
    let padding = node.optional(3).map(|mask| kept_keys(b, mask, [batch, &queries, keys])).transpose()?;
    let bias = node.optional(4);
    if let Some(bias) = bias {
        // A cache may be longer than the bias, since the keys past every sequence's end are hidden anyway.
        let width = bias.dims::<4>("attention_bias")?[3];
        let columns = if last_keys.is_some() { width } else { keys };
        b.require_broadcasts_to("attention_bias", bias, &[batch, &heads, &queries, columns].map(Dim::clone))?;
        if let Some(last_keys) = &last_keys {
            let complaint = || format!("attention_bias has {width} columns, fewer than a sequence has keys");
            b.require_all(&last_keys.shape, |at| at.broadcast(last_keys).lt(width), complaint)?;
        }
    }
    let (is_causal, window) = (node.flag("is_causal", false)?, node.int_or("window", -1)?);
    let penalty = node.float_or("mask_filter_value", -10_000.0)?;

    let masked = b.compute(&scores.shape, scores.element, |at| {
        let (head, query) = head_and_query(at, group, &queries);
        let (sequence, key) = (at.index(0), at.index(3));
        let mut score = at.broadcast(scores);
        if let Some(bias) = bias {
            let indices = stretched(bias, &[sequence, head, query, key]);
            score = score
                + match last_keys {
                    Some(_) => at.load_if(key.lt(&bias.shape[3]), bias, &indices),
                    None => at.load(bias, &indices),
                };
        }
        if let Some(kept) = &padding {
            score = at.load(kept, &stretched(kept, &[sequence, query, key])).select(score, score + penalty);
        }
        let own = at.load(starts, &stretched(starts, &[sequence])).cast(Element::I64) + query;
        let last = last_keys.as_ref().map(|last_keys| at.load(last_keys, &[sequence]));
        // As in ONNX Runtime, the last query sees all the keys, even if they outnumber the queries and their past.
        let own_bound =
            is_causal.then(|| if last.is_some() { own } else { (query + 1).lt(&queries).select(own, keys) });
        let newest = own_bound.into_iter().chain(last).reduce(Scalar::min);
        let oldest = newest.filter(|_| window > 0).map(|newest| newest - (window - 1));
        let limits = [newest.map(|newest| key.le(newest)), oldest.map(|oldest| key.ge(oldest))];
        limits.into_iter().flatten().fold(score, |score, is_seen| is_seen.select(score, HIDDEN))
    })?;
    let Some(sinks) = node.optional(5) else { return Ok(vec![masked]) };
    b.require_broadcasts_to("head_sink", sinks, &[heads])?;
    let column = b.compute(&[batch, shared, rows, &Dim::ONE].map(Dim::clone), scores.element, |at| {
        at.load(sinks, &stretched(sinks, &[head_and_query(at, group, &queries).0]))
    })?;
    Ok(vec![b.concat(&[masked, column], 3)?])
}

fn head_and_query<'t>(at: Point<'t>, group: i64, queries: &Dim) -> (Scalar<'t>, Scalar<'t>) {
    let (shared, row) = (at.index(1), at.index(2));
    if group == 1 { (shared, row) } else { (shared * group + row / queries, row % queries) }
}

/// The last of `indices`, as many as `tensor` has axes, with 0 for each axis of size 1.
fn stretched<'t>(tensor: &Tensor, indices: &[Scalar<'t>]) -> Vec<Scalar<'t>> {
    let own = &indices[indices.len() - tensor.rank()..];
    own.iter().zip(&tensor.shape).map(|(&index, size)| index * &(size - 1).clamped(0, 1)).collect()
}

/// Which keys are not padding, in a shape that broadcasts to `[batch, query, key]`. A mask of rank 1 has the
/// end of each sequence, and may go on with the start of each.
fn kept_keys(b: &TensorBuilder, mask: &Tensor, [batch, queries, keys]: [&Dim; 3]) -> Result<Tensor> {
    let by_key = [batch.clone(), Dim::ONE, keys.clone()];
    match &mask.shape[..] {
        [count] => {
            let has_starts = count.equals(batch * 2);
            b.require(&count.equals(batch).greatest(&has_starts), || {
                format!("the mask has {count} elements, expected 1 or 2 for each of {batch} sequences")
            })?;
            b.compute(&by_key, Element::Bool, |at| {
                let end = at.load(mask, &[at.index(0)]).cast(Element::I64);
                let start = at.load_if(at.size(&has_starts).ne(0), mask, &[at.index(0) + batch]);
                at.index(2).lt(end) & at.index(2).ge(start.cast(Element::I64))
            })
        }
        [_, _] => {
            b.require_broadcasts_to("the mask", mask, &[batch.clone(), keys.clone()])?;
            b.compute(&by_key, Element::Bool, |at| {
                at.load(mask, &stretched(mask, &[at.index(0), at.index(2)])).gt(0)
            })
        }
        [_, _, _] => {
            b.require_broadcasts_to("the mask", mask, &[batch, queries, keys].map(Dim::clone))?;
            b.map([mask], Element::Bool, |[entry]| entry.gt(0))
        }
        _ => Err(unsupported!("a mask of rank {} is not supported", mask.rank())),
    }
}
