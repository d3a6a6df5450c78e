//! The expansions of the attention ops, into two MatMuls around a Softmax.
//!
//! Queries, keys and values are `[batch, head, time, size]` from `SplitHeads` on.

use crate::error::{Result, ensure, unsupported};
use crate::ir::Element;
use crate::ops::StepAttribute::{Float, Int, Ints, Renamed};
use crate::ops::StepInput::Omitted;
use crate::ops::{Expansion, StepInput};

/// GroupQueryAttention. Each sequence has its own length, and the cache may have room to spare, so new keys
/// and values are written into it and not appended.
pub(super) fn grouped(steps: &mut Expansion) -> Result<()> {
    let node = &steps.node;
    node.refuse_flags(&["kv_cache_bit_width", "qk_output", "sliding_window_cache"])?;
    node.refuse_inputs(16.., "padded queries")?;
    node.refuse_inputs(14.., "normalizing queries and keys")?;
    node.refuse_inputs(12.., "a quantized cache")?;
    let (heads, shared) = (node.positive("num_heads")?, node.positive("kv_num_heads")?);
    ensure!(heads % shared == 0, "num_heads is {heads}, expected a multiple of kv_num_heads, {shared}");

    let [mut queries, mut keys, mut values] = if steps.given(1).is_some() {
        [(0, heads), (1, shared), (2, shared)]
            .map(|(at, count)| split_heads(steps, steps.optional(at), count))
    } else {
        let operands =
            [split_heads(steps, steps.input(0)?, heads + 2 * shared), steps.ints(&[heads, shared, shared])];
        steps.add_several("Split", &operands, &[Int("axis", 1)])
    };
    let (last_keys, past) = (steps.input(5)?, cache(steps, 3)?);
    let capacity = past.map_or(Omitted, |[past_keys, _]| steps.size_of(past_keys, 2));
    let operands = [queries, keys, last_keys, steps.input(6)?, capacity, steps.optional(9)];
    let [starts, positions, pads] = steps.add_several("stickler.CachePositions", &operands, &[]);
    if steps.node.is_set("do_rotary")? {
        let (cosines, sines) = (steps.input(7)?, steps.input(8)?);
        let pairing = [Renamed { from: "rotary_interleaved", to: "interleaved" }];
        [queries, keys] = [queries, keys].map(|side| {
            steps.add("com.microsoft.RotaryEmbedding", &[side, positions, cosines, sines], &pairing)
        });
    }
    if let Some([past_keys, past_values]) = past {
        [keys, values] = [(past_keys, keys), (past_values, values)].map(|(past, new)| {
            let grown = steps.add("Pad", &[past, pads], &[]);
            steps.add("TensorScatter", &[grown, new, starts], &[Int("axis", 2)])
        });
    }

    // The queries of a group become rows of one matrix, so that their keys and values are read only once.
    let (batch, time, size) =
        (steps.size_of(queries, 0), steps.size_of(queries, 2), steps.size_of(queries, 3));
    let regroup = |steps: &mut Expansion, matrices, count: i64| {
        let each = [time, steps.ints(&[heads / count])];
        let sizes = [batch, steps.ints(&[count]), steps.add("Mul", &each, &[]), size];
        let shape = steps.add("Concat", &sizes, &[Int("axis", 0)]);
        steps.add("Reshape", &[matrices, shape], &[])
    };
    let stacked = regroup(steps, queries, shared);
    let scores = scores(steps, stacked, keys)?;
    let weights = grouped_weights(steps, scores, [starts, last_keys], heads / shared)?;
    let mixed = steps.add("MatMul", &[weights, values], &[]);
    let by_head = regroup(steps, mixed, heads);
    steps.results = vec![merge_heads(steps, by_head), keys, values];
    Ok(())
}

/// GroupQueryAttention's Softmax, with its cap on the scores, its masks and its sinks.
fn grouped_weights(
    steps: &mut Expansion,
    mut scores: StepInput,
    [starts, last_keys]: [StepInput; 2],
    group: i64,
) -> Result<StepInput> {
    let cap = steps.node.float_or("softcap", 0.0)?;
    if cap > 0.0 {
        let ratios = steps.scaled(scores, cap.recip());
        let bounded = steps.add("Tanh", &[ratios], &[]);
        scores = steps.scaled(bounded, cap);
    }
    let is_smooth = steps.node.is_set("smooth_softmax")?;
    let sinks = steps.given(11).or_else(|| is_smooth.then(|| steps.number_like(0.0, scores)));
    let attributes = [
        Int("group", group),
        Int("is_causal", steps.node.int("causal")?.unwrap_or(1)),
        Renamed { from: "local_window_size", to: "window" },
    ];
    let operands = [scores, starts, last_keys, Omitted, steps.optional(10), sinks.unwrap_or(Omitted)];
    let masked = steps.add("stickler.MaskScores", &operands, &attributes);
    let weights = softmax(steps, masked);
    if sinks.is_none() {
        return Ok(weights);
    }
    let operands = [weights, steps.ints(&[0]), steps.size_of(scores, 3), steps.ints(&[3])];
    Ok(steps.add("Slice", &operands, &[]))
}

/// MultiHeadAttention.
pub(super) fn multi_head(steps: &mut Expansion) -> Result<()> {
    steps.node.refuse_inputs(8.., "a cache of fixed size")?;
    let heads = steps.node.positive("num_heads")?;
    let (Some(keys), Some(values)) = (steps.given(1), steps.given(2)) else {
        return Err(unsupported!("packing the key or value into another input is not supported"));
    };
    let queries = steps.input(0)?;
    let biases = steps.given(3).map_or([Omitted; 3], |bias| {
        let width = steps.size_of(queries, 2);
        let (zero, twice, end) =
            (steps.ints(&[0]), steps.add("Add", &[width, width], &[]), steps.size_of(bias, 0));
        [(zero, width), (width, twice), (twice, end)]
            .map(|(from, to)| steps.add("Slice", &[bias, from, to], &[]))
    });
    let sides = [(queries, biases[0]), (keys, biases[1]), (values, biases[2])]
        .map(|(side, bias)| steps.add("stickler.SplitHeads", &[side, bias], &[Int("num_heads", heads)]));
    let past = cache(steps, 6)?;
    steps.results = attend(steps, sides, past, [steps.optional(4), steps.optional(5)])?.to_vec();
    Ok(())
}

/// Attention, which also projects its input, and stacks the cache's keys and values in one tensor.
pub(super) fn projecting(steps: &mut Expansion) -> Result<()> {
    steps.node.refuse_flags(&["do_rotary", "past_present_share_buffer"])?;
    let heads = steps.node.positive("num_heads")?;
    let product = steps.add("MatMul", &[steps.input(0)?, steps.input(1)?], &[]);
    let mut operands = vec![steps.plus_input(product, 2)];
    if steps.node.attributes.contains_key("qkv_hidden_sizes") {
        operands.push(steps.add("Constant", &[], &[Renamed { from: "qkv_hidden_sizes", to: "value_ints" }]));
    }
    let sides =
        steps.add_several("Split", &operands, &[Int("axis", 2)]).map(|side| split_heads(steps, side, heads));
    let past = steps.given(4).map(|stacked| {
        [0, 1].map(|half| {
            let index = steps.add("Constant", &[], &[Int("value_int", half)]);
            steps.add("Gather", &[stacked, index], &[])
        })
    });
    let [output, keys, values] = attend(steps, sides, past, [steps.optional(3), steps.optional(5)])?;
    steps.results = vec![output];
    if steps.node.wants(1) {
        let front = steps.ints(&[0]);
        let halves = [keys, values].map(|half| steps.add("Unsqueeze", &[half, front], &[]));
        let present = steps.add("Concat", &halves, &[Int("axis", 0)]);
        steps.results.push(present);
    }
    Ok(())
}

/// What Attention and MultiHeadAttention share. Gives the output, and the keys and values with their past.
fn attend(
    steps: &mut Expansion,
    [queries, mut keys, mut values]: [StepInput; 3],
    past: Option<[StepInput; 2]>,
    [mask, bias]: [StepInput; 2],
) -> Result<[StepInput; 3]> {
    if let Some([past_keys, past_values]) = past {
        [keys, values] = [[past_keys, keys], [past_values, values]]
            .map(|parts| steps.add("Concat", &parts, &[Int("axis", 2)]));
    }
    let mut scores = scores(steps, queries, keys)?;
    let is_causal = steps.node.is_set("unidirectional")?;
    if is_causal || !matches!((mask, bias), (Omitted, Omitted)) {
        let start = past.filter(|_| is_causal).map_or(Omitted, |[past_keys, _]| steps.size_of(past_keys, 2));
        let penalty = Float("mask_filter_value", steps.node.float_or("mask_filter_value", -10_000.0)?);
        let attributes = [Int("is_causal", is_causal.into()), penalty];
        scores = steps.add("stickler.MaskScores", &[scores, start, Omitted, mask, bias], &attributes);
    }
    let weights = softmax(steps, scores);
    let mixed = steps.add("MatMul", &[weights, values], &[]);
    Ok([merge_heads(steps, mixed), keys, values])
}

/// The past keys, which are the input at `position`, and the past values, which follow.
fn cache(steps: &Expansion, position: usize) -> Result<Option<[StepInput; 2]>> {
    match (steps.given(position), steps.given(position + 1)) {
        (None, None) => Ok(None),
        _ => Ok(Some([steps.input(position)?, steps.input(position + 1)?])),
    }
}

fn split_heads(steps: &mut Expansion, packed: StepInput, heads: i64) -> StepInput {
    steps.add("stickler.SplitHeads", &[packed], &[Int("num_heads", heads)])
}

fn merge_heads(steps: &mut Expansion, by_head: StepInput) -> StepInput {
    let operands = [transpose(steps, by_head, &[0, 2, 1, 3]), steps.ints(&[0, 0, -1])];
    steps.add("Reshape", &operands, &[])
}

fn transpose(steps: &mut Expansion, value: StepInput, order: &[i64]) -> StepInput {
    steps.add("Transpose", &[value], &[Ints("perm", order)])
}

fn softmax(steps: &mut Expansion, scores: StepInput) -> StepInput {
    steps.add("Softmax", &[scores], &[Int("axis", 3)])
}

/// The scaled product of each query with each key. A `scale` of 0 stands for `1 / √size`.
fn scores(steps: &mut Expansion, queries: StepInput, keys: StepInput) -> Result<StepInput> {
    let scale = steps.node.float_or("scale", 0.0)?;
    let columns = transpose(steps, keys, &[0, 1, 3, 2]);
    let products = steps.add("MatMul", &[queries, columns], &[]);
    if scale != 0.0 {
        return Ok(steps.scaled(products, scale));
    }
    let size = steps.size_of(queries, 3);
    let size = steps.add("Cast", &[size], &[Int("to", Element::F32.onnx_number())]);
    let root = steps.add("Sqrt", &[size], &[]);
    let scale = steps.add("Reciprocal", &[root], &[]);
    let scale = steps.add("CastLike", &[scale, queries], &[]);
    Ok(steps.add("Mul", &[products, scale], &[]))
}
