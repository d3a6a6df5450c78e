//! Ops that spread each element over a window of their result.

use itertools::izip;

use super::geometry::WindowAxis;
use super::{Window, add_bias, phases};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element};
use crate::ops::index::require_below;
use crate::ops::linear::matmul;
use crate::ops::{Node, Reduction, Store, Tensor, TensorBuilder};

/// The window that would slide over the node's result to give the spatial shape `places`. `wanted` is the
/// result's spatial shape, where the node states it.
fn reversed_window(node: &Node, places: &[Dim], kernel: &[Dim], wanted: Option<Vec<i64>>) -> Result<Window> {
    let rank = kernel.len();
    let (strides, dilations) =
        (Window::steps(node, "strides", rank, 1)?, Window::steps(node, "dilations", rank, 1)?);
    let (pads, extra) =
        (Window::steps(node, "pads", 2 * rank, 0)?, Window::steps(node, "output_padding", rank, 0)?);
    let auto_pad = node.choice("auto_pad", &["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", ""])?;
    let axis = |n: usize| {
        let full = (&places[n] - 1) * strides[n] + (&kernel[n] - 1) * dilations[n] + 1 + extra[n];
        let stated = match (&wanted, auto_pad) {
            (Some(wanted), _) => Some(Dim::from(wanted[n])),
            (None, "SAME_UPPER" | "SAME_LOWER") => Some(&places[n] * strides[n]),
            (None, _) => None,
        };
        let (input, pad_before) = match stated {
            Some(size) => {
                let total = (&full - &size).greatest(0);
                (size, if auto_pad == "SAME_UPPER" { total.floor_div(2) } else { total.ceil_div(2) })
            }
            None if auto_pad == "VALID" => (full.clone(), Dim::ZERO),
            None => (&full - pads[n] - pads[rank + n], pads[n].into()),
        };
        let pad_after = full - &input - &pad_before;
        let (output, kernel) = (places[n].clone(), kernel[n].clone());
        WindowAxis {
            input,
            output,
            kernel,
            stride: strides[n],
            dilation: dilations[n],
            pad_before,
            pad_after,
        }
    };
    Ok(Window { axes: (0..rank).map(axis).collect() })
}

/// The `reversed_window` of a ConvTranspose.
pub(crate) fn transposed_window(node: &Node, places: &[Dim], kernel: &[Dim]) -> Result<Window> {
    // Some exporters include the batch and the channels.
    let wanted = node.ints("output_shape")?.filter(|sizes| !sizes.is_empty());
    let wanted =
        wanted.map(|sizes| if sizes.len() == kernel.len() + 2 { sizes[2..].to_vec() } else { sizes });
    ensure!(
        wanted.as_ref().is_none_or(|sizes| sizes.len() == kernel.len()),
        "output_shape must have {} entries",
        kernel.len()
    );
    reversed_window(node, places, kernel, wanted)
}

/// Adds up overlapping windows. `columns` is `[batch, channel, tap, place]`, with taps and places flattened.
fn overlap(b: &TensorBuilder, columns: &Tensor, window: &Window) -> Result<Tensor> {
    let (kernel, places) = (window.kernel(), window.output());
    let shape: Vec<_> =
        columns.shape[..2].iter().chain(window.axes.iter().map(|axis| &axis.input)).cloned().collect();
    // An element lies in few of the windows if they are far apart, or if there are few. Then it looks for its
    // tap in each of those, and otherwise for the window of each tap.
    let goes_by_window =
        |axis: &WindowAxis| axis.dilation < axis.stride || (&axis.output * 2).less_than(&axis.kernel).is(1);
    let steps = |axis: &WindowAxis| match goes_by_window(axis) {
        true => axis.span().ceil_div(axis.stride).clamped(0, axis.output.greatest(0)),
        false => axis.kernel.clone(),
    };
    b.reduce(&shape, &window.axes.iter().map(steps).collect::<Vec<_>>(), Reduction::Sum, |at| {
        let (indices, mut taps, mut place, mut conditions) =
            (at.indices(), Vec::new(), Vec::new(), Vec::new());
        for (axis, &index, step) in izip!(&window.axes, &indices[2..], at.reduced()) {
            let index = index + &axis.pad_before;
            let (own_place, tap) = if goes_by_window(axis) {
                let own_place = (index / axis.stride).min(&(&axis.output - 1)) - step;
                let tap = (index - own_place * axis.stride) / axis.dilation;
                conditions.push(tap.lt(&axis.kernel));
                (own_place, tap)
            } else {
                ((index - step * axis.dilation) / axis.stride, step)
            };
            conditions.push(
                (own_place * axis.stride + tap * axis.dilation).eq(index) & own_place.is_within(&axis.output),
            );
            place.push(own_place);
            taps.push(tap);
        }
        at.load_if(
            at.all(conditions),
            columns,
            &[indices[0], indices[1], at.ravel(&taps, &kernel), at.ravel(&place, &places)],
        )
    })
}

pub(super) fn convolve(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let weights = node.input(1)?.expect_rank("the weight", 3..=usize::MAX)?;
    let input = node.input(0)?.expect_rank("the input", weights.rank()..=weights.rank())?;
    let (kernel, places, groups) =
        (&weights.shape[2..], &input.shape[2..], Dim::from(node.positive("group", Some(1))?));
    let window = transposed_window(node, places, kernel)?;

    let (batch, channels, filters) = (&input.shape[0], &weights.shape[0], &weights.shape[1]);
    b.require_equal(&input.shape[1], channels, || {
        format!("the input has {} channels, expected {channels}", input.shape[1])
    })?;
    if groups.is(1) && phases::pays(&window) {
        let sums = phases::convolve(b, input, weights, &window)?;
        return Ok(vec![add_bias(b, &sums, node.optional(2), input.element)?]);
    }
    // One matrix product gives each input element's share of its window, so strides waste no work.
    let (depth, taps, area) =
        (b.divide("the number of channels", channels, &groups)?, Dim::product(kernel), Dim::product(places));
    let left =
        b.transpose(&b.reshape(weights, &[groups.clone(), depth.clone(), filters * &taps])?, &[0, 2, 1])?;
    let right = b.reshape(input, &[batch.clone(), groups.clone(), depth, area.clone()])?;
    let columns =
        b.reshape(&matmul(b, &left, &right, |w, x| w * x)?, &[batch.clone(), filters * groups, taps, area])?;
    Ok(vec![add_bias(b, &overlap(b, &columns, &window)?, node.optional(2), input.element)?])
}

pub(super) fn columns_to_image(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let extents = |position, role| -> Result<Vec<Dim>> {
        b.sizes(role, node.input(position)?)?.iter().map(|size| b.extent(role, size)).collect()
    };
    let (image, block) = (extents(1, "image_shape")?, extents(2, "block_shape")?);
    ensure!(image.len() == block.len(), "image_shape and block_shape differ in length");
    let window = Window::over(node, &image, &block)?;
    let [batch, depth, _] = input.dims("the input")?;
    let taps = Dim::product(&block);
    let channels = b.divide("the input's second size", depth, &taps)?;
    let split =
        b.reshape(input, &[vec![batch.clone(), channels.clone()], block, window.output()].concat())?;
    let columns = b.reshape(&split, &[batch.clone(), channels, taps, Dim::product(&window.output())])?;
    Ok(vec![b.cast(&overlap(b, &columns, &window)?, input.element)?])
}

pub(super) fn unpool(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (kernel, positions) = (Window::kernel_shape(node)?, node.input(1)?);
    let input = node.input(0)?.expect_rank("the input", kernel.len() + 2..=kernel.len() + 2)?;
    let shape = match node.optional(2) {
        Some(shape) => b.sizes("output_shape", shape)?,
        None => {
            let window = reversed_window(node, &input.shape[2..], &kernel, None)?;
            input.shape[..2].iter().cloned().chain(window.axes.into_iter().map(|axis| axis.input)).collect()
        }
    };
    let zeros = b.reshape(&b.fill(&shape, input.element, 0)?, &[Dim::product(&shape)])?;
    b.require_shape("the index tensor", positions, &input.shape)?;
    require_below(b, "an index", positions, &zeros.shape[0])?;
    let filled = b.update(&zeros, &input.shape, |at| Store {
        indices: vec![at.broadcast(positions).cast(Element::I64)],
        value: at.broadcast(input),
        guard: None,
    })?;
    Ok(vec![b.reshape(&filled, &shape)?])
}
