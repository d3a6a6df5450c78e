//! Turns loop nests on tensors into fused, vectorised kernels.
//!
//! Three passes do it, and they share nothing but the IR of the kernel [`dialect`]:
//!
//! | Pass | Decides | Module |
//! |---|---|---|
//! | `fuse-kernels` | Which tensors are in memory, and so what each kernel computes | [`fuse`] |
//! | `schedule-kernels` | Each kernel's layout and [`schedule`] | [`scheduler`] |
//! | `emit-kernels` | Nothing that matters to speed: it carries the schedules out | [`lower`], then [`emit`] |
//!
//! Each reads its function as a [`dataflow`]. `docs/architecture.md` has a glossary.

mod dataflow;
mod dialect;
mod dot;
mod emit;
mod expr;
mod fuse;
mod fused;
mod ids;
mod kernel;
mod lower;
mod schedule;
mod scheduler;
mod target;

pub(crate) use dataflow::{BlockSteps, Dataflow, Home, Origin, Step};
pub(crate) use dialect::{KERNEL_DIALECT, is_kernel, lone_conversion_of, read_target, write_target};
pub(crate) use emit::{KernelSignature, emit_kernel};
pub(crate) use expr::TYPICAL_SIZE;
pub(crate) use fuse::{FuseOptions, fuse};
pub(crate) use fused::Conversion;
pub(crate) use ids::TensorId;
pub(crate) use kernel::Kernel;
pub(crate) use lower::{Launch, Plan};
pub(crate) use scheduler::schedule;
pub(crate) use target::{Target, TargetName};
