//! Ops on each channel of an image.

use super::elementwise::scale_and_shift;
use super::plan::{Planned, floats, planned};
use super::rows::reduced_axes;
use crate::ir::{Dim, Element};
use crate::nnpa::dialect::LARGEST_POOLED_SIDE;
use crate::nnpa::layout::{Arrangement, NO_AXES};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, refusal, require};
use crate::nnpa::value::NnpaValue;
use crate::ops::window::Window;
use crate::ops::{Node, Tensor};

pub(super) const LARGEST_KERNEL: i64 = 64;
const LARGEST_STRIDE: i64 = 30;

/// `zdnn_pool_padding`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Padding {
    Valid,
    Same,
}

impl Padding {
    /// `None` if zDNN cannot pad so, or not for every size of a dynamic image.
    pub fn of(window: &Window) -> Option<Self> {
        if window.axes.iter().all(|axis| axis.pad_before.is(0) && axis.pad_after.is(0)) {
            return Some(Self::Valid);
        }
        let is_same = window.axes.iter().all(|axis| {
            let total = ((axis.input.ceil_div(axis.stride) - 1) * axis.stride + &axis.kernel - &axis.input)
                .greatest(0);
            axis.pad_before == total.floor_div(2) && axis.pad_after == total.ceil_div(2)
        });
        is_same.then_some(Self::Same)
    }
}

/// The first input, if NNPA can hold it as an image.
pub(super) fn image(node: &Node, level: Level) -> Result<&Tensor, Refusal> {
    let input = floats(node, 0, 4..=4)?;
    Arrangement::IMAGE.feature(&input.shape).check("the input", level)?;
    Ok(input)
}

fn pooled_image(node: &Node, level: Level) -> Result<&Tensor, Refusal> {
    let input = image(node, level)?;
    for side in input.shape[2..].iter().filter_map(Dim::fixed) {
        require!(
            side <= LARGEST_POOLED_SIDE,
            "the image has a side of {side}, and NNPA pools at most {LARGEST_POOLED_SIDE}"
        );
    }
    Ok(input)
}

pub(super) fn sliding(node: &Node, level: Level) -> Planned<'_> {
    let (input, window) = (pooled_image(node, level)?, Window::of_pool(node)?);
    require!(!node.wants(1), remedy = "drop that output", "NNPA does not give the indices");
    require!(!node.flag("ceil_mode", false)?, remedy = "pad the input instead", "NNPA has no ceil_mode");
    let kernel = Dim::all_fixed(&window.kernel()).unwrap_or_default();
    for (axis, &size) in window.axes.iter().zip(&kernel) {
        require!(
            size <= LARGEST_KERNEL,
            "the kernel has a side of {size}, and NNPA takes at most {LARGEST_KERNEL}"
        );
        require!(axis.dilation == 1, "the dilation is {}, and NNPA takes only 1", axis.dilation);
        require!(
            axis.stride <= LARGEST_STRIDE,
            "the stride is {}, and NNPA takes at most {LARGEST_STRIDE}",
            axis.stride
        );
    }
    let padding = Padding::of(&window).ok_or_else(|| {
        refusal!("NNPA pads only as auto_pad SAME_UPPER does").lifted_by("pad with a Pad node")
    })?;
    require!(
        padding == Padding::Valid || !node.flag("count_include_pad", false)?,
        "NNPA does not count the padding in an average"
    );
    let shape = [&input.shape[..2], &window.output()].concat();
    Arrangement::IMAGE.feature(&shape).check("the result", level)?;
    planned(move |step| {
        step.b.check_shape(&shape)?;
        let x = step.sticks(&step.input(0)?, &Arrangement::IMAGE)?;
        let call = step.call(if node.is("AveragePool") { "avgpool2d" } else { "maxpool2d" });
        let call = call.sticks(&x).int("padding", padding as i64);
        let call = call.int("kernel_h", kernel[0]).int("kernel_w", kernel[1]);
        let call = call.int("stride_h", window.axes[0].stride).int("stride_w", window.axes[1].stride);
        Ok(NnpaValue::in_sticks(&shape, Arrangement::IMAGE, call.gives(&Arrangement::IMAGE.feature(&shape))))
    })
}

pub(super) fn mean(node: &Node, level: Level) -> Planned<'_> {
    require!(
        node.is("GlobalAveragePool") || reduced_axes(node)? == [2, 3],
        "NNPA averages only over axes 2 and 3"
    );
    let mut shape = pooled_image(node, level)?.shape[..2].to_vec();
    if node.flag("keepdims", true)? {
        shape.resize(4, Dim::ONE);
    }
    planned(move |step| {
        let x = step.sticks(&step.input(0)?, &Arrangement::IMAGE)?;
        let arrangement = Arrangement([0..1, NO_AXES, NO_AXES, 1..2]);
        let result = step.call("meanreduce2d").sticks(&x).gives(&arrangement.feature(&shape));
        Ok(NnpaValue::in_sticks(&shape, arrangement, result))
    })
}

pub(super) fn batch_normalization(node: &Node, level: Level) -> Planned<'_> {
    let shape = &image(node, level)?.shape;
    require!(!node.flag("training_mode", false)? && !node.wants(1), "NNPA has only the form for inference");
    (1..=4).try_for_each(|position| floats(node, position, 1..=1).map(drop))?;
    let epsilon = node.float_or("epsilon", 1e-5)?;
    planned(move |step| {
        let b = step.b;
        let per_channel = |position, role| b.along_axis(role, &step.plain(&step.input(position)?), 1, shape);
        let (scale, bias) = (per_channel(1, "the scale")?, per_channel(2, "the bias")?);
        let (mean, variance) = (per_channel(3, "the mean")?, per_channel(4, "the variance")?);
        let factor = b.map([&scale, &variance], Element::F32, |[scale, variance]| {
            scale / (variance + epsilon).sqrt()
        })?;
        let shift =
            b.map([&bias, &mean, &factor], Element::F32, |[bias, mean, factor]| bias - mean * factor)?;
        let x = step.sticks(&step.input(0)?, &Arrangement::IMAGE)?;
        let result = scale_and_shift(step, &x, [&factor.into(), &shift.into()], shape, &Arrangement::IMAGE)?;
        Ok(NnpaValue::in_sticks(shape, Arrangement::IMAGE, result))
    })
}
