//! Conditions under which a node that has a plan is also worth running on NNPA.
//!
//! NNPA has no Softplus, for example. Ten other calls can compute it, which pays only if it saves leaving
//! sticks between two NNPA ops. Neighbors are judged by their op names, not by the devices that they were
//! given, so that a saved config gives the same placement when it is loaded.

use super::elementwise::without_broadcast;
use super::graph::{is, users};
use super::plan::name_of;
use crate::ffi::Op;
use crate::ir::Dim;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, require};
use crate::ops::Node;

#[derive(Clone, Copy)]
pub(super) enum Worthwhile {
    Always,
    /// No input needs broadcasting at run time.
    WithoutBroadcast,
    /// The shape is static, and NNPA ops make the input and use the result.
    Enclosed,
    EnclosedOnZ16,
    /// For a Sqrt: on z16, only a Reciprocal uses it, and the pair is enclosed.
    InvertedOnZ16,
    /// For a Reciprocal: it is the only user of a Sqrt. On z16 the pair is enclosed.
    InvertingRoot,
    /// For a Transpose: only MatMuls use it.
    FeedingProducts,
}

impl Worthwhile {
    /// `is_nnpa_op` says whether `level` has an op of that name.
    pub fn check(self, node: &Node, level: Level, is_nnpa_op: &dyn Fn(Op) -> bool) -> Result<(), Refusal> {
        let require_enclosed = |first: Op, last: Op| {
            let is_static = node.optional(0).is_some_and(|input| Dim::all_fixed(&input.shape).is_some());
            let producer = first.operands().first().and_then(|operand| operand.producer());
            require!(
                is_static && producer.is_some_and(is_nnpa_op) && users(last).into_iter().all(is_nnpa_op),
                "{level} has no {}, and other ops stand in for it only between NNPA ops, with a static shape",
                name_of(node)
            );
            Ok(())
        };
        match self {
            Self::Always => Ok(()),
            Self::WithoutBroadcast => without_broadcast(node),
            Self::EnclosedOnZ16 | Self::InvertedOnZ16 if level > Level::Z16 => Ok(()),
            Self::Enclosed | Self::EnclosedOnZ16 => require_enclosed(node.op, node.op),
            Self::InvertedOnZ16 => {
                let users = users(node.op);
                require!(users.len() == 1 && is(users[0], "Reciprocal"), "{level} has no Sqrt");
                require_enclosed(node.op, users[0])
            }
            Self::InvertingRoot => {
                let root =
                    node.op.operands()[0].producer().filter(|&op| is(op, "Sqrt") && users(op).len() == 1);
                require!(root.is_some(), "NNPA has a Reciprocal only of a Sqrt that nothing else uses");
                root.filter(|_| level == Level::Z16).map_or(Ok(()), |root| require_enclosed(root, node.op))
            }
            Self::FeedingProducts => {
                require!(
                    users(node.op).into_iter().all(|user| is(user, "MatMul")),
                    "NNPA transposes only the operands of a MatMul"
                );
                Ok(())
            }
        }
    }
}

/// The one condition that does look at devices: a Transpose is on NNPA only if a product there uses it.
pub(crate) fn check_users(op: Op, is_on_nnpa: impl Fn(Op) -> bool) -> Result<(), Refusal> {
    require!(
        !is(op, "Transpose") || users(op).into_iter().any(is_on_nnpa),
        "NNPA transposes only the operands of a MatMul that runs there"
    );
    Ok(())
}
