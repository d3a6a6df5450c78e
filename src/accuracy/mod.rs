//! What NNPA does to a model's results, found on the emulator: `verify` and `tune`.

mod agreement;
mod bench;
mod estimate;
mod rules;
mod search;
mod tune;
mod verify;

pub(crate) use agreement::OutputError;
pub(crate) use bench::silenced;
pub(crate) use tune::{Request, Tuning, tune};
pub(crate) use verify::{NodeError, Verification, verify};
