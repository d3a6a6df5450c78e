//! Sampling grids, whose coordinates run from -1 to 1 and list the last axis first.

use super::{Filter, pixel_before};
use crate::error::{Result, ensure};
use crate::ir::{Dim, Opcode, Scalar};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

pub(super) fn affine(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (theta, size) = (node.input(0)?, b.sizes("the size", node.input(1)?)?);
    ensure!(matches!(size.len(), 4 | 5), "the size has {} entries, expected 4 or 5", size.len());
    let (spatial, aligns_corners) = (&size[2..], node.flag("align_corners", false)?);
    let rank = spatial.len() as i64;
    b.require_shape("theta", theta, &[size[0].clone(), rank.into(), (rank + 1).into()])?;
    let grid = b.compute(&[&theta.shape[..1], spatial, &[rank.into()]].concat(), theta.element, |at| {
        let factor =
            |column: i64| at.load(theta, &[at.index(0), at.index(spatial.len() + 1), at.size(column)]);
        spatial.iter().enumerate().fold(factor(rank), |sum, (axis, extent)| {
            let index = at.index(axis + 1).cast(sum.element);
            let doubled = if aligns_corners {
                2.0 * index / &(extent - 1).greatest(1)
            } else {
                (2.0 * index + 1.0) / extent
            };
            sum + factor(rank - 1 - axis as i64) * (doubled - 1.0)
        })
    })?;
    Ok(vec![grid])
}

pub(super) fn sample(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("X", 3..=usize::MAX)?;
    let grid = node.input(1)?.expect_rank("the grid", input.rank()..=input.rank())?;
    let (spatial, places) = (&input.shape[2..], &grid.shape[1..grid.rank() - 1]);
    b.require_shape(
        "the grid",
        grid,
        &[&input.shape[..1], places, &[Dim::from(spatial.len() as i64)]].concat(),
    )?;
    let filter = match node.choice("mode", &["linear", "nearest", "cubic", "bilinear", "bicubic"])? {
        "nearest" => Filter::Nearest,
        "cubic" | "bicubic" => Filter::Cubic(-0.75),
        _ => Filter::Linear,
    };
    let border = Border {
        padding: node.choice("padding_mode", &["zeros", "border", "reflection"])?,
        aligns_corners: node.flag("align_corners", false)?,
    };
    let width = if filter == Filter::Nearest { 1 } else { 2 * filter.radius() };
    let sums = b.reduce(
        &[&input.shape[..2], places].concat(),
        &vec![width.into(); spatial.len()],
        Reduction::Sum,
        |at| {
            let place = at.indices();
            let (mut indices, mut weight, mut inside) =
                (place[..2].to_vec(), at.number(grid.element, 1), at.all([]));
            for (axis, (extent, tap)) in spatial.iter().zip(at.reduced()).enumerate() {
                let field = at.size((spatial.len() - 1 - axis) as i64);
                let coordinate =
                    border.in_pixels(at.load(grid, &[&place[..1], &place[2..], &[field]].concat()), extent);
                let pixel = match filter {
                    Filter::Nearest => coordinate.math(Opcode::RoundEven),
                    _ => {
                        coordinate.math(Opcode::Floor) + (tap + 1 - filter.radius()).cast(coordinate.element)
                    }
                };
                let index = pixel_before(border.fold_back(pixel, extent));
                weight = weight * filter.weight(coordinate - pixel);
                inside = inside & index.is_within(extent);
                indices.push(index);
            }
            let value = at.load_if(inside, input, &indices);
            if filter == Filter::Nearest { value } else { value.cast(weight.element) * weight }
        },
    )?;
    Ok(vec![b.cast(&sums, input.element)?])
}

struct Border {
    padding: &'static str,
    aligns_corners: bool,
}

impl Border {
    fn in_pixels<'t>(&self, normalized: Scalar<'t>, extent: &Dim) -> Scalar<'t> {
        match self.aligns_corners {
            true => (normalized + 1.0) / 2.0 * &(extent - 1),
            false => ((normalized + 1.0) * extent - 1.0) / 2.0,
        }
    }

    /// Maps a pixel outside the image to the one inside that the padding mode repeats.
    fn fold_back<'t>(&self, pixel: Scalar<'t>, extent: &Dim) -> Scalar<'t> {
        match self.padding {
            "border" => pixel.clamp(0, &(extent - 1)),
            "reflection" => {
                let margin = if self.aligns_corners { 0.0 } else { 0.5 };
                let period = (2.0 * (pixel.like(&(extent - 1)) + 2.0 * margin)).max(1);
                let distance = (pixel + margin).abs();
                let phase = distance - (distance / period).math(Opcode::Floor) * period;
                phase.min(period - phase) - margin
            }
            _ => pixel,
        }
    }
}
