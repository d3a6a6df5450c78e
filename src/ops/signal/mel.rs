//! MelWeightMatrix.

use super::{length, output_type};
use crate::error::Result;
use crate::ir::{Element, Opcode};
use crate::ops::{Node, Tensor, TensorBuilder};

/// The mel scale is proportional to `log(1 + hertz / CORNER_HERTZ)`.
const CORNER_HERTZ: f64 = 700.0;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (bands, transform) = (length(node, b, 0, "num_mel_bins")?, length(node, b, 1, "dft_length")?);
    let real = |position, role| b.cast(&b.scalar(role, node.input(position)?)?, Element::F64);
    let (rate, lowest, highest) =
        (real(2, "sample_rate")?, real(3, "lower_edge_hertz")?, real(4, "upper_edge_hertz")?);
    // Band n is a triangle that rises from edge n to edge n + 1, and falls to edge n + 2.
    let edges = b.compute(&[&bands + 2], Element::F64, |at| {
        let [low, high] = [&lowest, &highest].map(|hertz| (at.broadcast(hertz) / CORNER_HERTZ).log_1p());
        let hertz =
            CORNER_HERTZ * (low + (high - low) / &(&bands + 2) * at.index(0).cast(Element::F64)).exp_m1();
        (hertz * &(&transform + 1) / at.broadcast(&rate)).math(Opcode::Floor)
    })?;
    let weights = b.compute(&[transform.floor_div(2) + 1, bands], output_type(node)?, |at| {
        let [left, center, right] = [0, 1, 2].map(|n: i64| at.load(&edges, &[at.index(1) + n]));
        let bin = at.index(0).cast(Element::F64);
        let slope = bin.lt(center).select((bin - left) / (center - left), (right - bin) / (right - center));
        bin.eq(center).select(bin.like(1), slope.max(0))
    })?;
    Ok(vec![weights])
}
