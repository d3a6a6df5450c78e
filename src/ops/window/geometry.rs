//! Where a window lies on its input. A *place* is one position of the window, and so one element of the
//! result. A *tap* is one position inside the window, and so one element of the kernel.

use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Number, Scalar};
use crate::ops::{Node, Point, Tensor, TensorBuilder};

/// The limit on strides, dilations, pads and kernel sizes, so that their products cannot overflow.
const LARGEST_STEP: i64 = 1 << 24;

/// No smaller window or padding is worth clipping to the input.
const LARGEST_SMALL_WINDOW: i64 = 16;

pub(crate) struct WindowAxis {
    pub input: Dim,
    pub output: Dim,
    pub kernel: Dim,
    pub stride: i64,
    pub dilation: i64,
    /// As the node gives them, or as `auto_pad` works them out.
    pub pad_before: Dim,
    pub pad_after: Dim,
}

pub(crate) struct Window {
    /// One per spatial axis.
    pub axes: Vec<WindowAxis>,
}

impl Window {
    /// The window of a pool, whose size is the attribute `kernel_shape`.
    pub fn of_pool(node: &Node) -> Result<Self> {
        Self::parse(node, &Self::kernel_shape(node)?)
    }

    pub(super) fn kernel_shape(node: &Node) -> Result<Vec<Dim>> {
        let kernel =
            node.ints("kernel_shape")?.ok_or_else(|| invalid!("attribute 'kernel_shape' is missing"))?;
        ensure!(
            kernel.iter().all(|size| (1..=LARGEST_STEP).contains(size)),
            "kernel_shape is {kernel:?}, expected sizes from 1 to {LARGEST_STEP}"
        );
        Ok(kernel.into_iter().map(Dim::from).collect())
    }

    /// The window of `node` over its first input.
    pub fn parse(node: &Node, kernel: &[Dim]) -> Result<Self> {
        let rank = kernel.len() + 2;
        Self::over(node, &node.input(0)?.expect_rank("the input", rank..=rank)?.shape[2..], kernel)
    }

    /// The window of `node` over the spatial shape `input`.
    pub(super) fn over(node: &Node, input: &[Dim], kernel: &[Dim]) -> Result<Self> {
        let rank = kernel.len();
        let (strides, dilations) =
            (Self::steps(node, "strides", rank, 1)?, Self::steps(node, "dilations", rank, 1)?);
        let pads = Self::steps(node, "pads", 2 * rank, 0)?;
        let auto_pad = node.choice("auto_pad", &["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", ""])?;
        let rounds_up = node.flag("ceil_mode", false)?;
        let axis = |n: usize| {
            let (input, stride) = (&input[n], strides[n]);
            let span = (&kernel[n] - 1) * dilations[n] + 1;
            let (pad_before, pad_after) = match auto_pad {
                "VALID" => (Dim::ZERO, Dim::ZERO),
                "SAME_UPPER" | "SAME_LOWER" => {
                    let total = ((input.ceil_div(stride) - 1) * stride + &span - input).greatest(0);
                    let (less, more) = (total.floor_div(2), total.ceil_div(2));
                    if auto_pad == "SAME_UPPER" { (less, more) } else { (more, less) }
                }
                _ => (pads[n].into(), pads[rank + n].into()),
            };
            let slack = input + &pad_before + &pad_after - span;
            let output = match auto_pad {
                "SAME_UPPER" | "SAME_LOWER" => input.ceil_div(stride),
                // A last window that would start in the padding is dropped.
                _ if rounds_up => (slack.ceil_div(stride) + 1).least((input + &pad_before).ceil_div(stride)),
                _ => slack.floor_div(stride) + 1,
            };
            WindowAxis {
                input: input.clone(),
                output,
                kernel: kernel[n].clone(),
                stride,
                dilation: dilations[n],
                pad_before,
                pad_after,
            }
        };
        Ok(Self { axes: (0..rank).map(axis).collect() })
    }

    /// Reads a list attribute of `count` entries. `least` is both their default and their lower bound.
    pub fn steps(node: &Node, name: &str, count: usize, least: i64) -> Result<Vec<i64>> {
        let values = node.ints(name)?.filter(|values| !values.is_empty()).unwrap_or(vec![least; count]);
        ensure!(values.len() == count, "attribute '{name}' has {} entries, expected {count}", values.len());
        ensure!(
            values.iter().all(|value| (least..=LARGEST_STEP).contains(value)),
            "attribute '{name}' is {values:?}, expected entries from {least} to {LARGEST_STEP}"
        );
        Ok(values)
    }

    pub fn output(&self) -> Vec<Dim> {
        self.axes.iter().map(|axis| axis.output.clone()).collect()
    }

    pub fn kernel(&self) -> Vec<Dim> {
        self.axes.iter().map(|axis| axis.kernel.clone()).collect()
    }

    /// Indices into the padded input, of the `taps` of the windows at `places`.
    pub fn padded_indices<'t>(&self, places: &[Scalar<'t>], taps: &[Scalar<'t>]) -> Vec<Scalar<'t>> {
        let axes = self.axes.iter().zip(places).zip(taps);
        axes.map(|((axis, &place), &tap)| place * axis.stride + tap * axis.dilation).collect()
    }

    /// Converts indices into the padded input to indices into the input, and says if they are in bounds.
    pub fn unpadded<'t>(&self, at: Point<'t>, padded: &[Scalar<'t>]) -> (Vec<Scalar<'t>>, Scalar<'t>) {
        let indices: Vec<_> =
            self.axes.iter().zip(padded).map(|(axis, &index)| index - &axis.pad_before).collect();
        let edges = self.axes.iter().zip(&indices).filter(|(axis, _)| axis.padded_extent() != axis.input);
        let inside = at.all(edges.map(|(axis, index)| index.is_within(&axis.input)));
        (indices, inside)
    }

    /// Whether `ceil_mode` may let a last window reach past the padding.
    pub(super) fn may_overhang(&self) -> bool {
        self.axes.iter().any(|axis| axis.padded_extent() != &axis.input + &axis.pad_before + &axis.pad_after)
    }

    /// 1 if padding would make the input several times as long along some axis, else 0.
    pub(super) fn is_mostly_padding(&self) -> Dim {
        let is_small = |size: Dim| size.fixed().is_none_or(|size| size <= LARGEST_SMALL_WINDOW);
        let large = self
            .axes
            .iter()
            .filter(|axis| !is_small(axis.span()) || !is_small(&axis.pad_before + &axis.pad_after));
        large.fold(Dim::ZERO, |found, axis| found.greatest((&axis.input * 3).less_than(axis.padded_extent())))
    }

    /// Along each axis, the most taps of one window that can lie on the input.
    pub(super) fn clipped_kernel(&self) -> Vec<Dim> {
        self.axes.iter().map(|axis| axis.kernel.least(axis.input.ceil_div(axis.dilation))).collect()
    }

    /// For a point whose reduced loops go over `clipped_kernel`: the indices into the input of a tap of its
    /// window, and whether the window has that many taps on the input.
    pub(super) fn clipped_tap<'t>(&self, at: Point<'t>) -> (Vec<Scalar<'t>>, Scalar<'t>) {
        let (mut indices, mut inside) = (at.indices(), at.all([]));
        for ((axis, index), step) in self.axes.iter().zip(&mut indices[2..]).zip(at.reduced()) {
            let tap = axis.taps_before(*index, &axis.pad_before) + step;
            *index = *index * axis.stride + tap * axis.dilation - &axis.pad_before;
            inside = inside & tap.lt(&axis.kernel) & index.lt(&axis.input);
        }
        (indices, inside)
    }

    /// The input, with `fill` wherever a window reaches past it.
    pub fn pad(&self, b: &TensorBuilder, input: &Tensor, fill: Number) -> Result<Tensor> {
        self.pad_with(b, input, &Tensor::scalar(input.element, fill))
    }

    /// Like `pad`, with a scalar tensor as the fill.
    pub fn pad_with(&self, b: &TensorBuilder, input: &Tensor, fill: &Tensor) -> Result<Tensor> {
        let shape =
            [input.shape[..2].to_vec(), self.axes.iter().map(WindowAxis::padded_extent).collect()].concat();
        if shape == input.shape {
            return Ok(input.clone());
        }
        b.compute(&shape, input.element, |at| {
            let indices = at.indices();
            let (spatial, inside) = self.unpadded(at, &indices[2..]);
            let value = at.load_if(inside, input, &[&indices[..2], &spatial].concat());
            let is_zero = fill.splat().is_some_and(|fill| fill.as_f64() == 0.0);
            if is_zero { value } else { inside.select(value, at.broadcast(fill).cast(value.element)) }
        })
    }
}

impl WindowAxis {
    /// From a window's first tap to its last.
    pub(super) fn span(&self) -> Dim {
        (&self.kernel - 1) * self.dilation + 1
    }

    /// How many taps of the window at `place` lie before `end`, which is an index into the padded input.
    pub(super) fn taps_before<'t>(&self, place: Scalar<'t>, end: &Dim) -> Scalar<'t> {
        let distance = (place.like(end) - place * self.stride).max(0);
        ((distance + (self.dilation - 1)) / self.dilation).min(&self.kernel)
    }

    /// The input's size with its padding, extended if `ceil_mode` lets the last window overhang that.
    fn padded_extent(&self) -> Dim {
        let declared = &self.input + &self.pad_before + &self.pad_after;
        let reach = (&self.output - 1) * self.stride + self.span();
        let floor_output = (&declared - self.span()).floor_div(self.stride) + 1;
        if self.output == floor_output { declared } else { declared.greatest(reach) }
    }
}
