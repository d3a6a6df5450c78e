//! Pooling.

use super::Window;
use crate::error::{Result, unsupported};
use crate::ir::{Dim, Element, Number, Scalar};
use crate::ops::quantize::is_quantizer;
use crate::ops::quantize::on_codes::bytes_of;
use crate::ops::reduce::{mask_of, mean, reduce_axes};
use crate::ops::{Node, Point, Reduction, Scaled, Tensor, TensorBuilder, unravel};

fn slide(b: &TensorBuilder, input: &Tensor, window: &Window, how: Reduction, fill: Number) -> Result<Tensor> {
    reduce_windows(b, input, &Tensor::scalar(input.element, fill), window, how, |_, x| x)
}

/// The `term` of `fill` must change no result. Windows slide over a padded copy, whose loads need no checks,
/// unless that would be mostly padding. Then each takes only its taps that lie on the input.
fn reduce_windows(
    b: &TensorBuilder,
    input: &Tensor,
    fill: &Tensor,
    window: &Window,
    how: Reduction,
    term: impl for<'t> Fn(Point<'t>, Scalar<'t>) -> Scalar<'t>,
) -> Result<Tensor> {
    let shape = [&input.shape[..2], &window.output()].concat();
    b.either(&window.is_mostly_padding(), |is_clipped| {
        if is_clipped {
            return b.reduce(&shape, &window.clipped_kernel(), how, |at| {
                let (indices, inside) = window.clipped_tap(at);
                term(at, inside.select(at.load_if(inside, input, &indices), at.broadcast(fill)))
            });
        }
        let padded = window.pad_with(b, input, fill)?;
        b.reduce(&shape, &window.kernel(), how, |at| {
            let indices = at.indices();
            let place = window.padded_indices(&indices[2..], &at.reduced());
            term(at, at.load(&padded, &[&indices[..2], &place].concat()))
        })
    })
}

/// The sum of each window. Of a dequantized input, the codes are added up.
fn window_sums(b: &TensorBuilder, input: &Tensor, window: &Window) -> Result<Tensor> {
    let Some(Scaled { codes, zero, scale, .. }) = bytes_of(input, None) else {
        return slide(b, input, window, Reduction::Sum, 0.into());
    };
    let sums = reduce_windows(b, codes, zero, window, Reduction::Sum, |at, code| {
        code.cast(Element::F32) - at.broadcast(zero).cast(Element::F32)
    })?;
    b.map([&sums, scale], Element::F32, |[sum, scale]| sum * scale)
}

pub(super) fn max(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, window) = (node.input(0)?, Window::of_pool(node)?);
    let keeps_order = |scaled: &&Scaled| scaled.scale.splat().is_some_and(|scale| scale.as_f64() > 0.0);
    if let Some(scaled) = bytes_of(input, None).filter(keeps_order).filter(|_| !node.wants(1)) {
        let codes = slide(b, &scaled.codes, &window, Reduction::Max, scaled.codes.element.range().0)?;
        return Ok(vec![b.floats_of(
            Scaled { codes, ..scaled.clone() },
            input.element,
            node.op,
            is_quantizer,
        )?]);
    }
    let greatest = slide(b, input, &window, Reduction::Max, input.element.range().0)?;
    let mut outputs = vec![b.cast(&greatest, input.element)?];
    if node.wants(1) {
        outputs.push(positions(b, input, &window, &greatest, node.flag("storage_order", false)?)?);
    }
    Ok(outputs)
}

/// Where in the flattened input each window's greatest element first occurs.
fn positions(
    b: &TensorBuilder,
    input: &Tensor,
    window: &Window,
    greatest: &Tensor,
    is_column_major: bool,
) -> Result<Tensor> {
    let (planes, spatial) = input.shape.split_at(2);
    let area = Dim::product(spatial);
    let is_clipped = !window.is_mostly_padding().is(0);
    let taps = if is_clipped { window.clipped_kernel() } else { window.kernel() };
    let first = b.reduce(&greatest.shape, &taps, Reduction::Min, |at| {
        let (indices, inside) = if is_clipped {
            window.clipped_tap(at)
        } else {
            let indices = at.indices();
            let (place, inside) = window.unpadded(at, &window.padded_indices(&indices[2..], &at.reduced()));
            ([&indices[..2], &place].concat(), inside)
        };
        let x = at.load_if(inside, input, &indices);
        (inside & (x.eq(at.broadcast(greatest)) | x.ne(x))).select(at.ravel(&indices[2..], spatial), &area)
    })?;
    b.compute(&first.shape, Element::I64, |at| {
        let mut position = at.broadcast(&first);
        if is_column_major {
            let axes = unravel(position, spatial).into_iter().zip(spatial).rev();
            position = axes.fold(at.size(0), |position, (index, extent)| position * extent + index);
        }
        at.ravel(&at.indices()[..2], planes) * &area + position
    })
}

pub(super) fn norm(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let window = Window::of_pool(node)?;
    norm_by(node, b, |powers| slide(b, powers, &window, Reduction::Sum, 0.into()))
}

pub(super) fn global_norm(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let rank = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?.rank();
    norm_by(node, b, |powers| reduce_axes(b, powers, &mask_of(2..rank, rank), Reduction::Sum, |x| x))
}

/// The p-norm of the elements that `sum` adds up.
fn norm_by(
    node: &Node,
    b: &TensorBuilder,
    sum: impl FnOnce(&Tensor) -> Result<Tensor>,
) -> Result<Vec<Tensor>> {
    let (input, order) = (node.input(0)?, node.positive("p", Some(2))? as f64);
    let powers = b.map([input], input.element.widened(), |[x]| x.abs().raised(order))?;
    Ok(vec![b.map([&sum(&powers)?], input.element, |[sum]| sum.raised(1.0 / order))?])
}

pub(crate) fn average(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, window) = (node.input(0)?, Window::of_pool(node)?);
    let counts_padding = node.flag("count_include_pad", false)?;
    // With `ceil_mode` the last window can overhang the padding. ONNX's reference counts the overhang in the
    // divisor, but we follow PyTorch and ONNX Runtime, which do not. PyTorch has no dilated average pool to
    // settle that case, so it is refused.
    let is_dilated = window.axes.iter().any(|axis| axis.dilation > 1);
    if counts_padding && is_dilated && node.flag("ceil_mode", false)? && window.may_overhang() {
        return Err(unsupported!(
            "count_include_pad with dilations has no agreed meaning where ceil_mode lets a window overhang"
        ));
    }
    let sums = window_sums(b, input, &window)?;
    let counts = b.compute(&window.output(), sums.element, |at| {
        window.axes.iter().zip(at.indices()).fold(at.number(sums.element, 1), |count, (axis, place)| {
            let end = &axis.pad_before + &axis.input;
            let taps = match counts_padding {
                true => axis.taps_before(place, &(end + &axis.pad_after)),
                false => axis.taps_before(place, &end) - axis.taps_before(place, &axis.pad_before),
            };
            count * taps.cast(sums.element)
        })
    })?;
    Ok(vec![b.map([&sums, &counts], input.element, |[sum, count]| sum / count)?])
}

/// Pools all spatial axes. `Reduction::Sum` gives their average.
pub(crate) fn global(node: &Node, b: &TensorBuilder, how: Reduction) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 2..=usize::MAX)?;
    let spatial = mask_of(2..input.rank(), input.rank());
    let pooled = if how == Reduction::Sum {
        mean(b, input, &spatial)?
    } else {
        reduce_axes(b, input, &spatial, how, |x| x)?
    };
    Ok(vec![b.cast(&pooled, input.element)?])
}
