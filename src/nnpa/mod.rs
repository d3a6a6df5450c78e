//! The back end for NNPA, the AI accelerator of IBM Z.
//!
//! The table in `ops` has one row per op that NNPA takes. A row turns a node into a plan or a [`Refusal`].
//! Placement asks whether there is a plan, and lowering carries that same plan out, so the two
//! cannot disagree. A plan writes ops of the `stickler` dialect, which are calls of zDNN and of the
//! runtime.

mod call;
mod cost;
mod data;
pub(crate) mod dialect;
mod dlfloat16;
mod layout;
mod level;
mod ops;
mod partition;
mod probe;
mod range;
mod refusal;
mod weights;

pub(crate) use cost::{Times, node_times, stick_time, unstick_time};
pub(crate) use layout::Format;
pub(crate) use level::Level;
pub(crate) use ops::{DynamicProducts, NnpaOp, check, check_quantized, check_users, is_integer_product};
pub(crate) use partition::{Lowering, Settings};
pub(crate) use probe::{Choice, count_out_of_range, mark_probed};
pub(crate) use range::find_range_hazards;
pub(crate) use refusal::Refusal;
