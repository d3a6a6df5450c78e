//! Ops along the last axis.

use super::{Planned, floats};
use crate::nnpa::Level;
use crate::nnpa::layout::StickShape;
use crate::nnpa::refusal::require;
use crate::ops::Node;
use crate::ops::normalize::softmax_axes;

pub(super) fn softmax(node: &Node, level: Level) -> Planned {
    let (input, axes) = (floats(node, 0, 2..=usize::MAX)?, softmax_axes(node)?);
    require!(axes.end == input.rank(), "the axis is {}, and NNPA takes only the last", axes.start);
    StickShape::matrices(&input.shape).check("the input", level)
}

pub(super) fn reduce(node: &Node, level: Level) -> Planned {
    let (input, axes) = (floats(node, 0, 1..=4)?, node.constant_ints("axes", 1)?.unwrap_or_default());
    require!(axes == [-1] || axes == [input.rank() as i64 - 1], "NNPA reduces only the last axis");
    StickShape::matrices(&input.shape).check("the input", level)
}
