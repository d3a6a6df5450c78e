//! A crate of its own with no dependencies, so that its message comes before `mlir-sys` fails.

/// Where LLVM and MLIR are installed.
pub const PREFIX: &str = env!("LLVM_PREFIX");
