//! Ops along the last axis.

use super::plan::{Planned, floats, name_of, planned};
use crate::ir::Dim;
use crate::nnpa::layout::{Arrangement, NO_AXES};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::require;
use crate::nnpa::value::NnpaValue;
use crate::ops::normalize::softmax_axes;
use crate::ops::{Node, normalize_axis};

/// Values of `zdnn_reduce_ops`.
const MINIMUM: i64 = 0;
const MAXIMUM: i64 = 2;

pub(super) fn softmax(node: &Node, level: Level) -> Planned<'_> {
    let (input, axes) = (floats(node, 0, 2..=usize::MAX)?, softmax_axes(node)?);
    require!(
        axes.end == input.rank(),
        remedy = "transpose that axis to the end",
        "the axis is {}, and NNPA takes only the last",
        axes.start
    );
    let arrangement = Arrangement::rows_of(axes);
    arrangement.feature(&input.shape).check("the input", level)?;
    planned(move |step| {
        let is_logarithm = name_of(node) == "LogSoftmax" || step.absorbs("Log");
        let x = step.sticks(&step.input(0)?, &arrangement)?;
        let result = step.call("softmax").sticks(&x).int("log", is_logarithm).gives(&x.shape);
        Ok(NnpaValue::in_sticks(&input.shape, arrangement, result))
    })
}

/// The axes of a reduction, in order and counted from the front. They must be constant.
pub(super) fn reduced_axes(node: &Node) -> crate::error::Result<Vec<usize>> {
    let (rank, given) = (node.input(0)?.rank(), node.constant_ints("axes", 1)?.unwrap_or_default());
    if given.is_empty() && !node.flag("noop_with_empty_axes", false)? {
        return Ok((0..rank).collect());
    }
    let mut axes = given.into_iter().map(|axis| normalize_axis(axis, rank)).collect::<Result<Vec<_>, _>>()?;
    axes.sort_unstable();
    Ok(axes)
}

pub(super) fn reduce(node: &Node, level: Level) -> Planned<'_> {
    let input = floats(node, 0, 1..=4)?;
    let last = input.rank() - 1;
    require!(
        reduced_axes(node)? == [last],
        remedy = "transpose the axis to the end",
        "NNPA reduces only the last axis"
    );
    let mut arrangement = Arrangement::matrices(input.rank());
    arrangement.feature(&input.shape).check("the input", level)?;
    let mut shape = input.shape[..last].to_vec();
    shape.extend(node.flag("keepdims", true)?.then_some(Dim::ONE));
    planned(move |step| {
        let x = step.sticks(&step.input(0)?, &arrangement)?;
        arrangement.0[3] = NO_AXES;
        let call = step
            .call("reduce")
            .sticks(&x)
            .int("op", if name_of(node) == "ReduceMax" { MAXIMUM } else { MINIMUM });
        let result = call.gives(&arrangement.feature(&shape));
        Ok(NnpaValue::in_sticks(&shape, arrangement, result))
    })
}
