//! Estimated times on IBM Z, in seconds, from onnx-mlir's fits to measurements.
//!
//! The caller gives each dynamic dim a size first.

use super::level::Level;
use super::step::Scales;
use crate::ir::Dim;
use crate::ops::linear::EinsumProduct;
use crate::ops::{Node, Tensor, standard_name};

/// How much faster NNPA is taken to be at an op that nobody measured.
const UNMEASURED_SPEEDUP: f64 = 10.0;

/// How much faster a product is in int8. Nobody has published a measurement, so halving the bits is taken to halve
/// the time.
pub(crate) const INT8_SPEEDUP: f64 = 2.0;
/// What is left of a conversion's time inside a kernel that loads or stores the element anyway. On z16, about
/// half of the instructions that `bench/conversions.py` counts are loads, stores and the loop.
const FUSED_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Times {
    pub cpu: f64,
    /// Without conversions to and from sticks.
    pub nnpa: f64,
}

/// A straight line through measured times: microseconds to start, and picoseconds per unit of work.
#[derive(Clone, Copy)]
struct Fit(f64, f64);

impl Fit {
    /// Some lines start below zero, so the time is kept to at least half of the part that grows with work.
    fn time(self, work: f64) -> f64 {
        let (start, rest) = (self.0 * 1e-6, self.1 * 1e-12 * work);
        if start < 0.0 { (start + rest).max(rest / 2.0) } else { start + rest }
    }
}

/// On the CPU and NNPA of z16, then of z17.
type Fits = [Fit; 4];

const ADD: Fits = [Fit(0.397, 117.9), Fit(2.13, 38.84), Fit(1.04, 94.36), Fit(1.86, 19.09)];
const MATMUL: Fits = [Fit(1.23, 82.78), Fit(3.24, 1.248), Fit(1.86, 50.51), Fit(1.83, 0.8906)];
/// Measured on z17 alone. An Erf is most of a Gelu's work.
const GELU: Fits = [Fit(5.08, 11030.0), Fit(1.76, 35.75), Fit(5.08, 11030.0), Fit(1.76, 35.75)];

fn elementwise_fits(name: &str) -> Option<Fits> {
    Some(match name {
        "Add" => ADD,
        "Sub" => [Fit(0.469, 117.9), Fit(1.39, 39.59), Fit(0.854, 95.53), Fit(2.35, 17.23)],
        "Mul" | "Neg" => [Fit(0.351, 117.6), Fit(2.06, 39.00), Fit(0.858, 95.73), Fit(2.12, 17.13)],
        "Div" => [Fit(0.602, 1444.0), Fit(4.27, 39.58), Fit(0.579, 1365.0), Fit(1.98, 29.43)],
        "Min" => [Fit(0.353, 117.6), Fit(3.09, 38.98), Fit(0.812, 96.42), Fit(2.05, 17.49)],
        "Max" => [Fit(0.320, 117.7), Fit(1.46, 39.32), Fit(0.855, 95.97), Fit(2.08, 17.32)],
        "Relu" => [Fit(0.402, 117.8), Fit(1.22, 28.34), Fit(0.867, 94.27), Fit(1.99, 23.13)],
        "Exp" => [Fit(-5.11, 4192.0), Fit(2.94, 30.31), Fit(-51.8, 6218.0), Fit(2.09, 26.18)],
        "Log" => [Fit(-11.7, 5569.0), Fit(1.93, 35.20), Fit(-45.3, 6783.0), Fit(2.05, 31.12)],
        "Tanh" => [Fit(4.59, 1524.0), Fit(3.17, 27.52), Fit(0.324, 1408.0), Fit(1.97, 17.90)],
        "Sigmoid" => [Fit(0.247, 5382.0), Fit(4.55, 42.68), Fit(-311.0, 10200.0), Fit(2.26, 37.64)],
        "Gelu" | "Erf" => GELU,
        "Softmax" | "LogSoftmax" => {
            [Fit(3.85, 6477.0), Fit(38.2, 731.7), Fit(4.92, 7895.0), Fit(-1.66, 954.7)]
        }
        "ReduceMean" | "GlobalAveragePool" => {
            [Fit(-0.156, 122.2), Fit(11.9, 10.68), Fit(-0.0345, 127.2), Fit(11.3, 9.611)]
        }
        _ => return None,
    })
}

/// Units of work on the CPU, and on NNPA, which also works on padding.
#[derive(Clone, Copy)]
struct Work {
    plain: f64,
    padded: f64,
}

impl Work {
    fn of_rows(stack: f64, rows: f64, lengths: &[f64]) -> Self {
        let up = |size: f64, step: f64| step * (size / step).ceil();
        let padded_lengths: f64 = lengths.iter().map(|&length| up(length, 64.0)).product();
        Self {
            plain: stack * rows * lengths.iter().product::<f64>(),
            padded: stack * (up(rows, 2.0) + up(rows, 32.0)) * padded_lengths,
        }
    }

    fn of_elements(shape: &[Dim]) -> Self {
        Self::of_rows(stack(shape), from_end(shape, 2), &[from_end(shape, 1)])
    }

    fn of_product(node: &Node, second: usize) -> Self {
        let matrix = |position, transposed| {
            let mut shape = shape_of(node, position).to_vec();
            if shape.len() == 2 && node.flag(transposed, false).unwrap_or(false) {
                shape.reverse();
            }
            shape
        };
        let (a, b) = (matrix(0, "transA"), matrix(second, "transB"));
        Self::of_rows(stack(&a).max(stack(&b)), from_end(&a, 2), &[from_end(&a, 1), from_end(&b, 1)])
    }

    fn of_einsum(node: &Node) -> Option<Self> {
        let EinsumProduct { left, right, .. } = EinsumProduct::of(node).ok()??;
        let size = |position, axes: &[usize]| count(axes.iter().map(|&axis| &shape_of(node, position)[axis]));
        let lengths = [size(0, &left.columns), size(1, &right.columns)];
        Some(Self::of_rows(size(0, &left.batch), size(0, &left.rows), &lengths))
    }

    fn conversions(self, level: Level) -> ConversionTimes {
        let (work, [stick, unstick]) = match level {
            Level::Z16 => (self.padded, [Fit(-0.118, 97.39), Fit(-0.399, 104.8)]),
            Level::Z17 => (self.plain, [Fit(0.722, 85.02), Fit(0.765, 138.9)]),
        };
        ConversionTimes { stick: stick.time(work), unstick: unstick.time(work) }
    }

    fn times(self, fits: Fits, level: Level) -> Times {
        let first = if level == Level::Z16 { 0 } else { 2 };
        Times { cpu: fits[first].time(self.plain), nnpa: fits[first + 1].time(self.padded) }
    }
}

fn shape_of(node: &Node, position: usize) -> &[Dim] {
    node.optional(position).map_or(&[], |tensor| &tensor.shape)
}

/// The size of the axis that is `place` from the end, or 1 if there is none.
fn from_end(shape: &[Dim], place: usize) -> f64 {
    count(shape.iter().rev().nth(place - 1))
}

fn count<'a>(dims: impl IntoIterator<Item = &'a Dim>) -> f64 {
    dims.into_iter().filter_map(Dim::fixed).map(|size| size as f64).product()
}

/// The number of matrices in a tensor.
fn stack(shape: &[Dim]) -> f64 {
    count(&shape[..shape.len().saturating_sub(2)])
}

/// The time of a node on each device. It means something only if NNPA takes the node.
pub(crate) fn node_times(node: &Node, level: Level) -> Times {
    let name = node.op.name();
    let name = standard_name(name);
    // A constant that broadcasts may come first.
    let shapes = node.inputs.iter().flatten().filter(|input| !input.is_constant());
    let input = shapes.map(|input| &*input.shape).next().unwrap_or(shape_of(node, 0));
    let elements = Work::of_elements(input);
    let attribute = |name| node.ints(name).ok().flatten().into_iter().flatten().map(|size| size as f64);
    let per_element = |fits, steps: f64| (fits, Work { plain: elements.plain * steps, ..elements });
    let weights = |position| count(shape_of(node, position));
    let (fits, work) = match (name, elementwise_fits(name)) {
        (_, Some(fits)) => return elements.times(fits, level),
        ("MatMul" | "Gemm", _) => return Work::of_product(node, 1).times(MATMUL, level),
        ("Einsum", _) if let Some(work) = Work::of_einsum(node) => return work.times(MATMUL, level),
        ("MatMulInteger", _) => (MATMUL, Work::of_product(node, 1)),
        ("QLinearMatMul", _) => (MATMUL, Work::of_product(node, 3)),
        ("Conv" | "ConvTranspose", _) => {
            let skipped: f64 = if name == "Conv" { attribute("strides").product() } else { 1.0 };
            per_element(MATMUL, weights(1) / count(input.get(1..2).unwrap_or_default()).max(1.0) / skipped)
        }
        ("LSTM" | "GRU", _) => per_element(MATMUL, (weights(1) + weights(2)) / from_end(input, 1).max(1.0)),
        ("MaxPool" | "AveragePool", _) => per_element(
            ADD,
            attribute("kernel_shape").product::<f64>() / attribute("strides").product::<f64>(),
        ),
        _ => (ADD, elements),
    };
    let cpu = work.times(fits, level).cpu;
    Times { cpu, nnpa: cpu / UNMEASURED_SPEEDUP }
}

/// NNPA's time for all the nodes of a spelled-out Gelu, any of whose tensors this is.
pub(crate) fn gelu_time(tensor: &Tensor, level: Level) -> f64 {
    Work::of_elements(&tensor.shape).times(GELU, level).nnpa
}

/// The time of a MatMul or Gemm in int8, with the CPU's part of it. `None` for any other op.
pub(crate) fn int8_time(node: &Node, level: Level, scales: Scales) -> Option<f64> {
    let (left, right) = (node.optional(0)?, node.optional(1)?);
    let product = (node.is("MatMul") || node.is("Gemm")).then(|| Work::of_product(node, 1))?;
    let pass = |work: Work| work.times(ADD, level).cpu;
    let is_transposed = node.flag("transB", false).unwrap_or(false);
    let columns = from_end(&right.shape, if is_transposed { 2 } else { 1 });
    let ranged =
        [left, right].into_iter().filter(|matrix| !matrix.is_constant() && matrix.scaled().is_none());
    let ranges: f64 = ranged.map(|matrix| pass(Work::of_elements(&matrix.shape))).sum();
    let scaling = match scales {
        Scales::Tensor => pass(Work::of_rows(stack(&right.shape), 1.0, &[columns])),
        Scales::Vector => {
            let rows = stack(&left.shape).max(stack(&right.shape));
            let result = Work::of_rows(rows, from_end(&left.shape, 2), &[columns]);
            conversion_times(left, level).stick
                + pass(result)
                + result.conversions(level).when_fused().unstick
        }
    };
    Some(product.times(MATMUL, level).nnpa / INT8_SPEEDUP + ranges + scaling)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ConversionTimes {
    pub stick: f64,
    pub unstick: f64,
}

impl ConversionTimes {
    pub fn when_fused(self) -> Self {
        Self { stick: self.stick * FUSED_SHARE, unstick: self.unstick * FUSED_SHARE }
    }
}

/// For conversions that stand alone. Constants are converted at compile time.
pub(crate) fn conversion_times(tensor: &Tensor, level: Level) -> ConversionTimes {
    if tensor.is_constant() {
        ConversionTimes::default()
    } else {
        Work::of_elements(&tensor.shape).conversions(level)
    }
}
