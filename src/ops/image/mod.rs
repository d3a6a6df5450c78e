//! Ops that sample an image between its pixels.

mod deform;
mod grid;
mod regions;
mod resize;

use super::{MOST_ELEMENTS, OpRecord, Point, Tensor, to_index};
use crate::ir::{Opcode, Scalar};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("AffineGrid", "theta: float, size: integer -> grid: theta", grid::affine)
        .attributes("align_corners: int"),
    OpRecord::new("DeformConv", "X: float, W: X, offset: X, B?: X, mask?: X -> Y: X", deform::lower)
        .attributes(
            "dilations: ints, group: int, kernel_shape: ints, offset_group: int, pads: ints, \
             strides: ints",
        )
        .limits("1 to 3 spatial axes"),
    OpRecord::new("GridSample", "X: any, grid: float -> Y: X", grid::sample)
        .attributes("align_corners: int, mode: string, padding_mode: string")
        .aliases(&["GridSampleV16"]),
    OpRecord::new("Resize", "X: any, roi?: float, scales?: float, sizes?: integer -> Y: X", resize::lower)
        .attributes(
            "antialias: int, axes: ints, coordinate_transformation_mode: string, cubic_coeff_a: float, \
             exclude_outside: int, extrapolation_value: float, keep_aspect_ratio_policy: string, \
             mode: string, nearest_mode: string",
        )
        .forms(&[(10, "ResizeV10")])
        .aliases(&["ResizeV11", "ResizeV13", "ResizeV18"]),
    OpRecord::new("RoiAlign", "X: float, rois: X, batch_indices: integer -> Y: X", regions::align)
        .attributes(
            "coordinate_transformation_mode: string, mode: string, output_height: int, output_width: int, \
             sampling_ratio: int, spatial_scale: float",
        )
        .forms(&[(15, "RoiAlignV10")]),
    OpRecord::new("Upsample", "X: any, scales?: float -> Y: X", resize::lower)
        .attributes("mode: string, scales: floats")
        .aliases(&["UpsampleV7"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    Nearest,
    Linear,
    /// Holds ONNX's `cubic_coeff_a`.
    Cubic(f64),
}

impl Filter {
    /// Pixels further than this from a sample have no weight.
    fn radius(self) -> i64 {
        if matches!(self, Self::Cubic(_)) { 2 } else { 1 }
    }

    /// The weight of a pixel at a signed distance from the sample.
    fn weight(self, distance: Scalar<'_>) -> Scalar<'_> {
        let x = distance.abs();
        match self {
            Self::Nearest => x.like(1),
            Self::Linear => (1.0 - x).max(0),
            Self::Cubic(a) => {
                let (near, far) = (
                    ((a + 2.0) * x - (a + 3.0)) * x * x + 1.0,
                    ((a * x - 5.0 * a) * x + 8.0 * a) * x - 4.0 * a,
                );
                x.le(1).select(near, x.lt(2).select(far, 0))
            }
        }
    }
}

/// The pixel at or before a coordinate, which may be any float.
fn pixel_before(coordinate: Scalar<'_>) -> Scalar<'_> {
    to_index(coordinate.math(Opcode::Floor), -MOST_ELEMENTS, MOST_ELEMENTS)
}

/// The weighted pixels whose sum is the linear sample at `coordinates` of one plane of `image`. Pixels
/// outside it are zero.
fn linear_terms<'t>(
    at: Point<'t>,
    image: &Tensor,
    plane: [Scalar<'t>; 2],
    coordinates: &[Scalar<'t>],
) -> Vec<Scalar<'t>> {
    let term = |corner: i64| {
        let (mut indices, mut weight, mut inside) = (plane.to_vec(), at.number(image.element, 1), at.all([]));
        for (axis, (&coordinate, extent)) in coordinates.iter().zip(&image.shape[2..]).enumerate() {
            let pixel = pixel_before(coordinate) + (corner >> axis & 1);
            weight = weight * Filter::Linear.weight(coordinate - pixel.cast(coordinate.element));
            inside = inside & pixel.is_within(extent);
            indices.push(pixel);
        }
        weight * at.load_if(inside, image, &indices)
    };
    (0..1 << coordinates.len()).map(term).collect()
}
