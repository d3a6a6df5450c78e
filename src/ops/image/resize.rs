//! Resize and Upsample, one axis at a time. Coordinates are f32, which settles ties as ONNX Runtime does.

use itertools::Itertools;

use super::{Filter, pixel_before};
use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Dim, Element, Opcode, Scalar};
use crate::ops::index::take;
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::{Node, Point, Reduction, Tensor, TensorBuilder, normalize_axis, replaced};

const TRANSFORMS: [&str; 7] = [
    "half_pixel",
    "half_pixel_symmetric",
    "pytorch_half_pixel",
    "align_corners",
    "asymmetric",
    "tf_half_pixel_for_nn",
    CROP,
];
const CROP: &str = "tf_crop_and_resize";

struct Resize {
    filter: Filter,
    transform: &'static str,
    /// `None` before opset 11, which rounds down when enlarging and up when shrinking.
    rounding: Option<&'static str>,
    antialiases: bool,
    excludes_outside: bool,
}

struct Axis {
    position: usize,
    input: Dim,
    output: Dim,
    /// An f32 scalar, as are the two ends of the region of interest.
    scale: Tensor,
    region: [Tensor; 2],
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, resize) = (node.input(0)?, Resize::parse(node)?);
    let mut axes = axes(node, b, &resize)?;
    // With a scale of 1, only these two transforms move the samples.
    let always_moves = matches!(resize.transform, CROP | "tf_half_pixel_for_nn");
    axes.retain(|axis| always_moves || axis.input != axis.output || axis.scale.splat() != Some(1.0.into()));
    // Axes that shrink go before the others enlarge the tensor. So does the last, along which gathering is slowest.
    axes.sort_by_key(|axis| std::cmp::Reverse((axis.output.less_than(&axis.input).is(1), axis.position)));
    let outside = node.float_or("extrapolation_value", 0.0)?;
    let (mut output, mut sources) = (input.clone(), Vec::new());
    for axis in &axes {
        b.require_at_most(&axis.output.least(1), &axis.input, || "an empty axis cannot grow".into())?;
        let coordinates =
            b.compute(std::slice::from_ref(&axis.output), Element::F32, |at| resize.source(at, axis))?;
        output = match resize.filter {
            Filter::Nearest if resize.only_repeats(axis) => repeat_each(b, &output, axis)?,
            Filter::Nearest => take(b, &output, &resize.nearest(b, axis, &coordinates)?, axis.position)?,
            _ => resize.interpolate(b, &output, axis, &coordinates)?,
        };
        sources.push(coordinates);
    }
    if resize.transform == CROP {
        output = b.compute(&output.shape, output.element, |at| {
            let inside = at.all(axes.iter().zip(&sources).map(|(axis, coordinates)| {
                let coordinate = at.load(coordinates, &[at.index(axis.position)]);
                coordinate.ge(0) & coordinate.le(&(&axis.input - 1))
            }));
            inside.select(at.broadcast(&output), outside)
        })?;
    }
    if input.element.is_integer() && output.element.is_float() {
        let (low, high) = input.element.range();
        output = b.map([&output], input.element, |[x]| x.math(Opcode::RoundEven).clamp(low, high))?;
    }
    Ok(vec![b.cast(&output, input.element)?])
}

/// Repeats each pixel a whole number of times, which needs no table of positions.
fn repeat_each(b: &TensorBuilder, input: &Tensor, axis: &Axis) -> Result<Tensor> {
    let times = b.divide("the new size", &axis.output, &axis.input)?;
    b.compute(&replaced(&input.shape, axis.position, axis.output.clone()), input.element, |at| {
        at.load(input, &at.indices_with(axis.position, at.index(axis.position).cast(Element::U64) / &times))
    })
}

fn axes(node: &Node, b: &TensorBuilder, resize: &Resize) -> Result<Vec<Axis>> {
    let input = node.input(0)?;
    let listed = node.ints("axes")?.unwrap_or_else(|| (0..input.rank() as i64).collect());
    let positions: Vec<_> =
        listed.iter().map(|&axis| normalize_axis(axis, input.rank())).collect::<Result<_>>()?;
    ensure!(positions.iter().all_unique(), "axes is {listed:?}, expected each axis once");
    let extents: Vec<_> = positions.iter().map(|&position| input.shape[position].clone()).collect();
    let given = |position| node.optional(position).filter(|list| !list.count().is(0));
    let scales = match node.floats("scales")? {
        Some(scales) => Some(Constant::new(Element::F32, &[scales.len() as i64], scales).into()),
        None => given(if resize.rounding.is_none() { 1 } else { 2 }).cloned(),
    };
    let steps = match (given(3), scales) {
        (Some(sizes), _) => from_sizes(node, b, &extents, &b.sizes("sizes", sizes)?)?,
        (None, Some(scales)) => from_scales(b, &extents, &scales)?,
        (None, None) => return Err(invalid!("there are neither scales nor sizes")),
    };
    let count = positions.len();
    let region = match given(1).filter(|_| resize.transform == CROP) {
        Some(region) => entries(b, "roi", region, 2 * count)?,
        None => [0, 1].into_iter().flat_map(|end| vec![Tensor::scalar(Element::F32, end); count]).collect(),
    };
    let axis = |(n, (scale, output)): (usize, (Tensor, Dim))| Axis {
        position: positions[n],
        input: extents[n].clone(),
        output,
        scale,
        region: [region[n].clone(), region[count + n].clone()],
    };
    Ok(steps.into_iter().enumerate().map(axis).collect())
}

/// The elements of a list, as f32 scalars.
fn entries(b: &TensorBuilder, role: &str, list: &Tensor, count: usize) -> Result<Vec<Tensor>> {
    b.require_shape(role, list, &[Dim::from(count as i64)])?;
    (0..count as i64).map(|n| b.cast(&b.slice_at(list, &n.into())?, Element::F32)).collect()
}

/// Each axis's scale and new size.
fn from_scales(b: &TensorBuilder, extents: &[Dim], scales: &Tensor) -> Result<Vec<(Tensor, Dim)>> {
    /// Up to here, f32 holds every integer.
    const LARGEST_WHOLE: f64 = (1 << f32::MANTISSA_DIGITS) as f64;
    b.require_all(&scales.shape, |at| at.broadcast(scales).gt(0), || "a scale is not above 0".into())?;
    let step = |(scale, extent): (Tensor, &Dim)| {
        // An integer factor keeps a dynamic size symbolic, so it can still be proved equal to others.
        let size = match scale.splat().map(|scale| scale.as_f64()) {
            Some(factor @ 1.0..LARGEST_WHOLE) if factor.fract() == 0.0 => extent * factor as i64,
            _ => b.measure(|at| at.broadcast(&scale) * extent)?,
        };
        Ok((scale, size))
    };
    entries(b, "scales", scales, extents.len())?.into_iter().zip(extents).map(step).collect()
}

fn from_sizes(node: &Node, b: &TensorBuilder, extents: &[Dim], sizes: &[Dim]) -> Result<Vec<(Tensor, Dim)>> {
    ensure!(sizes.len() == extents.len(), "sizes has {} entries, expected {}", sizes.len(), extents.len());
    let step = |(size, extent): (&Dim, &Dim)| {
        let scale = b.compute(&[], Element::F32, |at| match size == extent {
            true => at.number(Element::F32, 1),
            false => at.size(size).cast(Element::F32) / extent,
        })?;
        Ok((scale, size.clone()))
    };
    let steps: Vec<_> = sizes.iter().zip(extents).map(step).collect::<Result<_>>()?;
    let policy = node.choice("keep_aspect_ratio_policy", &["stretch", "not_larger", "not_smaller"])?;
    if policy == "stretch" || steps.is_empty() {
        return Ok(steps);
    }
    let scale = b.compute(&[], Element::F32, |at| {
        steps.iter().map(|step| at.broadcast(&step.0)).fold(at.broadcast(&steps[0].0), |common, own| {
            if policy == "not_larger" { common.min(own) } else { common.max(own) }
        })
    })?;
    extents
        .iter()
        .map(|extent| Ok((scale.clone(), b.measure(|at| at.broadcast(&scale) * extent + 0.5)?)))
        .collect()
}

impl Resize {
    fn parse(node: &Node) -> Result<Self> {
        let is_old = node.is("ResizeV10") || node.is("Upsample") || node.is("UpsampleV7");
        let rounding =
            node.choice("nearest_mode", &["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"])?;
        Ok(Self {
            filter: match node.choice("mode", &["nearest", "linear", "cubic", "bilinear"])? {
                "nearest" => Filter::Nearest,
                "cubic" => Filter::Cubic(node.float_or("cubic_coeff_a", -0.75)?),
                _ => Filter::Linear,
            },
            transform: if is_old {
                "asymmetric"
            } else {
                node.choice("coordinate_transformation_mode", &TRANSFORMS)?
            },
            rounding: (!is_old).then_some(rounding),
            antialiases: node.flag("antialias", false)?,
            excludes_outside: node.flag("exclude_outside", false)?,
        })
    }

    /// The input coordinate that the point's element of the result samples.
    fn source<'t>(&self, at: Point<'t>, axis: &Axis) -> Scalar<'t> {
        let (index, scale) = (at.index(0).cast(Element::F32), at.broadcast(&axis.scale));
        let (input, output) = (index.like(&axis.input), index.like(&axis.output));
        let centered = (index + 0.5) / scale - 0.5;
        match self.transform {
            "half_pixel" => centered,
            "half_pixel_symmetric" => input / 2.0 * (1.0 - output / (scale * input)) + centered,
            "pytorch_half_pixel" => output.gt(1).select(centered, 0),
            "align_corners" => output.gt(1).select(index * (input - 1.0) / (output - 1.0), 0),
            "asymmetric" => index / scale,
            "tf_half_pixel_for_nn" => (index + 0.5) / scale,
            _ => {
                let [start, end] = axis.region.each_ref().map(|end| at.broadcast(end));
                let spread = start * (input - 1.0) + index * (end - start) * (input - 1.0) / (output - 1.0);
                output.gt(1).select(spread, 0.5 * (start + end) * (input - 1.0))
            }
        }
    }

    /// Whether nearest-neighbour sampling just repeats each pixel a whole number of times.
    fn only_repeats(&self, axis: &Axis) -> bool {
        let keeps_blocks = matches!(
            (self.transform, self.rounding),
            ("asymmetric", None | Some("floor"))
                | ("half_pixel", Some("round_prefer_floor" | "round_prefer_ceil"))
        );
        let times = axis.output.exact_quotient(&axis.input).and_then(|times| times.fixed());
        keeps_blocks && times.is_some_and(|times| axis.scale.splat() == Some((times as f64).into()))
    }

    fn nearest(&self, b: &TensorBuilder, axis: &Axis, coordinates: &Tensor) -> Result<Tensor> {
        b.map([coordinates, &axis.scale], Element::I64, |[x, scale]| {
            let fraction = x - x.math(Opcode::Floor);
            let rounds_up = match self.rounding {
                Some("round_prefer_floor") => fraction.gt(0.5),
                Some("round_prefer_ceil") => fraction.ge(0.5),
                Some("ceil") => fraction.gt(0),
                Some(_) => fraction.ge(1),
                None => fraction.gt(0) & scale.lt(1),
            };
            (pixel_before(x) + rounds_up.cast(Element::I64)).clamp(0, &(&axis.input - 1))
        })
    }

    /// Filters along one axis. The sums are in f32, or in f64 for an input that f32 cannot hold.
    fn interpolate(
        &self,
        b: &TensorBuilder,
        input: &Tensor,
        axis: &Axis,
        coordinates: &Tensor,
    ) -> Result<Tensor> {
        // Antialiasing stretches the filter over all the pixels that a smaller result merges.
        let density = match self.antialiases {
            true => b.map([&axis.scale], Element::F32, |[scale]| scale.min(1))?,
            false => Tensor::scalar(Element::F32, 1),
        };
        let radius = b.measure(|at| {
            let radius = self.filter.radius() as f64 / at.broadcast(&density);
            at.broadcast(&density).gt(0).select(radius.math(Opcode::Ceil), 1)
        })?;
        let taps = [axis.output.clone(), &radius * 2];
        let pixels = b.compute(&taps, Element::I64, |at| {
            pixel_before(at.load(coordinates, &[at.index(0)])) + at.index(1) + 1 - &radius
        })?;
        let mut weights = b.compute(&taps, Element::F32, |at| {
            let pixel = at.broadcast(&pixels);
            let distance = pixel.cast(Element::F32) - at.load(coordinates, &[at.index(0)]);
            let weight = self.filter.weight(distance * at.broadcast(&density));
            if self.excludes_outside { pixel.is_within(&axis.input).select(weight, 0) } else { weight }
        })?;
        if self.antialiases || self.excludes_outside {
            let totals = reduce_axes(b, &weights, &mask_of(1..2, 2), Reduction::Sum, |weight| weight)?;
            weights = b.map([&weights, &totals], Element::F32, |[weight, total]| {
                total.ne(0).select(weight / total, 0)
            })?;
        }
        let pixels = b.map([&pixels], Element::I64, |[pixel]| pixel.clamp(0, &(&axis.input - 1)))?;
        let working = if input.element == Element::F32 || input.element.bytes() < 4 {
            Element::F32
        } else {
            Element::F64
        };
        b.reduce(
            &replaced(&input.shape, axis.position, axis.output.clone()),
            &taps[1..],
            Reduction::Sum,
            |at| {
                let tap = [at.index(axis.position), at.reduced()[0]];
                let (value, weight) = (
                    at.load(input, &at.indices_with(axis.position, at.load(&pixels, &tap))),
                    at.load(&weights, &tap),
                );
                // An infinite neighbour must not spoil a sample that lies on a pixel.
                weight.ne(0).select(value.cast(working) * weight.cast(working), 0)
            },
        )
    }
}
