//! Signal processing. All of it is computed in f64.

mod fast;
mod fourier;
mod mel;

use std::f64::consts::TAU;

use super::{Node, OpRecord, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Dim, Element, Opcode};

const WINDOW: &str = "size: integer -> output: number";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("BlackmanWindow", WINDOW, |node, b| cosine_window(node, b, [0.42, 0.5, 0.08]))
        .attributes("output_datatype: int, periodic: int"),
    OpRecord::new(
        "DFT",
        "input: float, dft_length?: integer, axis?: integer -> output: input",
        fourier::transform,
    )
    .attributes("axis: int, inverse: int, onesided: int")
    .forms(&[(19, "DFTV17")]),
    OpRecord::new("HammingWindow", WINDOW, hamming)
        .attributes("alpha: float, beta: float, output_datatype: int, periodic: int")
        .forms(&[(28, "HammingWindowV17")]),
    OpRecord::new("HannWindow", WINDOW, |node, b| cosine_window(node, b, [0.5, 0.5, 0.0]))
        .attributes("output_datatype: int, periodic: int"),
    OpRecord::new(
        "MelWeightMatrix",
        "num_mel_bins: integer, dft_length: num_mel_bins, sample_rate: num_mel_bins, \
         lower_edge_hertz: float, upper_edge_hertz: lower_edge_hertz -> output: number",
        mel::lower,
    )
    .attributes("output_datatype: int"),
    OpRecord::new(
        "STFT",
        "signal: float, frame_step: integer, window?: signal, frame_length?: frame_step \
         -> output: signal",
        fourier::short_time,
    )
    .attributes("onesided: int"),
];

fn hamming(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    if node.is("HammingWindowV17") {
        return cosine_window(node, b, [25.0 / 46.0, 21.0 / 46.0, 0.0]);
    }
    cosine_window(node, b, [node.float_or("alpha", 0.54)?, node.float_or("beta", 0.46)?, 0.0])
}

fn cosine_window(node: &Node, b: &TensorBuilder, [mean, first, second]: [f64; 3]) -> Result<Vec<Tensor>> {
    let size = length(node, b, 0, "the size")?;
    let period = &size - i64::from(!node.flag("periodic", true)?);
    let window = b.compute(&[size], output_type(node)?, |at| {
        let angle = TAU * at.index(0).cast(Element::F64) / &period;
        mean - first * angle.math(Opcode::Cos) + second * (2.0 * angle).math(Opcode::Cos)
    })?;
    Ok(vec![window])
}

fn length(node: &Node, b: &TensorBuilder, position: usize, role: &str) -> Result<Dim> {
    b.extent(role, &b.integer(role, node.input(position)?)?)
}

fn output_type(node: &Node) -> Result<Element> {
    Ok(node.element("output_datatype")?.unwrap_or(Element::F32))
}
