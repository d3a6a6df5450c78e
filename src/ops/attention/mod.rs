//! The building blocks of sequence models.

mod causal_conv;
mod dot_product;
mod linear;
mod rotary;

use super::{OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::Dim;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Attention", dot_product::lower),
    OpRecord::new("CausalConvWithState", causal_conv::lower),
    OpRecord::new("LinearAttention", linear::lower),
    OpRecord::new("RotaryEmbedding", rotary::lower),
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
