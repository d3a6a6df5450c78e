//! The back end for NNPA, the AI accelerator of IBM Z.
//!
//! # The model
//!
//! NNPA runs one op at a time, each through a call of IBM's zDNN library. It reads and writes only
//! **sticks**: a padded four-dimensional layout of 16-bit floats (DLFloat16) or of int8. To convert a
//! tensor is to *stick* or *unstick* it. That often costs more than the op, so the planner's main job is
//! to keep values in sticks from one op to the next.
//!
//! | Term | Meaning | File |
//! | --- | --- | --- |
//! | Partition | A function whose nodes all run on NNPA | `lowering` |
//! | Plan | A closure that writes the calls for one node | `ops/plan` |
//! | Refusal | Why a node has no plan, and what would give it one | `refusal` |
//! | Step | What a plan writes through. It covers the node, and any later ones that the plan *absorbs* into the same call | `step` |
//! | Arrangement | Which axes of a tensor make each of the four dims of its sticks | `layout` |
//! | Form | One copy of a value: a plain tensor, or sticks in some arrangement | `value` |
//! | Codes | The 16-bit or 8-bit numbers that sticks hold | |
//!
//! The table in `ops/table` gives each op a function that checks a node against NNPA's limits, and
//! returns a plan or a refusal. Placement only asks which it is. Lowering calls the same function and
//! runs the plan, so a node that was placed on NNPA can always be lowered.
//!
//! Lowering visits a partition's nodes in order, and never goes back. A plan asks its step for each
//! input in the arrangement that it needs. A value keeps every form that it has had, so a conversion is
//! written only the first time that a form is asked for. That holds across partitions too, so a residual
//! or a mask goes into sticks once.
//!
//! # An example
//!
//! ```text
//! %0 = MatMul(%x, %w)    %x is 3x2; %w and %b are constants
//! %1 = Add(%0, %b)
//! %2 = Softmax(%1)
//! %3 = Log(%2)
//! return %3
//! ```
//!
//! 1. MatMul's plan sees that the only user of `%0` adds one row. zDNN can take that as a bias, so the
//!    plan absorbs the Add.
//! 2. It asks for its inputs as matrices, which for `%x` is the dims `[1, 1, 3, 2]`. `%x` is only plain so
//!    far, so the step writes a `stick`. `%w` and `%b` are put in sticks at compile time.
//! 3. The Add is skipped, since a step has covered it. `%1` has one form: the sticks of the product.
//! 4. Softmax's plan absorbs the Log, and asks for `%1` as a matrix. That form exists, so it is free.
//! 5. `%3` leaves the partition, so its plain form is asked for, and the step writes an `unstick`.
//!
//! ```text
//! %X = stickler.stick(%x)
//! %Y = stickler.matmul_op(%X, %W, %B)
//! %Z = stickler.softmax(%Y) {log = 1}
//! %3 = stickler.unstick(%Z)
//! ```
//!
//! This is the first case of `test/nnpa/lowering.mlir`. `convert-nnpa-to-llvm` later turns each op of
//! the `stickler` dialect into a call. With the option `inline-conversions`, which every optimized build
//! sets, the `stick` and the `unstick` are loop nests instead, and fuse with the CPU's work around them.
//!
//! # Layers
//!
//! Each imports only from those after it: `lowering`, `ops`, `conversion`, `step`, `value`, `inline`,
//! `scaled`, `call`, `weights`, `dialect`, `layout`. Placement also uses `cost`, which estimates times, and
//! `range`, which finds constants that DLFloat16 cannot hold.

mod call;
mod conversion;
mod cost;
pub(crate) mod dialect;
mod inline;
mod layout;
mod level;
mod lowering;
mod ops;
mod probe;
mod range;
mod refusal;
mod scaled;
mod step;
mod value;
mod weights;

pub(crate) use cost::{
    ConversionTimes, INT8_SPEEDUP, Times, conversion_times, gelu_time, int8_time, node_times,
};
pub(crate) use layout::Format;
pub(crate) use level::{Level, is_z_cpu, lacks_nnpa};
pub(crate) use lowering::PartitionLowering;
pub(crate) use ops::{
    DynamicProducts, FoldedNorm, NnpaOp, SMOOTHING, SpelledGelu, absorbed_by, check, check_quantized,
    check_users, is_dequantized_product, is_identity, is_integer_product, mask_position,
};
pub(crate) use probe::{Choice, ProbeId, count_out_of_range, mark_probed};
pub(crate) use range::find_range_hazards;
pub(crate) use refusal::Refusal;
pub(crate) use step::{Scales, Settings};
pub(crate) use weights::float_reader;
