//! The ops that NNPA takes: `table` lists them, and a file for each family plans them.

mod activation;
mod conv;
mod dynamic_products;
mod elementwise;
mod graph;
mod matmul;
mod neighbors;
mod plan;
mod pool;
mod quantized;
mod recurrent;
mod rows;
mod table;

pub(crate) use dynamic_products::DynamicProducts;
pub(crate) use neighbors::check_users;
pub(super) use table::plan;
pub(crate) use table::{NnpaOp, check, check_quantized, is_integer_product};
