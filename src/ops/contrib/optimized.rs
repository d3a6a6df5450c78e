//! The records of the ops that ONNX Runtime's optimizers and its model builder write.

use super::{attention, fused, norms};
use crate::ops::attention::microsoft_rotary;
use crate::ops::{FLOAT_UNARY, OpRecord};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::composite(
        "Attention",
        "input: float, weights: input, bias?: input, mask_index?: integer, past?: input, \
         attention_bias?: input, past_sequence_length?: integer -> output: input, present?: input",
        attention::projecting,
    )
    .attributes(
        "do_rotary: int, mask_filter_value: float, num_heads!: int, past_present_share_buffer: int, \
         qkv_hidden_sizes: ints, rotary_embedding_dim: int, scale: float, unidirectional: int",
    )
    .limits("no `do_rotary`, `past_present_share_buffer` or mask of rank 4"),
    OpRecord::composite("BiasGelu", "A: float, B: A -> C: A", |steps| fused::biased_gelu(steps, "none")),
    OpRecord::composite(
        "EmbedLayerNormalization",
        "input_ids: integer, segment_ids?: input_ids, word_embedding: float, \
         position_embedding: word_embedding, segment_embedding?: word_embedding, gamma: word_embedding, \
         beta: word_embedding, mask?: input_ids, position_ids?: input_ids -> output: word_embedding, \
         mask_index?: i32, embedding_sum?: word_embedding",
        norms::embed,
    )
    .attributes("epsilon: float, mask_index_type: int"),
    OpRecord::composite("FastGelu", "X: float, bias?: X -> Y: X", |steps| fused::biased_gelu(steps, "tanh")),
    OpRecord::composite("FusedConv", "X: float, W: X, B?: X, Z?: X -> Y: X", fused::conv).attributes(
        "activation: string, activation_params: floats, auto_pad: string, dilations: ints, group: int, \
         kernel_shape: ints, pads: ints, strides: ints",
    ),
    OpRecord::composite("FusedGemm", "A: number, B: A, C?: A -> Y: A", fused::gemm)
        .attributes(
            "activation: string, activation_alpha: float, activation_beta: float, activation_gamma: float, \
             alpha: float, beta: float, transA: int, transB: int",
        )
        .limits("the activation must be a standard op"),
    OpRecord::composite("FusedMatMul", "A: float, B: A -> Y: A", fused::matmul)
        .attributes("alpha: float, transA: int, transB: int, transBatchA: int, transBatchB: int")
        .limits("a vector cannot be transposed"),
    OpRecord::composite(
        "GroupQueryAttention",
        "query: float, key?: query, value?: query, past_key?: number, past_value?: past_key, \
         seqlens_k: integer, total_sequence_length: seqlens_k, cos_cache?: query, sin_cache?: query, \
         position_ids?: i64, attention_bias?: query, head_sink?: query, k_scale?: float, v_scale?: k_scale, \
         q_norm_weight?: query, k_norm_weight?: query, query_seqlens?: seqlens_k -> output: query, \
         present_key?: past_key, present_value?: past_key, output_qk?: query",
        attention::grouped,
    )
    .attributes(
        "causal: int, do_rotary: int, k_norm_epsilon: float, k_quant_type: string, kv_cache_bit_width: int, \
         kv_num_heads!: int, local_window_size: int, num_heads!: int, q_norm_epsilon: float, \
         qk_norm_epsilon: float, qk_output: int, rotary_interleaved: int, scale: float, \
         sliding_window_cache: int, smooth_softmax: int, softcap: float, v_quant_type: string",
    )
    .limits(
        "as many new keys as queries; no quantized cache, `sliding_window_cache`, norm weights, \
         `query_seqlens` or `output_qk`",
    ),
    OpRecord::composite(
        "MultiHeadAttention",
        "query: float, key?: query, value?: query, bias?: query, key_padding_mask?: integer, \
         attention_bias?: query, past_key?: query, past_value?: query, past_sequence_length?: integer, \
         cache_indirection?: integer -> output: query, present_key?: query, present_value?: query, qk?: float",
        attention::multi_head,
    )
    .attributes("mask_filter_value: float, num_heads!: int, scale: float, unidirectional: int")
    .limits("no packed inputs, `past_sequence_length`, `cache_indirection` or `qk`"),
    OpRecord::composite("QuickGelu", FLOAT_UNARY, fused::quick_gelu).attributes("alpha: float"),
    OpRecord::microsoft(
        "RotaryEmbedding",
        "input: float, position_ids: integer, cos_cache: input, sin_cache: input -> output: input",
        microsoft_rotary,
    )
    .attributes(
        "interleaved: int, is_packed_batching: int, num_heads: int, rotary_embedding_dim: int, scale: float",
    )
    .limits("no `is_packed_batching`"),
    OpRecord::composite(
        "SkipLayerNormalization",
        "input: float, skip: input, gamma: input, beta?: input, bias?: input -> output: input, mean?: float, \
         inv_std_var?: float, input_skip_bias_sum?: input",
        norms::skip_layer,
    )
    .attributes("epsilon: float"),
    OpRecord::composite(
        "SkipSimplifiedLayerNormalization",
        "input: float, skip: input, gamma: input, bias?: input -> output: input, mean?: float, \
         inv_std_var?: float, input_skip_bias_sum?: input",
        norms::skip_root_mean_square,
    )
    .attributes("epsilon: float"),
];
