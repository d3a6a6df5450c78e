//! Stickler compiles ONNX models for a CPU beside an accelerator, under rules written in JSON.
//!
//! Built as a shared library, this crate is a dialect and pass plugin for `mlir-opt`. As a Rust
//! library, it offers [`register`] for pipelines of your own, and a [`Compiler`]:
//!
//! ```
//! use stickler::{Compiler, Config, Device};
//!
//! let compiler = Compiler::default().with_config(Config::load("examples/perceptron.json")?);
//! let decisions = compiler.place_file("examples/perceptron.mlir")?;
//! assert_eq!((decisions[0].name.as_str(), decisions[0].device), ("hidden", Device::Nnpa));
//! assert_eq!((decisions[2].name.as_str(), decisions[2].device), ("output", Device::Cpu));
//! # Ok::<(), stickler::Error>(())
//! ```

#![warn(missing_docs)]

mod accuracy;
mod api;
mod cli;
mod config;
mod cpu;
mod driver;
mod error;
mod ffi;
#[cfg(any(fuzzing, clippy))]
#[path = "../fuzz/entry_points.rs"]
pub mod fuzzing;
mod import;
mod ir;
mod llvm;
mod nnpa;
mod npy;
mod nvdla;
mod offload;
mod ops;
mod output;
#[path = "../passes/mod.rs"]
mod passes;
mod quantity;
mod report;
mod samples;
mod source;
mod suggest;

pub use api::{Compiler, Config, Decision, Device, Error, ErrorKind, register};
#[doc(hidden)]
pub use cli::main;
/// The version of melior whose contexts and modules this crate takes.
pub use melior;
