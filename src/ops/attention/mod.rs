//! The building blocks of sequence models.

mod causal_conv;
mod dot_product;
mod flex;
mod linear;
mod rotary;
mod steps;

pub(super) use rotary::lower_microsoft as microsoft_rotary;

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Dim;

/// Swaps the axes of heads and time.
const HEADS_AND_TIME: [usize; 4] = [0, 2, 1, 3];
/// The score of a key that is masked out.
const HIDDEN: f64 = f64::NEG_INFINITY;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new(
        "Attention",
        "Q: float, K: Q, V: float, attn_mask?: any, past_key?: Q, past_value?: V, \
         nonpad_kv_seqlen?: integer -> Y: Q, present_key?: Q, present_value?: V, qk_matmul_output?: Q",
        dot_product::lower,
    )
    .attributes(
        "is_causal: int, kv_num_heads: int, left_window_size: int, q_num_heads: int, \
         qk_matmul_output_mode: int, right_window_size: int, scale: float, softcap: float, \
         softmax_precision: int",
    ),
    OpRecord::new(
        "CausalConvWithState",
        "input: float, weight: input, bias?: input, past_state?: input -> output: input, \
         present_state: input",
        causal_conv::lower,
    )
    .attributes("activation: string, dilation: int"),
    OpRecord {
        domain: "ai.onnx.preview",
        ..OpRecord::on_any_values("FlexAttention", "Q: float, K: Q, V: Q -> Y: Q", flex::lower)
    }
    .attributes("score_mod: graph, prob_mod: graph, scale: float, softmax_precision: int"),
    OpRecord::new(
        "LinearAttention",
        "query: float, key: query, value: query, past_state?: float, decay?: query, beta?: query \
         -> output: query, present_state: past_state, states?: past_state",
        linear::lower,
    )
    .attributes(
        "chunk_size: int, kv_num_heads!: int, q_num_heads!: int, scale: float, update_rule: string, \
         v_num_heads: int",
    ),
    OpRecord::new(
        "RotaryEmbedding",
        "X: float, cos_cache: X, sin_cache: X, position_ids?: integer -> Y: X",
        rotary::lower,
    )
    .attributes("interleaved: int, num_heads: int, rotary_embedding_dim: int"),
    OpRecord::step(
        "CachePositions",
        "query: float, key: query, seqlens_k: integer, total_sequence_length: integer, past_length?: i64, \
         position_ids?: integer -> starts: i64, positions: i64, pads: i64",
        steps::positions,
    ),
    OpRecord::step(
        "MaskScores",
        "scores: float, starts?: i64, seqlens_k?: integer, mask?: integer, attention_bias?: scores, \
         sinks?: scores -> masked: scores",
        steps::mask,
    )
    .attributes("group: int, is_causal: int, mask_filter_value: float, window: int"),
    OpRecord::step("SplitHeads", "X: float, bias?: X -> Y: X", steps::heads).attributes("num_heads!: int"),
];

/// `[batch, time, head · size]` as `[batch, time, head, size]`.
fn split_heads(b: &TensorBuilder, role: &str, packed: &Tensor, heads: i64) -> Result<Tensor> {
    let [batch, time, width] = packed.dims(role)?;
    let size = b.divide(&format!("the last size of {role}"), width, &heads.into())?;
    b.reshape(packed, &[batch.clone(), time.clone(), Dim::from(heads), size])
}

fn merge_heads(b: &TensorBuilder, split: &Tensor) -> Result<Tensor> {
    let [batch, time, heads, size] = split.dims("the result")?;
    b.reshape(split, &[batch.clone(), time.clone(), heads * size])
}
