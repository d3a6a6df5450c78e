//! RoiAlign. Each region is cut into *bins*, and each bin pools a grid of linear samples.

use super::{Filter, linear_terms, pixel_before};
use crate::error::Result;
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::index::require_below;
use crate::ops::{MOST_ELEMENTS, Node, Point, Reduction, Tensor, TensorBuilder, to_index};

struct Regions<'n> {
    input: &'n Tensor,
    images: &'n Tensor,
    bins: [i64; 2],
    /// `Sum` gives the average.
    how: Reduction,
    /// Floats for each region, along its rows and then its columns.
    starts: Tensor,
    bin_sizes: Tensor,
    samples: Tensor,
}

/// What the bins of one region read along one axis. A *tap* is one of the two pixels of a sample.
struct Taps {
    /// The run of the image's pixels that they lie in.
    first: Dim,
    length: Dim,
    /// `[bin, tap]`. Pixels count from `first`.
    pixels: Tensor,
    weights: Tensor,
}

impl Taps {
    /// The pixel and weight of the tap that the reduced loop is at.
    fn of_bin<'t>(&self, at: Point<'t>, bin: Scalar<'t>) -> (Scalar<'t>, Scalar<'t>) {
        let tap = [bin, at.reduced()[0]];
        (at.load(&self.pixels, &tap), at.load(&self.weights, &tap))
    }
}

pub(super) fn align(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, regions, images) = (node.input(0)?, node.input(1)?, node.input(2)?);
    let ([batch, _, _, _], [count]) = (input.dims("X")?, images.dims("batch_indices")?);
    b.require_shape("rois", regions, &[count.clone(), 4.into()])?;
    require_below(b, "a batch index", images, batch)?;
    let bins = [node.positive("output_height", Some(1))?, node.positive("output_width", Some(1))?];
    let scale = node.float_or("spatial_scale", 1.0)?;
    let ratio =
        (node.int_or("sampling_ratio", 0)? > 0).then(|| node.positive("sampling_ratio", None)).transpose()?;
    let is_centered = node.choice("coordinate_transformation_mode", &["half_pixel", "output_half_pixel"])?
        == "half_pixel"
        && !node.is("RoiAlignV10");
    let how = if node.choice("mode", &["avg", "max"])? == "avg" { Reduction::Sum } else { Reduction::Max };

    let (per_axis, working) = ([count.clone(), Dim::from(2)], input.element.widened());
    let corner = |first: i64| {
        b.compute(&per_axis, working, |at| {
            at.load(regions, &[at.index(0), at.size(first + 1) - at.index(1)]) * scale
                - if is_centered { 0.5 } else { 0.0 }
        })
    };
    let (starts, ends) = (corner(0)?, corner(2)?);
    let bin_sizes = b.compute(&per_axis, working, |at| {
        let size = at.broadcast(&ends) - at.broadcast(&starts);
        (if is_centered { size } else { size.max(1) }) / at.index(1).eq(0).select(size.like(bins[0]), bins[1])
    })?;
    let samples = match ratio {
        Some(ratio) => b.fill(&per_axis, working, ratio)?,
        None => b.map([&bin_sizes], working, |[size]| size.math(Opcode::Ceil))?,
    };
    let regions = Regions { input, images, bins, how, starts, bin_sizes, samples };
    let pooled = ratio.map_or_else(|| regions.one_by_one(b), |ratio| regions.all_at_once(b, ratio))?;
    let output = b.compute(&pooled.shape, input.element, |at| {
        let [rows, columns] = [0, 1].map(|axis| at.load(&regions.samples, &[at.index(0), at.size(axis)]));
        let value = at.broadcast(&pooled);
        let has_samples = rows.min(columns).gt(0) & at.size(Dim::product(&input.shape[2..])).gt(0);
        has_samples.select(if how == Reduction::Sum { value / (rows * columns) } else { value }, 0)
    })?;
    Ok(vec![output])
}

impl Regions<'_> {
    /// A region's start, the size of its bins, and the samples in each.
    fn along<'t>(&self, at: Point<'t>, region: Scalar<'t>, axis: usize) -> [Scalar<'t>; 3] {
        [&self.starts, &self.bin_sizes, &self.samples]
            .map(|table| at.load(table, &[region, at.size(axis as i64)]))
    }

    /// Where a sample is taken, and whether it is near enough to the image to have a value.
    fn sample<'t>(
        &self,
        at: Point<'t>,
        axis: usize,
        [region, bin, step]: [Scalar<'t>; 3],
    ) -> (Scalar<'t>, Scalar<'t>) {
        let ([start, size, samples], extent) = (self.along(at, region, axis), &self.input.shape[2 + axis]);
        let coordinate =
            start + bin.cast(size.element) * size + (step.cast(size.element) + 0.5) * size / samples;
        (coordinate.clamp(0, &(extent - 1)), coordinate.ge(-1) & coordinate.le(extent))
    }

    /// For bins that all have `ratio` samples along each axis.
    fn all_at_once(&self, b: &TensorBuilder, ratio: i64) -> Result<Tensor> {
        let shape =
            [self.images.count(), self.input.shape[1].clone(), self.bins[0].into(), self.bins[1].into()];
        b.reduce(&shape, &[ratio.into(), ratio.into()], self.how, |at| {
            let [(row, is_row_near), (column, is_column_near)] = [0, 1]
                .map(|axis| self.sample(at, axis, [at.index(0), at.index(2 + axis), at.reduced()[axis]]));
            let plane = [at.load(self.images, &[at.index(0)]).cast(Element::I64), at.index(1)];
            let terms = linear_terms(at, self.input, plane, &[row, column]);
            let value = terms[1..].iter().fold(terms[0], |value, &term| {
                if self.how == Reduction::Sum { value + term } else { value.max(term) }
            });
            (is_row_near & is_column_near).select(value, 0)
        })
    }

    /// For bins with a sample for each pixel. Each region has loops of its own length, over a copy of its
    /// pixels in which the channels come last.
    fn one_by_one(&self, b: &TensorBuilder) -> Result<Tensor> {
        let (count, channels, working) = (self.images.count(), &self.input.shape[1], self.starts.element);
        let shape = [count.clone(), self.bins[0].into(), self.bins[1].into(), channels.clone()];
        let pooled = b.repeat(&count, vec![b.fill(&shape, working, 0)?], |region, pooled| {
            let (rows, columns) = (self.taps(b, region, 0)?, self.taps(b, region, 1)?);
            let image = b.integer("a batch index", &b.slice_at(self.images, region)?)?;
            let crop =
                b.compute(&[&rows.length, &columns.length, channels].map(Dim::clone), working, |at| {
                    at.load(
                        self.input,
                        &[
                            at.size(&image),
                            at.index(2),
                            at.index(0) + &rows.first,
                            at.index(1) + &columns.first,
                        ],
                    )
                })?;
            // Only a flat tensor is sure to lie in memory in this order.
            let crop = b.reshape(&crop, &[crop.count()])?;
            // No weight is negative, so the greatest term can be found an axis at a time, as the sum can.
            let row_length = &columns.length * channels;
            let strips =
                b.reduce(&[shape[1].clone(), row_length.clone()], &rows.pixels.shape[1..], self.how, |at| {
                    let (row, weight) = rows.of_bin(at, at.index(0));
                    weight * at.load(&crop, &[row * &row_length + at.index(1)])
                })?;
            let bins = b.reduce(&shape[1..], &columns.pixels.shape[1..], self.how, |at| {
                let (column, weight) = columns.of_bin(at, at.index(1));
                weight * at.load(&strips, &[at.index(0), column * channels + at.index(2)])
            })?;
            Ok(vec![b.with_slice(&pooled[0], region, &bins)?])
        })?;
        b.transpose(&pooled[0], &[0, 3, 1, 2])
    }

    fn taps(&self, b: &TensorBuilder, region: &Dim, axis: usize) -> Result<Taps> {
        let (extent, bins) = (&self.input.shape[2 + axis], self.bins[axis]);
        // A bin's samples are over half a pixel apart, so a run this long holds all that are near the image,
        // and one that is not.
        let longest_run = (extent * 2 + 8) * extent.least(1);
        let sizes = b.compute(&[3.into()], Element::I64, |at| {
            let samples = to_index(self.along(at, at.size(region), axis)[2], 0, MOST_ELEMENTS);
            let [first, last] = [(0, at.size(0)), (bins - 1, samples - 1)].map(|(bin, step)| {
                pixel_before(self.sample(at, axis, [at.size(region), at.size(bin), step]).0).max(0)
            });
            let length = ((last + 2).max(first + 1).min(extent) - first).max(0);
            let (run, field) = (length.gt(0).select(samples.min(&longest_run), 0), at.index(0));
            field.eq(0).select(first, field.eq(1).select(length, run))
        })?;
        let sizes = b.sizes("a region's size", &sizes)?;
        let [first, length, run] = [0, 1, 2].map(|field| b.abbreviate(&sizes[field]));

        let shape = [bins.into(), &run * 2];
        let pixels = b.compute(&shape, Element::I64, |at| {
            (self.tap(at, region, axis, &run).0 - &first).clamp(0, &(&length - 1))
        })?;
        let weights = b.compute(&shape, self.starts.element, |at| self.tap(at, region, axis, &run).1)?;
        Ok(Taps { first, length, pixels, weights })
    }

    /// The pixel and weight at the point `[bin, tap]`, for bins that each take a `run` of their samples.
    fn tap<'t>(&self, at: Point<'t>, region: &Dim, axis: usize, run: &Dim) -> (Scalar<'t>, Scalar<'t>) {
        let (region, bin, [step, side]) = (at.size(region), at.index(0), at.index(1).split(&2.into()));
        let [start, size, samples] = self.along(at, region, axis);
        let before_image = (-2.0 - start - bin.cast(size.element) * size) * samples / size;
        let skipped = to_index(before_image.min(samples - run), 0, MOST_ELEMENTS);
        let (coordinate, is_near) = self.sample(at, axis, [region, bin, skipped + step]);
        let pixel = pixel_before(coordinate) + side;
        (pixel, is_near.select(Filter::Linear.weight(coordinate - pixel.cast(size.element)), 0))
    }
}
