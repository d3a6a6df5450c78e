//! The ops that NNPA takes: `table` lists them, and a file for each family plans them.

mod absorption;
mod activation;
mod conv;
mod dynamic_products;
mod einsum;
mod elementwise;
mod folded_norm;
mod graph;
mod mask;
mod matmul;
mod neighbors;
mod plan;
mod pool;
mod quantized;
mod recurrent;
mod rows;
mod spelled_gelu;
mod table;
mod vector_scales;

pub(crate) use absorption::absorbed_by;
pub(crate) use dynamic_products::DynamicProducts;
pub(crate) use folded_norm::FoldedNorm;
pub(crate) use graph::is_identity;
pub(crate) use mask::mask_position;
pub(crate) use neighbors::check_users;
pub(crate) use quantized::is_dequantized_product;
pub(crate) use spelled_gelu::SpelledGelu;
pub(super) use table::plan;
pub(crate) use table::{NnpaOp, check, check_quantized, is_integer_product};
pub(crate) use vector_scales::SMOOTHING;
