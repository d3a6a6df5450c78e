//! Branches that the compiled model cannot take, and the marks that record what was decided about ranks.
//!
//! Inference finds such a branch and goes on with the other. `simplify-onnx` then marks the If, and lowering
//! turns the mark into a run-time check.

use std::fmt;

use super::Walk;
use crate::error::{Error, Fault};
use crate::ffi::{Block, Op, Value};
use crate::ir::TensorType;
use crate::ops::sequence::Held;

/// On an If, or a Squeeze without axes: each result has the highest rank that it can have, and ones in front
/// make up a lower one. This is for results whose users cannot tell the difference.
pub(crate) const LEADING_ONES: &str = "stickler.leading_ones";

/// A branch of an If, numbered as its region is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arm {
    Then,
    Else,
}

impl Arm {
    pub const BOTH: [Self; 2] = [Self::Then, Self::Else];

    pub fn other(self) -> Self {
        if self == Self::Then { Self::Else } else { Self::Then }
    }

    /// The attribute that excludes this branch. Its value is the reason.
    pub fn mark(self) -> &'static str {
        if self == Self::Then { "stickler.then_fails" } else { "stickler.else_fails" }
    }

    pub fn excluded_in(op: Op) -> Option<(Self, String)> {
        Self::BOTH.into_iter().find_map(|arm| Some((arm, op.text(arm.mark())?)))
    }
}

impl fmt::Display for Arm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Then { "then_branch" } else { "else_branch" })
    }
}

pub(crate) struct Exclusion {
    /// The If.
    pub op: Op,
    pub arm: Arm,
    pub reason: String,
    pub objection: Objection,
}

pub(crate) enum Objection {
    /// This node of the branch is invalid at the shapes that it gets.
    Invalid(Op),
    /// The branch is valid, but would give these results other ranks, with these types.
    OtherRanks(Vec<(Value, TensorType)>),
}

/// How many failures and exclusions a walk has found.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    failures: usize,
    exclusions: usize,
}

impl Walk<'_> {
    pub fn progress(&self) -> Progress {
        Progress { failures: self.failures.as_ref().map_or(0, Vec::len), exclusions: self.exclusions.len() }
    }

    /// Drops what was found between two points.
    pub(super) fn forget(&mut self, [start, end]: [Progress; 2]) {
        self.failures.iter_mut().for_each(|failures| _ = failures.drain(start.failures..end.failures));
        self.exclusions.drain(start.exclusions..end.exclusions);
    }

    /// Infers a branch of `op`. An error comes with the node that caused it, if that is known.
    pub fn attempt(&mut self, op: Op, branch: Block) -> Result<Vec<Held>, (Op, Error)> {
        let earlier = self.progress().failures;
        let outcome = self.subgraph(branch, &[]);
        match self.failures.as_ref().and_then(|failures| failures.get(earlier)) {
            Some(first) if outcome.is_err() || first.1.fault == Fault::Invalid => Err(first.clone()),
            _ => outcome.map_err(|error| (op, error)),
        }
    }

    /// `span` is the part of the walk that was inside the excluded branch.
    pub fn exclude(&mut self, exclusion: Exclusion, span: [Progress; 2]) {
        self.forget(span);
        self.exclusions.push(exclusion);
    }
}
