//! Turns loop nests on tensors into fused, vectorised kernels.
//!
//! `program` reads the nests, `plan` fuses them and chooses layouts and tiles, and `emit` writes
//! each planned kernel in the vector dialect.

mod emit;
mod expr;
mod kernel;
mod plan;
mod program;
mod target;

pub(crate) use emit::{Signature, emit_kernel};
pub(crate) use expr::TYPICAL_SIZE;
pub(crate) use kernel::Kernel;
pub(crate) use plan::{Launch, Plan};
pub(crate) use program::{Home, Origin, Program, Scope, Step, TensorId};
pub(crate) use target::Target;
