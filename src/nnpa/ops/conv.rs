//! Convolution: by zDNN's own op where its limits allow, and otherwise as a matrix product.

use super::folded_norm::FoldedNorm;
use super::matmul::check_product;
use super::plan::{Planned, floats, planned};
use super::pool::{LARGEST_KERNEL, Padding};
use crate::error::Result;
use crate::ir::{Dim, Element, show_shape};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::{Arrangement, Format, NO_AXES};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::window::{Conv, Window, WindowAxis, transposed_window};
use crate::ops::{Node, Tensor};

const LARGEST_STRIDE: i64 = 13;

/// ONNX's filters, channels, height and width as zDNN's HWCK.
const KERNEL: Arrangement = Arrangement([2..3, 3..4, 1..2, 0..1]);

/// A Conv, or the one that a ConvTranspose becomes.
struct ConvShapes {
    window: Window,
    input: Vec<Dim>,
    weights: Vec<Dim>,
    result: Vec<Dim>,
}

pub(super) fn plan(node: &Node, level: Level) -> Planned<'_> {
    let (input, weights) = (floats(node, 0, 3..=usize::MAX)?, floats(node, 1, 3..=usize::MAX)?);
    let Conv { window, groups } = Conv::parse(node, weights)?;
    require!(groups == 1, "there are {groups} groups, and NNPA takes only 1");
    let convolution = ConvShapes::new(window, &input.shape, &weights.shape);
    let is_direct = convolution.choose(node, level)?;
    planned(move |step| {
        let (mut weights, mut bias) = (step.plain(&step.input(1)?), step.optional(2));
        if let Some(folded) = FoldedNorm::after(node.op, &|value| Some(step.value(value)?.described())) {
            step.absorb(folded.norm);
            (weights, bias) = (folded.weights(), Some(folded.bias().into()));
        }
        convolution.write(step, is_direct, &step.input(0)?, &weights, bias)
    })
}

/// A ConvTranspose is a convolution by the flipped kernel, once the CPU has put zeros between the
/// elements of its input.
pub(super) fn transposed(node: &Node, level: Level) -> Planned<'_> {
    let (input, weights) = (&floats(node, 0, 4..=4)?.shape, floats(node, 1, 4..=4)?);
    let groups = node.int_or("group", 1)?;
    require!(groups == 1, "there are {groups} groups, and NNPA takes only 1");
    let reversed = transposed_window(node, &input[2..], &weights.shape[2..])?;
    let reach = |axis: &WindowAxis| (&axis.kernel - 1) * axis.dilation;
    let forward = |axis: &WindowAxis| WindowAxis {
        input: &axis.input + reach(axis),
        output: axis.input.clone(),
        kernel: axis.kernel.clone(),
        stride: 1,
        dilation: axis.dilation,
        pad_before: Dim::ZERO,
        pad_after: Dim::ZERO,
    };
    let window = Window { axes: reversed.axes.iter().map(forward).collect() };
    let spread: Vec<_> =
        input[..2].iter().chain(window.axes.iter().map(|axis| &axis.input)).cloned().collect();
    let mut flipped = weights.shape.clone();
    flipped.swap(0, 1);
    let convolution = ConvShapes::new(window, &spread, &flipped);
    let is_direct = convolution.choose(node, level)?;
    planned(move |step| {
        let (input, weights) = (step.plain(&step.input(0)?), step.plain(&step.input(1)?));
        let image = step.b.compute(&spread, Element::F32, |at| {
            let (mut indices, mut conditions) = (at.indices(), Vec::new());
            for (axis, index) in reversed.axes.iter().zip(&mut indices[2..]) {
                let start = *index + &(&axis.pad_before - reach(axis));
                *index = start / axis.stride;
                conditions.push((*index * axis.stride).eq(start) & index.is_within(&axis.output));
            }
            at.load_if(at.all(conditions), &input, &indices)
        })?;
        let kernel = step.b.compute(&flipped, Element::F32, |at| {
            let backward = |axis: usize| at.size(&flipped[axis] - 1) - at.index(axis);
            at.load(&weights, &[at.index(1), at.index(0), backward(2), backward(3)])
        })?;
        convolution.write(step, is_direct, &image.into(), &kernel, step.optional(2))
    })
}

impl ConvShapes {
    fn new(window: Window, input: &[Dim], weights: &[Dim]) -> Self {
        let result = [&input[..1], &weights[..1], &window.output()].concat();
        Self { window, input: input.to_vec(), weights: weights.to_vec(), result }
    }

    /// True if zDNN's `conv2d` takes it, and false if it must become a matrix product.
    fn choose(&self, node: &Node, level: Level) -> Result<bool, Refusal> {
        if node.optional(2).is_some() {
            floats(node, 2, 1..=1)?;
        }
        require!(
            Dim::all_fixed(&self.window.kernel()).is_some(),
            remedy = "fix it with --shapeInformation",
            "the kernel's size is dynamic"
        );
        if self.is_direct(level) {
            return Ok(true);
        }
        let rank = self.window.axes.len();
        require!(rank == 2 || self.is_pointwise(), "the convolution is {rank}-D, and NNPA takes only 2-D");
        let (pixels, depth) = (Dim::product(&self.result[2..]), Dim::product(&self.weights[1..]));
        check_product([&self.input[0], &pixels, &depth, &self.weights[0]], level)?;
        Ok(false)
    }

    fn is_direct(&self, level: Level) -> bool {
        let fits =
            |arrangement: Arrangement, shape: &[Dim]| arrangement.feature(shape).check("", level).is_ok();
        let padded = self.window.axes.iter().map(|axis| &axis.input + &axis.pad_before + &axis.pad_after);
        let image = match Padding::of(&self.window) {
            Some(_) => self.input.clone(),
            None => self.input[..2].iter().cloned().chain(padded).collect(),
        };
        self.window.axes.len() == 2
            && self.window.axes.iter().all(|axis| {
                axis.dilation == 1
                    && axis.stride <= LARGEST_STRIDE
                    && axis.kernel.is_at_most(&LARGEST_KERNEL.into())
            })
            && fits(Arrangement::IMAGE, &image)
            && fits(Arrangement::IMAGE, &self.result)
            && fits(KERNEL, &self.weights)
    }

    fn is_pointwise(&self) -> bool {
        Padding::of(&self.window) == Some(Padding::Valid)
            && self.window.axes.iter().all(|axis| axis.kernel.is(1) && axis.stride == 1)
    }

    fn write(
        &self,
        step: &mut NnpaStep<'_>,
        is_direct: bool,
        input: &NnpaValue,
        weights: &Tensor,
        bias: Option<NnpaValue>,
    ) -> Result<NnpaValue> {
        step.b.check_shape(&self.result)?;
        step.b.require_equal(&self.input[1], &self.weights[1], || {
            format!("input {} does not suit weight {}", show_shape(&self.input), show_shape(&self.weights))
        })?;
        let filters = &self.weights[..1];
        if let Some(bias) = &bias {
            step.b.require_shape("the bias", &bias.described(), filters)?;
        }
        let bias = bias.map_or(NnpaValue::scalar(0.0), |bias| step.plain(&bias).into());
        let bias = step.broadcast_sticks(&bias, filters, &Arrangement::matrices(1))?;
        if is_direct {
            self.direct(step, input, weights, &bias)
        } else {
            self.product(step, input, weights, &bias)
        }
    }

    fn direct(
        &self,
        step: &mut NnpaStep<'_>,
        input: &NnpaValue,
        weights: &Tensor,
        bias: &Sticks,
    ) -> Result<NnpaValue> {
        let rectifies = step.absorbs("Relu");
        let (image, padding) = match Padding::of(&self.window) {
            Some(padding) => (input.clone(), padding),
            None => (self.window.pad(step.b, &step.plain(input), 0.into())?.into(), Padding::Valid),
        };
        let x = step.sticks(&image, &Arrangement::IMAGE)?;
        let (weights, view) = step.view(weights, &self.weights, &KERNEL, Format::Kernel)?;
        let call = step.call("conv2d").sticks(&x).sticks(&step.stick(&weights, view, None)?).sticks(bias);
        let call = call.int("padding", padding as i64).int("relu", rectifies);
        let call =
            call.int("stride_h", self.window.axes[0].stride).int("stride_w", self.window.axes[1].stride);
        Ok(NnpaValue::in_sticks(
            &self.result,
            Arrangement::IMAGE,
            call.gives(&Arrangement::IMAGE.feature(&self.result)),
        ))
    }

    /// The im2col method: a matrix with one row of input elements for each pixel of the result, times the weights.
    fn product(
        &self,
        step: &NnpaStep<'_>,
        input: &NnpaValue,
        weights: &Tensor,
        bias: &Sticks,
    ) -> Result<NnpaValue> {
        let rank = self.result.len();
        let by_pixel = Arrangement([0..1, NO_AXES, 2..rank, 1..2]);
        let rows = match self.is_pointwise() {
            true => step.sticks(input, &by_pixel)?,
            false => {
                let patches = self.patches(step, &step.plain(input))?.into();
                step.sticks(&patches, &Arrangement([0..1, NO_AXES, 1..3, 3..6]))?
            }
        };
        let columns =
            step.sticks(&weights.clone().into(), &Arrangement([NO_AXES, NO_AXES, 1..rank, 0..1]))?;
        let call = step.call("matmul_bcast_op").sticks(&rows).sticks(&columns).sticks(bias);
        let result = call.gives(&by_pixel.feature(&self.result));
        Ok(NnpaValue::in_sticks(&self.result, by_pixel, result))
    }

    /// Copies out every window. The axes are the batch, the result's two, the channel, and the kernel's two.
    fn patches(&self, step: &NnpaStep<'_>, input: &Tensor) -> Result<Tensor> {
        let padded = self.window.pad(step.b, input, 0.into())?;
        let shape = [&self.input[..1], &self.result[2..], &self.weights[1..]].concat();
        step.b.compute(&shape, Element::F32, |at| {
            let indices = at.indices();
            let spatial = self.window.padded_indices(&indices[1..3], &indices[4..]);
            at.load(&padded, &[vec![indices[0], indices[3]], spatial].concat())
        })
    }
}
