//! What NNPA does to a model's results, found on the emulator: `verify` and `tune`.

mod agreement;
mod bench;
mod bounds;
mod builds;
mod classes;
mod pins;
mod search;
mod space;
mod trials;
mod tune;
mod verify;

pub(crate) use agreement::OutputError;
pub(crate) use bench::silenced;
pub(crate) use bounds::Bounds;
pub(crate) use tune::{Request, Tuning, tune};
pub(crate) use verify::{NodeError, Verification, verify};
