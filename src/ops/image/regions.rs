//! RoiAlign.

use super::linear_terms;
use crate::error::Result;
use crate::ir::{Dim, Element, Opcode};
use crate::ops::index::require_below;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn align(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, regions, images) = (node.input(0)?, node.input(1)?, node.input(2)?);
    let ([batch, channels, _, _], [count]) = (input.dims("X")?, images.dims("batch_indices")?);
    b.require_shape("rois", regions, &[count.clone(), 4.into()])?;
    require_below(b, "a batch index", images, batch)?;
    let bins = [node.positive("output_height", Some(1))?, node.positive("output_width", Some(1))?];
    let (scale, ratio) = (node.float_or("spatial_scale", 1.0)?, node.int_or("sampling_ratio", 0)?);
    let is_centered = node.choice("coordinate_transformation_mode", &["half_pixel", "output_half_pixel"])?
        == "half_pixel"
        && !node.is("RoiAlignV10");
    let working = input.element.widened();

    // Per region, along its rows and then its columns.
    let per_axis = [count.clone(), Dim::from(2)];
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
    let samples = match ratio > 0 {
        true => b.fill(&per_axis, working, node.positive("sampling_ratio", None)?)?,
        false => b.map([&bin_sizes], working, |[size]| size.math(Opcode::Ceil))?,
    };
    let most = b.reduce(&[], &per_axis, Reduction::Max, |at| at.load(&samples, &at.reduced()))?;
    let most = if ratio > 0 { ratio.into() } else { b.measure(|at| at.broadcast(&most))? };

    let is_average = node.choice("mode", &["avg", "max"])? == "avg";
    let shape = [count.clone(), channels.clone(), bins[0].into(), bins[1].into()];
    let pooled = b.reduce(
        &shape,
        &[most.clone(), most],
        if is_average { Reduction::Sum } else { Reduction::Max },
        |at| {
            let (mut coordinates, mut is_sampled, mut is_near) = (Vec::new(), at.all([]), at.all([]));
            for (axis, step) in at.reduced().into_iter().enumerate() {
                let [start, size, samples] = [&starts, &bin_sizes, &samples]
                    .map(|table| at.load(table, &[at.index(0), at.size(axis as i64)]));
                let (step, extent) = (step.cast(working), &input.shape[2 + axis]);
                let coordinate =
                    start + at.index(2 + axis).cast(working) * size + (step + 0.5) * size / samples;
                is_sampled = is_sampled & step.lt(samples);
                is_near = is_near & coordinate.ge(-1) & coordinate.le(extent);
                coordinates.push(coordinate.clamp(0, &(extent - 1)));
            }
            let terms = linear_terms(
                at,
                input,
                [at.load(images, &[at.index(0)]).cast(Element::I64), at.index(1)],
                &coordinates,
            );
            let value = terms[1..]
                .iter()
                .fold(terms[0], |value, &term| if is_average { value + term } else { value.max(term) });
            is_sampled.select(is_near.select(value, 0), if is_average { 0.0 } else { f64::NEG_INFINITY })
        },
    )?;
    let output = b.compute(&shape, input.element, |at| {
        let [rows, columns] = [0, 1].map(|axis| at.load(&samples, &[at.index(0), at.size(axis)]));
        let value = if is_average { at.broadcast(&pooled) / (rows * columns) } else { at.broadcast(&pooled) };
        rows.min(columns).gt(0).select(value, 0)
    })?;
    Ok(vec![output])
}
