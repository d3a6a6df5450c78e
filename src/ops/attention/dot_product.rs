//! Attention, with caches, grouped queries, masks and windows.

use super::{HEADS_AND_TIME, HIDDEN, merge_heads, split_heads};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::cache::{self, Place};
use crate::ops::linear::{matmul, transposed_if};
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::shape::pad_with;
use crate::ops::{Node, Point, Reduction, Tensor, TensorBuilder, replaced};

/// The positions of the optional inputs.
const MASK: usize = 3;
const PAST_KEYS: usize = 4;
const PAST_VALUES: usize = 5;
const KEY_COUNTS: usize = 6;

/// Each stage rounds to the inputs' type, as the op's definition does.
pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let is_packed = node.input(0)?.rank() == 3;
    let by_head = |position, role, heads| {
        let given = node.input(position)?;
        match is_packed {
            true => b.transpose(&split_heads(b, role, given, node.positive(heads, None)?)?, &HEADS_AND_TIME),
            false => given.expect_rank(role, 4..=4).cloned(),
        }
    };
    let caches = cache::extended_by(node.op);
    let with_past = |position: usize, new: Tensor| {
        let Some(past) = node.optional(position) else { return Ok(new) };
        past.expect_rank("the cache", 4..=4)?;
        match caches.get(position - PAST_KEYS) {
            Some(name) => cache::append(b, Place { name: name.clone(), axis: 2 }, past, &new),
            None => b.concat(&[past.clone(), new], 2),
        }
    };
    let queries = by_head(0, "Q", "q_num_heads")?;
    let keys = with_past(PAST_KEYS, by_head(1, "K", "kv_num_heads")?)?;
    let values = with_past(PAST_VALUES, by_head(2, "V", "kv_num_heads")?)?;
    let element = queries.element;
    b.require_shape("V", &values, &replaced(&keys.shape, 3, values.shape[3].clone()))?;

    let scale = node.float("scale")?;
    // Q and K are each multiplied by the scale's square root, so that their product cannot overflow.
    let scaled = |side: &Tensor| {
        b.map([side], element, |[x]| {
            let scale = scale.map_or(1.0 / x.like(&queries.shape[3]).sqrt(), |scale| x.like(scale));
            x * scale.sqrt().cast(element).cast(x.element)
        })
    };
    // But scaling the keys of a cache would copy it, so then Q takes both factors.
    let (left, right) = match caches.is_empty() {
        true => (scaled(&queries)?, scaled(&keys)?),
        false => (scaled(&scaled(&queries)?)?, keys.clone()),
    };
    let raw = grouped_product(b, &left, &transposed_if(b, &right, true)?)?;
    let cap = node.float_or("softcap", 0.0)?;
    let capped = match cap > 0.0 {
        true => b.map([&raw], element, |[x]| cap * (x / cap).math(Opcode::Tanh))?,
        false => raw.clone(),
    };
    let biased = masked(node, b, &capped)?;
    let precision = node.element("softmax_precision")?.unwrap_or(element);
    let weights = b.cast(&softmax_or_zero(b, &b.cast(&biased, precision)?)?, element)?;
    let mut output = grouped_product(b, &weights, &values)?;
    if is_packed {
        output = merge_heads(b, &b.transpose(&output, &HEADS_AND_TIME)?)?;
    }
    let stage = node.int_or("qk_matmul_output_mode", 0)?;
    ensure!((0..4).contains(&stage), "qk_matmul_output_mode is {stage}, expected 0 to 3");
    Ok(vec![output, keys, values, [raw, capped, biased, weights][stage as usize].clone()])
}

/// A matrix product per head. In grouped-query attention, consecutive heads of `left` share one head of
/// `right`.
pub(super) fn grouped_product(b: &TensorBuilder, left: &Tensor, right: &Tensor) -> Result<Tensor> {
    let ([batch, heads, rows, depth], [_, shared, _, columns]) = (left.dims("Q")?, right.dims("K")?);
    b.require_equal(batch, &right.shape[0], || {
        format!("the inputs differ in batch size: {batch} and {}", right.shape[0])
    })?;
    let group = b.divide("the number of query heads", heads, shared)?;
    let stacked = b.reshape(left, &[batch.clone(), shared.clone(), group * rows, depth.clone()])?;
    let product = b.cast(&matmul(b, &stacked, right, |x, y| x * y.cast(x.element))?, left.element)?;
    b.reshape(&product, &[batch, heads, rows, columns].map(Dim::clone))
}

/// Adds the mask, and hides the keys that a query may not see.
fn masked(node: &Node, b: &TensorBuilder, scores: &Tensor) -> Result<Tensor> {
    let bias = node.optional(MASK).map(|mask| additive_mask(b, mask, scores)).transpose()?;
    let sight = Sight::parse(node)?;
    if let Some(counts) = sight.key_counts {
        b.require_shape("nonpad_kv_seqlen", counts, &scores.shape[..1])?;
    }
    b.compute(&scores.shape, scores.element, |at| {
        let score = at.broadcast(scores);
        let biased = bias
            .as_ref()
            .map(|bias| at.broadcast(bias))
            .map_or(score, |bias| bias.eq(HIDDEN).select(bias, score + bias));
        sight.reaches(at, &scores.shape[2]).select(biased, HIDDEN)
    })
}

/// The mask as numbers to add to the scores. If it has fewer columns than there are keys, the remaining
/// keys are masked out.
fn additive_mask(b: &TensorBuilder, mask: &Tensor, scores: &Tensor) -> Result<Tensor> {
    let last = mask.expect_rank("attn_mask", 1..=4)?.rank() - 1;
    let bias = match mask.element {
        Element::Bool => b.compute(&mask.shape, scores.element, |at| {
            at.broadcast(mask).select(at.number(scores.element, 0), HIDDEN)
        })?,
        _ => b.cast(mask, scores.element)?,
    };
    let keys = &scores.shape[3];
    b.require_at_most(&mask.shape[last], keys, || {
        format!("attn_mask is longer than the keys: {} against {keys}", mask.shape[last])
    })?;
    let hidden = Tensor::scalar(scores.element, HIDDEN);
    let padded = pad_with(
        b,
        &bias,
        &vec![Dim::ZERO; mask.rank()],
        &replaced(&mask.shape, last, keys.clone()),
        &hidden,
    )?;
    b.require_broadcasts_to("attn_mask", &padded, &scores.shape)?;
    Ok(padded)
}

/// Which keys a query sees, by their positions.
struct Sight<'a> {
    /// How many positions before and after its own a query sees. `None` is no limit.
    back: Option<i64>,
    ahead: Option<i64>,
    past: Option<&'a Dim>,
    /// Per batch, how many keys are not padding.
    key_counts: Option<&'a Tensor>,
}

impl<'a> Sight<'a> {
    fn parse(node: &'a Node) -> Result<Self> {
        let limit = |name| node.int_or(name, -1).map(|size| (size >= 0).then_some(size));
        Ok(Self {
            back: limit("left_window_size")?,
            ahead: if node.flag("is_causal", false)? { Some(0) } else { limit("right_window_size")? },
            past: node.optional(PAST_KEYS).map(|past| &past.shape[2]),
            key_counts: node.optional(KEY_COUNTS),
        })
    }

    fn reaches<'t>(&self, at: Point<'t>, queries: &Dim) -> Scalar<'t> {
        let key_count = self.key_counts.map(|counts| at.load(counts, &[at.index(0)]).cast(Element::I64));
        let first_query = match (self.past, key_count) {
            (Some(past), _) => at.size(past),
            (None, Some(count)) => count - queries,
            (None, None) => at.size(0),
        };
        let (query, key) = (first_query + at.index(2), at.index(3));
        let conditions = [
            self.back.map(|limit| (query - key).le(limit)),
            self.ahead.map(|limit| (key - query).le(limit)),
            key_count.map(|count| key.lt(count)),
        ];
        at.all(conditions.into_iter().flatten())
    }
}

/// Softmax along the last axis, except that a query whose keys are all masked out gets zeros, not NaN.
fn softmax_or_zero(b: &TensorBuilder, scores: &Tensor) -> Result<Tensor> {
    let mask = mask_of(3..4, 4);
    let peak = reduce_axes(b, scores, &mask, Reduction::Max, |x| x)?;
    let shifted = b.map([scores, &peak], scores.element, |[x, peak]| x - peak.ne(HIDDEN).select(peak, 0))?;
    let powers = b.map([&shifted], scores.element, |[x]| x.exp())?;
    let total = b.cast(&reduce_axes(b, &powers, &mask, Reduction::Sum, |x| x)?, scores.element)?;
    b.map([&powers, &total], scores.element, |[power, total]| power / total.ne(0).select(total, 1))
}
