//! Stickler compiles ONNX models for a CPU beside an accelerator, under rules written in JSON.
//!
//! Built as a shared library, this crate is a dialect and pass plugin for `mlir-opt`.

mod config;
mod error;
mod ffi;
mod import;
mod ir;
mod nnpa;
mod nvdla;
mod ops;
mod output;
#[path = "../passes/mod.rs"]
mod passes;
