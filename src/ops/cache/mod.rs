//! Caches of keys and values that a sequence keeps from call to call.
//!
//! `keep-kv-cache` only marks a model, which stays valid ONNX. Lowering then drops the marked arguments and
//! results, and has the marked nodes write their new rows into the sequence's memory:
//!
//! ```text
//! %length = "cache.length"()
//! %storage = "cache.write"(%rows, %length + rows) {name = "past_key_values.0.key", axis = 2}
//! present = a view of the first length + rows of %storage
//! ```
//!
//! The storage has the model's own layout with room to spare along the axis, so each head stays contiguous.

mod dialect;
mod lowering;

pub(crate) use dialect::{CACHE_DIALECT, CacheOp, Place, is_cache_op};
pub(super) use lowering::{append, bind_pasts, lowering_of};

use crate::ffi::{Attribute, Op};
use crate::ir::Function;

/// On an argument that is a cache's past: the axis along which it grows.
pub(crate) const CACHE_AXIS: &str = "cache.axis";
/// On a result that is a cache's present.
pub(crate) const CACHE_KEPT: &str = "cache.kept";
/// On a node: the names of the pasts that it extends, in the order of its operands.
pub(crate) const CACHE_EXTENDS: &str = "cache.extends";

/// The positions of a function's arguments that the caller still passes.
pub(crate) fn passed_arguments(function: Function) -> Vec<usize> {
    unmarked(&function.argument_attributes(), function.body.arguments().len(), CACHE_AXIS)
}

/// The positions of a function's results that the caller still gets.
pub(crate) fn passed_results(function: Function) -> Vec<usize> {
    unmarked(&function.result_attributes(), function.returned().len(), CACHE_KEPT)
}

fn unmarked(attributes: &[Attribute], count: usize, mark: &str) -> Vec<usize> {
    let is_unmarked =
        |&position: &usize| attributes.get(position).is_none_or(|all| all.entry(mark).is_none());
    (0..count).filter(is_unmarked).collect()
}

/// Empty for a node that extends no cache.
pub(super) fn extended_by(node: Op) -> Vec<String> {
    let names = node.attribute(CACHE_EXTENDS).and_then(Attribute::as_array).unwrap_or_default();
    names.into_iter().filter_map(Attribute::as_text).collect()
}
