//! The `stickler` dialect: one op for each function of zDNN or the runtime that NNPA code calls.
//!
//! An op is described by the function's parameters, in `callee`. Its operands come in the order of those
//! parameters, except that the destinations of its results come last. The attribute `sticks` describes each
//! tensor that is in sticks. In any list of sizes, -1 says that the size is the next operand.
//!
//! ```text
//! #rows = {format = "feature", dims = array<i64: 1, 1, -1, 70>}
//! %y = "stickler.exp"(%x, %rows_of_x, %rows_of_y, %empty) {sticks = [#rows, #rows]}
//! ```
//!
//! That is an op on tensors. Once memory is planned the op is *bufferized*: each tensor is a pointer, there
//! are no results, and a new first operand points to the inference in progress.
//!
//! ```text
//! "stickler.exp"(%call, %x, %rows_of_x, %rows_of_y, %y) {sticks = [#rows, #rows]}
//! ```
//!
//! Besides those, `encode`, `encode_saturating` and `decode` convert one number between f32 and DLFloat16.

mod arguments;
mod callee;
mod names;
mod verify;

pub(crate) use arguments::{Argument, OperandIndex, Size, SticksArgument, is_bufferized, read_arguments};
pub(super) use callee::LARGEST_POOLED_SIDE;
pub(crate) use callee::{CPU_PATH, Callee};
pub(crate) use names::*;

use crate::ffi::{DialectTable, OpForm};
use crate::ir::Opcode;

pub(crate) static STICKLER_DIALECT: DialectTable =
    DialectTable::new("stickler", ops, verify::verify).refusing_unknown_ops();

/// The ops on one number, which stand inside loop nests.
const SCALAR_OPS: [Opcode; 3] = [Opcode::Encode, Opcode::EncodeSaturating, Opcode::Decode];

fn ops() -> Vec<(String, OpForm)> {
    let calls = callee::CALLEES.iter().map(|callee| (format!("stickler.{}", callee.name), OpForm::Effectful));
    calls.chain(SCALAR_OPS.map(|opcode| (opcode.name().to_owned(), OpForm::Pure))).collect()
}
