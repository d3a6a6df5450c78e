//! Ops on images.

use super::{Planned, floats};
use crate::nnpa::Level;
use crate::nnpa::layout::StickShape;
use crate::nnpa::refusal::require;
use crate::ops::Node;
use crate::ops::window::{Conv, Window};

pub(super) fn batch_normalization(node: &Node, level: Level) -> Planned {
    let shape = &floats(node, 0, 4..=4)?.shape;
    StickShape::new([&shape[0], &shape[2], &shape[3], &shape[1]]).check("the input", level)
}

pub(super) fn conv(node: &Node, level: Level) -> Planned {
    let groups = Conv::parse(node, node.input(1)?)?.groups;
    require!(groups == 1, "there are {groups} groups, and NNPA takes only 1");
    batch_normalization(node, level)
}

pub(super) fn pool(node: &Node, level: Level) -> Planned {
    require!(!node.wants(1), "NNPA does not give the indices");
    for axis in Window::of_pool(node)?.axes {
        require!(axis.dilation == 1, "the dilation is {}, and NNPA takes only 1", axis.dilation);
        require!(axis.stride <= 30, "the stride is {}, and NNPA takes at most 30", axis.stride);
    }
    batch_normalization(node, level)
}

pub(super) fn mean(node: &Node, level: Level) -> Planned {
    let axes = node.constant_ints("axes", 1)?.unwrap_or_default();
    require!(node.is("GlobalAveragePool") || axes == [2, 3], "NNPA averages only over axes 2 and 3");
    batch_normalization(node, level)
}
