//! Stickler compiles ONNX models for a CPU beside an accelerator, under rules written in JSON.
//!
//! Built as a shared library, this crate is a dialect and pass plugin for `mlir-opt`.

mod cli;
mod config;
mod driver;
mod error;
mod ffi;
#[cfg(fuzzing)]
#[path = "../fuzz/entry_points.rs"]
pub mod fuzzing;
mod import;
mod ir;
mod llvm;
mod nnpa;
mod npy;
mod nvdla;
mod ops;
mod output;
#[path = "../passes/mod.rs"]
mod passes;
mod report;

#[doc(hidden)]
pub use cli::main;
