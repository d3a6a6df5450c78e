//! The reasons why a tensor stays in memory, and is not computed inside the kernels that read it.

use crate::cpu::dataflow::Pin;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    Pinned(Pin),
    Reshaped,
    Unoptimized,
    SeveralUsers,
    OtherBlock,
    OperandOfContraction,
    TooLarge,
    UserUpdates,
    UserPlaces,
    NotOneToOne,
    UserHasReduction,
    NotAlongRows,
    ContractionFirst,
    RepeatsWork,
}

impl Refusal {
    /// The name that `docs/kernels.md` lists, and what it means. `None` for a copy that the reader added,
    /// which the user has never seen.
    pub fn explain(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Pinned(Pin::HandedOver) => return None,
            Self::Pinned(Pin::ReadByHost) => ("read-by-host", "the accelerator or a scalar op reads it"),
            Self::Pinned(Pin::Updated) => ("update", "it is made by storing single elements"),
            Self::Reshaped => ("reshaped", "a reshape merges its axes"),
            Self::Unoptimized => ("unoptimized", "optimisation is off"),
            Self::SeveralUsers => ("several-users", "several kernels read it"),
            Self::OtherBlock => ("other-block", "its user is inside a branch or loop"),
            Self::OperandOfContraction => ("operand-of-contraction", "a sum of products reads it many times"),
            Self::TooLarge => ("too-large", "its user's code would grow too large"),
            Self::UserUpdates => ("user-updates", "its user stores single elements"),
            Self::UserPlaces => {
                ("user-places", "it comes of a sum of products, and its user stores to sticks")
            }
            Self::NotOneToOne => ("not-one-to-one", "its user does not read each element exactly once"),
            Self::UserHasReduction => ("user-has-reduction", "its user already holds another reduction"),
            Self::NotAlongRows => ("not-along-rows", "its user would repeat it, and not once for each row"),
            Self::ContractionFirst => ("contraction-first", "its user is to be a contraction's epilogue"),
            Self::RepeatsWork => ("repeats-work", "its user would compute elements several times"),
        })
    }
}
