//! The matrices of Winograd's method, and their application to patches and to weights.

use itertools::Itertools;

use crate::cpu::expr::{Expr, GraphBuilder};
use crate::cpu::ids::{Counter, ExprId};
use crate::ir::{Constant, Element, Number, Opcode};

pub(super) const TAPS: usize = 3;

pub(super) struct Method {
    pub of_input: &'static [&'static [f32]],
    of_weights: &'static [[f64; TAPS]],
    pub of_products: &'static [&'static [f32]],
    /// Of the transformed input and weights.
    pub factors: Element,
    pub sums: Element,
}

/// F(4×4, 3×3), for the interpolation points 0, ±1, ±2 and infinity.
const OF_FLOATS: Method = Method {
    of_input: &[
        &[4.0, 0.0, -5.0, 0.0, 1.0, 0.0],
        &[0.0, -4.0, -4.0, 1.0, 1.0, 0.0],
        &[0.0, 4.0, -4.0, -1.0, 1.0, 0.0],
        &[0.0, -2.0, -1.0, 2.0, 1.0, 0.0],
        &[0.0, 2.0, -1.0, -2.0, 1.0, 0.0],
        &[0.0, 4.0, 0.0, -5.0, 0.0, 1.0],
    ],
    of_weights: &[
        [1.0 / 4.0, 0.0, 0.0],
        [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
        [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
        [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
        [0.0, 0.0, 1.0],
    ],
    of_products: &[
        &[1.0, 1.0, 1.0, 1.0, 1.0, 0.0],
        &[0.0, 1.0, -1.0, 2.0, -2.0, 0.0],
        &[0.0, 1.0, 1.0, 4.0, 4.0, 0.0],
        &[0.0, 1.0, -1.0, 8.0, -8.0, 1.0],
    ],
    factors: Element::F32,
    sums: Element::F32,
};

/// F(2×2, 3×3), for the points 0, ±1 and infinity. Transformed bytes fit 16 bits, so it is exact. The matrix
/// of the weights is doubled to make it whole, which leaves the results `BYTES_EXCESS_BITS` too large.
const OF_BYTES: Method = Method {
    of_input: &[
        &[1.0, 0.0, -1.0, 0.0],
        &[0.0, 1.0, 1.0, 0.0],
        &[0.0, -1.0, 1.0, 0.0],
        &[0.0, 1.0, 0.0, -1.0],
    ],
    of_weights: &[[2.0, 0.0, 0.0], [1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [0.0, 0.0, 2.0]],
    of_products: &[&[1.0, 1.0, 1.0, 0.0], &[0.0, 1.0, -1.0, -1.0]],
    factors: Element::I16,
    sums: Element::I32,
};
pub(super) const BYTES_EXCESS_BITS: i64 = 2;

impl Method {
    /// The side of a patch of the input.
    pub fn patch(&self) -> i64 {
        self.of_input.len() as i64
    }

    /// The side of a patch of results.
    pub fn results(&self) -> i64 {
        self.of_products.len() as i64
    }
}

/// Element `[row, column]` of `matrix · patch · matrixᵀ`, where those are unrolled counters.
pub(super) fn transform(
    graph: &mut GraphBuilder,
    matrix: &[&[f32]],
    [row, column]: [Counter; 2],
    patch: impl Fn(&mut GraphBuilder, i64, i64) -> ExprId,
) -> ExprId {
    let side = matrix[0].len() as i64;
    let combine = |graph: &mut GraphBuilder, counter: Counter, values: &[ExprId]| {
        let options = matrix.iter().map(|factors| weighted_sum(graph, factors, values)).collect();
        graph.add(Expr::Choose { counter, options }, graph.element(values[0]))
    };
    let down = |across: i64| {
        let values = (0..side).map(|down| patch(graph, down, across)).collect_vec();
        combine(graph, row, &values)
    };
    let columns = (0..side).map(down).collect_vec();
    combine(graph, column, &columns)
}

/// One of the factors is 1. Those of integers are all 0 or ±1.
fn weighted_sum(graph: &mut GraphBuilder, factors: &[f32], values: &[ExprId]) -> ExprId {
    let element = graph.element(values[0]);
    let [add, subtract] =
        if element.is_float() { [Opcode::AddF, Opcode::SubF] } else { [Opcode::AddI, Opcode::SubI] };
    let mut terms =
        factors.iter().zip(values).filter(|term| *term.0 != 0.0).sorted_by_key(|term| *term.0 != 1.0);
    let first = *terms.next().expect("each row has a 1").1;
    terms.fold(first, |sum, (&factor, &value)| match factor {
        1.0 => graph.apply(add, &[sum, value], element),
        -1.0 => graph.apply(subtract, &[sum, value], element),
        _ => {
            let factor = graph.number(element, f64::from(factor).into());
            graph.apply(Opcode::Fma, &[factor, value, sum], element)
        }
    })
}

/// Where a convolution's weights are in their constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FilterTransform {
    pub(super) offset: i64,
    /// The extent and step of the channels, the filters, and the taps down and across.
    pub(super) axes: [(i64, i64); 4],
    /// They are signed bytes, or else f32.
    pub(super) are_bytes: bool,
}

impl FilterTransform {
    pub(super) fn method(&self) -> &'static Method {
        if self.are_bytes { &OF_BYTES } else { &OF_FLOATS }
    }

    pub fn element(&self) -> Element {
        self.method().factors
    }

    /// By position, channel and filter.
    pub fn shape(&self) -> Vec<i64> {
        vec![self.method().patch().pow(2), self.axes[0].0, self.axes[1].0]
    }

    pub fn apply(&self, weights: &Constant) -> Constant {
        let [(channels, channel_step), (filters, filter_step), (_, down), (_, across)] = self.axes;
        let (weights, matrix) = (weights.signless(), self.method().of_weights);
        let (read, pairs, size) = (weights.reader(), (channels * filters) as usize, self.element().bytes());
        let dot = |[a, b, c]: [f64; TAPS], [p, q, r]: [f64; TAPS]| a * p + b * q + c * r;
        let mut bytes = vec![0; matrix.len().pow(2) * pairs * size];
        for (pair, (channel, filter)) in (0..channels).cartesian_product(0..filters).enumerate() {
            let start = self.offset + channel * channel_step + filter * filter_step;
            let tap =
                |row: i64, column: i64| Number::as_f64(read((start + row * down + column * across) as usize));
            let taps = [0, 1, 2].map(|row| [0, 1, 2].map(|column| tap(row, column)));
            for (column, &factors) in matrix.iter().enumerate() {
                let spread = taps.map(|row| dot(row, factors));
                for (row, &factors) in matrix.iter().enumerate() {
                    let place = &mut bytes[((row * matrix.len() + column) * pairs + pair) * size..][..size];
                    match self.are_bytes {
                        true => place.copy_from_slice(&(dot(spread, factors) as i16).to_le_bytes()),
                        false => place.copy_from_slice(&(dot(spread, factors) as f32).to_le_bytes()),
                    }
                }
            }
        }
        Constant::from_bytes(self.element(), &self.shape(), bytes.into())
            .expect("every element has been written")
    }
}
